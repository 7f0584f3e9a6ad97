// What a click is on.

// How far a click may miss.
const SLACK_PIXELS = 6;

const tester = new OffscreenCanvas(1, 1).getContext("2d");

function isTouched(solid, pixel, slack) {
  if (pixelsBetween(pixel, pixelOf(solid.centre)) > solid.reach * state.view.scale + slack) return false;
  const outline = outlineOf(solid);
  const inside = solid.part.radius === null ? facesOf(solid) : outline;
  tester.lineWidth = 2 * slack;
  return tester.isPointInPath(inside, ...pixel) || (slack > 0 && tester.isPointInStroke(outline, ...pixel));
}

// Whatever is drawn there: in 3D the nearest surface, and with slack also what shows through it.
function solidsAt(pixel, slack) {
  const isNeverHidden = (solid) => !hasSurface(solid) || (slack > 0 && !isFixed(solid));
  const drawn = [...disagreement().differing, ...[...stillSolids(), ...changingSolids()].filter(isNeverHidden)];
  const around = [-slack, 0, slack].flatMap((right) => [-slack, 0, slack].map((down) => [pixel[0] + right, pixel[1] + down]));
  const seen = animation.isFlat ? [] : around.flatMap((near) => surfaceAt(near) ?? []);
  return [...seen, ...drawn.filter((solid) => isTouched(solid, pixel, slack))];
}

// A body that can move comes before the level around it, and a small thing before a large one.
function partyAt(pixel) {
  const smallest = (solids) => solids.toSorted((a, b) => a.reach - b.reach)[0];
  const canMove = ({ prop }) => prop.kind === "dynamic" || prop.kind === "kinematic";
  const solid = smallest(solidsAt(pixel, 0).filter(canMove)) ?? smallest(solidsAt(pixel, SLACK_PIXELS));
  return solid?.prop.party ?? null;
}
