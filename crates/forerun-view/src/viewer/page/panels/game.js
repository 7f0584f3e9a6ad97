// The input of the tick, and the game's own fields.

const fieldLogs = shownPlaythroughs().flatMap(({ fields }) => fields ?? []);
const isLeftOut = (path) => fieldLogs.some(({ leftOut }) => leftOut.includes(path));
// A field may be called `constructor`, which every object has.
const changesOf = (path) => fieldLogs.map(({ changes }) => (Object.hasOwn(changes, path) ? changes[path] : []));

// The items of lists come last, as there can be many.
const allFields = [...new Set(fieldLogs.flatMap(({ changes, leftOut }) => [...Object.keys(changes), ...leftOut]))]
  .sort(new Intl.Collator("en", { numeric: true }).compare)
  .sort((a, b) => a.includes("[") - b.includes("["));

// It is marked if it has just changed, or the peers disagree on it.
function fieldRow(path) {
  if (isLeftOut(path)) return { texts: [path, "left out: it changes too often"], isMarked: false };
  const changes = changesOf(path).map((changes) => changeAt(changes, state.tick) ?? []);
  const texts = changes.map(([, text]) => text ?? "absent");
  const differs = new Set(texts).size > 1;
  const text = differs ? texts.map((text, peer) => `${PEER_NAMES[peer]}: ${text}`).join(", ") : texts[0];
  return { texts: [path, text], isMarked: differs || changes.some(([tick]) => tick === state.tick && tick > 0) };
}

// After the last change it goes back to the first.
function goToNextChange(histories) {
  const ticks = histories.flat().map(([tick]) => tick).sort((a, b) => a - b);
  jumpTo(ticks.find((tick) => tick > state.tick) ?? ticks[0] ?? state.tick);
}

const inputHistories = shownPlaythroughs().map(({ inputs }) => inputs);
const inputText = (playthrough, tick) => (tick > 0 && tick <= playthrough.ticks ? (changeAt(playthrough.inputs, tick)?.[1] ?? "not recorded") : "no input");

const showInput = remembered(
  () => [state.tick],
  (tick) => byId("input").replaceChildren(peerTable([["input", shownPlaythroughs().map((playthrough) => inputText(playthrough, tick))]])),
);

const fieldList = makeList(byId("fields"), fieldRow, (path) => goToNextChange(changesOf(path)));
const foundFields = makeSearch(byId("field-search"), byId("fields"), fieldList, () => allFields, (path) => path);

function showGame() {
  if (fieldLogs.length === 0) return;
  showInput();
  setText(byId("field-count"), countText(foundFields(), allFields));
  fieldList.show(foundFields(), -1);
}

byId("game").hidden = fieldLogs.length === 0;
byId("next-input").onclick = () => goToNextChange(inputHistories);
