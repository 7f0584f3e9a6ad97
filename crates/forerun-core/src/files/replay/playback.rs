//! Opening a replay, seeking in it and verifying it.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use derive_where::derive_where;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::ReplayError;
use super::parts::Contents;
use crate::files::save::envelope::Format;
use crate::files::save::error::LoadError;
use crate::files::save::file::read_limited;
use crate::files::save::info::SaveInfo;
use crate::files::save::{load, load_against};
use crate::game::simulation::Simulation;
use crate::verify::checksum::checksum;
use crate::verify::difference::first_difference;
use crate::verify::fingerprint::BuildFingerprint;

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
}

impl<S: Simulation<Input: DeserializeOwned> + Serialize + DeserializeOwned> Replay<S> {
    /// Opens a replay. One that was [cut short](Self::is_cut_short) opens up to its last whole part.
    /// As with [`load`], open only replays from a source that you trust.
    ///
    /// # Errors
    /// If the bytes are damaged, are not a replay of an `S`, or end before the start state does.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        let contents = Contents::read(bytes)?;
        // Loaded only to refuse another game's replay now rather than at the first seek.
        load::<S>(&contents.keyframes[0].1)?;
        let build = SaveInfo::of(&contents.keyframes[0].1)?.build_fingerprint;
        Ok(Self { contents, build })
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
    /// # Errors
    /// If `tick` is past the end, or a checksum on the way does not match.
    pub fn seek(&self, tick: u64) -> Result<S, ReplayError> {
        let ticks = self.ticks();
        if tick > ticks {
            return Err(ReplayError::PastEnd { tick, ticks });
        }
        let keyframes = &self.contents.keyframes;
        let index = keyframes.partition_point(|(at, _)| *at <= tick) - 1;
        self.play(self.keyframe(index)?, keyframes[index].0, tick)
    }

    /// Plays the whole replay from its start, and checks every checksum and keyframe.
    ///
    /// # Errors
    /// If one does not match: the game's rules have changed, it was edited outside `advance`, or it
    /// is not deterministic.
    pub fn verify(&self) -> Result<(), ReplayError> {
        self.play(self.keyframe(0)?, 0, self.ticks())?;
        for (index, &(tick, _)) in self.contents.keyframes.iter().enumerate() {
            self.play(self.keyframe(index)?, tick, tick)?;
        }
        Ok(())
    }

    fn keyframe(&self, index: usize) -> Result<S, LoadError> {
        let keyframes = &self.contents.keyframes;
        match (self.contents.format, index) {
            (Format::One, _) | (Format::Two, 0) => load(&keyframes[index].1),
            (Format::Two, _) => load_against(&keyframes[0].1, &keyframes[index].1),
        }
    }

    /// Takes `game` from tick `start` to tick `end`, checking the checksums at and between them.
    fn play(&self, mut game: S, start: u64, end: u64) -> Result<S, ReplayError> {
        let checksums = &self.contents.checksums;
        let ahead = &checksums[checksums.partition_point(|&(at, _)| at < start)..];
        let mut last_match = start;
        for &(tick, recorded) in ahead.iter().take_while(|&&(at, _)| at <= end) {
            self.advance(&mut game, last_match..tick);
            if checksum(&game)? != recorded {
                let mut difference = None;
                let keyframes = &self.contents.keyframes;
                if let Some(next) = keyframes.iter().position(|(at, _)| *at >= tick) {
                    self.advance(&mut game, tick..keyframes[next].0);
                    difference = first_difference(&game, &self.keyframe(next)?)?.map(Box::new);
                }
                let ours = BuildFingerprint::of(&game)?;
                return Err(ReplayError::Diverged {
                    last_match,
                    first_mismatch: tick,
                    difference,
                    build: self
                        .build_fingerprint()
                        .and_then(|theirs| ours.check(theirs).err()),
                });
            }
            last_match = tick;
        }
        self.advance(&mut game, last_match..end);
        Ok(game)
    }

    fn advance(&self, game: &mut S, ticks: Range<u64>) {
        for input in &self.contents.inputs[ticks.start as usize..ticks.end as usize] {
            game.advance(input);
        }
    }
}

impl<S: Simulation> Replay<S> {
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
