// The events and flags over the time bar.

// Half the width of the time bar's knob.
const KNOB_PIXELS = 8;
// How far a click may miss a mark.
const MARK_SLACK_PIXELS = 10;

const marks = byId("marks");
const xOfTick = (tick) => KNOB_PIXELS + ((marks.clientWidth - 2 * KNOB_PIXELS) * tick) / Math.max(1, lastTick());
const goToMark = (mark) => (animation.flags.includes(mark) ? goToFlag(mark) : goToEvent(mark));

const drawMarks = remembered(
  () => [allEvents(), state.party, state.size],
  (events, party) => {
    const pen = penFor(marks);
    const isChosen = (event) => event.parties.includes(party);
    // A removal often follows its hit on one tick, and should not cover it.
    for (const event of events.toSorted((a, b) => isChosen(a) - isChosen(b) || Boolean(a.hit) - Boolean(b.hit))) {
      pen.fillStyle = isChosen(event) ? ORANGE : event.hit ? GREY : GREEN;
      pen.fillRect(xOfTick(event.tick) - 0.75, isChosen(event) ? 2 : 8, 1.5, 16);
    }
    for (const x of animation.flags.map((flag) => xOfTick(flag.tick))) {
      paint(pen, trace([[x - 7, 0], [x + 7, 0], [x, 18]]), RED, null);
    }
  },
);

// Of the flags and the listed events, the first on a later tick if `way` is 1, or on an earlier one if it is -1.
function goToNextMark(way) {
  const ahead = [...animation.flags, ...listedEvents()].filter((mark) => (mark.tick - state.tick) * way > 0);
  const [next] = ahead.sort((a, b) => (a.tick - b.tick) * way);
  if (next) goToMark(next);
}

marks.onclick = ({ offsetX }) => {
  const miss = (mark) => Math.abs(xOfTick(mark.tick) - offsetX);
  const [nearest] = [...animation.flags, ...allEvents()].filter((mark) => miss(mark) <= MARK_SLACK_PIXELS).sort((a, b) => miss(a) - miss(b));
  if (nearest) goToMark(nearest);
};
