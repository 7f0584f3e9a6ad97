// The list of bodies, and the values of the chosen one.

const travels = (party) => shownPlaythroughs().some(({ tracks }) => tracks[party]?.ticks.length > 1);
const isEverShown = (prop) => shownPlaythroughs().some((playthrough) => isShown(playthrough, prop, spanOf(playthrough, prop)[0]));

// With every kind that it ever has, so that what a search finds stays the same while the page plays.
function describeParty(party) {
  const kinds = new Set(propsOf(party).filter(isEverShown).map((prop) => animation.props[prop].kind));
  return [nameOf(party), ([...kinds].join(" / ") || "no collider") + (travels(party) ? ", moves" : "")];
}

// Those with names come first, and then those that move.
const allParties = remembered(
  () => [state.playthrough],
  () => {
    const tracked = shownPlaythroughs().flatMap(({ tracks }) => Object.keys(tracks));
    const loose = [...propsByParty.keys()].filter((party) => !isBody(party));
    const rank = (party) => (party in style.names ? 0 : travels(party) ? 1 : 2);
    return [...new Set([...Object.keys(animation.start), ...tracked, ...loose])].sort((a, b) => rank(a) - rank(b));
  },
);

const bodyList = makeList(byId("bodies"), (party) => ({ texts: describeParty(party), isMarked: party === state.party }), goToParty);
const foundParties = makeSearch(byId("body-search"), byId("bodies"), bodyList, allParties, (party) => describeParty(party).join(" "));

function presenceOf(playthrough, party, tick) {
  if (!isBody(party)) return kindOf(playthrough, party, tick) ? "a collider with no body" : "absent";
  if (sampleOf(playthrough, party, tick)) return kindOf(playthrough, party, tick) ?? "no collider";
  const removal = lastRemoval(playthrough, party, tick);
  return removal === undefined ? "absent" : `removed on tick ${tickText(removal)}`;
}

const showValues = remembered(
  () => [state.party, state.playthrough, state.tick],
  (party, _, tick) => {
    byId("chosen").hidden = !party;
    if (!party) return;
    const samples = shownPlaythroughs().map((playthrough) => sampleOf(playthrough, party, tick));
    const row = (name, textOf) => [name, samples.map((sample) => (sample ? textOf(sample) : ""))];
    const motion = Object.entries(MOTION).map(([name, ends]) => row(name, ({ values }) => values.slice(...ends).map(numberText).join(", ")));
    const presence = ["is", shownPlaythroughs().map((playthrough) => presenceOf(playthrough, party, tick))];
    const rows = samples.some(Boolean) ? [...motion, row("from tick", (sample) => tickText(sample.tick))] : [];
    setText(byId("inspected"), nameOf(party));
    byId("values").replaceChildren(peerTable([presence, ...rows]));
  },
);

function showBodies() {
  setText(byId("body-count"), countText(foundParties(), allParties()));
  bodyList.show(foundParties(), foundParties().indexOf(state.party));
  byId("follow").ariaPressed = state.isFollowing;
  showValues();
}

byId("follow").onclick = toggleFollowing;
