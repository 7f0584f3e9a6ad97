// Many predictions: which pass through the box, and what their actions are.

const ACTIONS_LISTED = 200;
const BODIES_LISTED = 200;
const opacityOfMany = (count) => Math.min(0.8, Math.max(0.06, 3 / Math.sqrt(count)));

// The tracks that have a path drawn, and that the box is tried against.
function followedTracks(take) {
  const body = byId("subject")?.value;
  return body ? [take.tracks[body] ?? []].flat() : Object.values(take.tracks);
}

// Whether a segment has a point in the box, so that a fast body cannot skip it between samples.
function crosses(from, to, box) {
  let [enters, leaves] = [0, 1];
  for (const axis of [0, 1]) {
    const [low, high] = box.map((corner) => corner[axis] - from[axis]).sort((a, b) => a - b);
    const step = to[axis] - from[axis];
    if (step === 0 && !(low <= 0 && 0 <= high)) return false;
    if (step === 0) continue;
    enters = Math.max(enters, Math.min(low / step, high / step));
    leaves = Math.min(leaves, Math.max(low / step, high / step));
  }
  return enters <= leaves;
}

function filterPredictions() {
  const passes = (path) => path.some((point, index) => crosses(path[Math.max(0, index - 1)], point, state.box));
  state.kept = film.takes.filter((take) => !state.box || followedTracks(take).map(pathOf).some(passes));
  chooseTake(state.kept.includes(state.take) ? state.take : (state.kept[0] ?? state.take));
}

function chooseTake(take) {
  if (take !== state.take) {
    state.take = take;
    sortProps();
    drawBackdrop();
  } else {
    drawTrails();
  }
  showActions();
  drawSpread();
  drawMarks();
  showTick();
}

function showActions() {
  byId("kept").textContent = `${state.kept.length} of ${film.takes.length} predictions`;
  const rows = state.kept.slice(0, ACTIONS_LISTED).map((take) => {
    const texts = [String(film.takes.indexOf(take)), ...take.action.map(numberText)];
    return choiceRow(texts, take === state.take, () => chooseTake(take));
  });
  const more = state.kept.length > ACTIONS_LISTED ? [hint(`The first ${ACTIONS_LISTED} are listed.`)] : [];
  byId("actions").replaceChildren(element("table", [element("tr", cells("th", ["#", ...film.actionNames])), ...rows]), ...more);
}

// An upright axis for each value of an action, and a line across them for each prediction.
function drawSpread() {
  const canvas = byId("spread");
  const [pen, count] = [penFor(canvas), film.actionNames.length];
  const [top, bottom, column] = [38, canvas.clientHeight - 20, canvas.clientWidth / count];
  const ranges = film.actionNames.map((_, axis) => {
    const values = film.takes.map((take) => take.action[axis]).filter(Number.isFinite);
    return [Math.min(...values), Math.max(...values)];
  });
  const lineOf = (take) => {
    const points = take.action.flatMap((value, axis) => {
      const [low, high] = ranges[axis];
      const y = bottom - (bottom - top) * (high > low ? ((value ?? NaN) - low) / (high - low) : 0.5);
      return [-6, 6].map((side) => [column * (axis + 0.5) + side, y]);
    });
    return trace(new Path2D(), points);
  };
  if (state.box) film.takes.forEach((take) => paint(pen, lineOf(take), null, "#eceef1"));
  state.kept.forEach((take) => paint(pen, lineOf(take), null, css(palette.dynamic, opacityOfMany(state.kept.length))));
  paint(pen, lineOf(state.take), null, ORANGE, 2);
  film.actionNames.forEach((name, axis) => {
    const x = column * (axis + 0.5);
    paint(pen, trace(new Path2D(), [[x, top], [x, bottom]]), null, "#59606a");
    Object.assign(pen, { fillStyle: css(INK), textAlign: "center" });
    const [low, high] = ranges[axis].map((value) => numberText(Number(value.toPrecision(4))));
    [[name, 16], [high, top - 5], [low, bottom + 14]].forEach(([text, y]) => pen.fillText(text, x, y, column - 4));
  });
}

// The bodies that range widest come first, and the first is chosen.
function offerSubjects() {
  const reaches = new Map();
  for (const [body, track] of film.takes.flatMap((take) => Object.entries(take.tracks))) {
    const farthest = (reach, point, _, path) => Math.max(reach, Math.hypot(...minus(point, path[0])) || 0);
    reaches.set(body, pathOf(track).reduce(farthest, 0) + (reaches.get(body) ?? 0));
  }
  const bodies = [...reaches.keys()].sort((a, b) => reaches.get(b) - reaches.get(a)).slice(0, BODIES_LISTED);
  byId("subject").append(...bodies.map((body) => new Option(nameOf(body), body)), new Option("any body", ""));
}
