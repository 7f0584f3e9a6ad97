// The clock.

let nextFrame = null;

function play() {
  let [tick, then] = [state.tick < lastTick() ? state.tick : 0, null];
  const frame = (now) => {
    if (!state.isPlaying) return;
    tick += (((now - (then ?? now)) / 1000) * byId("speed").value) / animation.tickSeconds;
    then = now;
    update({ tick: Math.min(lastTick(), Math.floor(tick)), isPlaying: tick < lastTick() });
    nextFrame = requestAnimationFrame(frame);
  };
  cancelAnimationFrame(nextFrame);
  update({ isPlaying: true });
  nextFrame = requestAnimationFrame(frame);
}

const playOrPause = () => (state.isPlaying ? update({ isPlaying: false }) : play());

function showClock() {
  Object.assign(byId("time"), { max: lastTick(), value: state.tick });
  setText(byId("play"), state.isPlaying ? "Pause" : "Play");
  setText(byId("clock"), `tick ${tickText(state.tick)} · ${(state.tick * animation.tickSeconds).toFixed(2)} s`);
}

byId("play").onclick = playOrPause;
byId("back").onclick = () => jumpTo(state.tick - 1);
byId("forward").onclick = () => jumpTo(state.tick + 1);
byId("time").oninput = () => jumpTo(byId("time").valueAsNumber);
