//! Replays of inputs only, of a game that has no world.

use std::marker::PhantomData;

use forerun_core::limits::{MAX_INPUT_BYTES, MAX_INPUT_REPLAY_TICKS};
use forerun_core::{
    InputReplay, InputReplayWriter, LoadError, Replay, ReplayError, ReplayWriter, SaveError,
    Simulation, load, save,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer, ser};

use crate::support::seeds::for_each_seed;

const VERSION: u32 = 3;

/// Adds up its inputs.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
struct Till<Input> {
    total: u64,
    input: PhantomData<fn(Input)>,
}

fn till<Input>(total: u64) -> Till<Input> {
    let input = PhantomData;
    Till { total, input }
}

trait Amount: Clone + Serialize + DeserializeOwned {
    fn amount(&self) -> u64;
}

impl<Input: Amount> Simulation for Till<Input> {
    type Input = Input;

    fn advance(&mut self, input: &Input) {
        self.total += input.amount();
    }
}

impl Amount for String {
    fn amount(&self) -> u64 {
        self.len() as u64
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sale {
    price: u8,
}

impl Amount for Sale {
    fn amount(&self) -> u64 {
        self.price.into()
    }
}

fn sales(count: u8) -> Vec<Sale> {
    (0..count).map(|price| Sale { price }).collect()
}

fn writer<S: Simulation<Input: Serialize + DeserializeOwned> + Serialize>(
    game: &S,
) -> InputReplayWriter<S, Vec<u8>> {
    InputReplayWriter::new(Vec::new(), game, VERSION, "shop").unwrap()
}

fn recorded<Input: Amount>(inputs: &[Input], checksum_ticks: u32) -> Vec<u8> {
    let mut game = till(0);
    let mut writer = writer(&game).checksum_every(checksum_ticks);
    for input in inputs {
        writer.record(&game, input).unwrap();
        game.advance(input);
    }
    writer.finish(&game).unwrap()
}

fn open<Input: Amount>(bytes: &[u8]) -> Result<InputReplay<Till<Input>>, LoadError> {
    InputReplay::load(bytes, VERSION)
}

#[test]
fn any_inputs_come_back_and_a_clone_plays_on_from_anywhere() {
    for_each_seed(30, |rng| {
        let longest = [1, 100, 6000][rng.below(3)];
        let inputs = Vec::from_iter((0..rng.below(150)).map(|_| "x".repeat(rng.below(longest))));
        let replay = open::<String>(&recorded(&inputs, rng.below(70) as u32)).unwrap();
        assert_eq!(replay.ticks(), inputs.len() as u64);
        assert!(replay.inputs().eq(inputs.clone()) && !replay.is_cut_short());
        let mut playback = replay.play(till(0)).unwrap();
        for input in &inputs {
            playback = playback.clone();
            assert_eq!(playback.advance().unwrap().as_ref(), Some(input));
        }
        assert_eq!(playback.advance().unwrap(), None);
        assert_eq!(playback.tick(), replay.ticks());
        assert_eq!(playback.game().total, inputs.concat().amount());
    });
}

#[test]
fn an_input_may_gain_a_field_only_with_a_default() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Tipped {
        #[serde(default)]
        tip: u8,
        price: u16,
    }
    impl Amount for Tipped {
        fn amount(&self) -> u64 {
            u64::from(self.price) + u64::from(self.tip)
        }
    }
    let replay = open::<Tipped>(&recorded(&sales(5), 2)).unwrap();
    assert_eq!(replay.verify(till(0)).unwrap().total, 10);

    let error = open::<Sale>(&recorded(&[String::new()], 2)).unwrap_err();
    assert!(matches!(error, LoadError::Mismatch(_)), "{error}");
}

#[test]
fn another_version_is_named_even_if_its_inputs_cannot_be_read() {
    let error = InputReplay::<Till<String>>::load(&recorded(&sales(5), 2), 2).unwrap_err();
    let LoadError::WrongVersion {
        saved, expected, ..
    } = error
    else {
        panic!("{error}");
    };
    assert_eq!((saved, expected), (VERSION, 2));
}

#[test]
fn changed_rules_are_caught_at_the_next_checksum_or_the_end() {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Capped {
        price: u8,
    }
    impl Amount for Capped {
        fn amount(&self) -> u64 {
            self.price.min(22).into()
        }
    }
    for (checksum_ticks, expected) in [(10, (20, 30)), (1, (23, 24)), (0, (0, 45))] {
        let replay = open::<Capped>(&recorded(&sales(45), checksum_ticks)).unwrap();
        match replay.verify(till(0)) {
            Err(ReplayError::Diverged {
                last_match,
                first_mismatch,
                build: None,
                ..
            }) => assert_eq!((last_match, first_mismatch), expected),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_cut_plays_up_to_a_whole_part_but_does_not_verify_and_every_flipped_bit_is_refused() {
    let bytes = recorded(&sales(25), 10);
    let mut lengths = Vec::new();
    for length in 1..bytes.len() {
        match open::<Sale>(&bytes[..length]) {
            Ok(replay) => {
                assert!(replay.is_cut_short());
                let Err(ReplayError::CutShort { checked_ticks, .. }) = replay.verify(till(0))
                else {
                    panic!("{length} bytes verify");
                };
                let mut playback = replay.play(till(0)).unwrap();
                while playback.advance().unwrap().is_some() {}
                assert_eq!([checked_ticks, playback.tick()], [replay.ticks(); 2]);
                lengths.push(replay.ticks());
            }
            Err(error) => assert!(lengths.is_empty() && matches!(error, LoadError::Truncated)),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 10, 20, 25]);
    for bit in 0..bytes.len() * 8 {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        // Zeros at the end of a file are what a power cut leaves.
        if flipped.last() != Some(&0) {
            let error = open::<Sale>(&flipped).unwrap_err();
            assert!(matches!(error, LoadError::Damaged | LoadError::NotASave));
        }
    }
}

#[test]
fn a_part_that_is_lost_or_repeated_or_follows_the_end_is_refused() {
    let bytes = recorded(&sales(25), 10);
    let starts = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"FORERUN\0"));
    let [_, first, second, _, end] = Vec::from_iter(starts)[..] else {
        panic!("there are five parts");
    };
    for (until, from) in [(first, second), (second, first), (bytes.len(), end)] {
        let spliced = [&bytes[..until], &bytes[from..]].concat();
        assert!(matches!(open::<Sale>(&spliced), Err(LoadError::Damaged)));
    }
}

#[test]
fn it_is_not_mistaken_for_a_save_or_a_full_replay() {
    let game = till::<Sale>(0);
    let full = ReplayWriter::new(Vec::new(), &game).unwrap();
    let inputs_only = recorded(&sales(1), 1);
    for error in [
        open::<Sale>(&save(&game).unwrap()).unwrap_err(),
        open::<Sale>(&full.finish(&game).unwrap()).unwrap_err(),
        Replay::<Till<Sale>>::load(&inputs_only).unwrap_err(),
        load::<Till<Sale>>(&inputs_only).unwrap_err(),
    ] {
        assert!(matches!(error, LoadError::WrongKind { .. }), "{error}");
    }
}

#[test]
fn an_input_or_a_name_over_the_limit_is_refused_and_earlier_inputs_are_kept() {
    let (mut bytes, game) = (Vec::new(), till::<String>(0));
    // Its length takes three bytes.
    let largest = "x".repeat(MAX_INPUT_BYTES - 3);
    let refused = InputReplayWriter::new(&mut bytes, &game, VERSION, &largest).map(drop);
    assert!(matches!(refused, Err(ReplayError::InputTooLarge(_))) && bytes.is_empty());

    let mut writer = InputReplayWriter::new(&mut bytes, &game, VERSION, "").unwrap();
    let inputs = ["small".into(), largest.clone(), "small".into()];
    for input in &inputs {
        writer.record(&game, input).unwrap();
    }
    let refused = writer.record(&game, &(largest + "x"));
    assert!(matches!(refused, Err(ReplayError::InputTooLarge(65_537))));
    assert!(matches!(writer.finish(&game), Err(ReplayError::Stopped)));
    let replay = open::<String>(&bytes).unwrap();
    assert!(replay.inputs().eq(inputs) && replay.is_cut_short());
}

#[test]
fn a_full_replay_opens_in_little_memory() {
    let (mut bytes, game, nothing) = (Vec::new(), till::<String>(0), String::new());
    let writer = InputReplayWriter::new(&mut bytes, &game, VERSION, "").unwrap();
    let mut writer = writer.checksum_every(0);
    let error = (0..=MAX_INPUT_REPLAY_TICKS).find_map(|_| writer.record(&game, &nothing).err());
    assert!(matches!(error, Some(ReplayError::Full)));
    drop(writer);
    let memory = allocation_counter::measure(|| {
        let ticks = open::<String>(&bytes).unwrap().ticks();
        assert_eq!(ticks, MAX_INPUT_REPLAY_TICKS);
    });
    assert!(memory.bytes_max < 100_000, "{memory:?}");
}

#[test]
fn a_checksum_that_fails_loses_no_input() {
    #[derive(Clone)]
    struct Locked(bool);
    impl Serialize for Locked {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match self.0 {
                true => Err(ser::Error::custom("it is locked")),
                false => serializer.serialize_unit(),
            }
        }
    }
    impl Simulation for Locked {
        type Input = String;
        fn advance(&mut self, _: &String) {}
    }
    let (game, input) = (Locked(false), "x".repeat(MAX_INPUT_BYTES / 2));
    let mut writer = writer(&game).checksum_every(1);
    writer.record(&game, &input).unwrap();
    for _ in 0..3 {
        let result = writer.record(&Locked(true), &input);
        assert!(matches!(result, Err(ReplayError::Checksum(_))));
    }
    let replay = InputReplay::<Locked>::load(&writer.finish(&game).unwrap(), VERSION).unwrap();
    assert_eq!(replay.ticks(), 4);
    replay.verify(game).unwrap();
}

#[test]
fn an_input_that_would_not_load_is_refused_and_earlier_inputs_are_kept() {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    struct Basket {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        prices: Vec<u8>,
    }
    impl Amount for Basket {
        fn amount(&self) -> u64 {
            0
        }
    }
    let (mut small, mut full, game) = (Vec::new(), Vec::new(), till::<Basket>(0));
    let mut small_writer = InputReplayWriter::new(&mut small, &game, VERSION, "").unwrap();
    let mut full_writer = ReplayWriter::new(&mut full, &game).unwrap();
    for prices in [vec![1], vec![]] {
        let basket = Basket { prices };
        for result in [
            small_writer.record(&game, &basket),
            full_writer.record(&game, &basket),
        ] {
            let is_refused = matches!(result, Err(ReplayError::Save(SaveError::Unloadable(_))));
            assert_eq!(is_refused, basket.prices.is_empty());
        }
    }
    drop((small_writer, full_writer));
    assert_eq!(open::<Basket>(&small).unwrap().ticks(), 1);
    assert_eq!(Replay::<Till<Basket>>::load(&full).unwrap().ticks(), 1);
}
