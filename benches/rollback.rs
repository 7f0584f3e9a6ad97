//! Snapshots, rollback, checksums and histories of poses, in the grenade level and in a small game.

mod support;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hint::black_box;

use forerun::d2::prelude::*;
use forerun::{Rollback, checksum, d3, quick_checksum};
use forerun_scenes::grenade::{Controls, Layout, Skirmish};
use serde::Serialize;

const HISTORY: u32 = 12;
const LATE_TICKS: u64 = 7;
/// Each case of a frame's cost plays this many.
const FRAMES: u32 = 10;
const ROUNDS: usize = 15;

/// A game with two inputs, so that a correction can change one.
trait Steered: Physical<Input: Clone + Default + PartialEq + Serialize> {
    fn other_input() -> Self::Input;
}

impl Steered for Skirmish {
    fn other_input() -> Controls {
        Controls {
            walk: [0.6, 0.8],
            throw: None,
        }
    }
}

/// Boxes that never sleep. The input changes nothing.
#[derive(Clone)]
struct Towers(World);

impl Simulation for Towers {
    type Input = bool;

    fn advance(&mut self, _: &bool) {
        self.0.step();
    }
}

impl Physical for Towers {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

impl Steered for Towers {
    fn other_input() -> bool {
        true
    }
}

fn main() {
    let level = warm_level(Layout::STANDARD);
    frames("the standard level", &level);
    checksums(&level);
    casts(&level);
    kill_cam();
    frames("the tenfold level", &warm_level(Layout::TENFOLD));

    let (mut towers, _) = support::towers::build(0);
    for body in Vec::from_iter(towers.rigid_bodies().map(|(body, _)| body)) {
        *towers[body].activation_mut() = RigidBodyActivation::cannot_sleep();
        towers.wake_up(body, true);
    }
    frames("a small game", &Towers(towers));
    many_events();
}

fn warm_level(layout: Layout) -> Skirmish {
    let mut level = Skirmish::new(layout).expect("the layout is valid");
    play(&mut level, 120);
    level
}

fn compare(title: &str, cases: &[(&str, &dyn Fn())]) {
    println!("\n{title}");
    support::print_cpu_ratios(ROUNDS, cases);
}

fn play(game: &mut impl Steered, ticks: u32) {
    (0..ticks).for_each(|_| game.advance(&Default::default()));
}

/// A case that does `frame` to its own `state`, over and over.
fn repeated<T>(state: T, frame: impl Fn(&mut T)) -> impl Fn() {
    let state = RefCell::new(state);
    move || (0..FRAMES).for_each(|_| frame(&mut state.borrow_mut()))
}

fn frames<S: Steered>(name: &str, game: &S) {
    let rollback = || {
        let mut rollback = Rollback::new(game.clone(), HISTORY).expect("the history is valid");
        (1..LATE_TICKS).for_each(|_| _ = rollback.advance(&Default::default()));
        rollback
    };
    let snapshot = |(live, ring): &mut (S, VecDeque<_>)| {
        ring.truncate(HISTORY as usize - 1);
        ring.push_front(live.snapshot());
        play(live, 1);
    };
    let correct = |rollback: &mut Rollback<S>| {
        rollback.advance(&Default::default());
        let late = rollback.tick() - LATE_TICKS;
        black_box(rollback.correct(late, S::other_input())).expect("the tick is in the history");
        rollback
            .confirm(late + 1)
            .expect("the tick has been played");
    };
    let advance = |rollback: &mut Rollback<S>| _ = black_box(rollback.advance(&Default::default()));
    compare(
        &format!("{FRAMES} frames in {name}"),
        &[
            ("a tick", &repeated(game.clone(), |live| play(live, 1))),
            (
                "a snapshot and a tick",
                &repeated((game.clone(), VecDeque::new()), snapshot),
            ),
            ("Rollback::advance", &repeated(rollback(), advance)),
            (
                "that, and a correction 7 ticks late",
                &repeated(rollback(), correct),
            ),
        ],
    );
}

/// Each follows a tick, as in a game, so the caches hold only what that leaves.
fn checksums(level: &Skirmish) {
    let hashing = |hash: fn(&Skirmish)| {
        repeated(level.clone(), move |game| {
            play(game, 1);
            hash(game);
        })
    };
    let history = d3::PoseHistory::new(300).expect("the length is valid");
    let record = |(game, history): &mut (Skirmish, d3::PoseHistory)| {
        play(game, 1);
        history.record_all(game.world());
    };
    compare(
        &format!("{FRAMES} ticks of the level, and after each"),
        &[
            ("nothing", &hashing(|_| {})),
            (
                "quick_checksum",
                &hashing(|game| _ = black_box(quick_checksum(game))),
            ),
            ("checksum", &hashing(|game| _ = black_box(checksum(game)))),
            (
                "PoseHistory::record_all",
                &repeated((level.clone(), history), record),
            ),
        ],
    );
}

/// Five seconds of `level`, with a grenade from each half second.
fn recorded(mut level: Skirmish) -> (Skirmish, d3::PoseHistory) {
    let mut history = d3::PoseHistory::new(300).expect("the length is valid");
    let mut throws = level.layout().throws(0);
    for tick in 0..600 {
        if let Some(throw) = throws.next().filter(|_| tick % 30 == 0) {
            level.launch(throw).expect("the throw is finite");
        }
        play(&mut level, 1);
        history.record_all(level.world());
    }
    (level, history)
}

/// Shots of 60 m from each bot, at where each bot is.
fn casts(level: &Skirmish) {
    use d3::prelude::{QueryFilter, Ray};

    let (level, history) = recorded(level.clone());
    let (world, bots) = (level.world(), level.bots());
    let mut shots = Vec::new();
    for (from, to) in bots
        .iter()
        .flat_map(|from| bots.iter().map(move |to| (from, to)))
    {
        let [start, end] = [from, to].map(|bot| world[bot.body()].translation());
        if let Some(direction) = (end - start).try_normalize() {
            let others = QueryFilter::new().exclude_rigid_body(from.body());
            shots.push((Ray::new(start, direction), others));
        }
    }
    let present = || {
        for (ray, filter) in &shots {
            black_box(world.cast_ray(ray, 60.0, true, *filter));
        }
    };
    let past = |ticks: u64| {
        for (ray, filter) in &shots {
            let past = history
                .at(world.tick() - ticks)
                .expect("the tick is in the history");
            black_box(past.cast_ray(world, ray, 60.0, true, *filter));
        }
    };
    compare(
        &format!("{} rays, with every body in the history", shots.len()),
        &[
            ("now", &present),
            ("7 ticks ago", &|| past(7)),
            ("300 ticks ago", &|| past(300)),
        ],
    );
}

fn kill_cam() {
    let layout = Layout {
        side: 180,
        props: 1200,
        ..Layout::STANDARD
    };
    let (_level, history) = recorded(warm_level(layout));
    let freed = allocation_counter::measure(|| drop(history)).bytes_current;
    println!(
        "\n300 ticks of all poses among 1,200 crates: {:.2} MB",
        freed as f64 / -1e6
    );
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
