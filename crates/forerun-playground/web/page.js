// What the app asks of the page. See src/web.rs.

let pickedFile;

export function canvas() {
  return document.querySelector("canvas");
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
    pickedFile = new Uint8Array(await input.files[0].slice(0, maxBytes).arrayBuffer());
  };
  input.click();
}

export function takePickedFile() {
  const file = pickedFile;
  pickedFile = undefined;
  return file;
}
