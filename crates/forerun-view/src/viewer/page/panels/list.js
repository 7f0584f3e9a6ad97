// A list of any length that scrolls. Only the rows in sight exist, and they are reused, so a click
// lands even while the page plays.

// As in style.css.
const ROW_PIXELS = 24;
const ROWS_IN_SIGHT = 7;

// `rowOf` gives an item's texts, and whether it is marked. A click or Enter calls `choose`.
function makeList(box, rowOf, choose) {
  let [items, current, cursor] = [[], -1, -1];
  const rows = Array.from({ length: ROWS_IN_SIGHT + 1 }, (_, slot) => element("div", [], { id: `${box.id}-${slot}`, role: "option" }));
  const sheet = box.appendChild(element("div", rows));

  function fillRow(row, index) {
    row.hidden = index >= items.length;
    if (row.hidden) return row.replaceChildren();
    const { texts, isMarked } = rowOf(items[index]);
    if (row.textContent !== texts.join("")) row.replaceChildren(...cells("span", texts));
    Object.assign(row, { ariaSelected: isMarked, ariaPosInSet: index + 1, ariaSetSize: items.length, className: index === cursor ? "cursor" : "" });
    row.onclick = () => choose(items[(cursor = index)]);
    if (index === cursor) box.setAttribute("aria-activedescendant", row.id);
  }

  function fill() {
    const first = clamp(Math.floor(box.scrollTop / ROW_PIXELS), 0, Math.max(0, items.length - ROWS_IN_SIGHT));
    sheet.style.paddingTop = `${first * ROW_PIXELS}px`;
    rows.forEach((row, slot) => fillRow(row, first + slot));
  }

  // Keeps the rows on either side in sight too, if `margin` is 1.
  function scrollToCursor(margin) {
    box.scrollTop = clamp(box.scrollTop, (cursor + 1 + margin) * ROW_PIXELS - box.clientHeight, (cursor - margin) * ROW_PIXELS);
  }

  function onKey(event) {
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -ROWS_IN_SIGHT, PageDown: ROWS_IN_SIGHT, Home: -Infinity, End: Infinity, Enter: 0 }[event.key];
    if (steps === undefined || items.length === 0) return;
    event.preventDefault();
    cursor = clamp(cursor + steps, 0, items.length - 1);
    scrollToCursor(0);
    fill();
    if (steps === 0) choose(items[cursor]);
  }

  // The list scrolls to the item at `index` when that changes, unless the user has just chosen it.
  function show(shown, index) {
    const hasMoved = shown !== items || (index !== current && index !== cursor);
    [items, current] = [shown, index];
    sheet.style.height = `${items.length * ROW_PIXELS}px`;
    if (hasMoved) {
      cursor = index;
      scrollToCursor(1);
    }
    fill();
  }

  // Goes back to before the first row.
  function rewind() {
    [cursor, box.scrollTop] = [-1, 0];
    fill();
  }

  Object.assign(box, { role: "listbox", tabIndex: 0, onscroll: fill, onkeydown: onKey });
  return { show, onKey, rewind };
}

// Gives the items whose text has every word in a search field. Enter there chooses the first, and ↓ goes on to the list.
function makeSearch(field, box, list, itemsOf, textOf) {
  field.oninput = () => {
    render();
    list.rewind();
  };
  field.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    list.rewind();
    box.focus();
    list.onKey(event);
  };
  return remembered(
    () => [field.value, itemsOf()],
    (query, items) => {
      const words = query.toLowerCase().split(" ");
      return items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word)));
    },
  );
}
