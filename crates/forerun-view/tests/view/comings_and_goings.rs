//! What the viewer's page holds of bodies and colliders that are added and removed.

use forerun::d2::prelude::*;
use forerun_view::{ViewError, Viewer};
use serde_json::{Value, json};

use crate::support::data_of;

const TICKS: u32 = 50;

/// A ball exists from tick 5 to 40 and hits a floor that has no body, which goes on tick 45. Then the
/// round may restart.
#[derive(Clone)]
struct Visit {
    world: World,
    floor: ColliderHandle,
    ball: Option<RigidBodyHandle>,
}

impl Visit {
    fn new() -> Self {
        let mut world = World::new();
        let floor = ColliderBuilder::cuboid(5.0, 0.5);
        Self {
            floor: world.insert_collider(floor, None).unwrap(),
            world,
            ball: None,
        }
    }
}

impl Simulation for Visit {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.world.step();
        match self.world.tick() {
            5 => {
                let body = RigidBodyBuilder::dynamic().translation(Vector::Y);
                let inserted = self.world.insert(body, ColliderBuilder::ball(0.25));
                self.ball = Some(inserted.unwrap().0);
            }
            40 => drop(self.world.remove_body(self.ball.unwrap())),
            45 => drop(self.world.remove_collider(self.floor)),
            60 => *self = Self::new(),
            _ => {}
        }
    }
}

impl Physical for Visit {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

fn animation_of(viewer: Result<Viewer<World>, ViewError>) -> Value {
    data_of(&viewer.unwrap())["animation"].take()
}

/// As a prediction, and as played inputs.
fn both_ways(ticks: u32) -> [Value; 2] {
    let game = Visit::new();
    let predicted = Viewer::prediction(&game, &game.fork().run(ticks).unwrap());
    [predicted, Viewer::inputs(&game, &vec![(); ticks as usize])].map(animation_of)
}

/// The parties and the tick of each.
fn events_called(animation: &Value, name: &str) -> Vec<(Value, Value)> {
    let events = animation["playthroughs"][0]["events"].as_array().unwrap();
    assert!(events.is_sorted_by_key(|event| event["tick"].as_u64()));
    let called = events.iter().filter(|event| event["name"] == name);
    called
        .map(|event| (event["parties"].clone(), event["tick"].clone()))
        .collect()
}

#[test]
fn a_body_that_comes_and_goes_has_its_shape_and_its_events() {
    for animation in both_ways(TICKS) {
        let (ball, playthrough) = (&animation["props"][1], &animation["playthroughs"][0]);
        let shape = &animation["shapes"][ball["shape"].as_u64().unwrap() as usize];
        assert_eq!(
            json!([ball["party"], ball["kind"], shape[0]["radius"]]),
            json!(["0:0", "dynamic", 0.25])
        );
        assert_eq!(
            [&playthrough["shown"]["1"], &playthrough["hidden"]["1"]],
            [5, 40]
        );
        for (name, tick) in [("added", 5), ("removed", 40)] {
            assert_eq!(
                events_called(&animation, name),
                [(json!(["0:0"]), json!(tick))]
            );
        }
    }
}

#[test]
fn a_collider_with_no_body_is_a_party_to_its_hits_and_its_removal() {
    let [predicted, played] = both_ways(TICKS);
    for animation in [&predicted, &played] {
        assert_eq!(animation["props"][0]["party"], "c0:0");
        assert_eq!(events_called(animation, "hit")[0].0, json!(["c0:0", "0:0"]));
        assert_eq!(
            events_called(animation, "collider removed or disabled").len(),
            1
        );
    }
    assert_eq!(
        events_called(&played, "collider removed or disabled"),
        [(json!(["c0:0"]), json!(45))]
    );
}

#[test]
fn a_handle_that_a_restart_brings_back_keeps_each_of_its_absences() {
    for animation in both_ways(60 + TICKS) {
        let track = &animation["playthroughs"][0]["tracks"]["0:0"];
        assert_eq!(track["gone"], json!([40, 100]));
        assert_eq!(events_called(&animation, "added").len(), 2);
    }
}

#[test]
fn the_removal_of_an_untracked_body_is_listed_and_called_a_guess() {
    let mut game = Visit::new();
    (0..5).for_each(|_| game.advance(&()));
    let prediction = game.fork().track([]).run(37).unwrap();
    let viewer = Viewer::prediction(&game, &prediction).unwrap();
    assert!(format!("{viewer:?}").contains("did not track"));
    assert_eq!(events_called(&animation_of(Ok(viewer)), "removed").len(), 1);
}
