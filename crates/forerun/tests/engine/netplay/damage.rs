//! Damaged and cut saves and replays.

use std::time::{Duration, Instant};

use forerun::{LoadError, Replay, ReplayError, Rng, load, save};

use super::game::*;

/// Of each of the four kinds: damaged or cut, save or replay.
const FILES: usize = 2500;
/// A guard against hanging, not a target for speed.
const TIME_CAP: Duration = Duration::from_secs(5);
/// Opening a file may take this many times the size of the whole one.
const MEMORY_CAP_FACTOR: u64 = 10;
const MAGIC_BYTES: usize = 8;
/// The magic, the format, two lengths and a checksum of those.
const HEADER_BYTES: usize = 28;

fn damaged(whole: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    while bytes == whole {
        // Not the very end, where damage can look just like a cut.
        let start = rng.below(bytes.len() - 200);
        let span = start..start + 1 + rng.below(64);
        match rng.below(6) {
            0 => bytes[start] ^= 1 << rng.below(8),
            1 => bytes[span].fill(0),
            2 => bytes[span].fill(0xff),
            3 => bytes[span].fill_with(|| rng.next_u32() as u8),
            4 => drop(bytes.drain(span)),
            _ => drop(bytes.splice(start..start, whole[span].iter().copied())),
        }
    }
    bytes
}

fn capped<T>(whole: &[u8], open: impl FnOnce() -> T) -> T {
    let (start, mut result) = (Instant::now(), None);
    let heap = allocation_counter::measure(|| result = Some(open()));
    assert!(start.elapsed() < TIME_CAP);
    assert!(
        heap.bytes_max < MEMORY_CAP_FACTOR * whole.len() as u64,
        "{heap:?}"
    );
    result.unwrap()
}

/// Where each envelope starts, and the end of the last.
fn boundaries(bytes: &[u8]) -> Vec<usize> {
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let next = |&at: &usize| (at < bytes.len()).then(|| at + 36 + word(at + 12) + word(at + 16));
    std::iter::successors(Some(0), next).collect()
}

#[test]
fn damaged_and_cut_saves_are_errors() {
    let whole = save(&Game::after(&random_moves(8, 60))).unwrap();
    let mut rng = Rng::new(8);
    for _ in 0..FILES {
        let bytes = damaged(&whole, &mut rng);
        let error = capped(&whole, || load::<Game>(&bytes)).err();
        if !bytes.starts_with(&whole[..MAGIC_BYTES]) {
            assert!(matches!(error, Some(LoadError::NotASave)), "{error:?}");
        } else if bytes.starts_with(&whole[..HEADER_BYTES]) && bytes.len() < whole.len() {
            assert!(matches!(error, Some(LoadError::Truncated)), "{error:?}");
        } else {
            assert!(matches!(error, Some(LoadError::Damaged)), "{error:?}");
        }
        let cut = &whole[..1 + rng.below(whole.len() - 1)];
        let result = capped(&whole, || load::<Game>(cut));
        assert!(matches!(result, Err(LoadError::Truncated)));
    }
    let extended = [&whole[..], b"x"].concat();
    assert!(matches!(load::<Game>(&extended), Err(LoadError::Damaged)));
}

#[test]
fn damaged_replays_are_errors() {
    let whole = recorded(&random_moves(9, 95));
    let mut rng = Rng::new(9);
    for _ in 0..FILES {
        let bytes = damaged(&whole, &mut rng);
        let error = capped(&whole, || Replay::<Game>::load(&bytes)).err();
        if bytes.starts_with(&whole[..MAGIC_BYTES]) {
            assert!(matches!(error, Some(LoadError::Damaged)), "{error:?}");
        } else {
            assert!(matches!(error, Some(LoadError::NotASave)), "{error:?}");
        }
    }
}

#[test]
fn a_replay_with_a_part_lost_repeated_or_appended_is_an_error() {
    let whole = recorded(&random_moves(9, 35));
    let at = boundaries(&whole);
    for bytes in [
        [&whole[..at[1]], &whole[at[2]..]].concat(),
        [&whole[..at[3]], &whole[at[4]..]].concat(),
        [&whole[..at[4]], &whole[at[3]..]].concat(),
        [&whole[..], &whole[..]].concat(),
    ] {
        assert!(matches!(
            Replay::<Game>::load(&bytes),
            Err(LoadError::Damaged)
        ));
    }
}

#[test]
fn cut_replays_give_exactly_their_whole_parts() {
    let moves = random_moves(10, 95);
    let whole = recorded(&moves);
    let boundaries = boundaries(&whole);
    // The start, a keyframe, four parts of inputs, a keyframe, and so on.
    let ticks_in_whole_parts = [0, 0, 10, 20, 30, 40, 40, 50, 60, 70, 80, 80, 90, 95];
    let mut rng = Rng::new(10);
    let cuts = (0..FILES).map(|_| 1 + rng.below(whole.len() - 1));
    let edges = boundaries[1..boundaries.len() - 1].iter();
    for (count, cut) in cuts
        .chain(edges.flat_map(|&at| at - 1..=at + 1))
        .enumerate()
    {
        let mut bytes = whole[..cut].to_vec();
        // As some file systems do after a power cut. A zero that was due anyway would mend the cut.
        if count % 3 == 0 && whole[cut] != 0 && cut > boundaries[1] {
            bytes.resize(cut + 4096, 0);
        }
        let parts = boundaries[1..].iter().filter(|&&end| end <= cut).count();
        match capped(&whole, || Replay::<Game>::load(&bytes)) {
            Ok(replay) => {
                assert!(replay.is_cut_short() && parts >= 2);
                assert_eq!(replay.inputs(), &moves[..ticks_in_whole_parts[parts - 1]]);
                if count >= FILES {
                    assert!(matches!(replay.verify(), Err(ReplayError::CutShort { .. })));
                }
            }
            Err(error) => assert!(
                matches!(error, LoadError::Truncated) && parts < 2,
                "{error}"
            ),
        }
    }
}
