//! An event in saves and checksums.
//!
//! **This enum is a file format.** Fields are written in order and variants by index, so add only
//! variants, at the end.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::super::rapier::prelude::*;
use super::{Event, Moment, Pair};

/// Lists the variants that are saved as they are, which all but `Hit` are.
macro_rules! saved_event {
    ($($name:ident $fields:tt = $pattern:tt,)+) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "Event")]
        enum SavedEvent {
            Hit { pair: Pair, point: Vector, normal: Vector, impulse: f32 },
            $($name $fields,)+
            TimedHit { pair: Pair, point: Vector, normal: Vector, impulse: f32, moment: Moment },
        }

        impl From<Event> for SavedEvent {
            fn from(event: Event) -> Self {
                match event {
                    Event::Hit { pair, point, normal, impulse, moment } => match moment {
                        None => Self::Hit { pair, point, normal, impulse },
                        Some(moment) => Self::TimedHit { pair, point, normal, impulse, moment },
                    },
                    $(Event::$name $pattern => Self::$name $pattern,)+
                }
            }
        }

        impl From<SavedEvent> for Event {
            fn from(saved: SavedEvent) -> Self {
                match saved {
                    SavedEvent::Hit { pair, point, normal, impulse } => {
                        Self::Hit { pair, point, normal, impulse, moment: None }
                    }
                    SavedEvent::TimedHit { pair, point, normal, impulse, moment } => {
                        Self::Hit { pair, point, normal, impulse, moment: Some(moment) }
                    }
                    $(SavedEvent::$name $pattern => Self::$name $pattern,)+
                }
            }
        }
    };
}

saved_event! {
    CollisionStarted { pair: Pair, point: Vector, normal: Vector } = { pair, point, normal },
    CollisionStopped(Pair) = (pair),
    SensorEntered(Pair) = (pair),
    SensorExited(Pair) = (pair),
    ContactForce { pair: Pair, force: Vector, magnitude: f32, started: bool }
        = { pair, force, magnitude, started },
    BodyDisabled(RigidBodyHandle) = (body),
    ColliderDisabled(ColliderHandle) = (collider),
    ImpulseJointDisabled(ImpulseJointHandle) = (joint),
    LinkEditUndone(RigidBodyHandle) = (body),
    SoftBodyDisabled(SoftBodyHandle) = (soft_body),
    SoftBodyTorn(SoftBodyHandle) = (soft_body),
    CollisionUnsupported(Pair) = (pair),
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SavedEvent::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedEvent::deserialize(deserializer).map(Self::from)
    }
}
