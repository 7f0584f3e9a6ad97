// The list of events, and the flags above it.

// Two peers' events in one list. One that is the same in both is there once.
function merged([first, second]) {
  const keyOf = (event) => JSON.stringify(event);
  const [ours, theirs] = [first, second].map(({ events }) => new Set(events.map(keyOf)));
  const events = [
    ...first.events.map((event) => ({ ...event, peer: theirs.has(keyOf(event)) ? "both" : PEER_NAMES[0] })),
    ...second.events.filter((event) => !ours.has(keyOf(event))).map((event) => ({ ...event, peer: PEER_NAMES[1] })),
  ];
  return events.sort((a, b) => a.tick - b.tick);
}

const allEvents = remembered(
  () => [state.playthrough],
  (playthrough) => (isComparison ? merged(animation.playthroughs) : playthrough.events),
);

const listedEvents = remembered(
  () => [allEvents(), state.eventsOf],
  (events, party) => (party ? events.filter((event) => event.parties.includes(party)) : events),
);

// The chosen event, while the page is on its tick.
const presentEvent = () => (state.event?.tick === state.tick ? state.event : null);

function eventRow({ tick, name, parties, hit, peer }) {
  const impulse = hit?.[1] ? `, ${Number(hit[1].toPrecision(3))} N·s` : "";
  const text = [name, parties.map(nameOf).join(" and ")].filter(Boolean).join(": ") + impulse;
  return { texts: [tickText(tick), ...(peer ? [peer] : []), text], isMarked: tick === state.tick };
}

const eventList = makeList(byId("events"), eventRow, goToEvent);

const showParties = remembered(
  () => [presentEvent()],
  (event) => {
    const choose = (party) => () => {
      update({ party });
      reveal(party);
    };
    const buttons = event?.parties.map((party) => element("button", [nameOf(party)], { onclick: choose(party) })) ?? [];
    byId("parties").replaceChildren(...(buttons.length > 1 ? ["Between ", buttons[0], " and ", buttons[1]] : []));
  },
);

function showEvents() {
  const events = listedEvents();
  const chosen = events.indexOf(presentEvent());
  eventList.show(events, chosen >= 0 ? chosen : countUpTo(events, state.tick, (event) => event.tick) - 1);
  setText(byId("event-count"), countText(events, allEvents()) + (state.eventsOf ? `, with ${nameOf(state.eventsOf)}` : ""));
  byId("all-events").hidden = !state.eventsOf;
  showParties();
}

byId("all-events").onclick = () => update({ eventsOf: null });
byId("flags").append(...animation.flags.map((flag) => element("button", [element("b", [`Tick ${tickText(flag.tick)}. `]), flag.text], { onclick: () => goToFlag(flag) })));
