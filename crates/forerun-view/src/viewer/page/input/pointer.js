// The mouse and fingers on the stage.

// A press that moves less than this is a click.
const CLICK_PIXELS = 5;
// How far the wheel turns to double the scale.
const DOUBLING_PIXELS = 300;

// What a drag from one pixel to the next does, given the pixel where it began.
const TOOLS = {
  move: (from, to) => moveView(to[0] - from[0], to[1] - from[1]),
  turn: (from, to) => turnView(to[0] - from[0], to[1] - from[1]),
  box: (_, to, start) => update({ box: { camera: state.view.camera, corners: [start, to].map(pointAt) } }),
};

// Where each pointer that is down was last.
const pointers = new Map();
let drag = null;

const pixelUnder = (event) => [event.offsetX, event.offsetY];

function pinch(before, after) {
  const [from, to] = [before, after].map(([a, b]) => towards(a, b, 0.5));
  zoomView(pixelsBetween(...after) / pixelsBetween(...before) || 1, from);
  if (!state.isFollowing) TOOLS.move(from, to);
}

stage.onpointerdown = (event) => {
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelUnder(event));
  const isPlain = pointers.size === 1 && event.button === 0 && !event.shiftKey;
  drag = { start: pixelUnder(event), isClick: isPlain, tool: isPlain ? (byId("tool")?.value ?? "move") : "move" };
  if (drag.tool === "turn") pivotOnWhatIsSeen();
};

stage.onpointermove = (event) => {
  const [from, to, before] = [pointers.get(event.pointerId), pixelUnder(event), [...pointers.values()]];
  if (!from || (drag.isClick && pixelsBetween(drag.start, to) < CLICK_PIXELS)) return;
  drag.isClick = false;
  pointers.set(event.pointerId, to);
  if (pointers.size > 1) pinch(before, [...pointers.values()]);
  else TOOLS[drag.tool](from, to, drag.start);
};

stage.onpointerup = (event) => {
  if (!pointers.delete(event.pointerId) || !drag.isClick) return;
  chooseParty(partyAt(drag.start));
  requestAnimationFrame(() => byId("chosen").scrollIntoView({ block: "nearest" }));
};
stage.onpointercancel = (event) => pointers.delete(event.pointerId);
stage.oncontextmenu = (event) => event.preventDefault();

stage.onwheel = (event) => {
  event.preventDefault();
  // A pinch on a touchpad comes as small turns with Ctrl, and some wheels count lines.
  const pixels = event.deltaY * (event.ctrlKey ? 5 : 1) * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
  zoomView(2 ** clamp(-pixels / DOUBLING_PIXELS, -0.5, 0.5), pixelUnder(event));
};
