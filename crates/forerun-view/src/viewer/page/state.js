// What the user has chosen. Every change goes through `update`, and the next frame shows it.

const state = {
  tick: 0,
  isPlaying: false,
  playthrough: animation.playthroughs[0],
  // The stage's width and height, and how it looks at the scene: see scene/view.js.
  size: null,
  view: null,
  showsPaths: true,
  party: null,
  isFollowing: false,
  // The party whose events alone are listed.
  eventsOf: null,
  event: null,
  // For many predictions: the box that keeps some, and the body that must pass through it.
  box: null,
  subject: "",
};

let isRenderDue = false;

function update(changes = {}) {
  Object.assign(state, changes);
  if (isRenderDue) return;
  isRenderDue = true;
  requestAnimationFrame(() => {
    isRenderDue = false;
    render();
  });
}

const shownPlaythroughs = () => (isComparison ? animation.playthroughs : [state.playthrough]);
const lastTick = () => Math.max(...shownPlaythroughs().map((playthrough) => playthrough.ticks));

// A function that calls `make` only when one of the things that it depends on is new.
function remembered(dependencies, make) {
  let [last, made] = [null, null];
  return () => {
    const now = dependencies();
    if (!last || now.some((value, index) => value !== last[index])) [last, made] = [now, make(...now)];
    return made;
  };
}
