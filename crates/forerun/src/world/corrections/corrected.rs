//! What the corrections decide for one step.

use super::Push;
use super::balls::Flights;
use super::rapier::prelude::*;
use super::seams::Seams;
use super::tunnelling::FastPair;

/// What the corrections did in one step.
#[derive(Default)]
pub struct Corrected {
    pub(super) flights: Flights,
    pub(super) seams: Seams,
    pub(super) settling: Vec<ColliderHandle>,
    pub(super) fast_pairs: Vec<FastPair>,
    /// The most that a body was seen to move in a second.
    pub top_speed: f32,
}

impl Corrected {
    /// The colliders that a correction has let one act on the other.
    pub fn pairs(&self) -> impl Iterator<Item = [ColliderHandle; 2]> {
        let pushed = self.pushes().iter().map(|push| push.colliders);
        pushed.chain(self.fast_pairs.iter().map(|pair| pair.colliders))
    }

    /// The pushes on the balls, in the order of time.
    pub(super) fn pushes(&self) -> &[Push] {
        &self.flights.pushes
    }

    /// Whether rapier's solver and CCD left this collider alone.
    pub fn is_muted(&self, collider: ColliderHandle) -> bool {
        self.flights.is_muted(collider)
    }

    /// For a ball that was moved here, the line between its two poses, and how far it strayed from that.
    pub fn way_of(&self, body: RigidBodyHandle) -> Option<(Vector, f32)> {
        self.flights.way_of(body)
    }
}
