// The solids of a 3D scene, shaded, with the near ones hiding the far ones.

// Towards the light: to the right, downward and towards the eye.
const LIGHT = [-0.4, -0.7, 0.59];
const DARKEST_SHADE = 0.4;
// A larger stage is drawn less sharply, to keep it quick.
const MOST_RASTER_PIXELS = 1.5e6;

const hasSurface = ({ prop, part }) => !animation.isFlat && prop.kind !== "sensor" && (part.faces.length > 0 || part.radius > 0);

// The half of a ball that faces the eye, with so many sides.
const domes = [];
function domeOf(sides) {
  const [rings, points, faces] = [Math.ceil(sides / 4), [], []];
  for (let ring = 0; ring <= rings; ring++) {
    for (let side = 0; side < sides; side++) {
      const [round, lift] = [(2 * Math.PI * side) / sides, (Math.PI * ring) / rings / 2];
      const [here, next] = [side, (side + 1) % sides].map((corner) => ring * sides + corner);
      points.push([Math.cos(round) * Math.cos(lift), Math.sin(round) * Math.cos(lift), Math.sin(lift)]);
      if (ring < rings) faces.push([here, next, here + sides], [next, next + sides, here + sides]);
    }
  }
  return { points, faces };
}

// A rounded solid is a dome whose every point is moved to the solid's farthest corner that way.
function rounded(corners, radius) {
  const sides = clamp(Math.round(radius * 1.5), 6, 48);
  const { points, faces } = (domes[sides] ??= domeOf(sides));
  const farthest = (way) => corners.reduce((best, corner) => (dot(corner, way) > dot(best, way) ? corner : best));
  return { points: points.map((way) => along(farthest(way), way, radius)), faces };
}

function fillSolid(raster, solid, owner) {
  const { part } = solid;
  const corners = solid.points.map((point) => along([0, 0, 0], pixelOf(point), raster.density));
  const { points, faces } = part.radius > 0 ? rounded(corners, part.radius * state.view.scale * raster.density) : { points: corners, faces: part.faces };
  const [red, green, blue] = coloursOf(solid).fill;
  for (const face of faces) {
    const [a, b, c] = [points[face[0]], points[face[1]], points[face[2]]];
    if (isOutside(raster, a, b, c)) continue;
    const normal = cross(minus(b, a), minus(c, a));
    // The back of a sharp convex solid is hidden by its front.
    if (Math.abs(normal[2]) < 1e-9 || (normal[2] > 0 && part.radius === 0)) continue;
    const light = Math.max(0, (dot(normal, LIGHT) * Math.sign(normal[2])) / Math.sqrt(dot(normal, normal)));
    const lit = 1 - DARKEST_SHADE * (1 - light);
    fillTriangle(raster, a, b, c, normal, packed(red * lit, green * lit, blue * lit), owner, !isFixed(solid));
  }
}

// Adds solids after those that the raster has. What can move is drawn last and from front to back, so
// that it shows faintly through whatever hides it.
function withSolids(raster, earlier, more) {
  const nearness = (solid) => dot(solid.centre, state.view.camera.near);
  const solids = inView(more.filter(hasSurface)).sort((a, b) => isFixed(b) - isFixed(a) || nearness(b) - nearness(a));
  solids.forEach((solid, index) => fillSolid(raster, solid, earlier.length + index));
  return { ...raster, solids: [...earlier, ...solids] };
}

// One for what stays still, and one for that with the rest added.
const rasters = remembered(
  () => [state.size, devicePixelRatio],
  ([width, height], ratio) => {
    const density = Math.min(ratio, Math.sqrt(MOST_RASTER_PIXELS / (width * height)));
    return [0, 1].map(() => ({ ...newRaster(Math.ceil(width * density), Math.ceil(height * density)), density }));
  },
);

const stillSurfaces = remembered(
  () => [rasters(), state.view, stillSolids()],
  ([raster], _, still) => {
    clearRaster(raster);
    return withSolids(raster, [], still);
  },
);

const surfaces = remembered(
  () => [stillSurfaces(), changingSolids()],
  (still, changing) => {
    const [, raster] = rasters();
    copyRaster(still, raster);
    const whole = withSolids(raster, still.solids, changing);
    darkenEdges(whole);
    return whole;
  },
);

const surfaceCanvas = remembered(rasters, ({ width, height }) => new OffscreenCanvas(width, height));

function drawSurfaces(pen) {
  const { width, height, density, image } = surfaces();
  surfaceCanvas().getContext("2d").putImageData(image, 0, 0);
  pen.drawImage(surfaceCanvas(), 0, 0, width / density, height / density);
}

function rasterIndexAt([x, y]) {
  const { width, height, density } = surfaces();
  return clamp(Math.floor(y * density), 0, height - 1) * width + clamp(Math.floor(x * density), 0, width - 1);
}

const depthAt = (pixel) => surfaces().depths[rasterIndexAt(pixel)] / surfaces().density;
const surfaceAt = (pixel) => surfaces().solids[surfaces().owners[rasterIndexAt(pixel)]];
