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

async function status(page, pattern) {
  const element = page.locator("#status").filter({ hasText: pattern });
  return (await element.textContent()).match(pattern);
}

async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function openTab(page, title) {
  await page.keyboard.press(String((TABS.indexOf(title) + 1) % 10));
}

// A shot away from the rack, as a break takes long in an unoptimised build.
async function poolShot(page) {
  await status(page, /^Pool: Your break/);
  // Turning the prediction off drops that of the break, which would be finished first.
  for (const { x, y } of [PREDICTION_OFF, BEHIND_CUE_BALL, LOWEST_SPEED, PREDICTION_ON]) {
    await page.mouse.click(x, y);
    await frames(page, 2);
  }
  const [, predicted] = await status(page, /Predicted: ([\w ,]+)/);
  await page.keyboard.press("Space");
  const [, played] = await status(page, /computer is thinking\. Last shot: ([\w ,]+)/);
  assert.equal(played, predicted);
  console.log(`Pool: ${played}, as predicted`);
}

// Only a real browser shows how it reports a second button, or a release that it did not see.
async function pedals(page, title) {
  const { keyboard, mouse } = page;
  const expect = (effort) => status(page, new RegExp(`^${title}: .*${effort}$`));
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
    assert.match(await page.locator("#status").textContent(), /accelerating$/, despite);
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

async function play(page) {
  await poolShot(page);
  await openTab(page, "Ball shooting");
  const [firstAim] = await status(page, /\S+ at \S+ m\/s(?=, predicted)/);
  await page.mouse.move(DIRECT_SHOT.x, DIRECT_SHOT.y);
  await frames(page, 3);
  const [, aim, predicted] = await status(page, /(\S+ at \S+ m\/s), predicted (-?\d+)/);
  assert.notEqual(aim, firstAim, "hovering on the heatmap changes the aim");
  assert.ok(Number(predicted) > 0, `${aim} should score, but ${predicted} is predicted`);

  await page.mouse.click(DIRECT_SHOT.x, DIRECT_SHOT.y);
  const [, fired, scored] = await status(page, /(\S+ at \S+ m\/s), scored (-?\d+)/);
  assert.deepEqual([fired, scored], [aim, predicted]);
  console.log(`${aim}: predicted ${predicted}, scored ${scored}`);

  for (const title of TABS.slice(2)) {
    await openTab(page, title);
    console.log((await status(page, new RegExp(`^${title}: .*`)))[0]);
    await frames(page, 3);
  }

  // The grenade's tab is the last. A bot may get in the way, so only the first ticks must match.
  await page.keyboard.press("Space");
  console.log((await status(page, /matched [1-9]\d+ of \d+ exact ticks/))[0]);

  const start = performance.now();
  await pedals(page, "Bike");
  await pedals(page, "Car");
  await heldThrottle(page);
  await paintATrack(page);
  console.log(`No button is lost or stuck (${((performance.now() - start) / 1000).toFixed(0)} s)`);
}

async function main([folder, executablePath]) {
  const server = await serve(folder);
  // Software WebGL, as CI has no GPU.
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  const errors = [];
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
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
