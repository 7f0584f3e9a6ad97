//! Replays of both kinds, played by a later version of the game.

use std::collections::BTreeMap;

use forerun_core::{
    FieldMismatch, InputReplay, InputReplayWriter, Replay, ReplayError, ReplayWriter, Simulation,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const TICKS: u32 = 50;

/// The game's own fields, and a player that changes from version to version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Game<Player> {
    ticks: u32,
    hero: Player,
    /// Empty at the start.
    guests: BTreeMap<u32, Vec<Player>>,
}

trait Rules: Clone + Default + Send + Sync + Serialize + DeserializeOwned {
    fn play(&mut self, input: u32);
}

impl<Player: Rules> Simulation for Game<Player> {
    type Input = u32;

    fn advance(&mut self, &input: &u32) {
        self.ticks += 1;
        self.guests
            .entry(input % 3)
            .or_default()
            .push(Player::default());
        let guests = self.guests.values_mut().flatten();
        guests
            .chain([&mut self.hero])
            .for_each(|player| player.play(input));
    }
}

macro_rules! player {
    ($name:ident { $($fields:tt)* }, |$player:ident, $input:ident| $rules:expr) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        struct $name { $($fields)* }

        impl Rules for $name {
            fn play(&mut self, $input: u32) {
                let $player = self;
                $rules;
            }
        }
    };
}

player!(
    First {
        score: u32,
        steps: u32
    },
    |it, input| {
        it.score += input;
        it.steps += 1
    }
);

/// A full replay and an input replay.
fn recorded<S>(mut game: S) -> [Vec<u8>; 2]
where
    S: Simulation<Input = u32> + Serialize + DeserializeOwned,
{
    let full = ReplayWriter::new(Vec::new(), &game).unwrap();
    let mut full = full.checksum_every(10).keyframe_every(20);
    let small = InputReplayWriter::new(Vec::new(), &game, 1, "").unwrap();
    let mut small = small.checksum_every(10);
    for input in 0..TICKS {
        full.record(&game, &input).unwrap();
        small.record(&game, &input).unwrap();
        game.advance(&input);
    }
    [full.finish(&game).unwrap(), small.finish(&game).unwrap()]
}

/// What each kind of replay says of the game `New`: the field that differs, if any.
fn verdicts<New>([full, small]: &[Vec<u8>; 2]) -> [Option<FieldMismatch>; 2]
where
    New: Simulation<Input = u32> + Default + Serialize + DeserializeOwned,
{
    let full = Replay::<New>::load(full).unwrap().verify();
    let small = InputReplay::load(small, 1).unwrap().verify(New::default());
    [full.err(), small.err()].map(|error| match error? {
        ReplayError::Diverged { field, .. } | ReplayError::WrongLevel { field, .. } => {
            Some(*field.unwrap())
        }
        other => panic!("{other}"),
    })
}

fn differing<Player: Rules>() -> [Option<String>; 2] {
    let found = verdicts::<Game<Player>>(&recorded(Game::<First>::default()));
    found.map(|field| Some(field?.path))
}

fn both(path: &str) -> [Option<String>; 2] {
    [Some(path.into()), Some(path.into())]
}

#[test]
fn a_field_may_be_added_renamed_moved_widened_or_dropped() {
    player!(
        Added {
            #[serde(default)]
            jumps: u32,
            score: u32,
            steps: u32
        },
        |it, input| {
            it.jumps += 2;
            it.score += input;
            it.steps += 1
        }
    );
    player!(
        Renamed {
            steps: u64,
            #[serde(default)]
            jumps: u32,
            #[serde(alias = "score")]
            points: u32
        },
        |it, input| {
            it.jumps += 2;
            it.points += input;
            it.steps += 1
        }
    );
    player!(
        Dropped {
            score: u32,
            #[serde(default)]
            name: String
        },
        |it, input| it.score += input
    );
    assert_eq!(differing::<Added>(), [None, None]);
    assert_eq!(differing::<Renamed>(), [None, None]);
    assert_eq!(differing::<Dropped>(), [None, None]);
}

#[test]
fn a_real_difference_names_its_field_whatever_else_has_changed() {
    player!(
        Same {
            score: u32,
            steps: u32
        },
        |it, input| {
            it.score += input.min(33);
            it.steps += 1
        }
    );
    player!(
        Added {
            #[serde(default)]
            jumps: u32,
            score: u32,
            steps: u32
        },
        |it, input| {
            it.jumps += 2;
            it.score += input;
            it.steps += 2
        }
    );
    player!(
        Renamed {
            steps: u32,
            #[serde(alias = "score")]
            points: u32
        },
        |it, input| {
            it.points += 7 * input;
            it.steps += 1
        }
    );
    player!(Dropped { score: u32 }, |it, input| it.score += 7 * input);
    assert_eq!(differing::<Same>(), both("hero.score"));
    assert_eq!(differing::<Added>(), both("hero.steps"));
    assert_eq!(differing::<Renamed>(), both("hero.points"));
    assert_eq!(differing::<Dropped>(), both("hero.score"));

    let [full, small] = recorded(Game::<First>::default());
    let error = Replay::<Game<Added>>::load(&full)
        .unwrap()
        .verify()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "playback leaves the recording between ticks 0 and 10: `hero.steps` differs"
    );
    let late = Game::<Added> {
        ticks: 1,
        ..Game::default()
    };
    let error = InputReplay::load(&small, 1)
        .unwrap()
        .verify(late)
        .unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with("the one given: `ticks` differs"),
        "{error}"
    );
}

#[test]
fn an_input_replay_must_be_told_when_one_counter_is_dropped_for_another() {
    player!(
        Swapped {
            score: u32,
            #[serde(default)]
            jumps: u32
        },
        |it, input| {
            it.score += input;
            it.jumps += 2
        }
    );
    let files = recorded(Game::<First>::default());
    let [full, small] = verdicts::<Game<Swapped>>(&files);
    assert_eq!(full, None);
    assert_eq!(small.unwrap().missing.as_deref(), Some("steps"));
    let told = InputReplay::load(&files[1], 1).unwrap().dropped("steps");
    assert_eq!(
        told.verify(Game::<Swapped>::default()).unwrap().hero.jumps,
        2 * TICKS
    );
}

#[test]
fn a_game_that_shares_no_field_does_not_verify() {
    player!(
        Other {
            #[serde(default)]
            name: String
        },
        |it, _input| it.name.clear()
    );
    assert_eq!(differing::<Other>()[1].as_deref(), Some("hero"));
}

#[test]
fn a_seek_gives_a_new_field_the_value_that_it_would_have_had() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(rename = "Game")]
    struct Later {
        #[serde(alias = "ticks")]
        age: u32,
        #[serde(default)]
        total: u32,
    }
    impl Simulation for Later {
        type Input = u32;
        fn advance(&mut self, input: &u32) {
            (self.age, self.total) = (self.age + 1, self.total + input);
        }
    }
    let files = recorded(Game::<First>::default());
    assert_eq!(verdicts::<Later>(&files), [None, None]);
    let game = Replay::<Later>::load(&files[0]).unwrap().seek(45).unwrap();
    assert_eq!((game.age, game.total), (45, (0..45).sum()));
}

#[test]
fn a_field_that_is_left_out_for_now_is_still_compared() {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Hat {
        size: u32,
    }
    player!(Hatted { #[serde(skip_serializing_if = "Option::is_none")] hat: Option<Hat> }, |it, size| {
        it.hat = (size > 25).then_some(Hat { size })
    });
    player!(Bare { #[serde(skip_serializing_if = "Option::is_none")] hat: Option<Hat> }, |it, _input| it.hat = None);
    let files = recorded(Game::<Hatted>::default());
    assert_eq!(verdicts::<Game<Hatted>>(&files), [None, None]);
    assert_eq!(
        verdicts::<Game<Bare>>(&files).map(|field| Some(field?.path)),
        both("hero.hat")
    );
}

#[test]
fn a_recursive_type_has_few_fields_however_deep_it_grows() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Chain<const STEP: u32> {
        value: u32,
        next: Option<Box<Self>>,
    }
    impl<const STEP: u32> Simulation for Chain<STEP> {
        type Input = u32;
        fn advance(&mut self, input: &u32) {
            self.next = Some(Box::new(self.clone()));
            self.next.as_mut().unwrap().value = STEP * input;
        }
    }
    let files = recorded(Chain::<1>::default());
    assert!(files[1].len() < 1000, "{}", files[1].len());
    assert_eq!(verdicts::<Chain<1>>(&files), [None, None]);
    assert_eq!(
        verdicts::<Chain<2>>(&files).map(|field| Some(field?.path)),
        both("next.value")
    );
}

#[test]
fn a_full_replays_input_may_gain_a_field() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(rename = "Keys")]
    struct Old {
        push: u8,
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Keys {
        jump: Option<bool>,
        push: u8,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Still<Input>(std::marker::PhantomData<Input>);
    impl<Input: Clone + Send + Sync> Simulation for Still<Input> {
        type Input = Input;
        fn advance(&mut self, _: &Input) {}
    }
    let game = Still(std::marker::PhantomData);
    let mut writer = ReplayWriter::new(Vec::new(), &game).unwrap();
    writer.record(&game, &Old { push: 3 }).unwrap();
    let replay = Replay::<Still<Keys>>::load(&writer.finish(&game).unwrap()).unwrap();
    assert_eq!(
        replay.inputs(),
        [Keys {
            jump: None,
            push: 3
        }]
    );
    replay.verify().unwrap();
}
