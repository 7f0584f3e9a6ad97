// Making the page's elements. The game's names and values are only ever set as text.

const byId = (id) => document.getElementById(id);
const stage = byId("stage");

function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Setting the same text again would end the user's selection of it.
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const cells = (tag, texts) => texts.map((text) => element(tag, [text]));
const numberText = (value) => (Number.isFinite(value) ? String(value) : "not finite");
const countText = (shown, all) => (shown.length === all.length ? `${all.length}` : `${shown.length} of ${all.length}`);

// Each row is a name and a text for each shown playthrough. Those that differ between peers are marked.
function peerTable(rows) {
  const head = isComparison ? [element("tr", cells("th", ["", "first", "second (red)"]))] : [];
  const rowOf = ([name, texts]) => element("tr", [element("th", [name]), ...cells("td", texts)], { className: new Set(texts).size > 1 ? "marked" : "" });
  return element("table", [...head, ...rows.map(rowOf)]);
}
