// The data, and what it says about a tick. The Rust types in viewer/ describe it.

const byId = (id) => document.getElementById(id);

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const { animation, style, views, palette } = await unpack(byId("data").textContent);
const hasPredictions = animation.actionNames !== null;
const isComparison = !hasPredictions && animation.playthroughs.length === 2;
const lastTick = animation.playthroughs.reduce((last, playthrough) => Math.max(last, playthrough.ticks), 0);

// Each name, and how many of a sample's values it has.
const FIELDS = animation.isFlat
  ? [["position", 2], ["angle", 1], ["velocity", 2], ["spin", 1]]
  : [["position", 3], ["rotation", 4], ["velocity", 3], ["spin", 3]];
const WIDTH = FIELDS.reduce((sum, [, count]) => sum + count, 0);

const state = {
  tick: 0,
  playthrough: animation.playthroughs[0],
  view: views[0],
  // The middle of the stage in the view's metres, and pixels to the metre.
  centre: [0, 0],
  scale: 1,
  body: null,
  // For many predictions: two corners in the view's metres, and the playthroughs that pass between them.
  box: null,
  kept: animation.playthroughs,
};

function nameOf(body) {
  const [slot, generation] = body.split(":");
  return style.names[body] ?? (generation === "0" ? `body ${slot}` : `body ${slot} (generation ${generation})`);
}

// How many of the rising `items` have a tick up to `tick`.
function countUpTo(items, tick, tickOf = (item) => item) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (tickOf(items[middle]) <= tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

// JSON has null for what is not finite.
const valuesAt = (track, index) => track.values.slice(index * WIDTH, (index + 1) * WIDTH).map((value) => value ?? NaN);

// A body's last values up to a tick, and the tick that they are from. Null if it does not exist.
function sampleOf(playthrough, body, tick) {
  const track = playthrough.tracks[body];
  if (track && tick >= (track.gone ?? Infinity)) return null;
  const count = track ? countUpTo(track.ticks, tick) : 0;
  if (count > 0) return { tick: track.ticks[count - 1], values: valuesAt(track, count - 1) };
  return animation.start[body] ? { tick: 0, values: animation.start[body].map((value) => value ?? NaN) } : null;
}

function placeOf(values) {
  if (!animation.isFlat) return { translation: values.slice(0, 3), rotation: values.slice(3, 7) };
  const [x, y, angle] = values;
  return { translation: [x, y, 0], rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] };
}

function isShown(playthrough, prop, tick) {
  const from = prop < animation.startingProps ? 0 : (playthrough.shown[prop] ?? Infinity);
  return tick >= from && tick < (playthrough.hidden[prop] ?? Infinity);
}

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

function apply({ translation, rotation }, point) {
  const once = cross(rotation, point);
  const twice = cross(rotation, once);
  return point.map((value, axis) => value + 2 * (rotation[3] * once[axis] + twice[axis]) + translation[axis]);
}

// To the right, upward and towards the eye, in metres.
function see(point) {
  const { right, up, near } = state.view.camera;
  return [dot(point, right), dot(point, up), dot(point, near)];
}

// Where a track's body goes, as it is seen.
function pathOf(track) {
  if (track.view !== state.view) {
    track.path = track.ticks.map((_, index) => see(placeOf(valuesAt(track, index)).translation));
    track.view = state.view;
  }
  return track.path;
}
