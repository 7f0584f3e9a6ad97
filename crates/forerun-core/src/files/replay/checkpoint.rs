//! The checksum that follows some inputs, in every format.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use crate::files::save::envelope::Format;
use crate::files::save::error::{LoadError, SaveError};
use crate::files::save::named::{self, reader::Matching};
use crate::verify::checksum::hash;
use crate::verify::field_match::{FieldMismatch, first_mismatch};
use crate::verify::field_sums::FieldSums;
use crate::verify::observe::{ChecksumError, Detail};

/// It bounds the depth and the work of a comparison with a stranger's file.
const MAX_PATH_BYTES: usize = 1024;

/// The layout if it has changed, and the sums.
type Stored = (Option<Arc<str>>, Box<[u32]>);

#[derive(Clone)]
pub(super) enum Checkpoint {
    /// In formats 1 and 2.
    Whole(u64),
    ByField(FieldSums),
}

impl Checkpoint {
    /// Where `game` differs, if it does. A whole checksum can only name the game itself.
    pub(super) fn mismatch<S: Serialize>(
        &self,
        game: &S,
        detail: Detail,
        dropped: &BTreeSet<String>,
    ) -> Result<Option<FieldMismatch>, ChecksumError> {
        Ok(match self {
            Self::Whole(sum) => (hash(game, detail)? != *sum).then(FieldMismatch::default),
            Self::ByField(sums) => first_mismatch(sums, &FieldSums::of(game, detail)?, dropped),
        })
    }
}

/// Writes or reads the checkpoints of one file in order. The fields are named only when they change.
#[derive(Default)]
pub(super) struct Checkpoints {
    layout: Option<Arc<str>>,
}

impl Checkpoints {
    pub(super) fn write(
        &mut self,
        bytes: &mut Vec<u8>,
        fields: Option<&FieldSums>,
    ) -> Result<(), SaveError> {
        let Some(FieldSums { layout, sums }) = fields else {
            return named::encode_into(bytes, &None::<()>);
        };
        let changed = (self.layout.as_ref() != Some(layout)).then_some(layout);
        if changed.is_some_and(|layout| has_long_path(layout)) {
            let reason = format!("the path to one of its fields is over {MAX_PATH_BYTES} bytes");
            return Err(SaveError::Unsaveable(reason));
        }
        named::encode_into(bytes, &Some((changed, sums)))?;
        self.layout = Some(Arc::clone(layout));
        Ok(())
    }

    /// Takes one off the front of `bytes`, in format 2 or 3.
    pub(super) fn read(
        &mut self,
        format: Format,
        bytes: &mut &[u8],
    ) -> Result<Option<Checkpoint>, LoadError> {
        let damaged = |_| LoadError::Damaged;
        if format != Format::Three {
            let sum: Option<u64> = named::decode_next(bytes, Matching::Strict).map_err(damaged)?;
            return Ok(sum.map(Checkpoint::Whole));
        }
        let stored: Option<Stored> =
            named::decode_next(bytes, Matching::Strict).map_err(damaged)?;
        let Some((changed, sums)) = stored else {
            return Ok(None);
        };
        self.layout = changed.or(self.layout.take());
        match self.layout.clone() {
            Some(layout) if layout.split('\n').count() == sums.len() && !has_long_path(&layout) => {
                Ok(Some(Checkpoint::ByField(FieldSums { layout, sums })))
            }
            _ => Err(LoadError::Damaged),
        }
    }
}

fn has_long_path(layout: &str) -> bool {
    layout.split('\n').any(|line| line.len() > MAX_PATH_BYTES)
}
