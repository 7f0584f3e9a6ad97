// The text beside the scene, and the marks on the time bar. Names are only ever set as text.

const EVENTS_LISTED = 8;
// Half the width of the time bar's knob.
const KNOB_PIXELS = 8;

function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const cells = (tag, texts) => texts.map((text) => element(tag, [text]));
const hint = (text) => element("p", [text], { className: "hint" });
const tickText = (tick) => String(animation.firstTick + tick);
const numberText = (value) => (Number.isFinite(value) ? String(value) : "not finite");

function choiceRow(texts, isMarked, choose) {
  // On the press, as a playing page replaces the row before a click ends.
  return element("tr", cells("td", texts), { className: isMarked ? "choice marked" : "choice", onpointerdown: choose });
}

function showValues() {
  byId("inspected").textContent = state.body ? nameOf(state.body) : "Body";
  if (!state.body) return byId("values").replaceChildren(hint("Click a body to see its values. Scroll to zoom."));
  const samples = (isComparison ? animation.playthroughs : [state.playthrough]).map((playthrough) => sampleOf(playthrough, state.body, state.tick));
  const rows = isComparison ? [element("tr", cells("th", ["", "first (blue)", "second (red)"]))] : [];
  const addRow = (name, textOf, isCompared) => {
    const texts = samples.map((sample) => (sample ? textOf(sample) : "absent"));
    const className = isCompared && new Set(texts).size > 1 ? "marked" : "";
    rows.push(element("tr", [element("th", [name]), ...cells("td", texts)], { className }));
  };
  const names = FIELDS.flatMap(([name, count]) => (count === 1 ? [name] : [..."xyzw".slice(0, count)].map((axis) => `${name} ${axis}`)));
  names.forEach((name, index) => addRow(name, (sample) => numberText(sample.values[index]), true));
  addRow("from tick", (sample) => tickText(sample.tick), false);
  byId("values").replaceChildren(element("table", rows));
}

// Those around the present tick, of the inspected body if there is one.
function showEvents() {
  const events = state.playthrough.events.filter((event) => !state.body || event.bodies.includes(state.body));
  const past = countUpTo(events, state.tick, (event) => event.tick);
  const first = Math.max(0, Math.min(past - EVENTS_LISTED / 2, events.length - EVENTS_LISTED));
  const rows = events.slice(first, first + EVENTS_LISTED).map(({ tick, name, bodies, hit }) => {
    const impulse = hit?.[1] ? `, ${Number(hit[1].toPrecision(3))} N·s` : "";
    const text = [name, bodies.map(nameOf).join(" and ")].filter(Boolean).join(": ") + impulse;
    return choiceRow([tickText(tick), text], tick === state.tick, () => jumpTo(tick));
  });
  byId("events").replaceChildren(rows.length > 0 ? element("table", rows) : hint("None."));
}

function showFlags() {
  const button = ({ tick, text, body }) =>
    element("button", [element("b", [`Tick ${tickText(tick)}. `]), text], { onclick: () => jumpTo(tick, body ?? state.body) });
  byId("flags").replaceChildren(...animation.flags.map(button));
}

function drawMarks() {
  const canvas = byId("marks");
  const pen = penFor(canvas);
  const xOf = (tick) => KNOB_PIXELS + ((canvas.clientWidth - 2 * KNOB_PIXELS) * tick) / Math.max(1, lastTick);
  for (const { tick, hit, bodies } of state.playthrough.events) {
    const isInspected = bodies.includes(state.body);
    pen.fillStyle = isInspected ? ORANGE : hit ? "#59606a99" : "#28a054";
    pen.fillRect(xOf(tick) - 0.75, isInspected ? 2 : 8, 1.5, 16);
  }
  for (const x of animation.flags.map((flag) => xOf(flag.tick))) {
    paint(pen, trace(new Path2D(), [[x - 7, 0], [x + 7, 0], [x, 18]]), RED, null);
  }
}

function showTick() {
  byId("time").value = state.tick;
  byId("clock").textContent = `tick ${tickText(state.tick)} · ${(state.tick * animation.tickSeconds).toFixed(2)} s`;
  drawStage();
  showValues();
  showEvents();
}
