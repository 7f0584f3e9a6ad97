//! What the runner's predictions cost.

mod support;

use criterion::Criterion;
use forerun::prelude::*;
use forerun_scenes::runner::{Key, Runner, TIMELINE_TICKS, TimelineRunner, winning_track};

const HORIZON_TICKS: u32 = 120;
/// By this tick of the winning track the runner is at full speed.
const MID_RUN_TICK: usize = 120;

fn two_seconds(criterion: &mut Criterion) {
    let track = winning_track();
    let (before, after) = track.split_at(MID_RUN_TICK);
    let mut runner = Runner::new();
    before.iter().for_each(|keys| runner.advance(keys));

    let mut group = criterion.benchmark_group("runner, 2 s");
    group.bench_function("running", |bencher| {
        bencher.iter(|| runner.fork().follow(after).run(HORIZON_TICKS));
    });
    group.bench_function("falling", |bencher| {
        bencher.iter(|| runner.fork().hold(after[0]).run(HORIZON_TICKS));
    });
}

fn stroke(criterion: &mut Criterion) {
    let mut game = TimelineRunner::new();
    game.set_track(&winning_track());
    let start = Runner::new();

    let mut group = criterion.benchmark_group("runner, timeline");
    group.bench_function("replay", |bencher| {
        bencher.iter(|| start.fork().follow(game.track()).run(TIMELINE_TICKS));
    });
    // On the last tick of the run, so that what follows costs the same as in the replay.
    let tick = game.outcome().expect("the track wins").tick() as u32;
    let mut strokes = [TimelineRunner::paint, TimelineRunner::erase]
        .into_iter()
        .cycle();
    group.bench_function("stroke at the finish", |bencher| {
        bencher.iter(|| {
            strokes.next().expect("it cycles")(&mut game, Key::P, tick..tick + 1);
            game.path().end_tick()
        });
    });
}

fn main() {
    let mut criterion = support::criterion(20, 1);
    two_seconds(&mut criterion);
    stroke(&mut criterion);
    criterion.final_summary();
}
