// The keys that work wherever the focus is, but for a text field. Enter presses a button.

const KEY_PIXELS = 40;
const KEY_ZOOM = 1.25;

const nudge = (right, down) => (event) => (event.shiftKey && !animation.isFlat ? turnView : moveView)(right * KEY_PIXELS, down * KEY_PIXELS);
const step = (way) => (event) => (event.shiftKey ? goToNextMark(way) : jumpTo(state.tick + way));

const KEYS = new Map([
  [" ", (event) => event.repeat || playOrPause()],
  ["arrowleft", step(-1)],
  ["arrowright", step(1)],
  ["w", nudge(0, 1)],
  ["a", nudge(1, 0)],
  ["s", nudge(0, -1)],
  ["d", nudge(-1, 0)],
  ["+", () => zoomView(KEY_ZOOM)],
  ["=", () => zoomView(KEY_ZOOM)],
  ["-", () => zoomView(1 / KEY_ZOOM)],
  ["f", toggleFollowing],
  ["/", () => byId("body-search").focus()],
  ["escape", () => chooseParty(null)],
]);

function actionOf(event) {
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
  return isForBrowser || event.target.matches("[type=search]") ? null : KEYS.get(event.key.toLowerCase());
}

onkeydown = (event) => {
  if (!actionOf(event)) return;
  event.preventDefault();
  actionOf(event)(event);
};

// Some browsers press the focused button when Space is let go.
onkeyup = (event) => {
  if (actionOf(event)) event.preventDefault();
};
