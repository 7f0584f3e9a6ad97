//! What a save says about itself.

use super::error::LoadError;
use super::format_2::Save;
use crate::verify::fingerprint::BuildFingerprint;

/// What can be read from a save without knowing the game's type. Use it to pick the struct to load,
/// or to warn that another build wrote the file.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::{BuildFingerprint, SaveInfo, SaveOptions};
///
/// # let game = 0;
/// let bytes = SaveOptions::new().version(3).save(&game)?;
/// let info = SaveInfo::of(&bytes)?;
/// assert_eq!(info.version, 3);
/// assert_eq!(info.build_fingerprint, Some(BuildFingerprint::of(&game)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveInfo {
    /// The game's own [version](crate::SaveOptions::version), or 0 if it gave none.
    pub version: u32,
    /// The program that wrote it. A save in format 1 does not say.
    pub build_fingerprint: Option<BuildFingerprint>,
}

impl SaveInfo {
    /// Checks the save for damage, and reads its header. No byte of it reaches the physics engine.
    ///
    /// # Errors
    /// If the bytes are not a whole, undamaged save in a format that this release knows.
    pub fn of(bytes: &[u8]) -> Result<Self, LoadError> {
        let save = Save::open(bytes, "a save")?;
        Ok(Self {
            version: save.version(),
            build_fingerprint: save.header.map(|header| header.build),
        })
    }
}
