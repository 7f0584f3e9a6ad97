//! What the viewer's page holds for replays.

use forerun::d2::prelude::*;
use forerun::{Replay, ReplayWriter};
use forerun_view::Viewer;
use forerun_view::limits::MAX_EVENTS;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::{data_of, position_in, throw};

/// The input pushes the ball, and the floor is removed on tick 50.
#[derive(Clone, Serialize, Deserialize)]
struct Trapdoor {
    world: World,
    ball: RigidBodyHandle,
}

impl Simulation for Trapdoor {
    type Input = f32;

    fn advance(&mut self, &push: &f32) {
        self.world[self.ball].apply_impulse(Vector::X * push, true);
        self.world.step();
        if self.world.tick() == 50 {
            self.world
                .remove_body(RigidBodyHandle::from_raw_parts(0, 0));
        }
    }
}

impl Physical for Trapdoor {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

/// 60 ticks, and the game after them. Before tick 21, `recorded` is noted and `played` is played.
fn record(recorded: f32, played: f32) -> (Replay<Trapdoor>, Trapdoor) {
    let (world, ball) = throw();
    let mut game = Trapdoor { world, ball };
    let mut writer = ReplayWriter::new(Vec::new(), &game)
        .unwrap()
        .checksum_every(10)
        .keyframe_every(40);
    for tick in 0..60 {
        let [recorded, played] = [recorded, played].map(|push| if tick == 20 { push } else { 0.0 });
        writer.record(&game, &recorded).unwrap();
        game.advance(&played);
    }
    (Replay::load(&writer.finish(&game).unwrap()).unwrap(), game)
}

fn animation_of(viewer: Result<Viewer<World>, forerun_view::ViewError>) -> Value {
    data_of(&viewer.unwrap())["animation"].take()
}

#[test]
fn a_replay_and_a_prediction_of_it_make_the_same_take() {
    let (replay, end) = record(1.0, 1.0);
    let (played, start) = (
        animation_of(Viewer::replay(&replay)),
        replay.seek(0).unwrap(),
    );
    let predicted = animation_of(Viewer::prediction(
        &start,
        &start.fork().follow(replay.inputs()).run(60).unwrap(),
    ));
    let [played, predicted] = [&played, &predicted].map(|animation| &animation["playthroughs"][0]);
    for tick in 1..=60 {
        assert_eq!(
            position_in(played, end.ball, tick),
            position_in(predicted, end.ball, tick)
        );
    }
    assert_eq!(
        position_in(played, end.ball, 60),
        end.world[end.ball].translation()
    );
    assert_eq!(
        [&played["hidden"], &predicted["hidden"]],
        [&json!({"0": 50}); 2]
    );
}

#[test]
fn the_first_difference_between_two_peers_is_marked() {
    let ((ours, game), (theirs, _)) = (record(1.0, 1.0), record(1.001, 1.001));
    let animation = animation_of(Viewer::compare(&ours, &theirs));
    let [flag] = &animation["flags"].as_array().unwrap()[..] else {
        panic!("{}", animation["flags"])
    };
    assert_eq!((&flag["tick"], &flag["body"]), (&json!(21), &json!("1:0")));
    let are_equal = |tick| {
        position_in(&animation["playthroughs"][0], game.ball, tick)
            == position_in(&animation["playthroughs"][1], game.ball, tick)
    };
    assert!(are_equal(20) && !are_equal(21));

    let same = Viewer::compare(&ours, &ours).unwrap();
    assert!(
        same.to_html()
            .unwrap()
            .contains("equal on all the 60 ticks")
    );
    assert_eq!(animation_of(Ok(same))["flags"], json!([]));
}

#[test]
fn a_peer_that_went_wrong_on_the_same_inputs_is_shown_from_its_keyframe() {
    let ((ours, _), (theirs, their_end)) = (record(1.0, 1.0), record(1.0, 2.0));
    let animation = animation_of(Viewer::compare(&ours, &theirs));
    let flags = animation["flags"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(flags.iter().map(|flag| &flag["tick"])),
        [30, 40]
    );
    let text = flags[0]["text"].as_str().unwrap();
    assert!(
        text.starts_with("The second replay") && text.contains("ticks 20 and 30"),
        "{text}"
    );
    let ball = their_end.ball;
    assert_eq!(
        position_in(&animation["playthroughs"][1], ball, 60),
        their_end.world[ball].translation()
    );
}

#[test]
fn the_hit_that_ends_a_round_is_marked() {
    #[derive(Clone)]
    struct Rounds(World, usize);
    impl Simulation for Rounds {
        type Input = ();
        fn advance(&mut self, (): &()) {
            self.0.step();
            if !self.0.events().is_empty() {
                *self = Self(throw().0, self.1 + 1);
            }
        }
    }
    impl Physical for Rounds {
        type World = World;
        fn world(&self) -> &World {
            &self.0
        }
    }
    let start = Rounds(throw().0, 0);
    let rounds = start.fork().run(200).unwrap().end().1;
    let animation = animation_of(Viewer::inputs(&start, &[(); 200]));
    assert!(rounds > 0);
    assert_eq!(
        animation["playthroughs"][0]["events"]
            .as_array()
            .unwrap()
            .len(),
        rounds
    );
}

#[test]
fn a_replay_that_was_cut_short_is_shown_as_far_as_it_goes() {
    let (world, ball) = throw();
    let (mut game, mut bytes) = (Trapdoor { world, ball }, Vec::new());
    let mut writer = ReplayWriter::new(&mut bytes, &game).unwrap();
    for _ in 0..5 {
        writer.record(&game, &0.0).unwrap();
        game.advance(&0.0);
    }
    drop(writer);
    let animation = animation_of(Viewer::replay(&Replay::<Trapdoor>::load(&bytes).unwrap()));
    let shown = position_in(&animation["playthroughs"][0], ball, 5);
    assert_eq!(shown, game.world[ball].translation());
}

#[test]
fn events_that_two_peers_share_are_thinned_out_alike() {
    /// Each tick replaces all the sparks. The input adds a body that stays.
    #[derive(Clone, Serialize, Deserialize)]
    struct Sparks(World, Vec<RigidBodyHandle>);
    impl Simulation for Sparks {
        type Input = bool;
        fn advance(&mut self, &adds: &bool) {
            for spark in self.1.drain(..) {
                self.0.remove_body(spark);
            }
            let mut insert = || self.0.insert_body(RigidBodyBuilder::fixed()).unwrap();
            self.1.extend((0..SPARKS).map(|_| insert()));
            if adds {
                insert();
            }
            self.0.step();
        }
    }
    impl Physical for Sparks {
        type World = World;
        fn world(&self) -> &World {
            &self.0
        }
    }
    const SPARKS: usize = 101;
    let record = |adds_on| {
        let mut game = Sparks(World::new(), Vec::new());
        let mut writer = ReplayWriter::new(Vec::new(), &game).unwrap();
        for tick in 0..MAX_EVENTS / SPARKS / 3 {
            let adds = adds_on == Some(tick);
            writer.record(&game, &adds).unwrap();
            game.advance(&adds);
        }
        Replay::<Sparks>::load(&writer.finish(&game).unwrap()).unwrap()
    };
    let ours = record(None);
    for adds_on in [None, Some(3)] {
        let animation = animation_of(Viewer::compare(&ours, &record(adds_on)));
        let [first, second] = [0, 1].map(|peer| {
            let events = animation["playthroughs"][peer]["events"].as_array();
            let is_shared = |event: &&Value| event["parties"][0] != format!("{SPARKS}:0");
            Vec::from_iter(events.unwrap().iter().filter(is_shared))
        });
        assert!((MAX_EVENTS / 4..MAX_EVENTS / 2).contains(&first.len()));
        assert!(first == second, "{} and {}", first.len(), second.len());
    }
}
