//! What one recording changed. **These structs are in users' saves, by their fields' names.**

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;

/// Bodies and their poses, in the order of their handles.
pub type Poses = [(RigidBodyHandle, Pose)];

/// The bodies that moved, came or went between two recordings, as they were at the first.
#[derive(Debug, Serialize, Deserialize)]
pub struct Frame {
    /// The tick of the second.
    pub until: u64,
    /// Those that the frame before has too. Both lists are in the order of their handles.
    pub still_moving: Box<[Former]>,
    pub newly_moving: Box<[Former]>,
}

/// A body as it was.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Former {
    pub body: RigidBodyHandle,
    /// `None` if it was not recorded.
    pub pose: Option<Pose>,
}

impl Frame {
    pub fn between(before: &Poses, after: &Poses, previous: Option<&Self>, until: u64) -> Self {
        let (mut still_moving, mut newly_moving) = (Vec::new(), Vec::new());
        let mut note = |body, pose| {
            let list = match previous {
                Some(previous) if previous.has(body) => &mut still_moving,
                _ => &mut newly_moving,
            };
            list.push(Former { body, pose });
        };
        let mut later = after.iter().peekable();
        for &(body, pose) in before {
            let is_earlier = |new: &&(RigidBodyHandle, Pose)| order(new.0) < order(body);
            while let Some(&(new, _)) = later.next_if(is_earlier) {
                note(new, None);
            }
            let now = later.next_if(|&&(new, _)| new == body);
            if now.is_none_or(|&(_, now)| now != pose) {
                note(body, Some(pose));
            }
        }
        later.for_each(|&(new, _)| note(new, None));
        Self {
            until,
            still_moving: still_moving.into(),
            newly_moving: newly_moving.into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.still_moving.is_empty() && self.newly_moving.is_empty()
    }

    fn has(&self, body: RigidBodyHandle) -> bool {
        find(&self.still_moving, body)
            .or_else(|| find(&self.newly_moving, body))
            .is_some()
    }
}

/// In a list that is in the order of its handles.
pub fn find(list: &[Former], body: RigidBodyHandle) -> Option<&Former> {
    let index = list.binary_search_by_key(&order(body), |former| order(former.body));
    Some(&list[index.ok()?])
}

pub fn order(body: RigidBodyHandle) -> (u32, u32) {
    body.into_raw_parts()
}
