//! Saving and loading with a version, a base or lenient matching.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{LoadError, SaveError};
use super::format_2::{self, Base, Header, Save};
use super::named::reader::{IgnoredNames, Matching};
use super::{format_1, kind, named};
use crate::verify::fingerprint::BuildFingerprint;

/// How a game saves and loads. With nothing set, its methods are [`save`](crate::save),
/// [`load`](crate::load) and their like.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::{LoadError, SaveOptions};
///
/// const FIRST: SaveOptions = SaveOptions::new().version(1).lenient();
/// const SECOND: SaveOptions = SaveOptions::new().version(2).lenient();
///
/// assert_eq!(SECOND.load::<u32>(&FIRST.save(&200)?)?, 200);
/// let too_new = FIRST.load::<u32>(&SECOND.save(&200)?);
/// assert!(matches!(too_new, Err(LoadError::WrongVersion { saved: 2, .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct SaveOptions<'base> {
    version: u32,
    is_lenient: bool,
    base: Option<&'base [u8]>,
}

impl<'base> SaveOptions<'base> {
    /// Version 0, no base, and strict loading.
    pub const fn new() -> Self {
        Self {
            version: 0,
            is_lenient: false,
            base: None,
        }
    }

    /// Stores the game's own version number in each save, for [`SaveInfo`](crate::SaveInfo) to read.
    /// Loading then refuses any other version, or if it is [lenient](Self::lenient), a later one.
    /// Without this call the version is 0.
    pub const fn version(mut self, version: u32) -> Self {
        self.version = version;
        self
    }

    /// Loads a save from before the game's types changed. A new field takes its `#[serde(default)]`,
    /// a renamed one is found by its `#[serde(alias)]`, and one that is gone is ignored. A number
    /// may have another type that can hold it, and a value may have become an `Option`.
    ///
    /// ```
    /// # use forerun_core as forerun;
    /// # mod old {
    /// #     #[derive(serde::Serialize, serde::Deserialize)]
    /// #     pub struct Game { pub points: u32 }
    /// # }
    /// #[derive(serde::Deserialize)]
    /// struct Game {
    ///     #[serde(alias = "points")]
    ///     score: u64,
    ///     #[serde(default)]
    ///     lives: u8,
    /// }
    ///
    /// let bytes = forerun::save(&old::Game { points: 200 })?;
    /// let game: Game = forerun::SaveOptions::new().lenient().load(&bytes)?;
    /// assert_eq!((game.score, game.lives), (200, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A new field with no default is still an error. A save in format 1 names only the outer
    /// struct's fields, so the types inside them must fit exactly.
    pub const fn lenient(mut self) -> Self {
        self.is_lenient = true;
        self
    }

    /// Saves and loads against `base`, as [`save_against`](crate::save_against) does.
    pub const fn against(mut self, base: &'base [u8]) -> Self {
        self.base = Some(base);
        self
    }

    /// The state as bytes, which have been read back once to prove that these options load them.
    ///
    /// # Errors
    /// As for [`save`](crate::save), or if the base is not a whole, undamaged save.
    pub fn save<S: Serialize + DeserializeOwned>(&self, state: &S) -> Result<Vec<u8>, SaveError> {
        let base = self.open_base().map_err(SaveError::BadBase)?;
        let mut game = Vec::new();
        named::encode_into(&mut game, state)?;
        named::decode_state::<S>(&game, self.matching(), None)
            .map_err(|error| SaveError::Unloadable(error.into()))?;
        let header = Header {
            version: self.version,
            build: BuildFingerprint::of(state).map_err(|error| SaveError::Unsaveable(error.0))?,
        };
        format_2::write(kind::of::<S>(), &header, &game, base.as_ref())
    }

    /// The state in a save.
    ///
    /// # Errors
    /// As for [`load`](crate::load), or if the version or the base is wrong.
    pub fn load<S: DeserializeOwned>(&self, bytes: &[u8]) -> Result<S, LoadError> {
        self.load_noting(bytes, None)
    }

    /// As [`load`](Self::load), and adds to `ignored` the saved fields that the types have dropped.
    pub(crate) fn load_noting<S: DeserializeOwned>(
        &self,
        bytes: &[u8],
        ignored: Option<&IgnoredNames>,
    ) -> Result<S, LoadError> {
        let expected = kind::of::<S>();
        let base = self.open_base().map_err(LoadError::BadBase)?;
        let save = Save::open(bytes, &expected)?;
        self.check_version(save.version())?;
        match self.matching() {
            Matching::Strict => kind::check(save.kind(), &expected)?,
            Matching::Lenient => kind::check_name(save.kind(), &expected)?,
        }
        let game = save.game(base.as_ref())?;
        if save.header.is_some() {
            return named::decode_state(&game, self.matching(), ignored);
        }
        let state = if save.kind() == expected {
            format_1::decode(&game)
        } else {
            format_1::decode_changed(&game, save.kind(), &expected)
        };
        state.map_err(|error| match error {
            LoadError::Mismatch(reason) => LoadError::Mismatch(format!(
                "{reason} (the file is of format 1, which names only the outer struct's fields, so \
                 each type inside must be as it was when the file was written)"
            )),
            other => other,
        })
    }

    fn matching(&self) -> Matching {
        if self.is_lenient {
            Matching::Lenient
        } else {
            Matching::Strict
        }
    }

    fn open_base(&self) -> Result<Option<Base<'base>>, Box<LoadError>> {
        self.base.map(Base::open).transpose()
    }

    fn check_version(&self, saved: u32) -> Result<(), LoadError> {
        let expected = self.version;
        if saved > expected || (saved < expected && !self.is_lenient) {
            return Err(LoadError::WrongVersion { saved, expected });
        }
        Ok(())
    }
}

impl fmt::Debug for SaveOptions<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("SaveOptions")
            .field("version", &self.version)
            .field("is_lenient", &self.is_lenient)
            .field("base_bytes", &self.base.map(<[u8]>::len))
            .finish()
    }
}
