//! The names of the runner's parts.

use serde::{Deserialize, Serialize};

/// A kind of body part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Part {
    Torso,
    Head,
    UpperArm,
    Forearm,
    Thigh,
    Shin,
    Foot,
}

/// Which side of the runner a part is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The far side.
    Left,
    /// The torso and the head.
    Middle,
    /// The near side.
    Right,
}
