//! How a page's data names bodies and colliders.

use forerun::generic::BodyId;
use serde::{Serialize, Serializer};

use crate::world::Party;

/// A body as a key in JSON: its slot, a colon and its generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BodyKey(pub BodyId);

impl Serialize for BodyKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{}:{}", self.0.slot, self.0.generation))
    }
}

/// A collider's key has a `c` in front.
impl Serialize for Party {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Body(body) => BodyKey(body).serialize(serializer),
            Self::Collider((slot, generation)) => {
                serializer.collect_str(&format_args!("c{slot}:{generation}"))
            }
        }
    }
}
