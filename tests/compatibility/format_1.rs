//! The save and the replay in `format-1/`. Neither they nor this game may change.

use std::fs::{self, File};
use std::path::PathBuf;

use forerun::{Replay, ReplayWriter, first_difference, load_file, save};
use serde::{Deserialize, Serialize};

use super::DIMENSION;
use super::dimension::*;

const TICKS: usize = 60;
/// Just after an input that adds a joint, so the save holds an edit that rapier has not seen.
const SAVE_TICK: usize = 21;

#[derive(Clone, Serialize, Deserialize)]
struct Game {
    world: World,
    tail: RigidBodyHandle,
    score: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Input {
    Push(f32),
    Grow,
}

impl Simulation for Game {
    type Input = Input;

    fn advance(&mut self, input: &Input) {
        self.world.step();
        self.score += self.world.events().len() as u32;
        match input {
            Input::Push(impulse) => self.world[self.tail].apply_impulse(Vector::X * *impulse, true),
            Input::Grow => {
                let place = self.world[self.tail].translation() + Vector::X;
                let radius = self.world.rng_mut().range(0.2..0.4);
                let link = add_ball(&mut self.world, place, radius);
                let rope = RopeJointBuilder::new(1.0);
                (self.world.insert_impulse_joint(self.tail, link, rope)).unwrap();
                self.tail = link;
            }
        }
    }
}

fn add_ball(world: &mut World, place: Vector, radius: f32) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(place);
    world.insert(body, ColliderBuilder::ball(radius)).unwrap().0
}

fn start() -> Game {
    let mut world = World::with_seed(1);
    let floor = ColliderBuilder::capsule_x(20.0, 0.1);
    world.insert(RigidBodyBuilder::fixed(), floor).unwrap();
    let [head, tail] =
        [0.0, 1.0].map(|x| add_ball(&mut world, Vector::X * x + Vector::Y * 0.5, 0.3));
    let slider = PrismaticJointBuilder::new(Vector::X).local_anchor1(Vector::X);
    world.insert_multibody_joint(head, tail, slider).unwrap();
    Game {
        world,
        tail,
        score: 0,
    }
}

fn inputs() -> Vec<Input> {
    let input = |tick| {
        if tick % 20 == 0 {
            Input::Grow
        } else {
            Input::Push(0.01)
        }
    };
    (0..TICKS).map(input).collect()
}

fn fixture(extension: &str) -> PathBuf {
    crate::path_of(&format!("format-1/{DIMENSION}.{extension}"))
}

#[test]
fn the_replay_opens_and_verifies() {
    let replay = Replay::<Game>::load_file(fixture("replay")).unwrap();
    assert_eq!(
        (replay.inputs(), replay.is_cut_short()),
        (&*inputs(), false)
    );
    replay.verify().unwrap();
}

#[test]
fn the_save_opens_and_continues_to_the_end_of_the_replay() {
    let mut game: Game = load_file(fixture("save")).unwrap();
    assert_eq!((game.world.tick(), game.world.bodies.len()), (21, 5));
    inputs()[SAVE_TICK..]
        .iter()
        .for_each(|input| game.advance(input));
    let replay = Replay::<Game>::load_file(fixture("replay")).unwrap();
    let end = replay.seek(replay.ticks()).unwrap();
    assert_eq!(first_difference(&game, &end).unwrap(), None);
    assert!(game.score > 0);
}

#[test]
#[ignore = "writes the fixtures, and fails if they exist"]
fn record_fixtures() {
    let mut game = start();
    fs::create_dir_all(fixture("replay").parent().unwrap()).unwrap();
    let file = File::create_new(fixture("replay")).unwrap();
    let writer = ReplayWriter::new(file, &game).unwrap();
    let mut writer = writer.checksum_every(10).keyframe_every(30);
    for (tick, input) in inputs().iter().enumerate() {
        if tick == SAVE_TICK {
            fs::write(fixture("save"), save(&game).unwrap()).unwrap();
        }
        writer.record(&game, input).unwrap();
        game.advance(input);
    }
    writer.finish(&game).unwrap();
}
