// Uses the pages of the `viewer` example in headless Chromium.
// Usage: node check.cjs PAGES_FOLDER CHROMIUM

const assert = require("node:assert/strict");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { gunzipSync } = require("node:zlib");
const { chromium } = require("playwright-core");

const VIEWPORT = { width: 1200, height: 760 };
const PATIENCE_MS = 60_000;

const text = (page, selector) => page.locator(selector).textContent();
const tickOf = async (page) => Number((await text(page, "#clock")).match(/tick (\d+)/)[1]);
const stagePixels = (page) => page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
const settle = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

// A point in an element, given as shares of its width and height.
async function pointIn(page, selector, [across, down]) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + across * width, y + down * height];
}

async function drag(page, selector, from, to) {
  await page.mouse.move(...(await pointIn(page, selector, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointIn(page, selector, to)), { steps: 2 });
  await page.mouse.up();
  await settle(page);
}

async function scrub(page) {
  const [atStart, last] = [await stagePixels(page), Number(await page.locator("#time").getAttribute("max"))];
  await drag(page, "#time", [0.005, 0.5], [0.5, 0.5]);
  const middle = await tickOf(page);
  assert.ok(Math.abs(middle - last / 2) <= 1, `the middle of ${last} ticks is not ${middle}`);
  assert.notEqual(await stagePixels(page), atStart, "scrubbing changes the scene");
  return middle;
}

async function prediction(page) {
  const middle = await scrub(page);
  await page.click("#forward");
  await page.keyboard.press("ArrowRight");
  await page.click("#back");
  assert.equal(await tickOf(page), middle + 1);

  await page.click("#play");
  await page.waitForFunction((tick) => document.getElementById("time").value > tick, middle + 3);
  await page.locator("#events tr", { hasText: "hit" }).first().dispatchEvent("pointerdown");
  assert.equal(await text(page, "#play"), "Play", "choosing an event pauses");
  assert.equal(await tickOf(page), Number(await page.locator("#events tr.marked td").first().textContent()));

  // On the first tick the paddle is somewhere in the lowest part of the board.
  await page.locator("#time").fill("0");
  const spots = [0.9, 0.92, 0.88, 0.86].flatMap((down) => [0.5, 0.4, 0.6, 0.3, 0.7].map((across) => [across, down]));
  for (const spot of spots) {
    await page.mouse.click(...(await pointIn(page, "#stage", spot)));
    if ((await text(page, "#inspected")) === "paddle") break;
  }
  assert.equal(await text(page, "#inspected"), "paddle");
  const before = await text(page, "#values tr:first-child");
  await page.locator("#time").fill("20");
  assert.match(before, /^position x-?\d/);
  assert.notEqual(await text(page, "#values tr:first-child"), before, "the paddle moves");
}

async function predictions(page) {
  const kept = async () => Number((await text(page, "#kept")).match(/^(\d+) of 200 predictions$/)[1]);
  const angles = async () => (await page.locator("#actions td:nth-child(2)").allTextContents()).map(Number);
  assert.equal(await kept(), 200);

  // The plain way to the same answer: which predictions have a sample of the ball in the box.
  const { animation, views } = JSON.parse(gunzipSync(Buffer.from(await text(page, "#data"), "base64")));
  const [ball, { min, max }] = [await page.inputValue("#subject"), views[0]];
  assert.ok(!(ball in animation.start), "the body that is chosen at first is the ball");
  const { width, height } = await page.locator("#stage").boundingBox();
  const scale = Math.min(width / (max[0] - min[0]), height / (max[1] - min[1]));
  const sharesOf = ([x, y]) => [0.5 + ((x - (min[0] + max[0]) / 2) * scale) / width, 0.5 - ((y - (min[1] + max[1]) / 2) * scale) / height];
  const anglesNear = ([x, y], reach) => {
    const isInside = (_, at, values) => at % 6 === 0 && Math.abs(values[at] - x) < reach && Math.abs(values[at + 1] - y) < reach;
    return animation.playthroughs.filter((playthrough) => playthrough.tracks[ball].values.some(isInside)).map((playthrough) => playthrough.action[0]);
  };
  for (const [x, y] of [[-2, 1], [3, 4]]) {
    await drag(page, "#stage", sharesOf([x - 0.5, y + 0.5]), sharesOf([x + 0.5, y - 0.5]));
    // The margins are for a pixel of the mouse, and for a corner that is cut between two samples.
    const [listed, surely, maybe] = [await angles(), anglesNear([x, y], 0.47), anglesNear([x, y], 0.7)];
    assert.equal(listed.length, await kept());
    assert.ok(surely.length > 5 && maybe.length < 180, `${surely.length} to ${maybe.length} predictions tell little`);
    assert.ok(surely.every((angle) => listed.includes(angle)), "a prediction in the box is missing");
    assert.ok(listed.every((angle) => maybe.includes(angle)), "a prediction outside the box is kept");
  }
  await page.locator("#actions tr.choice").nth(3).click();
  assert.match(await page.locator("#actions tr.choice").nth(3).getAttribute("class"), /marked/);
  await drag(page, "#stage", [0.01, 0.01], [0.03, 0.03]);
  assert.equal(await kept(), 0);
  await page.click("#clear");
  assert.equal(await kept(), 200);
}

async function desync(page) {
  assert.match(await text(page, "#flags"), /^Tick 31\. First difference: `.+` is .+ against /);
  assert.equal(await tickOf(page), 31, "the page opens on the difference");
  await page.locator("#time").fill("100");
  await page.click("#flags button");
  assert.equal(await tickOf(page), 31);
}

async function large_level(page) {
  await scrub(page);
  const before = await stagePixels(page);
  await page.selectOption("#view", "From above");
  assert.notEqual(await stagePixels(page), before);
  assert.match(await text(page, "#notes"), /coarser/);
}

async function main([folder, executablePath]) {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const errors = [];
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    for (const check of [prediction, predictions, desync, large_level]) {
      await page.goto(pathToFileURL(path.resolve(folder, `${check.name}.html`)).href);
      await page.locator("#clock", { hasText: "tick" }).waitFor();
      await check(page);
      console.log(`${check.name}.html works`);
    }
  } finally {
    errors.forEach((error) => console.error(`In the console: ${error}`));
    await browser.close();
  }
  assert.equal(errors.length, 0, "the console has errors");
}

main(process.argv.slice(2));
