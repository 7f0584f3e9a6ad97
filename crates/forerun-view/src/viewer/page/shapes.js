// Drawing one collider, as scene/solid.rs does.

const [WHITE, INK] = [[255, 255, 255], [30, 34, 40]];
const [BLUE, ORANGE, RED] = ["#246cd6", "#ec8c18", "#dc3434"];
const LIGHT = [-0.4, 0.7, 0.59];
const SHADES = 40;
const LAYERS = 32;
const ORIGIN = { translation: [0, 0, 0], rotation: [0, 0, 0, 1] };

const towards = (from, to, share) => from.map((value, index) => value + (to[index] - value) * share);
const css = (colour, opacity = 1) => `rgb(${colour.join(" ")} / ${opacity})`;
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);

function hull(points) {
  const chain = (sorted) => {
    const corners = [];
    for (const point of sorted) {
      while (corners.length > 1 && turn(corners.at(-2), corners.at(-1), point) <= 0) corners.pop();
      corners.push(point);
    }
    return corners.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...chain(sorted), ...chain(sorted.toReversed())];
}

function trace(path, pixels) {
  let isDrawing = false;
  for (const [x, y] of pixels) {
    if (isDrawing) path.lineTo(x, y);
    else path.moveTo(x, y);
    isDrawing = Number.isFinite(x + y);
  }
  return path;
}

// All that is within `radius` of the hull of `pixels`.
function silhouette(pixels, radius) {
  const [path, corners] = [new Path2D(), hull(pixels)];
  const outward = (from, to) => Math.atan2(from[0] - to[0], to[1] - from[1]);
  if (corners.every((corner) => corner[0] === pixels[0][0] && corner[1] === pixels[0][1])) {
    path.arc(pixels[0][0], pixels[0][1], radius, 0, 2 * Math.PI);
  } else {
    corners.forEach((corner, index) => {
      const from = outward(corners.at(index - 1), corner);
      const swept = (outward(corner, corners[(index + 1) % corners.length]) - from + 2 * Math.PI) % (2 * Math.PI);
      // No corner turns by more than a half, so more is none, rounded down.
      path.arc(corner[0], corner[1], radius, from, from + (swept > 1.5 * Math.PI ? 0 : swept));
    });
  }
  path.closePath();
  return path;
}

// The farthest point, less a share of the size, so that a floor is drawn before what stands on it or is sunk into it.
function backdropNearness(points) {
  const least = (axis) => points.reduce((low, point) => Math.min(low, point[axis]), Infinity);
  const span = (axis) => points.reduce((high, point) => Math.max(high, point[axis]), -Infinity) - least(axis);
  return least(2) - Math.sqrt(span(0) * span(1)) / 2;
}

// The parts of a prop on a tick, as they are seen. There are none if its pose is not finite.
function solidsOf(playthrough, index, tick) {
  const prop = animation.props[index];
  const sample = prop.body && sampleOf(playthrough, prop.body, tick);
  if (!isShown(playthrough, index, tick) || (prop.body && !sample)) return [];
  const frame = sample ? placeOf(sample.values) : ORIGIN;
  const solids = animation.shapes[prop.shape].map((part) => {
    const points = part.points.map((point) => see(apply(frame, apply(prop.place, point))));
    const nearness = prop.kind === "fixed" ? backdropNearness(points) : points.reduce((sum, point) => sum + point[2], 0) / points.length;
    return { prop, part, points, nearness };
  });
  return solids.filter((solid) => Number.isFinite(solid.nearness));
}

const inDrawingOrder = (solids) => solids.sort((a, b) => (b.prop.kind === "fixed") - (a.prop.kind === "fixed") || a.nearness - b.nearness);

// One path for each layer and shade, from back to front.
function shadedFaces({ part, points }, pixels, isShaded) {
  const isMesh = part.radius === null;
  const depth = ([a, b, c]) => points[a][2] + points[b][2] + points[c][2];
  const groups = new Map();
  part.faces.toSorted((a, b) => depth(a) - depth(b)).forEach(([a, b, c], rank) => {
    const normal = cross(minus(points[b], points[a]), minus(points[c], points[a]));
    if (normal[2] === 0 || (normal[2] < 0 && !isMesh)) return;
    const light = Math.max(0, (dot(normal, LIGHT) * Math.sign(normal[2])) / Math.hypot(...normal));
    const shade = isShaded ? Math.round((1 - light) * SHADES) : 0;
    const key = shade + (isMesh && isShaded ? 100 * Math.floor((rank * LAYERS) / part.faces.length) : 0);
    if (!groups.has(key)) groups.set(key, { shade, path: new Path2D() });
    // All of one turn, so that none cuts a hole in another.
    trace(groups.get(key).path, (normal[2] > 0 ? [a, b, c, a] : [a, c, b, a]).map((corner) => pixels[corner]));
  });
  return [...groups.values()];
}

// Its edge, which is also the area that a click hits.
function outlineOf(solid, pixels = solid.points.map(pixelOf)) {
  const { radius, lines } = solid.part;
  if (radius !== null) return silhouette(pixels, radius * state.scale);
  if (lines.length === 0) return pixels.length > 0 ? silhouette(pixels, 0) : new Path2D();
  return lines.reduce((path, line) => trace(path, line.map((end) => pixels[end])), new Path2D());
}

function paint(pen, path, fill, stroke, width = 1) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width, lineJoin: "round" });
  if (fill) pen.fill(path);
  if (stroke) pen.stroke(path);
}

function drawSolid(pen, solid) {
  const { prop, part } = solid;
  const colour = style.colours[prop.body] ?? palette[prop.kind];
  const [isFixed, isSensor] = [prop.kind === "fixed", prop.kind === "sensor"];
  const fill = isSensor ? colour : towards(colour, WHITE, isFixed ? 0.76 : 0.35);
  const edge = css(isFixed || isSensor ? colour : towards(colour, INK, 0.35));
  const [pixels, opacity] = [solid.points.map(pixelOf), isSensor ? 0.16 : 1];
  const isShaded = !animation.isFlat && !isSensor;
  for (const { shade, path } of shadedFaces(solid, pixels, isShaded)) {
    const shaded = css(towards(fill, INK, (0.4 * shade) / SHADES), opacity);
    paint(pen, path, shaded, isShaded && shaded, 0.7);
  }
  if (part.radius !== null || part.lines.length > 0) {
    paint(pen, outlineOf(solid, pixels), part.radius !== null && part.faces.length === 0 && css(fill, opacity), edge);
  }
}
