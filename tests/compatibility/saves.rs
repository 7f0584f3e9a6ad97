//! The saves and replays in `format-1` and `format-2`. Neither they nor this game may change.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use forerun::{
    InputReplay, Replay, ReplayError, SaveInfo, SaveOptions, first_difference, load, load_against,
    load_file, save_against,
};
use serde::{Deserialize, Serialize};

use super::DIMENSION;
use super::dimension::*;

const FORMATS: [u32; 2] = [1, 2];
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
                self.world
                    .insert_impulse_joint(self.tail, link, rope)
                    .unwrap();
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
    world.set_plain_rapier(true);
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

/// Adds three colliders of one shape: one that rapier has seen, one just moved and one that is new.
fn with_rocks(mut game: Game) -> Game {
    let rock = ColliderBuilder::capsule_y(0.3, 0.2);
    let add = |world: &mut World, x: f32| {
        let placed = rock.clone().translation(Vector::X * x + Vector::Y * 0.5);
        world.insert_collider(placed, None).unwrap()
    };
    let [_, moved] = [-1.0, 3.0].map(|x| add(&mut game.world, x));
    game.world.step();
    game.world[moved].set_translation(Vector::X * 2.4);
    add(&mut game.world, 5.0);
    game
}

fn fixture(format: u32, extension: &str) -> PathBuf {
    crate::path_of(&format!("format-{format}/{DIMENSION}.{extension}"))
}

#[test]
fn the_replay_opens_and_verifies() {
    for format in FORMATS {
        let replay = Replay::<Game>::load_file(fixture(format, "replay")).unwrap();
        assert_eq!(
            (replay.inputs(), replay.is_cut_short()),
            (&*inputs(), false)
        );
        assert_eq!(replay.build_fingerprint().is_some(), format > 1);
        replay.verify().unwrap();
    }
}

#[test]
fn the_save_opens_and_continues_to_the_end_of_the_replay() {
    for format in FORMATS {
        let mut game: Game = load_file(fixture(format, "save")).unwrap();
        assert_eq!((game.world.tick(), game.world.bodies.len()), (21, 5));
        inputs()[SAVE_TICK..]
            .iter()
            .for_each(|input| game.advance(input));
        let replay = Replay::<Game>::load_file(fixture(format, "replay")).unwrap();
        let end = replay.seek(replay.ticks()).unwrap();
        assert_eq!(first_difference(&game, &end).unwrap(), None);
        assert!(game.score > 0);
    }
}

#[test]
fn a_save_in_format_1_loads_leniently_and_serves_as_a_base() {
    let base = fs::read(fixture(1, "save")).unwrap();
    let info = SaveInfo::of(&base).unwrap();
    assert_eq!((info.version, info.build_fingerprint), (0, None));
    let game: Game = SaveOptions::new().lenient().load(&base).unwrap();
    let bytes = save_against(&base, &game).unwrap();
    assert!(bytes.len() < base.len() / 4);
    let loaded = load_against(&base, &bytes).unwrap();
    assert_eq!(first_difference(&game, &loaded).unwrap(), None);
}

#[test]
fn the_checkpoint_opens_against_the_save_with_its_version_and_its_shared_shape() {
    let [base, bytes] = ["save", "checkpoint"].map(|name| fs::read(fixture(2, name)).unwrap());
    assert_eq!(SaveInfo::of(&bytes).unwrap().version, 7);
    let options = SaveOptions::new().version(7).against(&base);
    let mut loaded: Game = options.load(&bytes).unwrap();
    let (_, rock) = loaded.world.colliders.iter().last().unwrap();
    let is_rock = |other: &Collider| Arc::ptr_eq(&other.shared_shape().0, &rock.shared_shape().0);
    let colliders = loaded.world.colliders.iter();
    assert_eq!(colliders.filter(|(_, other)| is_rock(other)).count(), 3);

    let mut new = with_rocks(load(&base).unwrap());
    for input in inputs() {
        assert_eq!(first_difference(&loaded, &new).unwrap(), None);
        loaded.advance(&input);
        new.advance(&input);
    }
}

#[test]
fn the_input_replay_plays_from_the_start_to_the_end_of_the_full_one() {
    let replay = InputReplay::load_file(fixture(2, "inputs"), 7).unwrap();
    assert_eq!(
        (replay.level_name(), replay.is_cut_short()),
        ("chain", false)
    );
    // The build that recorded it had its own platform's maths library.
    let end = replay.allow_other_builds().verify(start()).unwrap();
    let full = Replay::<Game>::load_file(fixture(1, "replay")).unwrap();
    let expected = full.seek(TICKS as u64).unwrap();
    assert_eq!(first_difference(&end, &expected).unwrap(), None);
}

/// The game after an update: a field is added, one is renamed and the score is dropped.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Updated {
    #[serde(default)]
    ticks: usize,
    world: World,
    #[serde(alias = "tail")]
    last_link: RigidBodyHandle,
}

impl Updated {
    fn of(game: Game, ticks: usize) -> Self {
        Self {
            ticks,
            world: game.world,
            last_link: game.tail,
        }
    }
}

impl Simulation for Updated {
    type Input = Input;

    fn advance(&mut self, input: &Input) {
        let world = std::mem::take(&mut self.world);
        let mut game = Game {
            world,
            tail: self.last_link,
            score: 0,
        };
        game.advance(input);
        *self = Self::of(game, self.ticks + 1);
    }
}

#[test]
fn after_an_update_of_the_game_the_replays_play_and_say_that_they_cannot_verify() {
    let mut expected = Updated::of(start(), 0);
    inputs().iter().for_each(|input| expected.advance(input));
    for format in FORMATS {
        let replay = Replay::<Updated>::load_file(fixture(format, "replay")).unwrap();
        let end = replay.seek(TICKS as u64).unwrap();
        assert_eq!(first_difference(&end, &expected).unwrap(), None);
        assert!(matches!(replay.verify(), Err(ReplayError::Unverifiable)));
    }
    let replay = InputReplay::load_file(fixture(2, "inputs"), 7).unwrap();
    let (replay, start) = (replay.allow_other_builds(), Updated::of(start(), 0));
    assert!(matches!(
        replay.play(start.clone()),
        Err(ReplayError::WrongLevel { .. })
    ));
    let mut playback = replay.play_unchecked(start);
    while playback.advance().unwrap().is_some() {}
    assert_eq!(first_difference(playback.game(), &expected).unwrap(), None);
}

#[test]
fn format_1_names_a_dropped_field_that_it_cannot_pass_over() {
    #[derive(Debug, Deserialize)]
    #[serde(rename = "Game")]
    struct ScoreOnly {
        #[serde(rename = "score")]
        _score: u32,
    }
    let load = |format| {
        SaveOptions::new()
            .lenient()
            .load_file::<ScoreOnly>(fixture(format, "save"))
    };
    assert!(load(1).unwrap_err().to_string().contains("`world`"));
    load(2).unwrap();
}

#[test]
fn a_replay_of_format_1_names_why_it_is_refused_after_a_nested_change_and_its_inputs_still_play() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(rename = "Game")]
    struct Updated {
        world: World,
        tail: RigidBodyHandle,
        score: (u32, u32),
    }

    impl Simulation for Updated {
        type Input = Input;

        fn advance(&mut self, _: &Input) {}
    }

    let bytes = fs::read(fixture(1, "replay")).unwrap();
    let error = Replay::<Updated>::load(&bytes).unwrap_err().to_string();
    assert!(
        error.contains("format 1, which names only the outer"),
        "{error}"
    );

    let mut game = start();
    let inputs = Replay::<Updated>::load_inputs(&bytes).unwrap();
    inputs.iter().for_each(|input| game.advance(input));
    let recorded = Replay::<Game>::load(&bytes)
        .unwrap()
        .seek(TICKS as u64)
        .unwrap();
    assert_eq!(first_difference(&game, &recorded), Ok(None));
}
