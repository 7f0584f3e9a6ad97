// What the app asks of the page. See src/web.rs.

// The bit in an event's `buttons` for each value of its `button`.
const BUTTON_BITS = [1, 4, 2, 8, 16];

let pickedFile;
let nameOfPicked;

export function canvas() {
  return document.querySelector("canvas");
}

// A browser sends `pointerdown` only for the first button down, and `pointerup` only for the last
// one up, and eframe listens for no more. This sends the rest, and any release that went unheard.
export function reportEveryButton() {
  const down = new Set();
  let place;
  const send = (type, button) => canvas().dispatchEvent(new PointerEvent(type, { ...place, button, bubbles: true }));
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  const follow = ({ clientX, clientY, altKey, ctrlKey, metaKey, shiftKey }) => {
    place = { clientX, clientY, altKey, ctrlKey, metaKey, shiftKey };
  };

  listen("pointerdown", (event) => {
    follow(event);
    down.add(event.button);
  });
  listen("pointerup", (event) => down.delete(event.button));
  listen("pointercancel", () => down.forEach((button) => send("pointerup", button)));
  listen("pointermove", (event) => {
    follow(event);
    for (const button of down) {
      if (!(event.buttons & BUTTON_BITS[button])) send("pointerup", button);
    }
    if (event.buttons & BUTTON_BITS[event.button]) send("pointerdown", event.button);
  });
}

export function showStatus(status) {
  document.getElementById("notice").hidden = true;
  const element = document.getElementById("status");
  if (element.textContent !== status) element.textContent = status;
}

export function showFailure(error) {
  console.error(error);
  document.getElementById("notice").textContent = `The playground cannot start: ${error}`;
}

export function download(name, text) {
  const link = document.createElement("a");
  link.href = `data:application/toml;charset=utf-8,${encodeURIComponent(text)}`;
  link.download = name;
  link.click();
}

export function pickFile(maxBytes) {
  const input = document.createElement("input");
  input.type = "file";
  input.accept = ".toml";
  input.onchange = async () => {
    const [file] = input.files;
    pickedFile = new Uint8Array(await file.slice(0, maxBytes).arrayBuffer());
    nameOfPicked = file.name;
  };
  input.click();
}

export function takePickedFile() {
  const file = pickedFile;
  pickedFile = undefined;
  return file;
}

export function pickedName() {
  return nameOfPicked;
}
