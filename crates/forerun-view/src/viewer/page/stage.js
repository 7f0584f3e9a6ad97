// The scene. What stays the same through a playthrough is drawn once, on canvases of its own.

const stage = byId("stage");
const [backdrop, trails] = [document.createElement("canvas"), document.createElement("canvas")];
// For how many ticks a hit is shown.
const HIT_TICKS = 12;
let size = [1, 1];
// The props that change, and the solids of those that do not.
let [moving, still] = [[], []];

const pixelOf = ([x, y]) => [size[0] / 2 + (x - state.centre[0]) * state.scale, size[1] / 2 - (y - state.centre[1]) * state.scale];
const metresOf = ([x, y]) => [state.centre[0] + (x - size[0] / 2) / state.scale, state.centre[1] - (y - size[1] / 2) / state.scale];

// Clears a canvas, and gives a pen that draws in CSS pixels.
function penFor(canvas, [width, height] = [canvas.clientWidth, canvas.clientHeight]) {
  canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  return pen;
}

function fitView() {
  const { min, max } = state.view;
  size = [stage.clientWidth || 1, stage.clientHeight || 1];
  state.centre = [0, 1].map((axis) => (min[axis] + max[axis]) / 2);
  state.scale = Math.min(...[0, 1].map((axis) => size[axis] / (max[axis] - min[axis])));
}

// Call it when the playthrough or the view's direction changes.
function sortProps() {
  const playthroughs = isComparison ? animation.playthroughs : [state.playthrough];
  const changes = (index) => playthroughs.some((playthrough) => index in playthrough.shown || index in playthrough.hidden || animation.props[index].body in playthrough.tracks);
  const all = [...animation.props.keys()];
  moving = all.filter(changes);
  still = inDrawingOrder(all.filter((index) => !changes(index)).flatMap((index) => solidsOf(state.playthrough, index, 0)));
}

function drawGrid(pen) {
  const decade = 10 ** Math.floor(Math.log10(70 / state.scale));
  const step = [1, 2, 5, 10].map((factor) => factor * decade).find((metres) => metres * state.scale >= 70);
  const [low, high] = [metresOf([0, size[1]]), metresOf([size[0], 0])];
  const labels = [];
  for (const axis of [0, 1]) {
    const first = Math.ceil(low[axis] / step);
    for (let line = 0; line <= (high[axis] - low[axis]) / step; line++) {
      const metres = (first + line) * step;
      const pixel = Math.round(pixelOf([metres, metres])[axis]) + 0.5;
      const ends = axis === 0 ? [[pixel, 0], [pixel, size[1]]] : [[0, pixel], [size[0], pixel]];
      paint(pen, trace(new Path2D(), ends), null, "#eef0f3");
      labels.push([`${Number(metres.toPrecision(9))} m`, ...(axis === 0 ? [pixel + 4, size[1] - 6] : [5, pixel - 4])]);
    }
  }
  return labels;
}

// Call it when the view moves.
function drawBackdrop() {
  const pen = penFor(backdrop, size);
  const labels = drawGrid(pen);
  still.forEach((solid) => drawSolid(pen, solid));
  pen.fillStyle = "#6b727c";
  labels.forEach((label) => pen.fillText(...label));
  drawTrails();
}

function drawTrails() {
  const pen = penFor(trails, size);
  const drawPlaythrough = (playthrough, colour, width) => {
    for (const track of followedTracks(playthrough)) paint(pen, trace(new Path2D(), pathOf(track).map(pixelOf)), null, colour, width);
  };
  if (!byId("paths").checked) return;
  if (hasPredictions) {
    const kept = new Set(state.kept);
    animation.playthroughs.filter((playthrough) => !kept.has(playthrough)).forEach((playthrough) => drawPlaythrough(playthrough, "#8c929a33", 1));
    state.kept.forEach((playthrough) => drawPlaythrough(playthrough, css(palette.dynamic, opacityOfMany(kept.size)), 1));
    drawPlaythrough(state.playthrough, ORANGE, 2.5);
  } else {
    if (isComparison) drawPlaythrough(animation.playthroughs[1], `${RED}99`, 1);
    drawPlaythrough(state.playthrough, `${BLUE}99`, 1);
  }
}

const movingSolids = (playthrough) => inDrawingOrder(moving.flatMap((index) => solidsOf(playthrough, index, state.tick)));

function disc([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

// A body that comes and goes within a prediction leaves no shape, so it is drawn as a dot.
function drawShapeless(pen, solids) {
  const drawn = new Set(solids.map((solid) => solid.prop.body));
  for (const body of Object.keys(state.playthrough.tracks).filter((body) => !drawn.has(body) && !animation.start[body])) {
    const sample = sampleOf(state.playthrough, body, state.tick);
    if (sample) paint(pen, disc(pixelOf(see(placeOf(sample.values).translation)), 4), BLUE, "#fff");
  }
}

function drawHits(pen) {
  const { events } = state.playthrough;
  const [from, to] = [state.tick - HIT_TICKS, state.tick].map((tick) => countUpTo(events, tick, (event) => event.tick));
  for (const { tick, hit } of events.slice(from, to).filter((event) => event.hit)) {
    const age = (state.tick - tick) / HIT_TICKS;
    paint(pen, disc(pixelOf(see(hit[0])), 4 + 8 * age), null, css([220, 52, 52], 1 - age), 2);
  }
}

function drawStage() {
  const [pen, solids] = [penFor(stage, size), movingSolids(state.playthrough)];
  pen.drawImage(backdrop, 0, 0, ...size);
  pen.drawImage(trails, 0, 0, ...size);
  solids.forEach((solid) => drawSolid(pen, solid));
  drawShapeless(pen, solids);
  if (isComparison) {
    const valuesIn = (playthrough, body) => String(sampleOf(playthrough, body, state.tick)?.values);
    const differs = ({ prop }) => valuesIn(animation.playthroughs[0], prop.body) !== valuesIn(animation.playthroughs[1], prop.body);
    movingSolids(animation.playthroughs[1]).filter(differs).forEach((solid) => paint(pen, outlineOf(solid), `${RED}22`, RED, 1.5));
  }
  for (const solid of [...still, ...solids].filter(({ prop }) => state.body && prop.body === state.body)) {
    paint(pen, outlineOf(solid), null, ORANGE, 3);
  }
  drawHits(pen);
  if (state.box) {
    const [[left, top], [right, bottom]] = state.box.map(pixelOf);
    const box = new Path2D();
    box.rect(left, top, right - left, bottom - top);
    paint(pen, box, "#28a05422", "#28a054", 2);
  }
}

// The topmost body at a pixel, or within a few of it.
function bodyAt([x, y]) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.lineWidth = 8;
  const isHit = (path) => pen.isPointInPath(path, x, y) || pen.isPointInStroke(path, x, y);
  const solids = inDrawingOrder([...still, ...movingSolids(state.playthrough)]);
  return solids.findLast((solid) => solid.prop.body && isHit(outlineOf(solid)))?.prop.body ?? null;
}
