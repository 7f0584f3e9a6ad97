// Serves a build of the playground on loopback and plays it in headless Chromium.
// Usage: node play.cjs SITE_FOLDER CHROMIUM

const assert = require("node:assert/strict");
const { readFile } = require("node:fs/promises");
const { createServer } = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const TABS = ["Posing", "Turn-based runner", "Timeline runner", "Car", "Bike", "Assisted bike", "Platformer", "Grenade"];
const VIEWPORT = { width: 1100, height: 700 };
// On the heatmap at that size: a fast, flat shot at the green boxes.
const DIRECT_SHOT = { x: 285, y: 500 };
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

async function play(page) {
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

  for (const [index, title] of TABS.entries()) {
    await page.keyboard.press(String(index + 2));
    console.log((await status(page, new RegExp(`^${title}: .*`)))[0]);
    await frames(page, 3);
  }

  // The grenade's tab is the last. A bot may get in the way, so only the first ticks must match.
  await page.keyboard.press("Space");
  console.log((await status(page, /matched [1-9]\d+ of \d+ exact ticks/))[0]);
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
