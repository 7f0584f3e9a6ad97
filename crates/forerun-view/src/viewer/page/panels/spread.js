// Many predictions' actions as a plot: an upright axis for each value, and a line across them for each prediction.

const spread = byId("spread");
const [SPREAD_TOP, SPREAD_BOTTOM] = [38, 110];

const actionRanges = animation.actionNames?.map((_, axis) => {
  const values = animation.playthroughs.map((playthrough) => playthrough.action[axis]).filter(Number.isFinite);
  return [Math.min(...values), Math.max(...values)];
});

const columnPixels = () => spread.clientWidth / actionRanges.length;

function heightOnAxis({ action }, axis) {
  const [low, high] = actionRanges[axis];
  return SPREAD_BOTTOM - (SPREAD_BOTTOM - SPREAD_TOP) * (high > low ? ((action[axis] ?? NaN) - low) / (high - low) : 0.5);
}

const drawSpread = remembered(
  () => [keptPredictions(), state.playthrough, state.size],
  (kept, chosen) => {
    const [pen, column] = [penFor(spread), columnPixels()];
    const lineOf = (playthrough) => trace(playthrough.action.flatMap((_, axis) => [-6, 6].map((side) => [column * (axis + 0.5) + side, heightOnAxis(playthrough, axis)])));
    if (state.box) animation.playthroughs.forEach((playthrough) => paint(pen, lineOf(playthrough), null, "#eceef1"));
    kept.forEach((playthrough) => paint(pen, lineOf(playthrough), null, css(palette.dynamic, opacityOfMany(kept.length))));
    paint(pen, lineOf(chosen), null, ORANGE, 2);
    animation.actionNames.forEach((name, axis) => {
      const x = column * (axis + 0.5);
      paint(pen, trace([[x, SPREAD_TOP], [x, SPREAD_BOTTOM]]), null, GREY);
      Object.assign(pen, { fillStyle: css(INK), textAlign: "center" });
      const [low, high] = actionRanges[axis].map((value) => numberText(Number(value.toPrecision(4))));
      [[name, 16], [high, SPREAD_TOP - 5], [low, SPREAD_BOTTOM + 14]].forEach(([text, y]) => pen.fillText(text, x, y, column - 4));
    });
  },
);

// A click plays the prediction that is nearest to it on the nearest axis.
spread?.addEventListener("click", ({ offsetX, offsetY }) => {
  if (actionRanges.length === 0) return;
  const axis = clamp(Math.floor(offsetX / columnPixels()), 0, actionRanges.length - 1);
  const miss = (playthrough) => Math.abs(heightOnAxis(playthrough, axis) - offsetY);
  const [nearest] = keptPredictions().filter((playthrough) => miss(playthrough) >= 0).sort((a, b) => miss(a) - miss(b));
  if (nearest) playPrediction(nearest);
});
