// The data, and what it says about a tick. The Rust types in viewer/ describe it.
// A party is the key of a body, or of a collider that has no body.

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const { animation, style, views, palette } = await unpack(document.getElementById("data").textContent);
const hasPredictions = animation.actionNames !== null;
const isComparison = !hasPredictions && animation.playthroughs.length === 2;
const PEER_NAMES = ["first", "second"];
// What is shown when the box keeps no prediction.
const NO_PLAYTHROUGH = { action: [], ticks: 0, tracks: {}, shown: {}, hidden: {}, events: [], inputs: [], fields: null };

// Each name, and where its numbers begin and end among a sample's values.
const MOTION = animation.isFlat
  ? { position: [0, 2], angle: [2, 3], velocity: [3, 5], spin: [5, 6] }
  : { position: [0, 3], rotation: [3, 7], velocity: [7, 10], spin: [10, 13] };
const WIDTH = MOTION.spin[1];

const propsByParty = new Map();
animation.props.forEach(({ party }, index) => {
  if (!propsByParty.has(party)) propsByParty.set(party, []);
  propsByParty.get(party).push(index);
});

const propsOf = (party) => propsByParty.get(party) ?? [];
const isBody = (party) => !party.startsWith("c");
const tickText = (tick) => String(animation.firstTick + tick);

function nameOf(party) {
  const [slot, generation] = party.replace("c", "").split(":");
  const name = `${isBody(party) ? "body" : "collider"} ${slot}`;
  return style.names[party] ?? (generation === "0" ? name : `${name} (generation ${generation})`);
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

// The last of some pairs of a tick and a text that is not after `tick`.
const changeAt = (changes, tick) => changes[countUpTo(changes, tick, ([from]) => from) - 1];

// JSON has null for what is not finite.
const numbers = (values) => values.map((value) => value ?? NaN);
const valuesAt = (track, index) => numbers(track.values.slice(index * WIDTH, (index + 1) * WIDTH));
const lastRemoval = (playthrough, body, tick) => playthrough.tracks[body]?.gone.findLast((gone) => gone <= tick);

// A body's last values up to a tick, and the tick that they are from. Null if it does not exist.
function sampleOf(playthrough, body, tick) {
  const track = playthrough.tracks[body];
  const count = track ? countUpTo(track.ticks, tick) : 0;
  const from = count > 0 ? track.ticks[count - 1] : 0;
  if (count === 0 && !animation.start[body]) return null;
  if (lastRemoval(playthrough, body, tick) >= from) return null;
  return { tick: from, values: count > 0 ? valuesAt(track, count - 1) : numbers(animation.start[body]) };
}

function placeOf(values) {
  if (!animation.isFlat) return { translation: values.slice(0, 3), rotation: values.slice(3, 7) };
  const [x, y, angle] = values;
  return { translation: [x, y, 0], rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] };
}

// The ticks on which a prop appears and is gone.
const spanOf = (playthrough, prop) => [prop < animation.startingProps ? 0 : (playthrough.shown[prop] ?? Infinity), playthrough.hidden[prop] ?? Infinity];

function isShown(playthrough, prop, tick) {
  const [from, to] = spanOf(playthrough, prop);
  return tick >= from && tick < to;
}

const shownProps = (playthrough, party, tick) => propsOf(party).filter((prop) => isShown(playthrough, prop, tick));

// Undefined if it has no collider then. A body is a sensor only if all its colliders are.
function kindOf(playthrough, party, tick) {
  const kinds = shownProps(playthrough, party, tick).map((prop) => animation.props[prop].kind);
  return kinds.find((kind) => kind !== "sensor") ?? kinds[0];
}

// Where a track's body goes.
const pathOf = (track) => (track.path ??= track.ticks.map((_, index) => placeOf(valuesAt(track, index)).translation));
