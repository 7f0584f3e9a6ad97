// Uses the pages of the `viewer` example in headless Chromium. A page's checks run in order, on one visit.
// Usage: node check.cjs PAGES_FOLDER CHROMIUM [PAGE...]

const assert = require("node:assert/strict");
const path = require("node:path");
const { chromium } = require("playwright-core");
const { User, recordLabels } = require("./user.cjs");

const PAGES = ["prediction", "predictions", "desync", "foul", "large_level"];
const VIEWPORT = { width: 1200, height: 760 };
const PATIENCE_MS = 60_000;

async function main([folder, executablePath, ...chosen]) {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const errors = [];
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, hasTouch: true });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.addInitScript(recordLabels);
    for (const name of chosen.length > 0 ? chosen : PAGES) {
      const user = new User(page, path.resolve(folder, `${name}.html`));
      await user.open();
      for (const [behaviour, check] of Object.entries(require(`./checks/${name}.cjs`))) {
        console.log(`${name}.html: ${behaviour}`);
        await check(user, page);
      }
    }
  } finally {
    errors.forEach((error) => console.error(`In the console: ${error}`));
    await browser.close();
  }
  assert.equal(errors.length, 0, "the console has errors");
}

main(process.argv.slice(2));
