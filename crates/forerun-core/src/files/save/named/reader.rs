//! A place in a save, and how strictly it is read.

use std::cell::RefCell;
use std::collections::BTreeSet;

/// The names of saved fields that their structs no longer have.
pub(crate) type IgnoredNames = RefCell<BTreeSet<String>>;

/// How closely a type must match the one that was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matching {
    /// It has the same fields, in any order, and its numbers have the same types.
    Strict,
    /// Serde's own rules: new fields take their defaults, and unknown ones are passed over.
    Lenient,
}

pub(super) type Name = &'static str;
pub(super) type Names = &'static [Name];

/// Reads one value off the front of `bytes`.
pub(super) struct Reader<'r, 'de> {
    pub(super) bytes: &'r mut &'de [u8],
    pub(super) matching: Matching,
    /// How much deeper the value may nest.
    pub(super) levels_left: usize,
    pub(super) ignored: Option<&'de IgnoredNames>,
}
