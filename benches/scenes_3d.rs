//! Two seconds of prediction in the 3D scenes. Targets: humanoid 10 ms, car 12 ms.
//!
//! The baseline of each is the same ticks played on a copy, with nothing recorded.

mod support;

use criterion::Criterion;
use forerun::d3::prelude::*;
use forerun_scenes::car::{Autopilot, Controls, Race};
use forerun_scenes::posing::{Part, Posing, Preset};

const TICKS: u32 = 120;

fn play<S: Simulation>(start: &S, input: &S::Input) -> S {
    let mut copy = start.clone();
    (0..TICKS).for_each(|_| copy.advance(input));
    copy
}

fn humanoid(criterion: &mut Criterion) {
    // A forecast stops at a blow to the head. This one has none, and so runs its full length: the
    // end of the fall, then over 100 ticks on the ground, where contacts make ticks slowest.
    let mut game = Posing::new();
    game.advance(23);
    *game.target_mut() = Preset::Tuck.pose();
    game.advance(40);
    *game.target_mut() = Preset::Extend.pose();
    assert_eq!(game.forecast().path(Part::Head).count(), TICKS as usize + 1);

    let mut group = criterion.benchmark_group("humanoid");
    group.bench_function("predict 2 s", |bencher| bencher.iter(|| game.forecast()));
    group.bench_function("play 2 s", |bencher| {
        bencher.iter(|| play(game.now(), &Some(*game.target())));
    });
    group.bench_function("drag a hand", |bencher| {
        bencher.iter(|| {
            Preset::Stand
                .pose()
                .drag(Part::LeftHand, Vector::new(0.4, 0.6, -0.3))
        });
    });
}

fn car(criterion: &mut Criterion) {
    // Two seconds on from here the player has crashed.
    let controls = Controls::FULL_THROTTLE;
    let race = Race::new(0)
        .predict(controls, 180)
        .expect("a short horizon")
        .into_end();
    assert!(race.crash().is_none() && play(&race, &controls).crash().is_some());

    let mut group = criterion.benchmark_group("car");
    group.bench_function("predict 2 s", |bencher| {
        bencher.iter(|| race.predict(controls, TICKS))
    });
    group.bench_function("play 2 s", |bencher| {
        bencher.iter(|| play(&race, &controls))
    });
    group.bench_function("autopilot round", |bencher| {
        bencher.iter(|| Autopilot::new(0).controls(&race));
    });
}

fn main() {
    let mut criterion = support::criterion(10, 1);
    humanoid(&mut criterion);
    car(&mut criterion);
    criterion.final_summary();
}
