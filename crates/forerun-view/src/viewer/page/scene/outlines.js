// Solids as outlines: all of a 2D scene, and in 3D the sensors, the lines and what is marked.

const SENSOR_OPACITY = 0.16;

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

// Its edge, which is also the area that a click hits.
function outlineOf({ part, points }) {
  const pixels = points.map(pixelOf);
  if (part.lines.length === 0) return silhouette(pixels, (part.radius ?? 0) * state.view.scale);
  return part.lines.reduce((path, line) => trace(line.map((end) => pixels[end]), path), new Path2D());
}

// A mesh's faces, all of one turn so that none cuts a hole in another.
function facesOf({ part, points }) {
  const pixels = points.map(pixelOf);
  const triangles = part.faces.map((face) => face.map((corner) => pixels[corner]));
  return triangles.reduce((path, corners) => trace(turn(...corners) > 0 ? corners : corners.toReversed(), path), new Path2D());
}

function drawOutlined(pen, solid) {
  const { fill, edge } = coloursOf(solid);
  const inside = css(fill, solid.prop.kind === "sensor" ? SENSOR_OPACITY : 1);
  if (solid.part.radius !== null) return paint(pen, outlineOf(solid), inside, css(edge));
  paint(pen, facesOf(solid), inside, null);
  if (solid.part.lines.length > 0) paint(pen, outlineOf(solid), null, css(edge));
}
