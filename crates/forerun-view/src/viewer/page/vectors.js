// Points and directions, as arrays of three numbers.

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const along = (from, way, distance) => [from[0] + way[0] * distance, from[1] + way[1] * distance, from[2] + way[2] * distance];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const towards = (from, to, share) => from.map((value, index) => value + (to[index] - value) * share);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const pixelsBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

function apply({ translation, rotation }, point) {
  const once = cross(rotation, point);
  const twice = cross(rotation, once);
  return point.map((value, axis) => value + 2 * (rotation[3] * once[axis] + twice[axis]) + translation[axis]);
}

// A ball around some points: its centre, and how far it reaches.
function ballAround(points) {
  const centre = points.reduce((sum, point) => along(sum, point, 1 / points.length), [0, 0, 0]);
  return { centre, reach: points.reduce((reach, point) => Math.max(reach, Math.hypot(...minus(point, centre))), 0) };
}
