// Two peers whose shots differ by half a degree.

const assert = require("node:assert/strict");

const TICK = 200;
const isRed = ([red, green, blue]) => red > green + 20 && red > blue + 20;

// The position of a peg that `peer` has broken by then, and the other has not.
async function pegBrokenOnlyBy(user, peer) {
  const { playthroughs, start } = (await user.data()).animation;
  const isBroken = (by, body) => playthroughs[by].tracks[body]?.gone[0] <= TICK;
  return start[Object.keys(start).find((body) => isBroken(peer, body) && !isBroken(1 - peer, body))];
}

module.exports = {
  async "it opens on the first difference, with both inputs"(user, page) {
    assert.match(await user.text("#flags"), /^Tick 31\. First difference: `.+` is .+ against /);
    assert.equal(await user.tick(), 31);
    assert.match(await user.text("#input .marked"), /angle: 20\.0,.*angle: 20\.5,/);
    await user.scrubTo(100);
    await page.click("#flags button");
    assert.equal(await user.tick(), 31);
  },

  async "a peg that only one peer has broken is marked, and has that peer's events"(user) {
    await user.scrubTo(TICK);
    for (const [peer, name] of ["first", "second"].entries()) {
      const pixel = await user.pixelOf(await pegBrokenOnlyBy(user, peer));
      assert.ok(isRed(await user.colourAt(pixel)));
      await user.click(pixel);
      const { is } = await user.values();
      assert.match(is[peer], /^removed on tick \d+$/);
      assert.equal(is[1 - peer], "fixed");
      const events = (await user.rows("#events")).filter(([tick]) => tick <= TICK);
      assert.deepEqual(events.map(([, by, text]) => [by, text.split(":")[0]]), [[name, "hit"], [name, "removed"]]);
    }
  },

  async "the second peer's ball can be chosen, and has both peers' values and events"(user) {
    await user.find("dynamic");
    const [ours, theirs] = [await user.position(0), await user.position(1)];
    assert.notDeepEqual(ours, theirs);
    await user.press("Escape");
    assert.equal(await user.chosen(), null);
    await user.clickOn(theirs);
    assert.deepEqual(await user.position(1), theirs);
    assert.deepEqual(new Set((await user.rows("#events")).map(([, by]) => by)), new Set(["both", "first", "second"]));
  },
};
