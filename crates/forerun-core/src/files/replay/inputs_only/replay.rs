//! Opening an input replay, and matching it with a start state.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use derive_where::derive_where;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::format::Contents;
use super::playback::{Checks, Playback};
use crate::files::replay::error::{ReplayError, named};
use crate::files::save::error::LoadError;
use crate::files::save::file::read_limited;
use crate::game::simulation::Simulation;
use crate::verify::fingerprint::{BuildFingerprint, level_fingerprint, printable};
use crate::verify::observe::Detail;

/// A recording made by an [`InputReplayWriter`](crate::InputReplayWriter): inputs and checksums, and
/// no state. It is small, and safe to open when it comes from a stranger.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::{InputReplay, InputReplayWriter, Simulation};
/// # #[derive(Clone, serde::Serialize)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
///
/// const VERSION: u32 = 1;
/// let mut lift = Lift { height: 0 };
/// let mut writer = InputReplayWriter::new(Vec::new(), &lift, VERSION, "cellar")?;
/// for speed in [1, 2, 3] {
///     writer.record(&lift, &speed)?;
///     lift.advance(&speed);
/// }
/// let bytes = writer.finish(&lift)?;
///
/// let replay = InputReplay::<Lift>::load(&bytes, VERSION)?;
/// assert_eq!(replay.level_name(), "cellar");
/// assert_eq!(replay.verify(Lift { height: 0 })?.height, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive_where(Clone)]
pub struct InputReplay<S: Simulation> {
    contents: Contents<S::Input>,
    allows_other_builds: bool,
    dropped: BTreeSet<String>,
}

impl<S: Simulation<Input: DeserializeOwned> + Serialize> InputReplay<S> {
    /// Opens a replay that this `version` of the game's rules recorded. One that was
    /// [cut short](Self::is_cut_short) opens up to its last whole part.
    ///
    /// Inputs are read as a [lenient](crate::SaveOptions::lenient) load reads a save, so their type may have
    /// gained a field that has a default.
    ///
    /// # Errors
    /// If the bytes are damaged, are not an input replay, have another version or hold inputs of
    /// another type. Text from the file has its control characters escaped.
    pub fn load(bytes: &[u8], version: u32) -> Result<Self, LoadError> {
        Ok(Self {
            contents: Contents::read(bytes, version).map_err(with_printable_text)?,
            allows_other_builds: false,
            dropped: BTreeSet::new(),
        })
    }

    /// Opens the replay at `path`.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or if the file cannot be read.
    pub fn load_file(path: impl AsRef<Path>, version: u32) -> Result<Self, LoadError> {
        Self::load(&read_limited(path.as_ref())?, version)
    }

    /// Lets it be played in a build whose physics may differ from the recorder's. Such builds often
    /// agree, and the checksums still tell if they do not.
    #[must_use]
    pub fn allow_other_builds(mut self) -> Self {
        self.allows_other_builds = true;
        self
    }

    /// Says that the game has dropped the field with this name, in any of its structs.
    ///
    /// Call it if the same struct has gained a field of the same sort, such as one counter for
    /// another. That looks like a rename, so the two are otherwise compared.
    #[must_use]
    pub fn dropped(mut self, field: &str) -> Self {
        self.dropped.insert(field.to_owned());
        self
    }

    /// Starts to play it from `start`, which must equal the game that the recording began with in
    /// the fields that both have. It plays as much as there is, even if it was cut short.
    ///
    /// # Errors
    /// If the build or the start state differs. Another release of forerun is not by itself
    /// another build.
    pub fn play(&self, start: S) -> Result<Playback<S>, ReplayError> {
        let header = &self.contents.header;
        let ours = BuildFingerprint::of(&start)?;
        // First, as another build can make another level from the same file.
        if !self.allows_other_builds {
            ours.check_physics(&header.build)?;
        }
        if let Some(field) = self
            .contents
            .start
            .mismatch(&start, Detail::Deep, &self.dropped)?
        {
            return Err(ReplayError::WrongLevel {
                name: header.level_name.clone(),
                recorded: header.level,
                given: level_fingerprint(&start)?,
                field: named(field),
            });
        }
        let checks = Checks {
            dropped: self.dropped.clone(),
            build: ours.check(&header.build).err(),
        };
        Ok(Playback::new(
            start,
            self.contents.inputs.clone(),
            Some(checks),
        ))
    }

    /// Starts to play it from any state, and compares nothing. Use it to watch a replay of format 2
    /// after the game's fields have changed.
    pub fn play_unchecked(&self, start: S) -> Playback<S> {
        Playback::new(start, self.contents.inputs.clone(), None)
    }

    /// Plays it all from `start`, checks every checksum, and returns the game at the end.
    ///
    /// # Errors
    /// As for [`play`](Self::play) and [`Playback::advance`]. If all checksums match but the end is
    /// missing, [`ReplayError::CutShort`].
    pub fn verify(&self, start: S) -> Result<S, ReplayError> {
        let (mut playback, checked_ticks) = (self.play(start)?, self.contents.checked_ticks);
        while playback.tick() < checked_ticks && playback.advance()?.is_some() {}
        if self.is_cut_short() || checked_ticks < self.ticks() {
            return Err(ReplayError::CutShort { checked_ticks });
        }
        Ok(playback.into_game())
    }

    /// The inputs, in order. They are decoded as they are asked for.
    pub fn inputs(&self) -> impl Iterator<Item = S::Input> + use<S> {
        self.contents.inputs.clone().map(|(input, _)| input)
    }
}

impl<S: Simulation> InputReplay<S> {
    /// The length, in ticks.
    #[must_use]
    pub fn ticks(&self) -> u64 {
        self.contents.ticks
    }

    /// The text that the recorder gave, from which the receiver builds the start state. It may be
    /// anything, so do not use it as a path.
    #[must_use]
    pub fn level_name(&self) -> &str {
        &self.contents.header.level_name
    }

    /// The program that recorded it.
    #[must_use]
    pub fn build_fingerprint(&self) -> &BuildFingerprint {
        &self.contents.header.build
    }

    /// Whether the recording lacks its end, as after a crash.
    #[must_use]
    pub fn is_cut_short(&self) -> bool {
        !self.contents.has_end
    }
}

fn with_printable_text(error: LoadError) -> LoadError {
    match error {
        LoadError::Mismatch(reason) => LoadError::Mismatch(printable(&reason)),
        LoadError::WrongKind { saved, expected } => LoadError::WrongKind {
            saved: printable(&saved),
            expected,
        },
        other => other,
    }
}

impl<S: Simulation> fmt::Debug for InputReplay<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("InputReplay")
            .field("level_name", &self.level_name())
            .field("ticks", &self.ticks())
            .field("is_cut_short", &self.is_cut_short())
            .finish_non_exhaustive()
    }
}
