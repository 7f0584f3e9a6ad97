//! The saves and replays in `format-3`, of a corrected world. Neither they nor this game may change.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use forerun::{
    InputReplay, InputReplayWriter, Replay, ReplayWriter, SaveOptions, first_difference, load, save,
};
use serde::{Deserialize, Serialize};

use super::DIMENSION;
use super::dimension::*;
use crate::record;

const TICKS: usize = 120;
const VERSION: u32 = 7;

/// Balls that roll over tiles into each other and a box. Its fields are of every sort that a replay's
/// checksums tell apart.
#[derive(Clone, Serialize, Deserialize)]
struct Game {
    world: World,
    balls: Vec<Ball>,
    hits: Vec<Event>,
    shots: BTreeMap<String, (bool, f32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_hit: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Ball {
    body: RigidBodyHandle,
    bounces: i32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Input {
    Wait,
    Shoot { speed: f32 },
}

impl Simulation for Game {
    type Input = Input;

    fn advance(&mut self, input: &Input) {
        self.world.step();
        for &event in self.world.events() {
            for ball in self.balls.iter_mut().filter(|ball| event.is_hit(ball.body)) {
                ball.bounces += 1;
                self.hits.push(event);
                self.last_hit = Some(self.world.tick());
            }
        }
        if let &Input::Shoot { speed } = input {
            self.add_ball(-3.0, speed);
            self.shots
                .insert(self.world.tick().to_string(), (true, speed));
        }
    }
}

impl Game {
    fn new() -> Self {
        let mut world = World::with_seed(3);
        for x in -4..12_i8 {
            let place = Vector::X * f32::from(x) - Vector::Y * 0.5;
            world
                .insert_collider(cube(0.5).translation(place), None)
                .unwrap();
        }
        for (x, is_asleep) in [(2.0, false), (9.0, true)] {
            let body = RigidBodyBuilder::dynamic().translation(Vector::X * x + Vector::Y * 0.2);
            world.insert(body.sleeping(is_asleep), cube(0.2)).unwrap();
        }
        let mut game = Self {
            world,
            balls: Vec::new(),
            hits: Vec::new(),
            shots: BTreeMap::new(),
            last_hit: None,
        };
        game.add_ball(0.0, 0.0);
        game
    }

    fn add_ball(&mut self, x: f32, speed: f32) {
        let body = RigidBodyBuilder::dynamic().translation(Vector::X * x + Vector::Y * 0.2);
        let collider = ColliderBuilder::ball(0.2).restitution(0.6);
        let (body, collider) = self
            .world
            .insert(body.linvel(Vector::X * speed), collider)
            .unwrap();
        self.world.set_resistance(collider, resistance()).unwrap();
        self.balls.push(Ball { body, bounces: 0 });
    }

    fn after(ticks: usize) -> Self {
        let mut game = Self::new();
        inputs()[..ticks]
            .iter()
            .for_each(|input| game.advance(input));
        game
    }
}

fn cube(half_size: f32) -> ColliderBuilder {
    ColliderBuilder::new(SharedShape::new(Cuboid::new(Vector::splat(half_size))))
}

fn resistance() -> Resistance {
    Resistance {
        rolling: 0.02,
        spinning: 0.01,
    }
}

fn inputs() -> Vec<Input> {
    let input = |tick| match tick % 50 {
        0 => Input::Shoot { speed: 9.0 },
        _ => Input::Wait,
    };
    (0..TICKS).map(input).collect()
}

fn has_timed_hit(events: &[Event]) -> bool {
    events.iter().any(|event| {
        matches!(
            event,
            Event::Hit {
                moment: Some(_),
                ..
            }
        )
    })
}

fn fixture(extension: &str) -> PathBuf {
    crate::path_of(&format!("format-3/{DIMENSION}.{extension}"))
}

#[track_caller]
fn assert_continues_as_a_new_game(mut loaded: Game) {
    let tick = loaded.world.tick() as usize;
    let mut new = Game::after(tick);
    for input in &inputs()[tick..] {
        assert_eq!(first_difference(&loaded, &new).unwrap(), None);
        loaded.advance(input);
        new.advance(input);
    }
}

#[test]
fn the_save_and_the_checkpoint_keep_their_corrections_and_continue_exactly() {
    let [base, checkpoint] = ["save", "checkpoint"].map(|name| fs::read(fixture(name)).unwrap());
    let game: Game = load(&base).unwrap();
    let collider = game.world[game.balls[0].body].colliders()[0];
    assert!(!game.world.is_plain_rapier());
    assert_eq!(game.world.resistance(collider), resistance());
    assert!(has_timed_hit(game.world.events()) && has_timed_hit(&game.hits));
    assert_continues_as_a_new_game(game);

    let options = SaveOptions::new().version(VERSION).against(&base);
    assert_continues_as_a_new_game(options.load(&checkpoint).unwrap());
}

#[test]
fn both_replays_verify_and_end_as_a_new_game_does() {
    let full = Replay::<Game>::load_file(fixture("replay")).unwrap();
    assert_eq!(full.inputs(), inputs());
    full.verify().unwrap();
    let small = InputReplay::load_file(fixture("inputs"), VERSION).unwrap();
    // The build that recorded it may have had another maths library.
    let played = small.allow_other_builds().verify(Game::new()).unwrap();
    for end in [played, full.seek(TICKS as u64).unwrap()] {
        assert_eq!(first_difference(&end, &Game::after(TICKS)).unwrap(), None);
    }
}

#[test]
#[ignore = "writes the fixtures, and fails if they exist"]
fn record_format_3() {
    let mut game = Game::new();
    let full = ReplayWriter::new(Vec::new(), &game).unwrap();
    let mut full = full.checksum_every(10).keyframe_every(50);
    let small = InputReplayWriter::new(Vec::new(), &game, VERSION, "tiles").unwrap();
    let mut small = small.checksum_every(10);
    let mut at_first_hit = None;
    for input in &inputs() {
        full.record(&game, input).unwrap();
        small.record(&game, input).unwrap();
        game.advance(input);
        if has_timed_hit(game.world.events()) {
            at_first_hit.get_or_insert_with(|| save(&game).unwrap());
        }
    }
    record(&fixture("replay"), &full.finish(&game).unwrap());
    record(&fixture("inputs"), &small.finish(&game).unwrap());
    let base = at_first_hit.unwrap();
    record(&fixture("save"), &base);
    // Just after the second shot, whose ball no step has seen.
    let options = SaveOptions::new().version(VERSION).against(&base);
    record(
        &fixture("checkpoint"),
        &options.save(&Game::after(51)).unwrap(),
    );
}
