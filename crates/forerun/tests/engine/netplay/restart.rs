//! A game that puts another world in its own's place, inside `advance`.

use forerun::{
    Batch, Lookahead, PredictError, Prediction, Rng, Rollback, TimedEvent, Timeline, checksum,
};
use serde::Serialize;

use super::audience::Audience;
use super::game::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
enum Order {
    #[default]
    Wait,
    Play(Move),
    /// Goes back to a clone of one of the stored rounds, and then plays.
    Restart(usize, Move),
    /// Builds a new round, and then plays.
    Rebuild(Move),
    /// Trades places with one of the stored rounds, after two more ticks: a round that is just one
    /// tick past another counts as its next tick, which has a test of its own.
    Swap(usize),
    /// Plays a tick on a clone and keeps that, which is no restart.
    StepClone,
    /// Plays a tick, and only then restarts.
    Finish(usize, Move),
    /// Plays a tick and takes it back, and then plays another.
    TryStep,
}

#[derive(Clone, Debug, Serialize)]
struct Match {
    round: Game,
    stored: [Game; 3],
    /// Those of every step of the last `advance`.
    events: Vec<Event>,
}

impl Match {
    fn play(&mut self, next: Move) {
        self.round.advance(&next);
        if next != Move::Pause {
            self.events.extend(self.round.world.events());
        }
    }

    /// The stored rounds are at tick 0; at tick 1, with a hit; and far on, with every body asleep.
    fn new() -> Self {
        let settled = [&[Move::Drop; 3][..], &[Move::Wait; 200]].concat();
        let mut struck = Game::new();
        struck.world[struck.puck].set_translation(at(1.0, 2.0), true);
        struck.advance(&Move::Kick(5.0));
        assert!(!struck.world.events().is_empty());
        Self {
            round: Game::after(&[Move::Drop, Move::Kick(3.0)]),
            stored: [Game::new(), struck, Game::after(&settled)],
            events: Vec::new(),
        }
    }
}

impl Simulation for Match {
    type Input = Order;

    fn advance(&mut self, order: &Order) {
        self.events.clear();
        let next = match *order {
            Order::Wait => Move::Wait,
            Order::Play(next) => next,
            Order::Restart(index, next) => {
                self.round = self.stored[index].clone();
                next
            }
            Order::Rebuild(next) => {
                self.round = Game::new();
                next
            }
            Order::Swap(index) => {
                self.play(Move::Wait);
                self.play(Move::Wait);
                std::mem::swap(&mut self.round, &mut self.stored[index]);
                Move::Pause
            }
            Order::Finish(index, next) => {
                self.play(Move::Kick(9.0));
                self.round = self.stored[index].clone();
                next
            }
            Order::TryStep => {
                let before = self.round.clone();
                self.round.advance(&Move::Kick(9.0));
                self.round = before;
                Move::Wait
            }
            Order::StepClone => {
                self.round = self.round.clone();
                Move::Wait
            }
        };
        self.play(next);
    }
}

impl Physical for Match {
    type World = World;

    fn world(&self) -> &World {
        &self.round.world
    }
}

fn random_order(rng: &mut Rng) -> Order {
    let next = if rng.chance(0.2) {
        Move::Pause
    } else {
        random_move(rng)
    };
    match rng.below(24) {
        0..=2 => Order::Restart(rng.below(3), next),
        3 => Order::Rebuild(next),
        4 => Order::Swap(rng.below(3)),
        5 => Order::StepClone,
        6 | 7 => Order::Finish(rng.below(3), next),
        8 => Order::TryStep,
        _ => Order::Play(next),
    }
}

/// Reads every body after every order, and compares that with `future`.
fn assert_shows(future: &Prediction<Match>, start: &Match, orders: &[Order]) {
    let motion = |body: &RigidBody| (*body.position(), body.linvel(), body.angvel());
    let (mut live, mut events) = (start.clone(), Vec::new());
    for (tick, order) in (future.start_tick() + 1..).zip(orders) {
        live.advance(order);
        events.extend(live.events.iter().map(|&event| (tick, event)));
        // A body with no trajectory is as it was at the start.
        let still = start
            .world()
            .rigid_bodies()
            .filter(|&(handle, _)| future.trajectory(handle).is_none())
            .map(|(handle, body)| (handle, motion(body)));
        let moving = future.trajectories().iter().filter_map(|trajectory| {
            let sample = trajectory.at_tick(tick)?;
            Some((
                trajectory.body(),
                (sample.pose, sample.linvel, sample.angvel),
            ))
        });
        let mut shown = Vec::from_iter(still.chain(moving));
        shown.sort_by_key(|(handle, _)| handle.into_raw_parts());
        let real = live.world().rigid_bodies();
        let real = Vec::from_iter(real.map(|(handle, body)| (handle, motion(body))));
        assert_eq!(shown, real, "tick {tick}, after {order:?}");
    }
    let predicted = future
        .events()
        .iter()
        .map(|timed| (timed.tick, timed.event));
    assert_eq!(Vec::from_iter(predicted), events);
}

#[test]
fn a_prediction_through_any_restarts_shows_every_body_and_event() {
    for_each_seed(12, |rng| {
        let start = Match::new();
        let orders = Vec::from_iter((0..80).map(|_| random_order(rng)));
        let future = start.fork().follow(&orders).run(80).unwrap();
        assert_shows(&future, &start, &orders);
    });
}

#[test]
fn a_timeline_and_a_lookahead_through_restarts_match_a_plain_fork() {
    for_each_seed(6, |rng| {
        let start = Match::new();
        let orders = Vec::from_iter((0..60).map(|_| random_order(rng)));
        let mut timeline = Timeline::new(start.clone(), orders).unwrap();
        for _ in 0..8 {
            timeline
                .set(rng.below(60) as u32, random_order(rng))
                .unwrap();
            timeline.seek(rng.below(60) as u32).unwrap();
            let path = timeline.predict().unwrap().clone();
            let plain = start.fork().follow(timeline.inputs()).run(60).unwrap();
            assert_eq!(path.trajectories(), plain.trajectories());
            assert_eq!(path.events(), plain.events());
        }
    });

    /// Drops boxes, and restarts by itself.
    #[derive(Clone)]
    struct Timed(Match, u32);
    impl Simulation for Timed {
        type Input = ();
        fn advance(&mut self, (): &()) {
            self.1 += 1;
            self.0.advance(&match self.1 % 13 {
                0 => Order::Restart(self.1 as usize % 3, Move::Wait),
                4 => Order::Play(Move::Clear),
                7 => Order::Play(Move::Drop),
                _ => Order::Wait,
            });
        }
    }
    impl Physical for Timed {
        type World = World;
        fn world(&self) -> &World {
            self.0.world()
        }
    }
    let mut ahead = Lookahead::new(Timed(Match::new(), 0), 30).unwrap();
    for _ in 0..80 {
        ahead.advance(&());
        let plain = ahead.live().fork().run(30).unwrap();
        let slid = ahead.predict().unwrap();
        assert_eq!(slid.trajectories(), plain.trajectories());
        assert_eq!(slid.events(), plain.events());
    }
}

#[test]
fn a_body_that_a_restart_brings_back_has_a_second_trajectory_and_one_spread() {
    let mut start = Match::new();
    start.round = start.stored[2].clone();
    let brick = start.round.boxes[0];
    let orders = [
        Order::Play(Move::Clear),
        Order::Wait,
        Order::Restart(2, Move::Wait),
    ];
    let future = start.fork().track([brick]).follow(orders).run(3).unwrap();
    let [first, second] = future.trajectories() else {
        panic!("{:?}", future.trajectories());
    };
    let now = future.start_tick();
    assert_eq!(future.trajectory(brick), Some(first));
    assert_eq!(first.vanished_at(), Some(now + 1));
    assert_eq!(second.appeared_at(), Some(now + 3));

    let batch = Batch::new(&start);
    let odds = batch.odds(4, 0, |fork, _| fork.follow(orders).run(3), |_| true);
    let odds = odds.unwrap();
    let scatters = odds.spread(brick).unwrap().scatters().iter();
    let runs = Vec::from_iter(scatters.map(|scatter| (scatter.tick, scatter.runs)));
    assert_eq!(runs, [(now, 4), (now + 3, 4)]);
}

/// Steps twice.
#[derive(Clone, Debug)]
struct Hasty(World);

impl Simulation for Hasty {
    type Input = bool;

    fn advance(&mut self, &clones: &bool) {
        if clones {
            self.0 = self.0.clone();
        }
        step(&mut self.0, 2);
    }
}

impl Physical for Hasty {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

#[test]
fn a_rollback_reports_the_events_of_both_steps() {
    let mut world = floor();
    (0..6_u8).for_each(|at| {
        _ = add_ball(
            &mut world,
            2.0 * f32::from(at) - 5.0,
            1.0 + 0.1 * f32::from(at),
        )
    });
    let straight = world.fork().run(80).unwrap();
    let expected = Vec::from_iter(
        straight
            .events()
            .iter()
            .map(|timed| (timed.tick.div_ceil(2), timed.event)),
    );
    assert!(straight.events().iter().any(|timed| timed.tick % 2 == 1));

    for clones in [false, true] {
        let mut rollback = Rollback::new(Hasty(world.clone()), 8).unwrap();
        let reported = (0..40).flat_map(|_| rollback.advance(&clones).events);
        assert_eq!(
            Vec::from_iter(reported.map(|timed| (timed.tick, timed.event))),
            expected
        );
    }
}

/// Builds a new world on each tick, and lets it settle.
#[derive(Clone)]
struct Settler(World);

impl Settler {
    const STEPS: u32 = 60;

    fn unsettled() -> World {
        let mut world = floor();
        add_ball(&mut world, 0.0, 1.0);
        world
    }
}

impl Simulation for Settler {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.0 = Self::unsettled();
        step(&mut self.0, Self::STEPS / 2);
        // The game's own predictions and trials are no part of it.
        self.0.fork().run(3).unwrap();
        step(&mut Self::unsettled(), Self::STEPS);
        step(&mut self.0, Self::STEPS / 2);
    }
}

impl Physical for Settler {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

#[test]
fn a_new_world_that_is_settled_in_advance_has_the_events_of_each_step() {
    let events_of = |timed: &[TimedEvent<Event>]| Vec::from_iter(timed.iter().map(|at| at.event));
    let settling = Settler::unsettled().fork().run(Settler::STEPS).unwrap();
    let expected = events_of(settling.events());
    assert!(!expected.is_empty() && settling.end().events().is_empty());

    let future = Settler(floor()).fork().run(2).unwrap();
    assert_eq!(events_of(future.events()), expected.repeat(2));
    let mut rollback = Rollback::new(Settler(floor()), 8).unwrap();
    assert_eq!(events_of(&rollback.advance(&()).events), expected);
}

#[test]
fn the_step_that_ends_a_round_keeps_its_events_even_on_the_rounds_first_tick() {
    let mut start = Match::new();
    start.round = Game::new();
    start.round.world[start.round.puck].set_translation(at(1.0, 2.0), true);
    start.stored[0] = start.round.clone();
    let orders = [Order::Finish(0, Move::Pause); 3];
    let future = start.fork().follow(orders).run(3).unwrap();
    assert_eq!(future.hits(start.round.puck).count(), 3);
    assert_shows(&future, &start, &orders);
}

#[test]
fn two_steps_are_still_refused_on_a_world_or_on_its_clone() {
    for clones in [false, true] {
        let refusal = Hasty(floor()).fork().hold(clones).run(1).unwrap_err();
        assert_eq!(refusal, PredictError::SkippedTicks(2));
    }
}

#[test]
fn going_back_to_a_round_that_began_from_the_same_start_skips_no_ticks() {
    let start = Match::new();
    let orders = [
        Order::Restart(0, Move::Drop),
        Order::Wait,
        Order::Wait,
        Order::Swap(1),
        Order::Restart(0, Move::Pause),
        Order::Swap(1),
        Order::Wait,
    ];
    let future = start.fork().follow(orders).run(7).unwrap();
    assert_shows(&future, &start, &orders);
}

#[test]
fn a_clone_that_was_stepped_ahead_once_is_the_next_tick() {
    let mut start = Match::new();
    start.round = Game::new();
    start.round.world[start.round.puck].set_translation(at(1.0, 2.0), true);
    start.stored[0] = start.round.clone();
    start.stored[0].advance(&Move::Kick(5.0));
    let expected = start.stored[0].world.events();
    assert!(!expected.is_empty());

    let future = start.fork().follow([Order::Swap(0)]).run(1).unwrap();
    let events = future.events().iter().map(|timed| timed.event);
    let of_old_round = &future.end().events[..];
    assert_eq!(Vec::from_iter(events), [of_old_round, expected].concat());
}

#[test]
fn a_restart_renews_every_body_and_taking_it_back_does_too() {
    let bodies_of =
        |game: &Match| Vec::from_iter(game.world().rigid_bodies().map(|(body, _)| body));
    let mut rollback = Rollback::new(Match::new(), 8).unwrap();
    assert_eq!(
        rollback.advance(&Order::StepClone).bodies,
        Default::default()
    );
    let (tick, old) = (rollback.tick(), bodies_of(rollback.live()));
    let restart = Order::Restart(0, Move::Wait);
    let bodies = rollback.advance(&restart).bodies;
    let new = bodies_of(rollback.live());
    assert_eq!((&bodies.vanished, &bodies.appeared), (&old, &new));
    assert_eq!(rollback.tick(), tick + 1);

    // There is no box to clear, so this is the same restart, played again.
    let same = rollback.correct(tick, Order::Restart(0, Move::Clear));
    assert_eq!(same, Ok(Default::default()));
    let bodies = rollback.correct(tick, Order::Wait).unwrap().bodies;
    assert_eq!((&bodies.vanished, &bodies.appeared), (&new, &old));
    rollback.correct(tick, restart).unwrap();
    let bodies = rollback.rewind(tick).unwrap().bodies;
    assert_eq!((&bodies.vanished, &bodies.appeared), (&new, &old));
}

#[test]
fn random_corrections_of_restarts_leave_the_audience_as_a_straight_run_does() {
    const WINDOW: u32 = 10;
    for_each_seed(6, |rng| {
        let start = Match::new();
        let first_tick = start.world().tick();
        let rollback = Rollback::new(start.clone(), WINDOW).unwrap();
        let mut rollback = rollback.keyframe_every(rng.below(4) as u32);
        let (mut audience, mut orders) = (Audience::of(start.world()), Vec::new());
        for _ in 0..120 {
            orders.push(random_order(rng));
            audience.hear(rollback.advance(&orders[orders.len() - 1]));
            if rng.chance(0.3) {
                let kept = rollback.tick() - rollback.oldest_tick();
                let index = orders.len() - 1 - rng.below(kept as usize);
                orders[index] = random_order(rng);
                audience.hear(
                    rollback
                        .correct(first_tick + index as u64, orders[index])
                        .unwrap(),
                );
            }
            audience.assert_sees(rollback.live().world());
        }
        for _ in 0..WINDOW {
            audience.hear(rollback.advance(&Order::Play(Move::Pause)));
        }
        let straight = start.fork().follow(&orders).run(120).unwrap();
        assert_eq!(
            checksum(&rollback.live().round),
            checksum(&straight.end().round)
        );
        assert_eq!(audience.settled_events, straight.events());
    });
}
