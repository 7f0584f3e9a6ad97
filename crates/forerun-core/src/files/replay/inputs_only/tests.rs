//! Files with sound checksums that no writer makes.

use serde::Serialize;

use super::format::{Header, START, Tally, deflate};
use super::replay::InputReplay;
use crate::files::replay::checkpoint::Checkpoints;
use crate::files::replay::error::ReplayError;
use crate::files::replay::outbox::Outbox;
use crate::files::replay::parts::{END, INPUTS};
use crate::files::save::error::LoadError;
use crate::files::save::named::reader::Matching;
use crate::files::save::{envelope, named};
use crate::game::simulation::Simulation;
use crate::limits::{MAX_INPUT_BYTES, MAX_INPUT_REPLAY_BYTES, MAX_INPUT_REPLAY_TICKS};
use crate::verify::field_sums::FieldSums;
use crate::verify::fingerprint::level_fingerprint;
use crate::verify::observe::Detail;

#[derive(Clone, Serialize)]
struct Switch(bool);

impl Simulation for Switch {
    type Input = bool;

    fn advance(&mut self, &is_on: &bool) {
        self.0 = is_on;
    }
}

fn encoded(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    named::encode_into(&mut bytes, value).unwrap();
    bytes
}

fn header(build: &[(&str, &str)]) -> Vec<u8> {
    let build = encoded(&std::collections::BTreeMap::from_iter(
        build.iter().copied(),
    ));
    let mut bytes = encoded(&Header {
        version: 0,
        level_name: String::new(),
        level: level_fingerprint(&Switch(false)).unwrap(),
        build: named::decode_state(&build, Matching::Strict, None).unwrap(),
    });
    let start = FieldSums::of(&Switch(false), Detail::Deep).unwrap();
    Checkpoints::default()
        .write(&mut bytes, Some(&start))
        .unwrap();
    bytes
}

fn unchecked_part(inputs: &[u8]) -> Vec<u8> {
    [encoded(&None::<()>), deflate(inputs)].concat()
}

/// Opens a replay with so many inputs in each part. An input takes one byte.
fn open_parts(lengths: &[usize]) -> Result<InputReplay<Switch>, LoadError> {
    let mut outbox = Outbox::new(Vec::new(), START, &header(&[])).unwrap();
    let mut tick = 0;
    for &length in lengths {
        let part = unchecked_part(&encoded(&true).repeat(length));
        outbox.add(INPUTS, tick, &[&part]).unwrap();
        tick += length as u64;
    }
    outbox.add(END, tick, &[]).unwrap();
    InputReplay::load(&outbox.finish().unwrap(), 0)
}

fn load_parts(lengths: &[usize]) -> Result<u64, LoadError> {
    open_parts(lengths).map(|replay| replay.ticks())
}

#[test]
fn an_end_that_no_checksum_covers_does_not_verify() {
    let verified = open_parts(&[5]).unwrap().verify(Switch(false));
    assert!(matches!(
        verified,
        Err(ReplayError::CutShort { checked_ticks: 0 })
    ));
}

#[test]
fn sums_that_do_not_fit_their_names_are_damage() {
    let long = format!("s\ni.{}", "x".repeat(1024));
    for (layout, sums) in [(None, 1), (Some("s"), 0), (Some("s"), 2), (Some(&*long), 2)] {
        let mut outbox = Outbox::new(Vec::new(), START, &header(&[])).unwrap();
        let checkpoint = encoded(&Some((layout, vec![0_u32; sums])));
        outbox
            .add(INPUTS, 0, &[&checkpoint, &deflate(&encoded(&true))])
            .unwrap();
        let loaded = InputReplay::<Switch>::load(&outbox.finish().unwrap(), 0);
        assert!(matches!(loaded, Err(LoadError::Damaged)));
    }
}

#[test]
fn a_part_that_is_empty_or_inflates_too_far_is_refused() {
    assert_eq!(load_parts(&[MAX_INPUT_BYTES]).unwrap(), 65_536);
    for length in [0, MAX_INPUT_BYTES + 1] {
        assert!(matches!(load_parts(&[length]), Err(LoadError::Damaged)));
    }
}

#[test]
fn a_tick_too_many_is_refused() {
    let mut lengths = vec![MAX_INPUT_REPLAY_TICKS as usize / 20; 20];
    assert_eq!(load_parts(&lengths).unwrap(), MAX_INPUT_REPLAY_TICKS);
    lengths.push(1);
    assert!(matches!(load_parts(&lengths), Err(LoadError::Damaged)));
}

#[test]
fn a_kind_that_is_too_long_to_quote_is_damage() {
    let error_for = |length: usize| {
        let bytes = envelope::seal(&"\x1b".repeat(length), &[]).unwrap();
        InputReplay::<Switch>::load(&bytes, 0).unwrap_err()
    };
    assert!(matches!(
        error_for(MAX_INPUT_BYTES),
        LoadError::WrongKind { .. }
    ));
    assert!(matches!(error_for(MAX_INPUT_BYTES + 1), LoadError::Damaged));
}

#[test]
fn a_byte_too_many_is_refused() {
    let full = Tally::default().plus(MAX_INPUT_REPLAY_BYTES).unwrap();
    assert!(full.plus(1).is_none());
}

#[test]
fn another_release_with_more_in_its_fingerprint_is_the_same_build() {
    let header = header(&[("forerun", "99.0.0"), ("3d fluids", "1")]);
    let bytes = envelope::seal(START, &header).unwrap();
    let replay = InputReplay::<Switch>::load(&bytes, 0).unwrap();
    replay.play(Switch(false)).unwrap();
}

#[test]
fn a_strangers_text_cannot_steer_a_terminal() {
    const CLEAR_SCREEN: &str = "\x1b[2J";
    #[derive(Clone, Serialize, serde::Deserialize)]
    enum Key {
        Up,
    }
    impl Simulation for Key {
        type Input = Self;
        fn advance(&mut self, _: &Self) {}
    }
    let mut outbox = Outbox::new(Vec::new(), START, &header(&[])).unwrap();
    let part = unchecked_part(&encoded(&CLEAR_SCREEN));
    outbox.add(INPUTS, 0, &[&part]).unwrap();
    let kind = envelope::seal(CLEAR_SCREEN, &[]).unwrap();
    for bytes in [outbox.finish().unwrap(), kind] {
        let message = InputReplay::<Key>::load(&bytes, 0).unwrap_err().to_string();
        assert!(message.contains(r"\u{1b}[2J"), "{message}");
    }
}
