// Two hundred shots of the peg game.

const assert = require("node:assert/strict");

const kept = async (user) => Number((await user.text("#kept")).match(/^(\d+) of 200 predictions$/)[1]);
const lastTick = (user) => user.look("#time", (bar) => Number(bar.max));

module.exports = {
  async "a box keeps the shots that pass through it"(user, page) {
    assert.equal(await kept(user), 200);
    const [{ animation }, ball] = [await user.data(), await page.inputValue("#subject")];
    assert.ok(!(ball in animation.start), "the body that is chosen at first is the ball");
    // The plain way to the same answer: which predictions have a sample of the ball in the box.
    const anglesNear = ([x, y], reach) => {
      const isInside = (_, at, values) => at % 6 === 0 && Math.abs(values[at] - x) < reach && Math.abs(values[at + 1] - y) < reach;
      return animation.playthroughs.filter((playthrough) => playthrough.tracks[ball].values.some(isInside)).map((playthrough) => playthrough.action[0]);
    };
    for (const [x, y] of [[-2, 1], [3, 4]]) {
      await user.drag(await user.pixelOf([x - 0.5, y + 0.5]), await user.pixelOf([x + 0.5, y - 0.5]));
      const listed = (await user.rows("#actions")).map(([, angle]) => Number(angle));
      // The margins are for a pixel of the mouse, and for a corner that is cut between two samples.
      const [surely, maybe] = [anglesNear([x, y], 0.47), anglesNear([x, y], 0.7)];
      assert.equal(listed.length, await kept(user));
      assert.ok(surely.length > 5 && maybe.length < 180, `${surely.length} to ${maybe.length} predictions tell little`);
      assert.ok(surely.every((angle) => listed.includes(angle)), "a prediction in the box is missing");
      assert.ok(listed.every((angle) => maybe.includes(angle)), "a prediction outside the box is kept");
    }
  },

  async "a box that keeps none shows no shot"(user, page) {
    await user.scrubTo(30);
    await user.drag([10, 10], [30, 30]);
    assert.deepEqual([await kept(user), await lastTick(user), await user.rows("#events")], [0, 0, []]);
    await page.click("#clear");
    assert.equal(await kept(user), 200);
    assert.ok((await lastTick(user)) > 0);
  },

  async "a chosen shot plays from its start"(user, page) {
    const lengths = (await user.data()).animation.playthroughs.map((playthrough) => playthrough.ticks);
    const shorter = lengths.findIndex((ticks) => ticks < lengths[0]);
    await user.scrubTo(lengths[0]);
    await page.focus("#actions");
    await user.press("Home", ...Array(shorter).fill("ArrowDown"), "Enter");
    assert.deepEqual([await lastTick(user), await user.isPlaying()], [lengths[shorter], true]);
    assert.ok((await user.tick()) < lengths[shorter] / 2);
    const row = page.locator("#actions [role=option]").nth(3);
    const clicked = Number(await row.locator("span").first().textContent());
    await row.click();
    await user.press("Space");
    assert.notEqual(lengths[clicked], lengths[shorter]);
    assert.equal(await lastTick(user), lengths[clicked]);
  },

  async "a click in the plot of the actions chooses the nearest"(user) {
    const angles = (await user.rows("#actions")).map(([, angle]) => Number(angle));
    await user.click([60, 25], "#spread");
    await user.press("Space");
    assert.equal(Number(await user.text("#actions [aria-selected=true] span:nth-child(2)")), Math.max(...angles));
  },

  async "any body that moves can be the box's subject, however many there are"(user, page) {
    await user.openEdited(({ animation, style }) => {
      const track = { ticks: [1], values: [4, 9, 0, 0, 0, 0], gone: [] };
      for (let slot = 1000; slot < 1300; slot++) animation.playthroughs[0].tracks[`${slot}:0`] = track;
      style.names["1299:0"] = "straggler";
    });
    assert.ok((await page.locator("#subject option").allTextContents()).includes("straggler"));
  },
};
