// Serves a build of the playground on loopback and plays it in headless Chromium.
// Usage: node play.cjs SITE_FOLDER CHROMIUM

const assert = require("node:assert/strict");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const TABS = ["Pool", "Ball shooting", "Posing", "Turn-based runner", "Timeline runner", "Car", "Bike", "Assisted bike", "Platformer", "Grenade"];
const VIEWPORT = { width: 1100, height: 700 };
// On the heatmap at that size: a fast, flat shot at the green boxes.
const DIRECT_SHOT = { x: 285, y: 500 };
const BEHIND_CUE_BALL = { x: 100, y: 300 };
const LOWEST_SPEED = { x: 869, y: 159 };
const PREDICTION_OFF = { x: 409, y: 680 };
const PREDICTION_ON = { x: 363, y: 680 };
const MID_GAME = { x: 380, y: 300 };
const FIRST_TRACK = { x: 40, y: 528 };
const POWER_UP = { x: 476, y: 680 };
const EDIT_LEVEL = { x: 862, y: 91 };
const DELAY = { x: 932, y: 244 };
const PHONE = { width: 390, height: 740 };
// In the ball-shooting tab at that size.
const ON_PHONE = {
  menu: { x: 70, y: 20 },
  heatmap: { x: 200, y: 400 },
  greyBox: { x: 168, y: 257 },
  bareGround: { x: 280, y: 268 },
};
// Drawing in software takes most of the time, so it is done on as few pixels as can be.
const SCALE = 0.5;
const TINY = { width: 200, height: 120 };
const AIM = /\S+ at \S+ m\/s/;
const PATIENCE_MS = 120_000;

async function serve(folder) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://localhost").pathname;
    try {
      const body = await readFile(path.join(folder, name));
      response.writeHead(200, { "content-type": TYPES[path.extname(name)] }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return server;
}

// It looks on every frame. A locator looks only twice a second, and can miss a state that passes.
async function status(page, pattern) {
  const match = await page.waitForFunction((pattern) => document.getElementById("status").textContent.match(pattern), pattern);
  return match.jsonValue();
}

async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

// These give the app time to answer, so that what follows can check that it did nothing.
async function click(page, { x, y }) {
  await page.mouse.click(x, y);
  await frames(page, 2);
}

async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page, 2);
}

async function resize(page, size) {
  await page.setViewportSize(size);
  await frames(page, 3);
}

async function statusNow(page) {
  return page.locator("#status").textContent();
}

async function openTab(page, title) {
  await press(page, String((TABS.indexOf(title) + 1) % 10));
}

// A shot away from the rack, as a break takes long in an unoptimised build.
async function poolShot(page) {
  await status(page, /^Pool: Your break/);
  // Turning the prediction off drops that of the break, which would be finished first.
  for (const place of [PREDICTION_OFF, BEHIND_CUE_BALL, LOWEST_SPEED, PREDICTION_ON]) await click(page, place);
  await resize(page, TINY);
  const [, predicted] = await status(page, /Predicted: ([\w ,]+)/);
  await page.keyboard.press("Space");
  const [, played] = await status(page, /computer is thinking\. Last shot: ([\w ,]+)/);
  assert.equal(played, predicted);
  console.log(`Pool: ${played}, as predicted`);
}

// Only a real browser shows how it reports a second button, or a release that it did not see.
async function pedals(page, title) {
  const { keyboard, mouse } = page;
  const expect = (effort) => status(page, new RegExp(`^${title}.*${effort}$`));
  await openTab(page, title);
  await mouse.move(MID_GAME.x, MID_GAME.y);
  await expect("coasting");
  // Paused, so that no crash or fall can end it.
  await keyboard.press("Escape");

  await mouse.down();
  await expect("accelerating");
  await mouse.down({ button: "right" });
  await mouse.up();
  await expect("braking");
  await mouse.up({ button: "right" });
  await expect("coasting");
}

async function heldThrottle(page) {
  const { keyboard, mouse } = page;
  const hold = async () => {
    await mouse.move(MID_GAME.x, MID_GAME.y);
    await mouse.down();
    await status(page, /accelerating$/);
  };
  const expectStillHeld = async (despite) => {
    await frames(page, 2);
    assert.match(await statusNow(page), /accelerating$/, despite);
  };

  await hold();
  // Far enough to be a drag, which is what egui ends on Escape.
  await mouse.move(MID_GAME.x, MID_GAME.y + 50);
  await keyboard.press("Escape");
  await keyboard.press("Escape");
  await expectStillHeld("Escape");
  await mouse.move(-20, MID_GAME.y);
  await expectStillHeld("leaving the window");
  await mouse.up();
  await status(page, /coasting$/);

  await hold();
  await page.locator("canvas").blur();
  await status(page, /coasting$/);
  await mouse.up();

  // The first sign of a release that another window heard is a move with no button.
  await hold();
  await page.dispatchEvent("canvas", "pointermove", { button: -1, buttons: 0 });
  await status(page, /coasting$/);
  await mouse.up();
}

// With the right button stuck, this would erase and so change nothing.
async function paintATrack(page) {
  await openTab(page, "Timeline runner");
  const outcome = async () => (await status(page, /^Timeline runner: (?!predicting).*/))[0];
  const unpainted = await outcome();
  await page.mouse.move(FIRST_TRACK.x, FIRST_TRACK.y);
  await page.mouse.down();
  await page.mouse.move(FIRST_TRACK.x + 200, FIRST_TRACK.y);
  await page.mouse.up();
  await frames(page, 2);
  assert.notEqual(await outcome(), unpainted, "a left-drag paints");
}

async function ballShot(page) {
  await openTab(page, "Ball shooting");
  await resize(page, VIEWPORT);
  const [firstAim] = await status(page, AIM);
  await click(page, PREDICTION_OFF);
  await page.mouse.move(DIRECT_SHOT.x, DIRECT_SHOT.y);
  await frames(page, 2);
  const [aim] = await status(page, AIM);
  assert.notEqual(aim, firstAim, "hovering on the heatmap changes the aim");
  await click(page, DIRECT_SHOT);
  await status(page, /in flight|scored/);

  // A restart keeps the aim, which then needs no room for the heatmap.
  await press(page, "r");
  await click(page, PREDICTION_ON);
  await resize(page, TINY);
  const [, predicted] = await status(page, /predicted (-?\d+)/);
  assert.ok(Number(predicted) > 0, `${aim} should score, but ${predicted} is predicted`);
  await page.keyboard.press("Space");
  const [, fired, scored] = await status(page, /(\S+ at \S+ m\/s), scored (-?\d+)/);
  assert.deepEqual([fired, scored], [aim, predicted]);
  console.log(`${aim}: predicted ${predicted}, scored ${scored}`);
  await resize(page, VIEWPORT);
}

async function typedNumbers(page) {
  const type = async (text, key) => {
    await click(page, DELAY);
    await page.keyboard.type(text);
    await frames(page, 2);
    await press(page, key);
  };
  await openTab(page, "Platformer");
  await click(page, PREDICTION_OFF);
  await type("500", "Escape");
  assert.match(await statusNow(page), /^Platformer: .*Delay 0 ms/, "Escape only leaves the field");
  await type("20 ms", "Tab");
  await page.keyboard.down("ArrowRight");
  await frames(page, 8);
  await page.keyboard.up("ArrowRight");
  assert.match(await statusNow(page), /at 0\.0 m\. Delay 20 ms, jitter [1-9]/, "the arrow only moves the slider");
  await press(page, "Escape");
  await page.keyboard.down("ArrowRight");
  await status(page, /^Platformer: .* at (?!0\.0 )/);
  await page.keyboard.up("ArrowRight");
}

async function undoATurn(page) {
  await openTab(page, "Posing");
  await press(page, "n");
  await status(page, /: 0\.02 s/);
  await page.keyboard.press("Control+z");
  await status(page, /: 0\.00 s/);
}

async function onAPhone(page) {
  const { keyboard, mouse } = page;
  await openTab(page, "Ball shooting");
  await click(page, POWER_UP);
  await click(page, EDIT_LEVEL);
  await resize(page, PHONE);

  await mouse.move(ON_PHONE.heatmap.x, ON_PHONE.heatmap.y);
  await keyboard.down("Shift");
  await frames(page, 3);
  const [aim] = await status(page, AIM);
  await keyboard.up("Shift");
  await frames(page, 3);
  assert.equal((await status(page, AIM))[0], aim, "the heatmap stays where it is");

  await click(page, ON_PHONE.menu);
  await press(page, "Escape");
  assert.doesNotMatch(await statusNow(page), /paused/, "Escape only closes the menu");
  await click(page, ON_PHONE.menu);
  await click(page, ON_PHONE.bareGround);
  assert.match(await statusNow(page), /Boxes: 12$/, "a click only closes the menu");
  await click(page, ON_PHONE.bareGround);
  await status(page, /Boxes: 13$/);

  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [ON_PHONE.greyBox] });
  await status(page, /Boxes: 12$/);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await frames(page, 3);
  assert.match(await statusNow(page), /Boxes: 12$/, "lifting the finger adds no box");
}

async function play(page) {
  await poolShot(page);
  await ballShot(page);

  for (const title of TABS.slice(2)) {
    await openTab(page, title);
    console.log((await status(page, new RegExp(`^${title}: .*`)))[0]);
  }

  // The grenade's tab is the last. A bot may get in the way, so only the first ticks must match.
  await press(page, "Space");
  await click(page, PREDICTION_OFF);
  console.log((await status(page, /matched [1-9]\d+ of \d+ exact ticks/))[0]);

  await pedals(page, "Bike");
  await pedals(page, "Car");
  await heldThrottle(page);
  await paintATrack(page);
  console.log("No button is lost or stuck");

  await typedNumbers(page);
  await undoATurn(page);
  await onAPhone(page);
  console.log("Each key, click and touch has one effect");
}

async function main([folder, executablePath]) {
  const server = await serve(folder);
  // Software WebGL, as CI has no GPU.
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  args.push(`--force-device-scale-factor=${SCALE}`, "--webgl-antialiasing-mode=none");
  const browser = await chromium.launch({ executablePath, args });
  const errors = [];
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, deviceScaleFactor: SCALE, hasTouch: true });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => {
      // WebGL reports its errors as warnings.
      if (message.type() === "error" || /INVALID_/.test(message.text())) errors.push(message.text());
    });
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
    await play(page);
  } finally {
    errors.forEach((error) => console.error(`In the console: ${error}`));
    await browser.close();
    server.close();
  }
  assert.equal(errors.length, 0, "the console has errors");
}

main(process.argv.slice(2));
