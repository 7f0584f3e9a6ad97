//! Opening a replay, seeking in it and verifying it.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::path::Path;

use derive_where::derive_where;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{ReplayError, named};
use super::parts::Contents;
use crate::files::save::envelope::Format;
use crate::files::save::error::LoadError;
use crate::files::save::file::read_limited;
use crate::files::save::info::SaveInfo;
use crate::files::save::named::decode_next;
use crate::files::save::named::reader::{IgnoredNames, Matching};
use crate::files::save::options::SaveOptions;
use crate::game::simulation::Simulation;
use crate::verify::difference::{Difference, first_difference};
use crate::verify::field_match::FieldMismatch;
use crate::verify::fingerprint::BuildFingerprint;
use crate::verify::observe::Detail;

const UNCHANGED: SaveOptions = SaveOptions::new();
const UPDATED: SaveOptions = SaveOptions::new().lenient();

/// A recording made by a [`ReplayWriter`](crate::ReplayWriter). Its ticks count from its start.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::{Replay, ReplayWriter, Simulation};
/// # #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
///
/// let mut lift = Lift { height: 0 };
/// let mut writer = ReplayWriter::new(Vec::new(), &lift)?;
/// for speed in [1, 2, 3] {
///     writer.record(&lift, &speed)?;
///     lift.advance(&speed);
/// }
/// let bytes = writer.finish(&lift)?;
///
/// let replay = Replay::<Lift>::load(&bytes)?;
/// replay.verify()?;
/// assert_eq!(replay.seek(2)?.height, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive_where(Clone; S::Input)]
pub struct Replay<S: Simulation> {
    contents: Contents<S::Input>,
    build: Option<BuildFingerprint>,
    dropped: BTreeSet<String>,
}

impl<S: Simulation<Input: DeserializeOwned> + Serialize + DeserializeOwned> Replay<S> {
    /// Opens a replay. One that was [cut short](Self::is_cut_short) opens up to its last whole part.
    /// As with [`load`](crate::load), open only replays from a source that you trust.
    ///
    /// The game and the inputs are read [leniently](SaveOptions::lenient), so their types may have
    /// changed since.
    ///
    /// # Errors
    /// If the bytes are damaged, are not a replay of an `S`, or end before the start state does.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let contents = Contents::read(bytes)?;
        let dropped = IgnoredNames::default();
        // This also refuses another game's replay now, rather than at the first seek.
        UPDATED.load_noting::<S>(&contents.keyframes[0].1, Some(&dropped))?;
        let build = SaveInfo::of(&contents.keyframes[0].1)?.build_fingerprint;
        Ok(Self {
            contents,
            build,
            dropped: dropped.into_inner(),
        })
    }

    /// Only the inputs of a replay, to play on a start state that you build. That serves one of
    /// format 1 whose start state no longer loads, as a type inside the game has changed.
    ///
    /// # Errors
    /// If the bytes are damaged, or are not a replay of these inputs.
    pub fn load_inputs(bytes: &[u8]) -> Result<Vec<S::Input>, LoadError> {
        Ok(Contents::read(bytes)?.inputs)
    }

    /// Opens the replay at `path`.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or if the file cannot be read.
    pub fn load_file(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load(&read_limited(path.as_ref())?)
    }

    /// The game after `tick` inputs, played from the keyframe before. To keep watching from there,
    /// advance it with the [`inputs`](Self::inputs) from that index.
    ///
    /// If the game's fields have changed it plays from the start, as a keyframe lacks the new ones. A
    /// replay of format 1 or 2 is then played [unchecked](ReplayError::Unverifiable).
    ///
    /// # Errors
    /// If `tick` is past the end, or a checksum on the way does not match.
    pub fn seek(&self, tick: u64) -> Result<S, ReplayError> {
        let ticks = self.ticks();
        if tick > ticks {
            return Err(ReplayError::PastEnd { tick, ticks });
        }
        let keyframes = &self.contents.keyframes;
        let index = keyframes.partition_point(|(at, _)| *at <= tick) - 1;
        let played = match self.keyframe(index, UNCHANGED) {
            Ok(game) => self.play(game, keyframes[index].0, tick),
            Err(error) if is_from_update(&error) => self.play(self.keyframe(0, UPDATED)?, 0, tick),
            Err(error) => Err(error.into()),
        };
        let Err(ReplayError::Unverifiable) = played else {
            return played;
        };
        let mut game = self.keyframe(0, UPDATED)?;
        self.advance(&mut game, 0..tick);
        Ok(game)
    }

    /// Plays the whole replay from its start, and checks every checksum and keyframe. After an update
    /// of the game, that covers the fields that both versions have.
    ///
    /// # Errors
    /// If one does not match: the game's rules have changed, it was edited outside `advance`, or it
    /// is not deterministic. If all match but the end is missing, [`ReplayError::CutShort`].
    pub fn verify(&self) -> Result<(), ReplayError> {
        let checked_ticks = self.contents.checksums.last().map_or(0, |(at, _)| *at);
        self.play(self.keyframe(0, UPDATED)?, 0, checked_ticks)?;
        for (index, &(tick, _)) in self.contents.keyframes.iter().enumerate() {
            self.play(self.keyframe(index, UPDATED)?, tick, tick)?;
        }
        if self.is_cut_short() || checked_ticks < self.ticks() {
            return Err(ReplayError::CutShort { checked_ticks });
        }
        Ok(())
    }

    fn keyframe(&self, index: usize, options: SaveOptions<'_>) -> Result<S, LoadError> {
        let keyframes = &self.contents.keyframes;
        if self.contents.format == Format::One || index == 0 {
            return options.load(&keyframes[index].1);
        }
        options.against(&keyframes[0].1).load(&keyframes[index].1)
    }

    /// Takes `game` from tick `start` to tick `end`, checking the checksums at and between them.
    fn play(&self, mut game: S, start: u64, end: u64) -> Result<S, ReplayError> {
        let checksums = &self.contents.checksums;
        let ahead = &checksums[checksums.partition_point(|&(at, _)| at < start)..];
        let mut last_match = start;
        for (tick, recorded) in ahead.iter().take_while(|&&(at, _)| at <= end) {
            self.advance(&mut game, last_match..*tick);
            if let Some(field) = recorded.mismatch(&game, Detail::Recorded, &self.dropped)? {
                return Err(self.divergence(game, last_match..*tick, field)?);
            }
            last_match = *tick;
        }
        self.advance(&mut game, last_match..end);
        Ok(game)
    }

    /// The error for a `game` that has gone wrong within `ticks`, and is now at their end.
    fn divergence(
        &self,
        mut game: S,
        ticks: Range<u64>,
        field: FieldMismatch,
    ) -> Result<ReplayError, ReplayError> {
        let keyframes = &self.contents.keyframes;
        let next = keyframes.iter().position(|(at, _)| *at >= ticks.end);
        let is_updated = [0, next.unwrap_or(keyframes.len() - 1)]
            .into_iter()
            .any(|index| {
                self.keyframe(index, UNCHANGED)
                    .is_err_and(|error| is_from_update(&error))
            });
        if is_updated && self.contents.format != Format::Three {
            return Ok(ReplayError::Unverifiable);
        }
        let mut difference = None;
        if let Some(next) = next {
            self.advance(&mut game, ticks.end..keyframes[next].0);
            // A new field has only its default in the keyframe, which is no difference.
            difference = first_difference(&game, &self.keyframe(next, UPDATED)?)?
                .filter(|found| !is_updated || is_within(found, &field));
        }
        let ours = BuildFingerprint::of(&game)?;
        Ok(ReplayError::Diverged {
            last_match: ticks.start,
            first_mismatch: ticks.end,
            field: named(field),
            difference: difference.map(Box::new),
            build: self
                .build_fingerprint()
                .and_then(|theirs| ours.check(theirs).err()),
        })
    }

    fn advance(&self, game: &mut S, ticks: Range<u64>) {
        for input in &self.contents.inputs[ticks.start as usize..ticks.end as usize] {
            game.advance(input);
        }
    }
}

fn is_from_update(error: &LoadError) -> bool {
    matches!(error, LoadError::WrongKind { .. } | LoadError::Mismatch(_))
}

fn is_within(difference: &Difference, field: &FieldMismatch) -> bool {
    let mut names = difference
        .path
        .split('.')
        .map(|step| step.split('[').next());
    field
        .path
        .split('.')
        .all(|name| names.next() == Some(Some(name)))
}

impl<S: Simulation> Replay<S> {
    /// As [`InputReplay::dropped`](crate::InputReplay::dropped). It is needed only for a field that the
    /// start state does not show, as in a list that is empty then.
    #[must_use]
    pub fn dropped(mut self, field: &str) -> Self {
        self.dropped.insert(field.to_owned());
        self
    }

    /// The length, in ticks.
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.contents.inputs.len() as u64
    }

    /// The inputs: the one at index `n` takes the game from tick `n` to tick `n + 1`.
    #[must_use]
    pub fn inputs(&self) -> &[S::Input] {
        &self.contents.inputs
    }

    /// The program that recorded it, which a replay in format 1 does not say. Another build can
    /// open it, but may not play it the same.
    #[must_use]
    pub fn build_fingerprint(&self) -> Option<&BuildFingerprint> {
        self.build.as_ref()
    }

    /// Whether the recording lacks its end, as after a crash.
    #[must_use]
    pub fn is_cut_short(&self) -> bool {
        !self.contents.has_end
    }
}

/// The inputs as the file has them, each read as a `T`, for as long as that works. A replay of
/// format 1 gives none.
pub fn recorded_inputs<S: Simulation, T: DeserializeOwned>(
    replay: &Replay<S>,
) -> impl Iterator<Item = T> {
    let mut bytes = &replay.contents.encoded_inputs[..];
    std::iter::from_fn(move || decode_next(&mut bytes, Matching::Lenient).ok()).fuse()
}

impl<S: Simulation> fmt::Debug for Replay<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Replay")
            .field("ticks", &self.ticks())
            .field("keyframes", &self.contents.keyframes.len())
            .field("is_cut_short", &self.is_cut_short())
            .finish_non_exhaustive()
    }
}
