//! When each of a game's fields changed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::limits::MAX_FIELD_CHANGES;

/// A tick, and the text from then on. `None` while there is no such field.
type Change = (u32, Option<String>);

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FieldLog {
    changes: BTreeMap<String, Vec<Change>>,
    /// The fields that changed too often to be kept.
    left_out: BTreeSet<String>,
    #[serde(skip)]
    count: usize,
}

impl FieldLog {
    /// Takes in the text of each path on a tick.
    pub fn record(&mut self, tick: u32, mut texts: BTreeMap<String, String>) {
        for (path, changes) in &mut self.changes {
            let text = texts.remove(path);
            if changes.last().is_some_and(|(_, last)| *last != text) {
                changes.push((tick, text));
                self.count += 1;
            }
        }
        for (path, text) in texts {
            if !self.left_out.contains(&path) {
                self.changes.insert(path, vec![(tick, Some(text))]);
                self.count += 1;
            }
        }
        if self.count > MAX_FIELD_CHANGES {
            self.drop_the_busiest();
        }
    }

    /// Thinning out would lose the one tick of a foul or a goal, and timers take most of the room.
    fn drop_the_busiest(&mut self) {
        let mut fields = Vec::from_iter(std::mem::take(&mut self.changes));
        fields.sort_by_key(|(_, changes)| Reverse(changes.len()));
        for (path, changes) in fields {
            if self.count > MAX_FIELD_CHANGES {
                self.count -= changes.len();
                self.left_out.insert(path);
            } else {
                self.changes.insert(path, changes);
            }
        }
    }
}
