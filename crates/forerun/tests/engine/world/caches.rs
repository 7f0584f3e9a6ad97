//! Property tests: the caches against a new fork, in games with every kind of edit.

use forerun::job::Budget;
use forerun::{
    Lookahead, Prediction, Preview, Rng, Rollback, Stop, Timeline, Trajectory, checksum,
};

use super::*;

/// Skips the step, so that the world's tick count falls behind the game's.
const PAUSE: u8 = 3;

/// A game that edits its world at random, before and after the step, as its inputs have it.
#[derive(Clone, serde::Serialize)]
struct Chaos {
    world: World,
    rng: Rng,
}

impl Chaos {
    fn new(rng: &mut Rng) -> Self {
        let mut game = Self {
            world: random_world(rng),
            rng: rng.clone(),
        };
        (0..rng.below(3) * 90).for_each(|_| game.advance(&0));
        game
    }

    fn edit(&mut self, input: u8) {
        while self.rng.chance(0.1 * f32::from(input)) {
            random_edit(&mut self.world, &mut self.rng);
        }
    }

    fn some_bodies(&self, rng: &mut Rng) -> Option<Vec<RigidBodyHandle>> {
        let bodies = self.world.rigid_bodies().map(|(handle, _)| handle);
        rng.chance(0.3)
            .then(|| bodies.filter(|_| rng.chance(0.5)).collect())
    }
}

impl Simulation for Chaos {
    type Input = u8;

    fn advance(&mut self, &input: &u8) {
        self.edit(input);
        if input != PAUSE {
            self.world.step();
        }
        self.edit(input);
    }
}

impl Physical for Chaos {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

fn random_input(rng: &mut Rng) -> u8 {
    [0, 0, 0, 1, 1, 2, 2, PAUSE][rng.below(8)]
}

fn random_inputs(rng: &mut Rng, most: usize) -> Vec<u8> {
    let count = rng.below(most + 1);
    (0..count).map(|_| random_input(rng)).collect()
}

fn plain_fork(game: &Chaos, tracked: Option<&Vec<RigidBodyHandle>>) -> forerun::Fork<Chaos> {
    match tracked {
        Some(bodies) => game.fork().track(bodies.iter().copied()),
        None => game.fork(),
    }
}

/// Leaves out the bodies that start with a NaN, which the manual says that a cache may list or not.
fn listed(future: &Prediction<Chaos>) -> impl Iterator<Item = &Trajectory<World>> {
    let has_no_nan = |trajectory: &&Trajectory<World>| {
        let first = trajectory.samples().first();
        first.is_none_or(|first| first.eq(first))
    };
    future.trajectories().iter().filter(has_no_nan)
}

#[track_caller]
fn assert_same_prediction(cached: &Prediction<Chaos>, plain: &Prediction<Chaos>) {
    let span = |future: &Prediction<Chaos>| (future.start_tick(), future.end_tick());
    assert_eq!(span(cached), span(plain));
    // The fork for a prediction that is cut short is given just as many ticks.
    match cached.stop() {
        Stop::OutOfBudget => assert_eq!(plain.stop(), Stop::Horizon),
        stop => assert_eq!(plain.stop(), stop),
    }

    let bodies = |future| -> Vec<_> { listed(future).map(Trajectory::body).collect() };
    assert_eq!(bodies(cached), bodies(plain), "{:?}", span(plain));
    for (left, right) in listed(cached).zip(listed(plain)) {
        let bits = |trajectory: &Trajectory<World>| {
            let samples = trajectory.iter();
            let samples = samples.map(|at| (at.tick, at.pose, at.linvel, at.angvel));
            let samples: Vec<_> = samples.collect();
            checksum(&(samples, trajectory.vanished_at(), trajectory.pose_at(0.11))).unwrap()
        };
        assert_eq!(bits(left), bits(right), "{left:?}\n{right:?}");
    }

    let events = |future: &Prediction<Chaos>| {
        let timed = future.events().iter();
        checksum(&timed.map(|at| (at.tick, at.event)).collect::<Vec<_>>()).unwrap()
    };
    assert_eq!(events(cached), events(plain), "{:?}", span(plain));
    assert_same(&cached.end().world, &plain.end().world);
    assert_eq!(cached.end().rng, plain.end().rng);
}

#[test]
fn a_lookahead_equals_a_new_fork_on_every_frame() {
    for_each_seed(6, |rng| {
        let mut live = Chaos::new(rng);
        let tracked = live.some_bodies(rng);
        let odds_of_stopping = [0.0, 0.05][rng.below(2)];
        let ends = move |game: &Chaos| game.rng.clone().chance(odds_of_stopping);
        let mut ahead = Lookahead::new(live.clone(), 20).unwrap().until(ends);
        if let Some(bodies) = tracked.clone() {
            ahead = ahead.track(bodies);
        }
        let (mut held, mut plan) = (0, None::<Vec<u8>>);

        for _ in 0..100 {
            match rng.below(40) {
                0 | 1 => {
                    (held, plan) = (random_input(rng), None);
                    ahead.hold(held);
                }
                2 => ahead.follow(plan.insert(random_inputs(rng, 40))),
                3 => ahead.set_horizon(rng.below(30) as u32).unwrap(),
                4 => {
                    random_edit(&mut ahead.live_mut().world, &mut rng.clone());
                    random_edit(&mut live.world, rng);
                }
                5..20 => {
                    if let Some(plan) = &mut plan {
                        plan.extend(random_inputs(rng, 4));
                        ahead.follow(plan);
                    }
                }
                _ => {}
            }
            for _ in 0..[0, 1, 1, 1, 1, 3][rng.below(6)] {
                let planned = plan.as_mut().filter(|plan| !plan.is_empty());
                let input = planned.map_or(held, |plan| plan.remove(0));
                held = if rng.chance(0.03) {
                    random_input(rng)
                } else {
                    input
                };
                ahead.advance(&held);
                live.advance(&held);
            }

            let horizon = ahead.horizon();
            let inputs = plan.clone().unwrap_or_else(|| vec![held; horizon as usize]);
            let forecast = match rng.below(4) {
                0 => ahead.predict().unwrap(),
                1 | 2 => ahead.predict_within(rng.below(8) as u32).unwrap(),
                _ => {
                    ahead.predict_in_background().unwrap();
                    // Otherwise the game moves on while the thread works.
                    let waits = rng.chance(0.5);
                    while waits && !ahead.is_up_to_date() {
                        std::thread::yield_now();
                        ahead.predict_in_background().unwrap();
                    }
                    if !ahead.is_up_to_date() {
                        continue;
                    }
                    ahead.latest().unwrap()
                }
            };
            let ticks = match forecast.stop() {
                Stop::OutOfBudget => (forecast.end_tick() - forecast.start_tick()) as u32,
                _ => horizon,
            };
            let fork = plain_fork(&live, tracked.as_ref()).follow(&inputs);
            assert_same_prediction(forecast, &fork.until(ends).run(ticks).unwrap());
            assert!(!ahead.is_up_to_date() || inputs.starts_with(ahead.latest_inputs()));
        }
        assert_same(&ahead.into_live().world, &live.world);
    });
}

#[test]
fn a_preview_beside_a_rollback_equals_a_fork_of_the_state_that_it_names() {
    const HORIZON: u32 = 12;
    for_each_seed(4, |rng| {
        let mut game = Rollback::new(Chaos::new(rng), 6).unwrap();
        let mut preview = Preview::new(HORIZON).unwrap();
        // The live states since the last correction, and the inputs that the preview was given.
        let mut states = vec![game.live().clone()];
        let (mut listed, mut held) = (Vec::new(), 0);

        for frame in 1..=60 {
            match rng.below(16) {
                0 => (listed, held) = (random_inputs(rng, 3), random_input(rng)),
                1 if game.oldest_tick() < game.tick() => {
                    let (tick, input) = (game.oldest_tick(), random_input(rng));
                    let is_change = game.input(tick) != Some(&input);
                    game.correct(tick, input).unwrap();
                    if is_change {
                        states = vec![game.live().clone()];
                    }
                }
                _ => {}
            }
            preview.follow_then_hold(&listed, held);
            for _ in 0..[0, 1, 1, 2][rng.below(4)] {
                let planned = listed.drain(..listed.len().min(1)).next().unwrap_or(held);
                let input = if rng.chance(0.05) { 2 } else { planned };
                game.advance(&input);
                preview.played(&input);
                states.push(game.live().clone());
            }
            let budget = Budget::ticks(1 + rng.below(12) as u32).unwrap();
            let has_time = frame % 20 == 0;
            match rng.below(8) {
                _ if has_time => preview.update(game.live(), Budget::UNLIMITED).unwrap(),
                0 => preview.update_in_background(game.live()).unwrap(),
                _ => preview.update(game.live(), budget).unwrap(),
            };
            assert!(preview.is_up_to_date() || !has_time);

            let (Some(shown), Some(behind)) = (preview.latest(), preview.ticks_behind()) else {
                assert!(!preview.is_up_to_date());
                continue;
            };
            let (start, inputs) = (
                &states[states.len() - 1 - behind as usize],
                preview.latest_inputs(),
            );
            let plain = start.fork().follow(inputs).run(inputs.len() as u32);
            assert_same_prediction(shown, &plain.unwrap());
            if preview.is_up_to_date() {
                let wanted = listed.iter().copied().chain(std::iter::repeat(held));
                assert!(wanted.take(HORIZON as usize).eq(inputs.iter().copied()));
                assert_eq!(behind, 0);
            }
        }
    });
}

#[test]
fn a_timeline_equals_a_replay_after_every_edit() {
    for_each_seed(6, |rng| {
        let mut start = Chaos::new(rng);
        let tracked = start.some_bodies(rng);
        let mut inputs = random_inputs(rng, 120);
        let mut timeline = Timeline::new(start.clone(), inputs.clone())
            .unwrap()
            .max_keyframes([0, 1, 3, 4, 128, 128][rng.below(6)]);
        if let Some(bodies) = tracked.clone() {
            timeline = timeline.track(bodies);
        }

        for _ in 0..30 {
            let from = rng.below(inputs.len() + 1);
            let to = inputs.len().min(from + rng.below(12));
            let ticks = from as u32..to as u32;
            match rng.below(12) {
                0..3 => {
                    let new = random_inputs(rng, 14);
                    timeline.splice(ticks, &new).unwrap();
                    inputs.splice(from..to, new);
                }
                3..6 => {
                    let painted = random_input(rng);
                    timeline.edit(ticks, |input| *input = painted).unwrap();
                    inputs[from..to].fill(painted);
                }
                6 => {
                    inputs.push(1);
                    timeline.push(1).unwrap();
                }
                7 => {
                    random_edit(&mut timeline.start_mut().world, &mut rng.clone());
                    random_edit(&mut start.world, rng);
                }
                _ => {}
            }
            assert_eq!(timeline.inputs(), inputs);

            let replay = |ticks| {
                let fork = plain_fork(&start, tracked.as_ref());
                fork.follow(&inputs).run(ticks).unwrap()
            };
            match rng.below(5) {
                0 => assert_same_prediction(
                    timeline.predict().unwrap(),
                    &replay(inputs.len() as u32),
                ),
                1 => {
                    let path = timeline.predict_within(rng.below(40) as u32).unwrap();
                    let ticks = path.end_tick() - path.start_tick();
                    let is_whole = ticks == inputs.len() as u64;
                    assert_eq!(path.stop() == Stop::OutOfBudget, !is_whole);
                    assert_same_prediction(path, &replay(ticks as u32));
                }
                2 | 3 => {
                    let tick = rng.below(inputs.len() + 1) as u32;
                    assert_same(
                        &timeline.seek(tick).unwrap().world,
                        &replay(tick).end().world,
                    );
                }
                _ => {}
            }
        }
    });
}

#[test]
fn plans_that_share_a_prefix_end_as_if_each_were_played_alone() {
    for_each_seed(3, |rng| {
        let start = Chaos::new(rng);
        let track = random_inputs(rng, 40);
        let mut plans = vec![track.clone()];
        for _ in 0..12 {
            let mut plan = plans[rng.below(plans.len())].clone();
            plan.truncate(plan.len().saturating_sub(rng.below(10)));
            plan.extend(random_inputs(rng, 10));
            plans.push(plan);
        }
        let alone = |plan: &Vec<u8>| {
            let mut game = start.clone();
            plan.iter().for_each(|input| game.advance(input));
            checksum(&game).unwrap()
        };
        let mut timeline = Timeline::new(start.clone(), track).unwrap();
        let together = timeline
            .evaluate(&plans, |end, _| checksum(end).unwrap())
            .unwrap();
        assert_eq!(together, plans.iter().map(alone).collect::<Vec<_>>());
    });
}
