// What choosing a tick, a body, an event or a prediction does, from wherever it is chosen.

const jumpTo = (tick) => update({ isPlaying: false, tick: clamp(tick, 0, lastTick()) });
const chooseParty = (party) => update({ party, eventsOf: party, event: null, isFollowing: state.isFollowing && party !== null });

function goToParty(party) {
  chooseParty(party);
  reveal(party);
}

// Of a hit's two parties, the one that can move says more.
function goToEvent(event) {
  const { tick, parties } = event;
  // The hit may have removed it.
  const kindsOf = (party) => shownPlaythroughs().flatMap((playthrough) => kindOf(playthrough, party, tick) ?? kindOf(playthrough, party, tick - 1) ?? []);
  const canMove = (party) => kindsOf(party).some((kind) => kind !== "fixed");
  const party = parties.find((party) => party === state.party) ?? parties.find(canMove) ?? parties[0] ?? state.party;
  jumpTo(tick);
  update({ event, party, eventsOf: parties.includes(state.eventsOf) ? state.eventsOf : null });
  if (party) reveal(party);
}

function goToFlag({ tick, body }) {
  jumpTo(tick);
  if (body) goToParty(body);
}

function playPrediction(playthrough) {
  update({ playthrough, tick: 0, event: null });
  play();
}
