// One shot of the peg game, whose ball comes and goes.

const assert = require("node:assert/strict");
const { isNear } = require("../user.cjs");

const BALL = { key: "42:0", name: "body 42", radius: 0.2 };

module.exports = {
  async "scrubs, steps and plays"(user, page) {
    const [last, width] = await user.look("#time", (bar) => [Number(bar.max), bar.clientWidth]);
    await user.drag([3, 8], [width / 2, 8], "#time");
    const middle = await user.tick();
    assert.ok(Math.abs(middle - last / 2) <= 1, `the middle of ${last} ticks is not ${middle}`);
    await page.click("#forward");
    await user.press("ArrowRight");
    await page.click("#back");
    assert.equal(await user.tick(), middle + 1);
  },

  async "Space plays after a click on a button, and does not press it"(user, page) {
    for (const button of ["#back", "#paths"]) {
      await user.scrubTo(50);
      await page.click(button);
      const [tick, showsPaths] = [await user.tick(), await user.look("#paths", (paths) => paths.ariaPressed)];
      await user.press("Space");
      assert.ok(await user.isPlaying());
      await page.waitForFunction((tick) => document.getElementById("time").value > tick, tick);
      await user.press("Space");
      assert.ok(!(await user.isPlaying()));
      assert.equal(await user.look("#paths", (paths) => paths.ariaPressed), showsPaths);
    }
  },

  async "the ball has its shape, and a click shows its values and hits"(user) {
    const { tracks, events } = (await user.data()).animation.playthroughs[0];
    const [x, y] = tracks[BALL.key].values.slice(6 * tracks[BALL.key].ticks.indexOf(10));
    await user.scrubTo(10);
    const [inside, outside] = [await user.pixelOf([x - 0.7 * BALL.radius, y]), await user.pixelOf([x - 1.3 * BALL.radius, y])];
    assert.ok((await user.colourAt(inside))[0] < 100 && (await user.colourAt(outside))[0] > 200);
    await user.click(inside);
    assert.equal(await user.chosen(), BALL.name);
    assert.deepEqual(await user.position(), [x, y]);
    const hits = (await user.rows("#events")).filter(([, text]) => text.startsWith("hit"));
    assert.equal(hits.length, events.filter((event) => event.hit).length);
  },

  async "every event is listed on any tick, removals too"(user) {
    const { events } = (await user.data()).animation.playthroughs[0];
    await user.press("Escape");
    await user.scrubTo(250);
    const rows = await user.rows("#events");
    assert.deepEqual(rows.map(([tick]) => Number(tick)), events.map((event) => event.tick));
    assert.equal(await user.text("#event-count"), String(events.length));
    assert.ok(rows.length > 15);
    assert.equal(rows.at(-1)[1], `removed: ${BALL.name}`);
  },

  async "events are reached by keyboard, by their marks and by a click while it plays"(user, page) {
    const ticks = [...new Set((await user.rows("#events")).map(([tick]) => Number(tick)))];
    await page.focus("#events");
    await user.press("Home", "ArrowDown", "Enter");
    assert.equal(await user.tick(), ticks[1]);
    assert.match(await user.text("#parties"), /^Between body \d+ and body 42$/);
    await user.press("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft");
    assert.equal(await user.tick(), ticks[2]);

    const [last, width] = await user.look("#time", (bar) => [Number(bar.max), bar.clientWidth]);
    await user.click([8 + ((width - 16) * ticks[7]) / last + 2, 12], "#marks");
    assert.equal(await user.tick(), ticks[7]);

    await user.press("Space");
    await page.locator("#events [role=option]", { hasText: new RegExp(`^${ticks[7]}hit`) }).click({ delay: 60 });
    assert.deepEqual([await user.tick(), await user.isPlaying()], [ticks[7], false]);
  },

  async "the view stays when the window is resized"(user, page) {
    const [fitted, size] = [await user.scale(), page.viewportSize()];
    await user.press("+", "d");
    const fromMiddle = async () => {
      const [middle, pixel] = [await user.middle(), await user.pixelOf([1, 5])];
      return [pixel[0] - middle[0], pixel[1] - middle[1]];
    };
    const before = await fromMiddle();
    assert.ok(Math.abs((await user.scale()) / fitted - 1.25) < 0.02);
    await page.setViewportSize({ width: size.width - 150, height: size.height - 100 });
    assert.ok(isNear(await fromMiddle(), before, 2));
    await page.setViewportSize(size);
    await page.click("#fit");
    assert.ok(Math.abs((await user.scale()) - fitted) < 0.5);
  },

  async "a pinch zooms round the fingers"(user) {
    const [before, [x, y]] = [await user.scale(), await user.pixelOf([1, 5])];
    await user.pinch([[x - 40, y], [x + 40, y]], [[x - 80, y], [x + 80, y]]);
    assert.ok(Math.abs((await user.scale()) / before - 2) < 0.05);
    assert.ok(isNear(await user.pixelOf([1, 5]), [x, y], 3));
  },
};
