// The mouse, the keys and the clock.

// A press that moves less than this is a click.
const CLICK_PIXELS = 4;
// While playing: the frame that was asked for.
let playing = null;

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  byId("play").textContent = "Play";
}

function play() {
  let [tick, then] = [state.tick < lastTick ? state.tick : 0, null];
  const frame = (now) => {
    tick += (((now - (then ?? now)) / 1000) * byId("speed").value) / animation.tickSeconds;
    then = now;
    state.tick = Math.min(lastTick, Math.floor(tick));
    showTick();
    if (state.tick < lastTick) playing = requestAnimationFrame(frame);
    else pause();
  };
  playing = requestAnimationFrame(frame);
  byId("play").textContent = "Pause";
}

const playOrPause = () => (playing === null ? play() : pause());

function jumpTo(tick, body = state.body) {
  pause();
  state.tick = Math.max(0, Math.min(lastTick, tick));
  inspect(body);
}

function inspect(body) {
  state.body = body;
  drawMarks();
  showTick();
}

// A large level is slow to draw, so many moves of the mouse share one frame.
const pending = new Set();
function soon(action) {
  if (pending.has(action)) return;
  pending.add(action);
  requestAnimationFrame(() => pending.delete(action) && action());
}

function showView() {
  drawBackdrop();
  drawStage();
}

function resetView() {
  fitView();
  drawBackdrop();
  if (hasPredictions) filterPredictions();
  inspect(state.body);
}

stage.onpointerdown = (press) => {
  const start = [press.offsetX, press.offsetY];
  const [grabbed, drawsBox] = [metresOf(start), hasPredictions && press.button === 0 && !press.shiftKey];
  let isClick = true;
  stage.setPointerCapture(press.pointerId);
  stage.onpointermove = ({ offsetX, offsetY }) => {
    isClick &&= Math.hypot(offsetX - start[0], offsetY - start[1]) < CLICK_PIXELS;
    if (isClick) return;
    const pointed = metresOf([offsetX, offsetY]);
    if (drawsBox) state.box = [grabbed, pointed];
    else state.centre = state.centre.map((value, axis) => value + grabbed[axis] - pointed[axis]);
    soon(drawsBox ? filterPredictions : showView);
  };
  stage.onpointerup = stage.onpointercancel = () => {
    stage.onpointermove = stage.onpointerup = stage.onpointercancel = null;
    if (isClick) inspect(bodyAt(start));
  };
};

stage.onwheel = (wheel) => {
  wheel.preventDefault();
  const pixel = [wheel.offsetX, wheel.offsetY];
  const before = metresOf(pixel);
  state.scale = Math.max(1e-7, Math.min(1e6, state.scale * 1.25 ** -Math.sign(wheel.deltaY)));
  const after = metresOf(pixel);
  state.centre = state.centre.map((value, axis) => value + before[axis] - after[axis]);
  soon(showView);
};

byId("play").onclick = playOrPause;
byId("back").onclick = () => jumpTo(state.tick - 1);
byId("forward").onclick = () => jumpTo(state.tick + 1);
byId("time").max = lastTick;
byId("time").oninput = () => jumpTo(byId("time").valueAsNumber);
byId("fit").onclick = resetView;
byId("paths").onchange = showView;
byId("view")?.addEventListener("change", () => {
  // The box was drawn in the other view's plane.
  Object.assign(state, { view: views[byId("view").selectedIndex], box: null });
  sortProps();
  resetView();
});

onkeydown = (key) => {
  const action = { " ": playOrPause, ArrowLeft: byId("back").onclick, ArrowRight: byId("forward").onclick }[key.key];
  const hasOwnUse = key.target.matches(key.key === " " ? "button, select, #paths" : "select");
  if (!action || hasOwnUse || key.altKey || key.metaKey) return;
  key.preventDefault();
  action();
};

if (hasPredictions) {
  offerSubjects();
  byId("subject").onchange = filterPredictions;
  byId("clear").onclick = () => {
    state.box = null;
    filterPredictions();
  };
}
Object.assign(state, { tick: animation.flags[0]?.tick ?? 0, body: animation.flags[0]?.body ?? null });
showFlags();
sortProps();
// It is called once at the start too.
new ResizeObserver(resetView).observe(stage);
