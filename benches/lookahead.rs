//! The caches beside the plain path, and how predictions scale.

mod support;

use std::hint::black_box;

use criterion::Criterion;
use forerun::d2::prelude::*;
use forerun::{Batch, Lookahead, Timeline};
use support::{pool, time};

const BOXES: usize = 20;
const BOXES_PER_STACK: usize = 4;
const HORIZON_TICKS: u32 = 120;
const TIMELINE_TICKS: u32 = 600;
const PLANS: u8 = 32;
/// Enough that waking the second thread does not count.
const ACTIONS: usize = 384;

/// Stacks of boxes that never sleep, so that every tick costs the same.
#[derive(Clone)]
struct Stacks {
    world: World,
    pushed: RigidBodyHandle,
}

impl Stacks {
    fn new(boxes: usize) -> Self {
        let mut world = World::new();
        let ground = ColliderBuilder::cuboid(200.0, 0.5);
        world.insert(RigidBodyBuilder::fixed(), ground).unwrap();
        let add_box = |index: usize| {
            let (stack, level) = (index / BOXES_PER_STACK, index % BOXES_PER_STACK);
            let place = Vector::new(2.0 * stack as f32, 1.0 + level as f32);
            let body = RigidBodyBuilder::dynamic().translation(place);
            let shape = ColliderBuilder::cuboid(0.5, 0.5);
            world.insert(body.can_sleep(false), shape).unwrap().0
        };
        let pushed = Vec::from_iter((0..boxes).map(add_box))[0];
        (0..60).for_each(|_| world.step());
        Self { world, pushed }
    }
}

impl Simulation for Stacks {
    /// A push in millinewton-seconds, too weak to upset a stack.
    type Input = u8;

    fn advance(&mut self, &push: &u8) {
        let impulse = Vector::X * f32::from(push) / 1000.0;
        self.world[self.pushed].apply_impulse(impulse, true);
        self.world.step();
    }
}

impl Physical for Stacks {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

/// Predicts with every body that moves recorded.
fn predict(game: &Stacks, ticks: u32) {
    black_box(game.fork().hold(1).run(ticks).unwrap());
}

fn run_batch(game: &Stacks, actions: usize) {
    let pushes: Vec<u8> = (0..100).cycle().take(actions).collect();
    let ends = Batch::new(game).evaluate(&pushes, |fork, &push| {
        let end = fork
            .track([])
            .hold(push)
            .run(HORIZON_TICKS)
            .unwrap()
            .into_end();
        end.world[end.pushed].translation()
    });
    black_box(ends.unwrap());
}

/// A frame is a tick of the live game and then its prediction.
fn held_input(criterion: &mut Criterion) {
    let mut live = Stacks::new(BOXES);
    let mut ahead = Lookahead::new(live.clone(), HORIZON_TICKS).unwrap();
    let anew = || {
        live.advance(&1);
        predict(&live, HORIZON_TICKS);
    };
    let cached = || {
        ahead.advance(&1);
        black_box(ahead.predict().unwrap());
    };
    time(criterion, "held input", "anew", anew);
    time(criterion, "held input", "lookahead", cached);
}

fn timeline_edit(criterion: &mut Criterion) {
    let (start, track) = (Stacks::new(BOXES), vec![1; TIMELINE_TICKS as usize]);
    let mut timeline = Timeline::new(start.clone(), track).unwrap();
    let edit = || {
        // The slowest tick of the last tenth: its first.
        let tick = TIMELINE_TICKS / 10 * 9;
        timeline.edit(tick..tick + 1, |push| *push ^= 3).unwrap();
        black_box(timeline.predict().unwrap());
    };
    let replay = || predict(&start, TIMELINE_TICKS);
    time(criterion, "timeline", "replay", replay);
    time(criterion, "timeline", "edit", edit);
}

/// Plans that differ only in their last quarter.
fn shared_prefix(criterion: &mut Criterion) {
    let (start, pool) = (Stacks::new(BOXES), pool(1));
    let plans = Vec::from_iter((0..PLANS).map(|push| [vec![1; 90], vec![push; 30]].concat()));
    let place = |end: &Stacks| end.world[end.pushed].translation();
    let alone = || {
        for plan in &plans {
            let future = start.fork().track([]).follow(plan).run(HORIZON_TICKS);
            black_box(place(future.unwrap().end()));
        }
    };
    let shared = || {
        let mut timeline = Timeline::new(start.clone(), Vec::new()).unwrap();
        black_box(pool.install(|| timeline.evaluate(&plans, |end, _| place(end)).unwrap()));
    };
    time(criterion, "plans", "each alone", alone);
    time(criterion, "plans", "shared prefix", shared);
}

fn two_cores(criterion: &mut Criterion) {
    let game = Stacks::new(BOXES);
    let [one, two] = [pool(1), pool(2)].map(|pool| {
        let game = &game;
        move || pool.install(|| run_batch(game, ACTIONS))
    });
    time(criterion, "batch", "one core", one);
    time(criterion, "batch", "two cores", two);
}

/// Each kind of work at its usual size and at ten times that, with its peak of memory.
fn scaling(criterion: &mut Criterion) {
    let (few, many) = (Stacks::new(BOXES), Stacks::new(10 * BOXES));
    let cases: &mut [(&str, &mut (dyn FnMut() + Send))] = &mut [
        ("prediction", &mut || predict(&few, HORIZON_TICKS)),
        ("10x horizon", &mut || predict(&few, 10 * HORIZON_TICKS)),
        ("10x awake bodies", &mut || predict(&many, HORIZON_TICKS)),
        ("8 actions", &mut || run_batch(&few, 8)),
        ("10x actions", &mut || run_batch(&few, 80)),
    ];
    // On one thread, as allocations are counted for each thread.
    let pool = pool(1);
    for (name, case) in cases {
        let peak = pool
            .install(|| allocation_counter::measure(&mut *case))
            .bytes_max;
        println!("scaling/{name}: at most {} kB at once", peak / 1000);
        time(criterion, "scaling", name, || pool.install(&mut *case));
    }
}

fn main() {
    let mut criterion = support::criterion(10, 1);
    held_input(&mut criterion);
    timeline_edit(&mut criterion);
    shared_prefix(&mut criterion);
    two_cores(&mut criterion);
    scaling(&mut criterion);
    criterion.final_summary();
}
