// How the stage looks at the scene. A view has a camera of three directions, the point that is in
// the middle of the stage, and a scale in pixels to the metre. There is no perspective.

const RADIANS_A_PIXEL = 0.008;
// As shares of the stage's shorter side: a body under the first is enlarged to the second when it is sought.
const [HARD_TO_SEE, EASY_TO_SEE] = [1 / 40, 1 / 16];

const changeView = (changes) => update({ view: { ...state.view, ...changes } });
const middlePixel = () => state.size.map((side) => side / 2);

// To the right, downward and towards the eye, all in pixels.
function pixelOf(point) {
  const { camera, target, scale } = state.view;
  const offset = minus(point, target);
  return [state.size[0] / 2 + dot(offset, camera.right) * scale, state.size[1] / 2 - dot(offset, camera.up) * scale, dot(offset, camera.near) * scale];
}

// The point under a pixel that is as far away as the middle one.
function pointAt([x, y]) {
  const { camera, target, scale } = state.view;
  return along(along(target, camera.right, (x - state.size[0] / 2) / scale), camera.up, (state.size[1] / 2 - y) / scale);
}

// Whether a point is on the stage, or within `margin` pixels of it.
const isInView = (point, margin) => pixelOf(point).every((pixel, axis) => axis === 2 || (pixel >= -margin && pixel <= state.size[axis] + margin));

function fitView({ camera, min, max }) {
  const [x, y] = towards(min, max, 0.5);
  const positions = Object.values(animation.start).map((values) => placeOf(numbers(values)).translation);
  const depth = dot(ballAround(positions).centre, camera.near) || 0;
  const target = along(along(along([0, 0, 0], camera.right, x), camera.up, y), camera.near, depth);
  const scale = Math.min(...state.size.map((side, axis) => side / (max[axis] - min[axis])));
  update({ view: { camera, target, scale }, isFollowing: false });
}

function moveView(right, down) {
  changeView({ target: pointAt([state.size[0] / 2 - right, state.size[1] / 2 - down]) });
  update({ isFollowing: false });
}

// The point under `pixel` stays there, unless a body is being followed.
function zoomView(factor, pixel = middlePixel()) {
  const scale = clamp(state.view.scale * factor, 1e-7, 1e6);
  const kept = state.isFollowing ? state.view.target : pointAt(pixel);
  changeView({ scale, target: towards(kept, state.view.target, state.view.scale / scale) });
}

// Round the middle of the stage, with y kept upright.
function turnView(right, down) {
  const { camera } = state.view;
  const yaw = Math.atan2(-camera.right[2], camera.right[0]) - right * RADIANS_A_PIXEL;
  const pitch = clamp(Math.atan2(camera.near[1], camera.up[1]) + down * RADIANS_A_PIXEL, -Math.PI / 2, Math.PI / 2);
  const side = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const near = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  changeView({ camera: { right: side, up: cross(near, side), near } });
  byId("view").value = "turned";
}

// So that the scene turns round what is in the middle of the stage, and not round the air before it.
function pivotOnWhatIsSeen() {
  const { camera, target, scale } = state.view;
  const depth = depthAt(middlePixel());
  if (Number.isFinite(depth) && !state.isFollowing) changeView({ target: along(target, camera.near, depth / scale) });
}

// Moves and zooms the view only if the party is hard to see as it is.
function reveal(party) {
  const ball = whereIs(party);
  if (!ball) return;
  const side = Math.min(...state.size);
  const share = (2 * ball.reach * state.view.scale) / side;
  if (share > 0 && share < HARD_TO_SEE) changeView({ target: ball.centre, scale: (state.view.scale * EASY_TO_SEE) / share });
  else if (!isInView(ball.centre, 0)) changeView({ target: ball.centre });
}

function toggleFollowing() {
  update({ isFollowing: !state.isFollowing && state.party !== null });
  if (state.isFollowing) reveal(state.party);
}

function centreOnParty() {
  const target = whereIs(state.party)?.centre;
  if (target && String(target) !== String(state.view.target)) state.view = { ...state.view, target };
}

function resetView() {
  if (byId("view")?.value === "turned") byId("view").selectedIndex = 0;
  fitView(views[byId("view")?.selectedIndex ?? 0]);
}

byId("fit").onclick = resetView;
byId("view")?.addEventListener("change", resetView);
