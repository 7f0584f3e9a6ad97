//! Levels as TOML files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::{LEVEL_VERSION, Level, LevelError, MAX_LEVEL_BYTES};

/// What every version of the file has. It ignores the other keys, which a later version may change.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

impl Level {
    /// Reads the level file at `path`.
    ///
    /// # Errors
    /// As for [`from_bytes`](Self::from_bytes), or if the file cannot be read.
    pub fn read(path: &Path) -> Result<Self, LevelError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| {
                file.take(MAX_LEVEL_BYTES as u64 + 1)
                    .read_to_end(&mut bytes)
            })
            .map_err(|source| LevelError::Io {
                path: path.to_owned(),
                source,
            })?;
        Self::from_bytes(&bytes)
    }

    /// Parses the contents of a level file.
    ///
    /// # Errors
    /// If they are too large, of another version or not a valid level. The error names the key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LevelError> {
        if bytes.len() > MAX_LEVEL_BYTES {
            return Err(LevelError::TooLarge);
        }
        // This heeds a byte order mark: Windows editors and PowerShell write those, and UTF-16.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err(LevelError::NotUnicode);
        }
        let Header { version } = toml::from_str(&text)?;
        if let Some(version) = version.filter(|&version| version != LEVEL_VERSION) {
            return Err(LevelError::UnknownVersion(version));
        }
        let level: Self = toml::from_str(&text)?;
        level.check()?;
        Ok(level)
    }

    /// The text of a level file that reads back as this level.
    #[must_use]
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("TOML can hold any level")
    }
}
