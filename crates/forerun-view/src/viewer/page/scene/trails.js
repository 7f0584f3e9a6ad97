// The bodies' paths.

// A path keeps its points only about this many pixels apart.
const TRAIL_STEP_PIXELS = 1.5;

const opacityOfMany = (count) => clamp(3 / Math.sqrt(count), 0.06, 0.8);

// The tracks that have a path drawn, and that the box is tried against.
const followedTracks = (playthrough) => (state.subject ? [playthrough.tracks[state.subject] ?? []].flat() : Object.values(playthrough.tracks));

function drawTrail(pen, track, colour, width) {
  const { centre, reach } = (track.ball ??= ballAround(pathOf(track)));
  // A path with a pose that is not finite has no ball around it.
  if (Number.isFinite(reach) && !isInView(centre, reach * state.view.scale)) return;
  const pixels = [];
  for (const pixel of pathOf(track).map(pixelOf)) {
    const isClose = pixels.length > 0 && pixelsBetween(pixel, pixels.at(-1)) < TRAIL_STEP_PIXELS;
    if (!isClose) pixels.push(pixel);
  }
  paint(pen, trace(pixels), null, colour, width);
}

const trails = layer(
  () => [state.playthrough, keptPredictions()],
  (pen) => {
    const draw = (playthrough, colour, width = 1) => followedTracks(playthrough).forEach((track) => drawTrail(pen, track, colour, width));
    if (hasPredictions) {
      const kept = new Set(keptPredictions());
      animation.playthroughs.filter((playthrough) => !kept.has(playthrough)).forEach((playthrough) => draw(playthrough, "#8c929a33"));
      kept.forEach((playthrough) => draw(playthrough, css(palette.dynamic, opacityOfMany(kept.size))));
      draw(state.playthrough, ORANGE, 2.5);
    } else {
      if (isComparison) draw(animation.playthroughs[1], `${RED}99`);
      draw(state.playthrough, `${BLUE}99`);
    }
  },
);
