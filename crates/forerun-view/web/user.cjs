// What a user sees and does in a viewer's page.

const { readFile } = require("node:fs/promises");
const { pathToFileURL } = require("node:url");
const { gunzipSync, gzipSync } = require("node:zlib");

const unpack = (packed) => JSON.parse(gunzipSync(Buffer.from(packed, "base64")));

// Runs in the page. Keeps the texts that each canvas got since it was last cleared, with their pixels.
function recordLabels() {
  const pen = CanvasRenderingContext2D.prototype;
  const { scale, fillText } = pen;
  pen.scale = function (...factors) {
    this.canvas.labels = [];
    scale.apply(this, factors);
  };
  pen.fillText = function (text, x, y, ...width) {
    this.canvas.labels.push({ text, x, y });
    fillText.call(this, text, x, y, ...width);
  };
}

class User {
  constructor(page, file) {
    Object.assign(this, { page, file });
  }

  async open() {
    await this.page.goto(pathToFileURL(this.file).href);
    await this.settle();
  }

  // Opens the page as it would be if `edit` had changed its data.
  async openEdited(edit) {
    const html = await readFile(this.file, "utf8");
    const [, packed] = html.match(/id="data"[^>]*>([^<]*)/);
    const data = unpack(packed);
    edit(data);
    await this.page.goto("about:blank");
    await this.page.setContent(html.replace(packed, gzipSync(JSON.stringify(data)).toString("base64")));
    await this.settle();
  }

  // At the slowest speed, so that on a busy machine nothing plays to its end before a check has looked.
  async settle() {
    await this.page.locator("#clock", { hasText: "tick" }).waitFor();
    await this.page.selectOption("#speed", "0.1");
  }

  // The page shows a change within two frames.
  async look(selector, read, argument) {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    return this.page.$eval(selector, read, argument);
  }

  text = (selector) => this.look(selector, (element) => element.textContent);
  tick = async () => Number((await this.text("#clock")).match(/tick (\d+)/)[1]);
  isPlaying = async () => (await this.text("#play")) === "Pause";
  chosen = () => this.look("#inspected", (name) => (name.checkVisibility() ? name.textContent : null));
  labels = () => this.look("#stage", (stage) => stage.labels);
  data = async () => unpack(await this.text("#data"));
  scrubTo = (tick) => this.page.fill("#time", String(tick));

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  // The chosen body's table: each name with a text for each peer.
  values() {
    const read = (table) => [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent));
    return this.look("#values table", read).then((rows) => Object.fromEntries(rows.map(([name, ...texts]) => [name, texts])));
  }

  position = async (peer = 0) => (await this.values()).position[peer].split(", ").map(Number);

  // Every row of a list, read by scrolling through it.
  rows(selector) {
    return this.look(selector, (list) => {
      const [rows, before] = [[], list.scrollTop];
      for (let top = 0; top < list.scrollHeight; top += list.clientHeight) {
        list.scrollTop = top;
        list.dispatchEvent(new Event("scroll"));
        for (const row of list.querySelectorAll("[role=option]:not([hidden])")) rows[row.ariaPosInSet - 1] = [...row.children].map((cell) => cell.textContent);
      }
      list.scrollTop = before;
      list.dispatchEvent(new Event("scroll"));
      return rows;
    });
  }

  // Where the labels of an axis put a coordinate, along the bottom of the stage or up its side.
  async readAxis(side, coordinates) {
    const labels = (await this.labels()).filter(({ text, x }) => /^[xyz] .* m$/.test(text) && (x === 5) === (side === "y"));
    const [from, to] = [labels[0], labels.at(-1)].map((label) => [Number(label.text.split(" ")[1]), side === "x" ? label.x - 4 : label.y + 4]);
    const scale = (to[1] - from[1]) / (to[0] - from[0]);
    return { scale, pixel: from[1] + (coordinates["xyz".indexOf(labels[0].text[0])] - from[0]) * scale };
  }

  scale = async () => (await this.readAxis("x", [0, 0, 0])).scale;
  pixelOf = async (point) => [(await this.readAxis("x", point)).pixel, (await this.readAxis("y", point)).pixel];
  middle = () => this.look("#stage", (stage) => [stage.clientWidth / 2, stage.clientHeight / 2]);

  // Red, green and blue at a pixel of the stage, as it looks on white.
  colourAt(pixel) {
    const read = (stage, [x, y]) => [...stage.getContext("2d").getImageData(x, y, 1, 1).data];
    return this.look("#stage", read, pixel).then(([red, green, blue, alpha]) => [red, green, blue].map((value) => 255 - ((255 - value) * alpha) / 255));
  }

  async inWindow([x, y], selector = "#stage") {
    const box = await this.look(selector, (element) => element.getBoundingClientRect().toJSON());
    return [box.x + x, box.y + y];
  }

  click = async (pixel, selector) => this.page.mouse.click(...(await this.inWindow(pixel, selector)));
  clickOn = async (point) => this.click(await this.pixelOf(point));

  async drag(from, to, selector) {
    const [start, end] = [await this.inWindow(from, selector), await this.inWindow(to, selector)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 2 });
    await this.page.mouse.up();
  }

  // Two fingers, which move from one pair of pixels to another.
  async pinch(from, to) {
    const [session, [left, top]] = [await this.page.context().newCDPSession(this.page), await this.inWindow([0, 0])];
    for (const [type, pixels] of [["touchStart", from], ["touchMove", to], ["touchEnd", []]]) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: pixels.map(([x, y], id) => ({ x: left + x, y: top + y, id })) });
    }
  }

  async find(body) {
    await this.page.fill("#body-search", body);
    await this.press("Enter");
  }
}

const isNear = (one, other, margin) => one.every((value, axis) => Math.abs(value - other[axis]) <= margin);

module.exports = { User, isNear, recordLabels };
