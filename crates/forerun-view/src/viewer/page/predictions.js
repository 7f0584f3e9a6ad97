// Many predictions: which pass through the box, and what their actions are.

const ACTIONS_LISTED = 200;
const BODIES_LISTED = 200;
const opacityOfMany = (count) => Math.min(0.8, Math.max(0.06, 3 / Math.sqrt(count)));

// The tracks that have a path drawn, and that the box is tried against.
function followedTracks(playthrough) {
  const body = byId("subject")?.value;
  return body ? [playthrough.tracks[body] ?? []].flat() : Object.values(playthrough.tracks);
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
  state.kept = animation.playthroughs.filter((playthrough) => !state.box || followedTracks(playthrough).map(pathOf).some(passes));
  choosePlaythrough(state.kept.includes(state.playthrough) ? state.playthrough : (state.kept[0] ?? state.playthrough));
}

function choosePlaythrough(playthrough) {
  if (playthrough !== state.playthrough) {
    state.playthrough = playthrough;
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
  byId("kept").textContent = `${state.kept.length} of ${animation.playthroughs.length} predictions`;
  const rows = state.kept.slice(0, ACTIONS_LISTED).map((playthrough) => {
    const texts = [String(animation.playthroughs.indexOf(playthrough)), ...playthrough.action.map(numberText)];
    return choiceRow(texts, playthrough === state.playthrough, () => choosePlaythrough(playthrough));
  });
  const more = state.kept.length > ACTIONS_LISTED ? [hint(`The first ${ACTIONS_LISTED} are listed.`)] : [];
  byId("actions").replaceChildren(element("table", [element("tr", cells("th", ["#", ...animation.actionNames])), ...rows]), ...more);
}

// An upright axis for each value of an action, and a line across them for each prediction.
function drawSpread() {
  const canvas = byId("spread");
  const [pen, count] = [penFor(canvas), animation.actionNames.length];
  const [top, bottom, column] = [38, canvas.clientHeight - 20, canvas.clientWidth / count];
  const ranges = animation.actionNames.map((_, axis) => {
    const values = animation.playthroughs.map((playthrough) => playthrough.action[axis]).filter(Number.isFinite);
    return [Math.min(...values), Math.max(...values)];
  });
  const lineOf = (playthrough) => {
    const points = playthrough.action.flatMap((value, axis) => {
      const [low, high] = ranges[axis];
      const y = bottom - (bottom - top) * (high > low ? ((value ?? NaN) - low) / (high - low) : 0.5);
      return [-6, 6].map((side) => [column * (axis + 0.5) + side, y]);
    });
    return trace(new Path2D(), points);
  };
  if (state.box) animation.playthroughs.forEach((playthrough) => paint(pen, lineOf(playthrough), null, "#eceef1"));
  state.kept.forEach((playthrough) => paint(pen, lineOf(playthrough), null, css(palette.dynamic, opacityOfMany(state.kept.length))));
  paint(pen, lineOf(state.playthrough), null, ORANGE, 2);
  animation.actionNames.forEach((name, axis) => {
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
  for (const [body, track] of animation.playthroughs.flatMap((playthrough) => Object.entries(playthrough.tracks))) {
    const farthest = (reach, point, _, path) => Math.max(reach, Math.hypot(...minus(point, path[0])) || 0);
    reaches.set(body, pathOf(track).reduce(farthest, 0) + (reaches.get(body) ?? 0));
  }
  const bodies = [...reaches.keys()].sort((a, b) => reaches.get(b) - reaches.get(a)).slice(0, BODIES_LISTED);
  byId("subject").append(...bodies.map((body) => new Option(nameOf(body), body)), new Option("any body", ""));
}
