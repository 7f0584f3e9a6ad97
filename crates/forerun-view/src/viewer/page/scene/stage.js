// The scene, and what is marked in it. What stays the same through a playthrough is drawn once for each view.

// For how many ticks a hit is shown.
const HIT_TICKS = 12;
// What moves or is chosen gets a ring of this radius if it is smaller.
const RING_PIXELS = 6;
const DASHES = [4, 3];

const outlined = (solids) => inView(solids.filter((solid) => !hasSurface(solid)));
const isTiny = ({ reach }) => reach * state.view.scale < RING_PIXELS - 2;
const markOf = (solid) => (isTiny(solid) ? disc(pixelOf(solid.centre), RING_PIXELS) : outlineOf(solid));

const hasStillOutlines = remembered(
  () => [stillSolids()],
  (solids) => !solids.every(hasSurface),
);

const stillOutlines = layer(
  () => [stillSolids()],
  (pen) => outlined(stillSolids()).forEach((solid) => drawOutlined(pen, solid)),
);

function drawDisagreement(pen) {
  const { differing, missing } = disagreement();
  inView(differing).forEach((solid) => paint(pen, markOf(solid), `${RED}33`, RED, 1.5));
  for (const solid of inView(missing)) {
    const [x, y] = pixelOf(solid.centre);
    const arm = clamp(solid.reach * state.view.scale * 0.5, 3, 12);
    paint(pen, markOf(solid), null, RED, 1.5, DASHES);
    for (const slope of [-1, 1]) paint(pen, trace([[x - arm, y - slope * arm], [x + arm, y + slope * arm]]), null, RED, 2);
  }
}

// One that is not there has a dashed outline.
function drawChosen(pen, party, width) {
  const [present, ball] = [presentSolids(party), whereIs(party)];
  const dashes = present.length > 0 ? [] : DASHES;
  if (ball && isTiny(ball)) return paint(pen, disc(pixelOf(ball.centre), RING_PIXELS + 2), null, ORANGE, width, dashes);
  for (const solid of present.length > 0 ? present : absentSolids(party)) paint(pen, outlineOf(solid), null, ORANGE, width, dashes);
}

function drawHits(pen) {
  const events = allEvents();
  const [from, to] = [state.tick - HIT_TICKS, state.tick].map((tick) => countUpTo(events, tick, (event) => event.tick));
  for (const { tick, hit } of events.slice(from, to).filter((event) => event.hit)) {
    const age = (state.tick - tick) / HIT_TICKS;
    paint(pen, disc(pixelOf(hit[0]), 4 + 8 * age), null, css(INK, 1 - age), 2);
  }
}

function drawBox(pen, { camera, corners: [from, to] }) {
  const width = dot(minus(to, from), camera.right);
  const corners = [from, along(from, camera.right, width), to, along(to, camera.right, -width), from];
  paint(pen, trace(corners.map(pixelOf)), `${GREEN}22`, GREEN, 2);
}

function drawStage() {
  const pen = penFor(stage, state.size);
  drawGrid(pen);
  if (!animation.isFlat) drawSurfaces(pen);
  if (hasStillOutlines()) pen.drawImage(stillOutlines(), 0, 0, ...state.size);
  if (state.showsPaths) pen.drawImage(trails(), 0, 0, ...state.size);
  outlined(changingSolids()).forEach((solid) => drawOutlined(pen, solid));
  for (const solid of inView(changingSolids().filter((solid) => solid.isMoving && isTiny(solid)))) {
    paint(pen, markOf(solid), null, css(coloursOf(solid).edge), 2);
  }
  drawDisagreement(pen);
  presentEvent()?.parties.forEach((party) => drawChosen(pen, party, 1.5));
  if (state.party) drawChosen(pen, state.party, 3);
  drawHits(pen);
  if (state.box) drawBox(pen, state.box);
  drawAxisLabels(pen);
}
