// Showing the state, and the start.

function render() {
  if (!state.view) return;
  if (hasPredictions) keepToBox();
  if (state.isFollowing) centreOnParty();
  drawStage();
  drawMarks();
  showClock();
  showBodies();
  showEvents();
  showGame();
  if (hasPredictions) showPredictions();
  byId("paths").ariaPressed = state.showsPaths;
}

byId("paths").onclick = () => update({ showsPaths: !state.showsPaths });

const [firstFlag] = animation.flags;
if (firstFlag) update({ tick: firstFlag.tick, party: firstFlag.body });

// It is called once at the start too. After that the middle and the scale stay as they are.
new ResizeObserver(() => {
  if (stage.clientWidth === 0 || stage.clientHeight === 0) return;
  update({ size: [stage.clientWidth, stage.clientHeight] });
  if (!state.view) fitView(views[0]);
}).observe(stage);
