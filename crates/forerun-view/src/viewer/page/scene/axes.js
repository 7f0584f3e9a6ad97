// Which way is which, and how far.

const AXIS_NAMES = ["x", "y", "z"];
const AXIS_COLOURS = [RED, GREEN, BLUE];
const LEAST_GRID_PIXELS = 80;
const COMPASS = { centre: [46, 46], pixels: 28 };

const metresText = (metres) => `${Number(metres.toPrecision(9))} m`;

function gridMetres() {
  const decade = 10 ** Math.floor(Math.log10(LEAST_GRID_PIXELS / state.view.scale));
  return [1, 2, 5, 10].map((factor) => factor * decade).find((metres) => metres * state.view.scale >= LEAST_GRID_PIXELS) ?? 10 * decade;
}

// A side of the stage has lines only if one of the world's axes runs along it, so each label is a true coordinate.
function gridLines() {
  const { camera, target } = state.view;
  const [step, corners] = [gridMetres(), [[0, 0], state.size].map(pointAt)];
  return [camera.right, camera.up].flatMap((way, side) => {
    const axis = way.findIndex((share) => Math.abs(share) > 1 - 1e-9);
    if (axis < 0) return [];
    const [low, high] = corners.map((corner) => corner[axis] / step).sort((a, b) => a - b);
    return Array.from({ length: Math.floor(high) - Math.ceil(low) + 1 }, (_, line) => {
      const metres = (Math.ceil(low) + line) * step;
      const pixel = Math.round(pixelOf(target.with(axis, metres))[side]) + 0.5;
      return { side, pixel, label: `${AXIS_NAMES[axis]} ${metresText(metres)}` };
    });
  });
}

function drawGrid(pen) {
  for (const { side, pixel } of gridLines()) {
    paint(pen, trace([[0, 0], state.size].map((end) => end.with(side, pixel))), null, "#eef0f3");
  }
}

function drawAxisLabels(pen) {
  const [lines, bottom] = [gridLines(), state.size[1] - 6];
  for (const { side, pixel, label } of lines) {
    if (side === 0) write(pen, label, [pixel + 4, bottom], GREY);
    // The corners have the other labels and the compass.
    else if (pixel < bottom - 14 && (animation.isFlat || pixel > 2 * COMPASS.centre[1] + 14)) write(pen, label, [5, pixel - 4], GREY);
  }
  if (!animation.isFlat) drawCompass(pen);
  if (lines.some((line) => line.side === 0)) return;
  const end = 12 + gridMetres() * state.view.scale;
  paint(pen, trace([[12, bottom - 10], [12, bottom - 4], [end, bottom - 4], [end, bottom - 10]]), null, GREY);
  write(pen, metresText(gridMetres()), [(12 + end) / 2, bottom - 9], GREY, "center");
}

function drawCompass(pen) {
  const { right, up } = state.view.camera;
  const [x, y] = COMPASS.centre;
  AXIS_NAMES.forEach((name, axis) => {
    const length = Math.hypot(right[axis], up[axis]);
    const at = (pixels) => [x + right[axis] * pixels, y - up[axis] * pixels];
    if (length < 0.1) return;
    const [labelX, labelY] = at(COMPASS.pixels + 9 / length);
    paint(pen, trace([at(0), at(COMPASS.pixels)]), null, AXIS_COLOURS[axis], 2);
    write(pen, name, [labelX, labelY + 4], AXIS_COLOURS[axis], "center");
  });
}
