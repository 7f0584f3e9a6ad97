//! What the viewer's page holds of a game's own fields and inputs.

use std::collections::BTreeMap;

use forerun::d2::prelude::*;
use forerun::{Replay, ReplayWriter};
use forerun_view::Viewer;
use forerun_view::limits::{MAX_FIELD_CHANGES, MAX_FIELDS, MAX_LIST_FIELDS, MAX_TEXT_CHARS};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::support::{MARKUP, data_of, drifters};

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Move {
    Wait,
    Say { words: String, volume: Option<f32> },
    Count(BTreeMap<[u8; 2], u128>),
}

/// Each tick adds one to all of `timers`.
#[derive(Clone, Serialize, Deserialize)]
struct Chat<Extra> {
    world: World,
    speaker: RigidBodyHandle,
    timers: Vec<u32>,
    last: Option<Move>,
    extra: Extra,
}

impl<Extra: Clone + Send + Sync> Simulation for Chat<Extra> {
    type Input = Move;

    fn advance(&mut self, input: &Move) {
        self.timers.iter_mut().for_each(|timer| *timer += 1);
        self.last = Some(input.clone());
    }
}

impl<Extra: Clone + Send + Sync> Physical for Chat<Extra> {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

fn chat<Extra>(timers: usize, extra: Extra) -> Chat<Extra> {
    let (world, bodies) = drifters(2);
    Chat {
        world,
        speaker: bodies[1],
        timers: vec![0; timers],
        last: None,
        extra,
    }
}

fn say(words: &str) -> Move {
    Move::Say {
        words: words.to_owned(),
        volume: Some(0.1),
    }
}

fn viewer_of_replay(inputs: &[Move]) -> Viewer<World> {
    let mut game = chat(0, ());
    let mut writer = ReplayWriter::new(Vec::new(), &game)
        .unwrap()
        .checksum_every(2);
    for input in inputs {
        writer.record(&game, input).unwrap();
        game.advance(input);
    }
    let replay = Replay::<Chat<()>>::load(&writer.finish(&game).unwrap());
    Viewer::replay(&replay.unwrap()).unwrap()
}

fn playthrough_of(viewer: &Viewer<World>) -> Value {
    data_of(viewer)["animation"]["playthroughs"][0].take()
}

#[test]
fn a_replay_shows_each_change_to_a_field_as_text_but_not_the_world() {
    let viewer = viewer_of_replay(&[Move::Wait, Move::Wait, say(MARKUP), Move::Wait]);
    assert_eq!(
        playthrough_of(&viewer)["fields"]["changes"],
        json!({
            "speaker": [[0, "handle 1"]],
            "timers": [[0, "a list of 0"]],
            "last": [[0, "None"], [1, "Wait"], [3, "Say"], [4, "Wait"]],
            "last.words": [[3, MARKUP], [4, null]],
            "last.volume": [[3, "0.1"], [4, null]],
        })
    );
    assert_eq!(viewer.to_html().unwrap().matches("</script").count(), 2);
}

#[test]
fn a_replay_shows_each_change_to_the_input() {
    let count = Move::Count(BTreeMap::from([([1, 2], u128::MAX)]));
    let viewer = viewer_of_replay(&[Move::Wait, Move::Wait, say(MARKUP), count]);
    assert_eq!(
        playthrough_of(&viewer)["inputs"],
        json!([
            [1, "Wait"],
            [3, format!("{{ Say: {{ words: {MARKUP}, volume: 0.1 }} }}")],
            [4, format!("{{ Count: {{ [1, 2]: {} }} }}", u128::MAX)],
        ])
    );
}

#[test]
fn long_texts_are_cut_between_letters() {
    let viewer = Viewer::inputs_and_fields(&chat(0, ()), &[say(&"é".repeat(1000))]);
    let playthrough = playthrough_of(&viewer.unwrap());
    for changes in [
        &playthrough["inputs"],
        &playthrough["fields"]["changes"]["last.words"],
    ] {
        let text = changes[0][1].as_str().unwrap();
        assert!(text.ends_with("é…"), "{text}");
        assert_eq!(text.chars().count(), MAX_TEXT_CHARS + 1);
    }
}

#[test]
fn a_long_list_leaves_room_for_the_fields_after_it() {
    let viewer = Viewer::inputs_and_fields(&chat(100_000, true), &[]).unwrap();
    let changes = &playthrough_of(&viewer)["fields"]["changes"];
    assert_eq!(changes.as_object().unwrap().len(), MAX_LIST_FIELDS + 4);
    assert_eq!(
        [&changes["timers"][0][1], &changes["extra"][0][1]],
        ["a list of 100000", "true"]
    );
    assert!(format!("{viewer:?}").contains("more fields than a page shows"));
}

#[test]
fn a_tree_of_fields_is_cut_off() {
    #[derive(Clone, Serialize)]
    struct Tree {
        left: Option<Box<Tree>>,
        right: Option<Box<Tree>>,
    }
    let grow = |tree: Option<Box<Tree>>, _| {
        let (left, right) = (tree.clone(), tree);
        Some(Box::new(Tree { left, right }))
    };
    let viewer = Viewer::inputs_and_fields(&chat(0, (0..13).fold(None, grow)), &[]);
    let changes = &playthrough_of(&viewer.unwrap())["fields"]["changes"];
    assert_eq!(changes.as_object().unwrap().len(), MAX_FIELDS);
}

#[test]
fn the_busiest_fields_make_room_and_a_rare_change_keeps_its_tick() {
    let mut inputs = vec![Move::Wait; MAX_FIELD_CHANGES / 100 + 50];
    inputs[1021] = say("foul");
    let viewer = Viewer::inputs_and_fields(&chat(100, ()), &inputs);
    let fields = &playthrough_of(&viewer.unwrap())["fields"];
    let changes = fields["changes"].as_object().unwrap();
    let kept: usize = changes
        .values()
        .map(|all| all.as_array().unwrap().len())
        .sum();
    assert!(
        (MAX_FIELD_CHANGES * 9 / 10..=MAX_FIELD_CHANGES).contains(&kept),
        "{kept}"
    );
    assert_eq!(changes["last.words"], json!([[1022, "foul"], [1023, null]]));
    assert_eq!(fields["leftOut"][0], "timers[0]");
}
