//! What went wrong, and in which field.

use std::fmt::Display;
use std::io;

use rmp::decode::{MarkerReadError, ValueReadError};
use rmp::encode::ValueWriteError;
use serde::{de, ser};

use crate::files::save::error::LoadError;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    /// The bytes are nothing that the writer makes.
    #[error("the encoding is damaged")]
    Malformed,
    /// The type and the data disagree.
    #[error("{reason}")]
    Refused {
        reason: String,
        /// The fields that lead to the value, innermost first.
        path: Vec<&'static str>,
    },
}

impl Error {
    pub(super) fn new(reason: impl Display) -> Self {
        Self::Refused {
            reason: reason.to_string(),
            path: Vec::new(),
        }
    }

    pub(super) fn in_field(mut self, name: Option<&'static str>) -> Self {
        if let Self::Refused { path, .. } = &mut self {
            path.extend(name);
        }
        self
    }
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        match error {
            Error::Malformed => Self::Damaged,
            Error::Refused { reason, path } if path.is_empty() => Self::Mismatch(reason),
            Error::Refused { reason, mut path } => {
                path.reverse();
                Self::Mismatch(format!("in `{}`, {reason}", path.join(".")))
            }
        }
    }
}

impl ser::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(reason)
    }
}

impl de::Error for Error {
    fn custom<T: Display>(reason: T) -> Self {
        Self::new(reason)
    }
}

macro_rules! malformed_from {
    ($($source:ty),+) => {$(
        impl From<$source> for Error {
            fn from(_: $source) -> Self {
                Self::Malformed
            }
        }
    )+};
}

// Writing to a `Vec` never fails.
malformed_from!(
    io::Error,
    ValueWriteError,
    ValueReadError,
    MarkerReadError<io::Error>
);
