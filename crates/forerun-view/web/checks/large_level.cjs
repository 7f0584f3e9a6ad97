// Thirty bots among 2,000 props.

const assert = require("node:assert/strict");
const { isNear } = require("../user.cjs");

const isInMiddle = async (user) => isNear(await user.pixelOf(await user.position()), await user.middle(), 2);

module.exports = {
  async "a bot is found by name, stands out, and is followed"(user, page) {
    assert.match(await user.text("#notes"), /coarser/);
    await page.selectOption("#view", "From above");
    await user.scrubTo(100);
    const fitted = await user.scale();
    await user.press("/");
    await page.keyboard.type("bot 7");
    assert.deepEqual((await user.rows("#bodies")).map(([name]) => name), ["bot 7", "bot 17", "bot 27"]);
    await user.press("Enter");
    assert.equal(await user.chosen(), "bot 7");
    assert.ok((await isInMiddle(user)) && (await user.scale()) > 3 * fitted);

    const [red, , blue] = await user.colourAt((await user.middle()).map((pixel) => pixel + 3));
    assert.ok(blue > 2.5 * red, "what moves is not pale");
    await user.scrubTo(200);
    assert.ok(!(await isInMiddle(user)));
    await user.press("f");
    await user.scrubTo(400);
    assert.ok(await isInMiddle(user));
  },

  async "a click on an event goes to its body"(user, page) {
    await user.press("Escape");
    const row = page.locator("#events [role=option]", { hasText: "hit" }).nth(2);
    await user.text("#clock");
    const [tick, text] = await row.locator("span").allTextContents();
    await row.click();
    assert.equal(await user.tick(), Number(tick));
    assert.ok(text.includes(await user.chosen()));
    assert.ok(await isInMiddle(user));
  },

  async "Enter in a search chooses the first match, though the chosen body matches too"(user) {
    await user.find("bot 27");
    assert.equal(await user.chosen(), "bot 27");
    await user.find("bot 7");
    assert.equal(await user.chosen(), "bot 7");
  },
};
