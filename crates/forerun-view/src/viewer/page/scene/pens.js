// Drawing on a canvas.

const [WHITE, INK] = [[255, 255, 255], [30, 34, 40]];
const [BLUE, GREEN, GREY, ORANGE, RED] = ["#246cd6", "#28a054", "#59606a", "#ec8c18", "#dc3434"];

const css = (colour, opacity = 1) => `rgb(${colour.join(" ")} / ${opacity})`;

// Clears a canvas, and gives a pen that draws in CSS pixels.
function penFor(canvas, [width, height] = [canvas.clientWidth, canvas.clientHeight]) {
  canvas.width = Math.max(1, Math.round(width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(height * devicePixelRatio));
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  return pen;
}

// A canvas of the stage's size, which is drawn again only when the view or one of the dependencies is new.
function layer(dependencies, draw) {
  const canvas = document.createElement("canvas");
  return remembered(
    () => [state.view, state.size, devicePixelRatio, ...dependencies()],
    () => {
      draw(penFor(canvas, state.size));
      return canvas;
    },
  );
}

function paint(pen, path, fill, stroke, width = 1, dashes = []) {
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: width, lineJoin: "round" }).setLineDash(dashes);
  if (fill) pen.fill(path);
  if (stroke) pen.stroke(path);
}

// A line that breaks where a pixel is not finite.
function trace(pixels, path = new Path2D()) {
  let isDrawing = false;
  for (const [x, y] of pixels) {
    if (isDrawing) path.lineTo(x, y);
    else path.moveTo(x, y);
    isDrawing = Number.isFinite(x + y);
  }
  return path;
}

function disc([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

// Text with a pale edge, which can be read on anything.
function write(pen, text, [x, y], colour, textAlign = "left") {
  Object.assign(pen, { fillStyle: colour, strokeStyle: "#fffc", lineWidth: 3, textAlign }).setLineDash([]);
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
