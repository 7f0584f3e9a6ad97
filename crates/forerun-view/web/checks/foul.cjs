// A pool table, whose cushions are high walls, and a shot that hits no ball.

const assert = require("node:assert/strict");
const { isNear } = require("../user.cjs");

const MARKUP = `</script><img src=x onerror="alert('x')"> &amp; \\`;
const blueness = ([red, , blue]) => blue - red;
const compass = async (user) => (await user.labels()).filter(({ text }) => text.length === 1).flatMap(({ x, y }) => [x, y]);

module.exports = {
  async "the input and the fields show why the foul was called"(user, page) {
    const fields = async () => Object.fromEntries(await user.rows("#fields"));
    await user.scrubTo(31);
    assert.match(await user.text("#input"), /angle: 80\.0, speed: 0\.8,/);
    assert.equal((await fields())["standing.foul"], "None");
    await page.fill("#field-search", "foul");
    await user.press("Enter");
    await page.fill("#field-search", "");
    const called = await fields();
    assert.deepEqual([called["standing.foul"], called["record.first_hit"]], ["NoHit", "None"]);
    await page.click("#back");
    assert.equal((await fields())["standing.foul"], "None");
  },

  async "a hit names both parties, though one has no body"(user, page) {
    await page.locator("#events [role=option]").first().click();
    assert.equal(await user.chosen(), "cue ball");
    await page.locator("#parties button", { hasText: "collider" }).click();
    assert.deepEqual((await user.values()).is, ["a collider with no body"]);
  },

  async "the axes agree with a body's position, from each side"(user, page) {
    await user.scrubTo(120);
    await user.find("cue ball");
    const position = await user.position();
    assert.ok(Math.abs(position[2]) > 0.2, "a z near 0 would not show its sign");
    for (const view of ["From above", "From +z", "From +x"]) {
      await user.press("Escape");
      await page.selectOption("#view", view);
      await user.clickOn(position);
      assert.equal(await user.chosen(), "cue ball", view);
    }
  },

  async "a wall hides most of what is behind it"(user, page) {
    // The cushions begin a little over the ball's middle.
    const top = (await user.position()).with(1, 0.048);
    await user.press("Escape");
    await page.click("#paths");
    const seenFrom = async (view) => {
      await page.selectOption("#view", view);
      await user.press("+", "+");
      return blueness(await user.colourAt(await user.pixelOf(top)));
    };
    const [open, hidden] = [await seenFrom("From above"), await seenFrom("From +z")];
    assert.ok(hidden > 10 && hidden < open / 2, `${hidden} against ${open}`);
  },

  async "dragging turns the scene, as the keys do, and with Shift moves it"(user, page) {
    const [fromZ, [x, y]] = [await compass(user), await user.middle()];
    await page.selectOption("#view", "From +x");
    const fromX = await compass(user);
    // A quarter of a turn.
    await user.drag([x, y], [x + 196, y]);
    assert.ok(isNear(await compass(user), fromZ, 1) && !isNear(fromX, fromZ, 1));
    await user.press(...Array(5).fill("Shift+D"));
    assert.ok(isNear(await compass(user), fromX, 1));

    await page.selectOption("#view", "From above");
    const [left, top] = await user.pixelOf([0, 0, 0]);
    await page.keyboard.down("Shift");
    await user.drag([x, y], [x + 50, y + 30]);
    await page.keyboard.up("Shift");
    assert.ok(isNear(await user.pixelOf([0, 0, 0]), [left + 50, top + 30], 2));
  },

  async "the game's names, fields and inputs stay text"(user, page) {
    await user.openEdited((data) => {
      const [playthrough] = data.animation.playthroughs;
      data.style.names[Object.keys(data.style.names)[0]] = MARKUP;
      data.animation.flags = [{ tick: 1, text: MARKUP, body: Object.keys(data.style.names)[0] }];
      playthrough.inputs = [[1, MARKUP]];
      playthrough.fields.changes = Object.fromEntries([MARKUP, "constructor", "__proto__"].map((path) => [path, [[0, MARKUP]]]));
    });
    for (const part of ["#flags", "#bodies", "#inspected", "#events", "#input"]) assert.ok((await user.text(part)).includes(MARKUP), part);
    assert.deepEqual((await user.rows("#fields")).flat().filter((text) => text !== MARKUP), ["__proto__", "constructor"]);
    assert.equal(await page.locator("img").count(), 0);
  },
};
