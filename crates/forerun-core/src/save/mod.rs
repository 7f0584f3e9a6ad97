//! Saving state as bytes, and loading it back.

pub(crate) mod envelope;
mod error;
mod file;
pub(crate) mod kind;
#[allow(dead_code)]
pub(crate) mod named;
#[cfg(not(target_os = "unknown"))]
mod replace;

use bincode::error::{DecodeError, EncodeError};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use error::{LoadError, SaveError};
pub(crate) use file::read_limited;
pub use file::{load_file, save_file};
#[cfg(not(target_os = "unknown"))]
pub use replace::replace_file;

use crate::limits::MAX_SAVE_BYTES;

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
/// If part of the state cannot be saved, such as a soft body, or it is over [`MAX_SAVE_BYTES`].
pub fn save<S: Serialize + DeserializeOwned>(state: &S) -> Result<Vec<u8>, SaveError> {
    envelope::seal_as(envelope::Format::One, &kind::of::<S>(), &encode(state)?)
}

/// The state that [`save`] wrote. It continues exactly as the original does.
///
/// Damage is caught before anything is decoded, but a file crafted to pass that check can still
/// crash the physics engine: load only saves from a source that you trust.
///
/// # Errors
/// If the bytes are not a whole, undamaged save of an `S` in a format that this release knows.
pub fn load<S: DeserializeOwned>(bytes: &[u8]) -> Result<S, LoadError> {
    let opened = envelope::open(bytes)?;
    kind::check(opened.kind, &kind::of::<S>())?;
    if !opened.rest.is_empty() {
        return Err(LoadError::Damaged);
    }
    decode(opened.payload)
}

/// A browser has no files.
///
/// # Errors
/// Always.
#[cfg(target_os = "unknown")]
pub fn replace_file(_: &std::path::Path, _: &[u8]) -> std::io::Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

pub(crate) fn encode<T: Serialize>(value: &T) -> Result<Vec<u8>, SaveError> {
    bincode::serde::encode_to_vec(value, encoding()).map_err(|error| {
        SaveError::Unsaveable(match error {
            EncodeError::OtherString(reason) => reason,
            other => other.to_string(),
        })
    })
}

pub(crate) fn decode<T: DeserializeOwned>(payload: &[u8]) -> Result<T, LoadError> {
    match bincode::serde::decode_from_slice(payload, encoding()) {
        Ok((state, used)) if used == payload.len() => Ok(state),
        Ok(_) => Err(LoadError::Mismatch(
            "it holds more data than the type has".to_owned(),
        )),
        Err(DecodeError::OtherString(reason)) => Err(LoadError::Mismatch(reason)),
        Err(other) => Err(LoadError::Mismatch(other.to_string())),
    }
}

fn encoding() -> impl bincode::config::Config {
    // With fixed-width integers the limit, which counts decoded bytes, is also the size on disk.
    bincode::config::standard()
        .with_fixed_int_encoding()
        .with_limit::<MAX_SAVE_BYTES>()
}
