// Many predictions: which pass through the box, and what their actions are.

// Whether a segment has a point in the box, so that a fast body cannot skip it between samples.
function crosses(from, to, [least, most]) {
  let [enters, leaves] = [0, 1];
  for (const axis of [0, 1]) {
    const [low, high, step] = [least[axis] - from[axis], most[axis] - from[axis], to[axis] - from[axis]];
    if (step === 0 && !(low <= 0 && 0 <= high)) return false;
    if (step === 0) continue;
    enters = Math.max(enters, Math.min(low / step, high / step));
    leaves = Math.min(leaves, Math.max(low / step, high / step));
  }
  return enters <= leaves;
}

// The box reaches through the scene, along the direction from which it was drawn.
const keptPredictions = remembered(
  () => [state.box, state.subject],
  (box) => {
    if (!box) return [...animation.playthroughs];
    const flatten = (point) => [dot(point, box.camera.right), dot(point, box.camera.up)];
    const [from, to] = box.corners.map(flatten);
    const bounds = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(from[axis], to[axis])));
    const passes = (track) => pathOf(track).map(flatten).some((point, index, path) => crosses(path[Math.max(0, index - 1)], point, bounds));
    return animation.playthroughs.filter((playthrough) => followedTracks(playthrough).some(passes));
  },
);

// The prediction that is shown is always one that the box keeps.
function keepToBox() {
  const [first = NO_PLAYTHROUGH] = keptPredictions();
  if (keptPredictions().includes(state.playthrough) || state.playthrough === first) return;
  Object.assign(state, { playthrough: first, tick: 0, isPlaying: false, event: null });
}

// The bodies that range widest come first, and the first is chosen.
function offerSubjects() {
  const reaches = new Map();
  for (const [body, track] of animation.playthroughs.flatMap((playthrough) => Object.entries(playthrough.tracks))) {
    reaches.set(body, (ballAround(pathOf(track)).reach || 0) + (reaches.get(body) ?? 0));
  }
  const bodies = [...reaches.keys()].sort((a, b) => reaches.get(b) - reaches.get(a));
  // One at a time, as there can be more than a call has room for.
  const options = new DocumentFragment();
  for (const body of bodies) options.append(new Option(nameOf(body), body));
  byId("subject").append(options, new Option("any body", ""));
  update({ subject: byId("subject").value });
}

function actionRow(playthrough) {
  const texts = [String(animation.playthroughs.indexOf(playthrough)), ...playthrough.action.map(numberText)];
  return { texts, isMarked: playthrough === state.playthrough };
}

const actionList = hasPredictions && makeList(byId("actions"), actionRow, playPrediction);

function showPredictions() {
  setText(byId("kept"), `${keptPredictions().length} of ${animation.playthroughs.length} predictions`);
  actionList.show(keptPredictions(), keptPredictions().indexOf(state.playthrough));
  drawSpread();
}

if (hasPredictions) {
  offerSubjects();
  byId("action-names").append(...cells("span", ["#", ...animation.actionNames]));
  byId("actions").addEventListener("scroll", () => (byId("action-names").scrollLeft = byId("actions").scrollLeft));
  byId("subject").onchange = () => update({ subject: byId("subject").value });
  byId("clear").onclick = () => update({ box: null });
}
