// What is where on a tick. A solid is one part of a prop, with its points in the world.

const ORIGIN = { translation: [0, 0, 0], rotation: [0, 0, 0, 1] };

// There are none if the prop is not there, or its pose is not finite.
function solidsOfProp(playthrough, index, tick) {
  if (!isShown(playthrough, index, tick)) return [];
  const prop = animation.props[index];
  const sample = sampleOf(playthrough, prop.party, tick);
  if (isBody(prop.party) && !sample) return [];
  const frame = sample ? placeOf(sample.values) : ORIGIN;
  const isMoving = prop.kind !== "fixed" && Boolean(sample?.values.slice(MOTION.velocity[0]).some((speed) => speed !== 0));
  const solids = animation.shapes[prop.shape].map((part) => {
    const points = part.points.map((point) => apply(frame, apply(prop.place, point)));
    const { centre, reach } = ballAround(points);
    return { prop, part, points, centre, reach: reach + (part.radius ?? 0), isMoving };
  });
  return solids.filter((solid) => solid.points.length > 0 && Number.isFinite(solid.reach));
}

const solidsOf = (playthrough, props, tick) => props.flatMap((index) => solidsOfProp(playthrough, index, tick));
const inView = (solids) => solids.filter(({ centre, reach }) => isInView(centre, reach * state.view.scale + 8));
const isFixed = (solid) => solid.prop.kind === "fixed";
const largestFirst = (solids) => solids.sort((a, b) => isFixed(b) - isFixed(a) || b.reach - a.reach);

// The props that change in the playthrough, and the solids of those that do not.
const cast = remembered(
  () => [state.playthrough],
  (playthrough) => {
    const changes = (index) => index in playthrough.shown || index in playthrough.hidden || animation.props[index].party in playthrough.tracks;
    const all = [...animation.props.keys()];
    return { changing: all.filter(changes), still: largestFirst(solidsOf(playthrough, all.filter((index) => !changes(index)), 0)) };
  },
);

const stillSolids = () => cast().still;
const changingSolids = remembered(
  () => [state.playthrough, state.tick],
  (playthrough, tick) => largestFirst(solidsOf(playthrough, cast().changing, tick)),
);

// For each item, the index of the first one that is equal to it.
function firstEquals(items) {
  const firsts = new Map();
  return items.map((item, index) => {
    const text = JSON.stringify(item);
    if (!firsts.has(text)) firsts.set(text, index);
    return firsts.get(text);
  });
}

// A number for each prop, which is the same for those that look alike. Each peer has its own copies of props and shapes.
const looks = remembered(
  () => [],
  () => {
    const shapes = firstEquals(animation.shapes);
    return firstEquals(animation.props.map(({ shape, kind, place }) => [shapes[shape], kind, place]));
  },
);

// Of two peers: the second's solids where they are not as the first's, and those of the first that the second lacks.
const disagreement = remembered(
  () => [state.tick],
  (tick) => {
    const [differing, missing] = [[], []];
    const [first, second] = animation.playthroughs;
    for (const [party, props] of isComparison ? propsByParty : []) {
      const [ours, theirs] = [first, second].map((peer) => shownProps(peer, party, tick).map((prop) => looks()[prop]).sort().join());
      const valuesIn = (peer) => String(sampleOf(peer, party, tick)?.values);
      const hasMoved = (party in first.tracks || party in second.tracks) && valuesIn(first) !== valuesIn(second);
      if (theirs === "") missing.push(...solidsOf(first, props, tick));
      else if (ours !== theirs || hasMoved) differing.push(...solidsOf(second, props, tick));
    }
    return { differing, missing };
  },
);

// A party's solids on the present tick, in the first peer that has it.
function presentSolids(party) {
  const each = shownPlaythroughs().map((playthrough) => solidsOf(playthrough, propsOf(party), state.tick));
  return each.find((solids) => solids.length > 0) ?? [];
}

// Those of a party that is not there: as it was last seen, or else as it will first be.
function absentSolids(party) {
  for (const playthrough of shownPlaythroughs()) {
    const spans = propsOf(party).map((prop) => spanOf(playthrough, prop)).filter(([from, to]) => from < to);
    const past = spans.map(([, to]) => to - 1).filter((tick) => tick < state.tick);
    const tick = past.length > 0 ? past.reduce((a, b) => Math.max(a, b)) : spans[0]?.[0];
    if (tick !== undefined) return solidsOf(playthrough, propsOf(party), tick);
  }
  return [];
}

// A ball around a party, or null if there is no telling.
function whereIs(party) {
  const present = presentSolids(party);
  const solids = present.length > 0 ? present : absentSolids(party);
  if (solids.length > 0) {
    const { centre, reach } = ballAround(solids.map((solid) => solid.centre));
    return { centre, reach: reach + solids.reduce((most, solid) => Math.max(most, solid.reach), 0) };
  }
  const sample = sampleOf(state.playthrough, party, state.tick);
  const centre = sample && placeOf(sample.values).translation;
  return centre?.every(Number.isFinite) ? { centre, reach: 0 } : null;
}

// What moves has its full colour, and the rest is pale.
function coloursOf({ prop, isMoving }) {
  const own = style.colours[prop.party] ?? palette[prop.kind];
  if (prop.kind === "sensor") return { fill: own, edge: own };
  if (prop.kind === "fixed") return { fill: towards(own, WHITE, 0.76), edge: own };
  return isMoving ? { fill: towards(own, WHITE, 0.15), edge: towards(own, INK, 0.35) } : { fill: towards(own, WHITE, 0.68), edge: towards(own, WHITE, 0.2) };
}
