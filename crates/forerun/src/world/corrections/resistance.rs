//! Rolling and spinning resistance, which rapier's materials lack.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Key;
use super::rapier::prelude::*;
use super::rapier::utils::CrossProduct;

/// How much a surface brakes a ball or a wheel on it. Give it to either collider, with
/// [`World::set_resistance`](super::super::World::set_resistance). The higher of the two counts.
///
/// Each number is a torque, over the force that presses the two together and the radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resistance {
    /// Against rolling. It is also the steepest slope, as rise over run, that a ball stays on. A
    /// pool table has about 0.015, and a putting green 0.1.
    pub rolling: f32,
    /// Against spinning on the spot, like a top. It has no effect in 2D.
    pub spinning: f32,
}

/// That of each collider that has any.
#[derive(Clone, Default)]
pub struct Resistances(pub Arc<BTreeMap<Key, Resistance>>);

impl Resistances {
    pub fn of(&self, collider: ColliderHandle) -> Resistance {
        let found = self.0.get(&collider.into_raw_parts());
        found.copied().unwrap_or_default()
    }

    pub fn set(&mut self, collider: ColliderHandle, resistance: Resistance) {
        let key = collider.into_raw_parts();
        if resistance != Resistance::default() {
            Arc::make_mut(&mut self.0).insert(key, resistance);
        } else if self.0.contains_key(&key) {
            Arc::make_mut(&mut self.0).remove(&key);
        }
    }
}

/// A spin as its part that rolls over a surface, and its part about the surface's normal.
pub fn split_spin(spin: AngVector, normal: Vector) -> [AngVector; 2] {
    let rolling = normal.gcross(spin.gcross(normal));
    [rolling, spin - rolling]
}
