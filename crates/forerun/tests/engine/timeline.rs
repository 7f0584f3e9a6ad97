//! A timeline whose seeks run on past the path that they record.

use forerun::{Rng, Timeline};

use crate::support::d2::*;
use crate::support::seeds::for_each_seed;

const TICKS: u32 = 300;
/// Tracking so many ends a seek's recording after 50 ticks, though only one of them exists.
const TRACKED: u32 = 10_000;

#[derive(Clone, Debug)]
struct Pushed {
    world: World,
    ball: RigidBodyHandle,
}

impl Simulation for Pushed {
    type Input = f32;

    fn advance(&mut self, &push: &f32) {
        self.world[self.ball].apply_impulse(Vector::X * push, true);
        self.world.step();
    }
}

impl Physical for Pushed {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

#[test]
fn any_seeks_and_edits_give_what_a_plain_fork_does() {
    for_each_seed(4, |rng: &mut Rng| {
        let mut world = floor();
        let ball = add_ball(&mut world, 0.0, 3.0);
        let start = Pushed { world, ball };
        let absent = (0..TRACKED).map(|generation| RigidBodyHandle::from_raw_parts(9, generation));
        let timeline = Timeline::new(start.clone(), vec![0.01; TICKS as usize]).unwrap();
        let mut timeline = timeline.track(absent.chain([ball]));
        for _ in 0..40 {
            let tick = rng.below(TICKS as usize) as u32;
            let plain = |inputs: &[f32], ticks| {
                let fork = start.fork().track([ball]);
                fork.follow(inputs).run(ticks).unwrap()
            };
            match rng.below(8) {
                0 | 1 => timeline.set(tick, rng.range(-0.1..0.1)).unwrap(),
                2 => timeline = timeline.max_keyframes(rng.below(6)),
                3 => {
                    let path = timeline.predict_within(tick).unwrap().clone();
                    let plain = plain(timeline.inputs(), path.end_tick() as u32);
                    assert_eq!(path.trajectories(), plain.trajectories());
                    assert_eq!(path.events(), plain.events());
                }
                _ => {
                    let plain = plain(timeline.inputs(), tick);
                    assert_same(&timeline.seek(tick).unwrap().world, &plain.end().world);
                    assert!(timeline.simulated_ticks() >= tick);
                }
            }
        }
    });
}
