//! How a page's data names a body.

use forerun::generic::BodyId;
use serde::{Serialize, Serializer};

/// A body as a key in JSON: its slot, a colon and its generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BodyKey(pub BodyId);

impl Serialize for BodyKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}:{}", self.0.slot, self.0.generation))
    }
}
