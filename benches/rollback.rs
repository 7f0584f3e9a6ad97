//! Rollback and checksums, in the standard grenade level and in small games.

mod support;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hint::black_box;

use forerun::d2::prelude::*;
use forerun::{Rollback, checksum, quick_checksum};
use forerun_scenes::grenade::{Layout, Skirmish};

const HISTORY: u32 = 12;
const LATE_TICKS: u64 = 7;
/// Each case of a tick's cost plays this many.
const TICKS: u32 = 20;
const ROUNDS: usize = 21;

/// A game that can be played with no one at the controls.
trait Idle: Physical<Input: Clone + Default> {}

impl<S: Physical<Input: Clone + Default>> Idle for S {}

fn main() {
    let mut level = Skirmish::new(Layout::STANDARD).expect("the layout is valid");
    play(&mut level, 120);
    ticks("20 ticks in the level", &level);
    corrections("a correction in the level", &level);
    checksums(&level);
    memory(&level);

    let (mut towers, _) = support::towers::build(0);
    keep_awake(&mut towers);
    ticks("20 ticks in a small game", &towers);
    corrections("a correction in a small game", &towers);
    many_events();
}

fn compare(title: &str, cases: &[(&str, &dyn Fn())]) {
    println!("\n{title}");
    support::print_ratios(ROUNDS, cases);
}

fn play(game: &mut impl Idle, ticks: u32) {
    (0..ticks).for_each(|_| game.advance(&Default::default()));
}

fn keep_awake(world: &mut World) {
    for body in Vec::from_iter(world.rigid_bodies().map(|(body, _)| body)) {
        *world[body].activation_mut() = RigidBodyActivation::cannot_sleep();
        world.wake_up(body, true);
    }
}

/// The plain way to roll back: a clone for each tick, and no word of events or bodies.
struct Ring<S> {
    live: S,
    past: VecDeque<S>,
}

impl<S: Idle> Ring<S> {
    fn filled(game: &S) -> RefCell<Self> {
        let mut ring = Self {
            live: game.clone(),
            past: VecDeque::new(),
        };
        ring.advance(TICKS);
        RefCell::new(ring)
    }

    fn advance(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.past.push_back(self.live.clone());
            play(&mut self.live, 1);
            if self.past.len() > HISTORY as usize {
                self.past.pop_front();
            }
        }
    }

    fn correct(&mut self) {
        self.past
            .truncate(self.past.len() + 1 - LATE_TICKS as usize);
        self.live = self.past.pop_back().expect("the ring is full");
        self.advance(LATE_TICKS as u32);
    }
}

/// A rollback whose history is full.
fn filled<S: Idle>(game: &S) -> RefCell<Rollback<S>> {
    let rollback = Rollback::new(game.clone(), HISTORY).expect("the history is valid");
    let rollback = RefCell::new(rollback);
    advance(&rollback);
    rollback
}

fn advance<S: Idle>(rollback: &RefCell<Rollback<S>>) {
    let mut rollback = rollback.borrow_mut();
    (0..TICKS).for_each(|_| drop(black_box(rollback.advance(&Default::default()))));
}

fn correct<S: Idle>(rollback: &RefCell<Rollback<S>>) {
    let mut rollback = rollback.borrow_mut();
    let late = rollback.tick() - LATE_TICKS;
    black_box(rollback.correct(late, Default::default())).expect("the tick is in the history");
}

fn ticks<S: Idle>(group: &str, game: &S) {
    let (live, rollback, ring) = (RefCell::new(game.clone()), filled(game), Ring::filled(game));
    compare(
        group,
        &[
            ("live", &|| play(&mut *live.borrow_mut(), TICKS)),
            ("Rollback::advance", &|| advance(&rollback)),
            ("a ring of clones", &|| ring.borrow_mut().advance(TICKS)),
        ],
    );
}

fn corrections<S: Idle>(group: &str, game: &S) {
    let (rollback, ring) = (filled(game), Ring::filled(game));
    let present = rollback.borrow().live().clone();
    compare(
        group,
        &[
            ("a clone and 12 ticks", &|| {
                play(&mut present.clone(), HISTORY);
            }),
            ("Rollback::correct", &|| correct(&rollback)),
            ("a ring of clones", &|| ring.borrow_mut().correct()),
        ],
    );
}

/// Each checksum follows a tick, as in a game, so the caches hold only what that leaves.
fn checksums(level: &Skirmish) {
    let hashing = |hash: fn(&Skirmish)| {
        let game = RefCell::new(level.clone());
        move || {
            for _ in 0..TICKS {
                play(&mut *game.borrow_mut(), 1);
                hash(&game.borrow());
            }
        }
    };
    compare(
        "20 ticks and their checksums",
        &[
            ("none", &hashing(|_| {})),
            (
                "quick_checksum",
                &hashing(|game| _ = black_box(quick_checksum(game))),
            ),
            ("checksum", &hashing(|game| _ = black_box(checksum(game)))),
        ],
    );
}

fn memory(level: &Skirmish) {
    let report = |name: &str, job: &dyn Fn()| {
        let megabytes = allocation_counter::measure(job).bytes_max as f64 / 1e6;
        println!("peak memory of {name}, the live game included: {megabytes:.1} MB");
    };
    report("Rollback", &|| correct(&filled(level)));
    report("a ring of clones", &|| {
        Ring::filled(level).borrow_mut().correct()
    });
}

/// Balls about to land, each on its own tile. The input is their speed.
#[derive(Clone)]
struct Hail(World, Vec<RigidBodyHandle>);

impl Simulation for Hail {
    type Input = f32;

    fn advance(&mut self, &speed: &f32) {
        for &ball in &self.1 {
            self.0[ball].set_linvel(Vector::NEG_Y * speed, true);
        }
        self.0.step();
    }
}

impl Physical for Hail {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

/// Each correction withdraws every hit, and reports another.
fn many_events() {
    let correcting = |count: usize| {
        let mut world = World::new();
        let add_ball = |index| {
            let place = Vector::X * 2.0 * index as f32;
            let tile = ColliderBuilder::cuboid(0.6, 0.5).translation(place);
            world.insert_collider(tile, None).unwrap();
            let ball = RigidBodyBuilder::dynamic().translation(place + Vector::Y);
            world.insert(ball, ColliderBuilder::ball(0.5)).unwrap().0
        };
        let balls = (0..count).map(add_ball).collect();
        let mut rollback = Rollback::new(Hail(world, balls), 1).unwrap();
        rollback.advance(&1.0);
        let rollback = RefCell::new(rollback);
        move || {
            for speed in [2.0, 1.0] {
                let changes = rollback.borrow_mut().correct(0, speed).unwrap();
                assert!(changes.withdrawn.len() >= count);
            }
        }
    };
    let [few, many] = [2000, 20_000].map(correcting);
    let cases: [(&str, &dyn Fn()); 2] = [("2,000 hits", &few), ("20,000 hits", &many)];
    compare("two corrections among many events", &cases);
}
