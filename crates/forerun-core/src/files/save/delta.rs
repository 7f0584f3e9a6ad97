//! Bytes as the difference from other bytes: pieces copied from those, and the rest deflated.
//!
//! Deflate alone looks back only 32 kB, and a level is a thousand times that.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rmp::{decode, encode};

use super::error::LoadError;
use crate::limits::MAX_SAVE_BYTES;

/// The pieces of one difference add up to at most this many times the base. So a few bytes cannot
/// ask for a gigabyte.
const MAX_COPIES: usize = 2;
/// Bytes that moved are found by a hash of this many.
const WINDOW: usize = 32;
/// The base is indexed at every so many bytes. Being prime, it is no factor of a record's size.
const STRIDE: usize = 127;
/// The shortest piece that is worth copying when it lines up with the one before.
const MIN_PIECE: usize = 8;
/// With more to deflate than this, the time matters more than the last tenth of the size.
const MAX_THOROUGH_BYTES: usize = 1 << 18;

/// What [`apply`] needs to make `target` from `base`.
pub(super) fn between(base: &[u8], target: &[u8]) -> Vec<u8> {
    let (mut steps, mut new_bytes) = (Vec::new(), Vec::new());
    let mut finder = Finder::new(base, target);
    let mut allowance = MAX_COPIES * base.len();
    let (mut written, mut base_end) = (0, 0);
    while let Some(piece) = finder.next_piece(written)
        && let Some(left) = allowance.checked_sub(piece.length)
    {
        allowance = left;
        let new = &target[written..piece.to];
        new_bytes.extend(new);
        let jump = piece.from as i64 - (base_end + new.len()) as i64;
        for number in [new.len() as i64, jump, piece.length as i64] {
            encode::write_sint(&mut steps, number).expect("a Vec takes any bytes");
        }
        (written, base_end) = (piece.to + piece.length, piece.from + piece.length);
    }
    new_bytes.extend(&target[written..]);
    // Apart, each half deflates better.
    let plain = [&(steps.len() as u32).to_le_bytes(), &*steps, &new_bytes].concat();
    let is_small = plain.len() <= MAX_THOROUGH_BYTES;
    compress_to_vec(&plain, if is_small { 4 } else { 1 })
}

/// The `length` bytes that `difference` makes of `base`.
pub(super) fn apply(base: &[u8], difference: &[u8], length: usize) -> Result<Vec<u8>, LoadError> {
    if length > MAX_SAVE_BYTES {
        return Err(LoadError::TooLarge(length as u64));
    }
    rebuild(base, difference, length).ok_or(LoadError::Damaged)
}

fn rebuild(base: &[u8], difference: &[u8], length: usize) -> Option<Vec<u8>> {
    // No step takes more bytes than the piece that it copies.
    let plain = decompress_to_vec_with_limit(difference, length + 8).ok()?;
    let (steps_length, rest) = plain.split_first_chunk()?;
    let (mut steps, mut new_bytes) =
        rest.split_at_checked(u32::from_le_bytes(*steps_length) as usize)?;
    if length.checked_sub(new_bytes.len())? > MAX_COPIES * base.len() {
        return None;
    }
    let mut target = Vec::with_capacity(length);
    let mut append =
        |bytes: &[u8]| (bytes.len() <= length - target.len()).then(|| target.extend(bytes));
    let mut base_end = 0_usize;
    while !steps.is_empty() {
        let new: usize = decode::read_int(&mut steps).ok()?;
        let jump: isize = decode::read_int(&mut steps).ok()?;
        let copied: usize = decode::read_int(&mut steps).ok()?;
        append(new_bytes.split_off(..new)?)?;
        let from = base_end.checked_add(new)?.checked_add_signed(jump)?;
        append(base.get(from..)?.get(..copied)?)?;
        base_end = from + copied;
    }
    append(new_bytes)?;
    (target.len() == length).then_some(target)
}

/// Bytes of the target that the base has too.
#[derive(Clone, Copy)]
struct Piece {
    /// Where they are in the base.
    from: usize,
    /// Where they are in the target.
    to: usize,
    length: usize,
}

struct Finder<'a> {
    base: &'a [u8],
    target: &'a [u8],
    /// For each hash, a place in the base whose window has it.
    places: Vec<u32>,
    /// The last piece's `from` less its `to`. Most changes overwrite a number and move nothing.
    offset: usize,
}

impl<'a> Finder<'a> {
    fn new(base: &'a [u8], target: &'a [u8]) -> Self {
        let mut places = vec![0; (base.len() / STRIDE + 1).next_power_of_two()];
        for (place, window) in base.windows(WINDOW).enumerate().step_by(STRIDE) {
            let slot = hash(window) & (places.len() - 1);
            places[slot] = place as u32;
        }
        Self {
            base,
            target,
            places,
            offset: 0,
        }
    }

    /// The first piece that starts at or after `start`.
    fn next_piece(&mut self, start: usize) -> Option<Piece> {
        let mut at = start;
        while at < self.target.len() {
            let lined_up = self.piece(at.wrapping_add(self.offset), at, MIN_PIECE);
            if let Some(mut piece) = lined_up.or_else(|| self.moved_piece(at)) {
                while piece.to > start
                    && piece.from > 0
                    && self.base[piece.from - 1] == self.target[piece.to - 1]
                {
                    (piece.from, piece.to) = (piece.from - 1, piece.to - 1);
                    piece.length += 1;
                }
                self.offset = piece.from.wrapping_sub(piece.to);
                return Some(piece);
            }
            // Hurry through a long stretch that is new. What is passed over is found backwards.
            at += 1 + ((at - start) / 1024).min(STRIDE - 2);
        }
        None
    }

    fn moved_piece(&self, to: usize) -> Option<Piece> {
        let window = self.target.get(to..to + WINDOW)?;
        let from = self.places[hash(window) & (self.places.len() - 1)];
        self.piece(from as usize, to, WINDOW)
    }

    fn piece(&self, from: usize, to: usize, shortest: usize) -> Option<Piece> {
        let length = common_length(self.base.get(from..)?, &self.target[to..]);
        (length >= shortest).then_some(Piece { from, to, length })
    }
}

fn hash(window: &[u8]) -> usize {
    xxhash_rust::xxh3::xxh3_64(window) as usize
}

/// How many bytes both start with.
fn common_length(left: &[u8], right: &[u8]) -> usize {
    let words = left.as_chunks::<8>().0.iter().zip(right.as_chunks().0);
    let whole = 8 * words.take_while(|(left, right)| left == right).count();
    let rest = left[whole..].iter().zip(&right[whole..]);
    whole + rest.take_while(|(left, right)| left == right).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rng::Rng;

    /// Few values, so that it repeats itself as a save does.
    fn noise(rng: &mut Rng, length: usize, values: usize) -> Vec<u8> {
        (0..length).map(|_| rng.below(values) as u8).collect()
    }

    fn round_trip(base: &[u8], target: &[u8]) -> usize {
        let difference = between(base, target);
        assert!(apply(base, &difference, target.len()).unwrap() == target);
        difference.len()
    }

    #[test]
    fn any_edits_come_back() {
        let rng = &mut Rng::new(0);
        for _ in 0..500 {
            let (length, values) = (rng.below(3000), [1, 2, 256][rng.below(3)]);
            let base = noise(rng, length, values);
            let mut target = base.clone();
            for _ in 0..rng.below(20) {
                let start = rng.below(target.len() + 1);
                let end = target.len().min(start + rng.below(100));
                let length = rng.below(100);
                let new = match rng.below(2) {
                    0 => noise(rng, length, values),
                    _ => base[rng.below(base.len() + 1)..].to_vec(),
                };
                target.splice(start..end, new);
            }
            round_trip(&base, &target);
        }
    }

    #[test]
    fn moved_bytes_are_found_however_far_and_after_any_amount_of_new_ones() {
        let rng = &mut Rng::new(1);
        let [first, second, new] = [400_000, 400_000, 200_000].map(|n| noise(rng, n, 256));
        let base = [&*first, &second].concat();
        assert!(round_trip(&base, &[&*second, &first].concat()) < 100);
        assert!(round_trip(&base, &[&*new, &second].concat()) < new.len() + 1000);
    }

    #[test]
    fn a_difference_cannot_copy_the_base_over_and_over() {
        let base = noise(&mut Rng::new(2), 100, 256);
        round_trip(&base, &base.repeat(50));
        let copies = |count: usize| {
            let steps = [
                &[0, 0, 100][..],
                &[0, 0xd0, -100_i8 as u8, 100].repeat(count - 1),
            ]
            .concat();
            let plain = [&(steps.len() as u32).to_le_bytes()[..], &steps].concat();
            apply(&base, &compress_to_vec(&plain, 1), 100 * count)
        };
        assert_eq!(copies(2).unwrap(), base.repeat(2));
        assert!(matches!(copies(3), Err(LoadError::Damaged)));
    }
}
