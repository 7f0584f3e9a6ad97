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

// Changes a peg that nothing hits, for the second peer from `TICK` on. Returns the peg's position.
function changePeg({ playthroughs: [first, second], props, shapes, start }, changesTo) {
  const isPeg = ({ party, shape, kind }) => kind === "fixed" && shapes[shape][0].points.length === 1 && !(party in first.tracks || party in second.tracks);
  const old = props.findIndex((prop, index) => isPeg(prop) && index in second.shown && !(index in second.hidden));
  second.hidden[old] = TICK;
  second.shown[props.push({ ...props[old], ...changesTo(props[old], shapes) }) - 1] = TICK;
  return start[props[old].party];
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

  async "a collider that differs only in shape, place or kind is marked"(user) {
    const changes = {
      shape: ({ shape }, shapes) => ({ shape: shapes.push(shapes[shape].map((part) => ({ ...part, radius: 1.5 * part.radius }))) - 1 }),
      place: ({ place }) => ({ place: { ...place, translation: [0.02, 0, 0] } }),
      kind: () => ({ kind: "sensor" }),
    };
    let pegs;
    await user.openEdited(({ animation }) => (pegs = Object.entries(changes).map(([name, change]) => [name, changePeg(animation, change)])));
    for (const tick of [TICK - 1, TICK]) {
      await user.scrubTo(tick);
      for (const [name, peg] of pegs) assert.equal(isRed(await user.colourAt(await user.pixelOf(peg))), tick === TICK, `${name} on tick ${tick}`);
    }
  },

  async "a body's kind is that of each peer on the present tick"(user) {
    let peg;
    await user.openEdited(({ animation }) => (peg = changePeg(animation, () => ({ kind: "kinematic" }))));
    await user.scrubTo(TICK - 1);
    await user.clickOn(peg);
    assert.deepEqual((await user.values()).is, ["fixed", "fixed"]);
    await user.scrubTo(TICK);
    assert.deepEqual((await user.values()).is, ["fixed", "kinematic"]);
    assert.equal(await user.text("#bodies [aria-selected=true] span:nth-child(2)"), "fixed / kinematic");
  },
};
