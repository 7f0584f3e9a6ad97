//! Saving state as bytes, and loading it back.

mod delta;
pub(crate) mod envelope;
pub(crate) mod error;
pub(crate) mod file;
pub(crate) mod format_1;
mod format_2;
pub(crate) mod info;
pub(crate) mod kind;
pub(crate) mod named;
pub(crate) mod options;
pub(crate) mod replace;

use serde::Serialize;
use serde::de::DeserializeOwned;

use error::{LoadError, SaveError};
use options::SaveOptions;

/// The whole state as bytes, at any moment: before the first step and just after an edit too.
///
/// ```
/// # use forerun_core as forerun;
/// #[derive(serde::Serialize, serde::Deserialize, Debug, PartialEq)]
/// struct Game { score: u32 }
///
/// let bytes = forerun::save(&Game { score: 200 })?;
/// assert_eq!(forerun::load::<Game>(&bytes)?, Game { score: 200 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If part of the state cannot be saved, if the save would not [`load`], or if it is over
/// [`MAX_SAVE_BYTES`](crate::limits::MAX_SAVE_BYTES).
pub fn save<S: Serialize + DeserializeOwned>(state: &S) -> Result<Vec<u8>, SaveError> {
    SaveOptions::new().save(state)
}

/// The state that [`save`] wrote. It continues exactly as the original does.
///
/// Damage is caught before anything is decoded, but a file crafted to pass that check can still
/// crash the physics engine: load only saves from a source that you trust.
///
/// # Errors
/// If the bytes are not a whole, undamaged save of an `S` in a format that this release knows,
/// or were saved with a [version](SaveOptions::version).
pub fn load<S: DeserializeOwned>(bytes: &[u8]) -> Result<S, LoadError> {
    SaveOptions::new().load(bytes)
}

/// The state as its difference from `base`, an earlier [`save`] that the reader has too. What has
/// not changed, such as a level's meshes, takes no room. Use it for late joiners and checkpoints.
///
/// ```
/// # use forerun_core as forerun;
/// let mut heights: Vec<u32> = (0..100_000).collect();
/// let base = forerun::save(&heights)?;
/// heights[500] = 7;
/// let bytes = forerun::save_against(&base, &heights)?;
/// assert!(bytes.len() < 300);
/// assert_eq!(forerun::load_against::<Vec<u32>>(&base, &bytes)?, heights);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`save`], or if `base` is not a whole, undamaged save.
pub fn save_against<S: Serialize + DeserializeOwned>(
    base: &[u8],
    state: &S,
) -> Result<Vec<u8>, SaveError> {
    SaveOptions::new().against(base).save(state)
}

/// The state that [`save_against`] wrote. As with [`load`], it continues exactly as the original
/// does, and must come from a source that you trust.
///
/// # Errors
/// As for [`load`], or if `base` does not hold exactly the state that it was saved against.
pub fn load_against<S: DeserializeOwned>(base: &[u8], bytes: &[u8]) -> Result<S, LoadError> {
    SaveOptions::new().against(base).load(bytes)
}
