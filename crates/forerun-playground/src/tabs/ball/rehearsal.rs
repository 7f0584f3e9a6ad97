//! Spreads one long call of `forerun::design` over many frames.
//!
//! Those calls simulate hundreds of shots before they return, and a browser has no thread to leave
//! them on. But they are deterministic. So a call is first rehearsed, with a stand-in for each
//! result; the shots that it asked for are simulated a few a frame; and it is made again, until it
//! asks for nothing new. That last call gives what a single, blocking one would.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use web_time::Instant;

type Bits = [u32; 2];

/// The results of shots, and the shots whose results were missed.
pub(super) struct Rehearsal<T> {
    known: BTreeMap<Bits, T>,
    missed: Mutex<BTreeSet<Bits>>,
}

impl<T> Rehearsal<T> {
    /// The result of `shot`, or else a note that it is wanted.
    pub(super) fn get(&self, shot: [f32; 2]) -> Option<&T> {
        let bits = shot.map(f32::to_bits);
        let result = self.known.get(&bits);
        if result.is_none() {
            let mut missed = self.missed.lock().unwrap_or_else(PoisonError::into_inner);
            missed.insert(bits);
        }
        result
    }

    /// Whether no result is wanted.
    pub(super) fn is_complete(&mut self) -> bool {
        self.missed().is_empty()
    }

    /// Simulates wanted shots until `deadline`.
    pub(super) fn catch_up(&mut self, deadline: Instant, simulate: impl Fn([f32; 2]) -> T) {
        while Instant::now() < deadline
            && let Some(bits) = self.missed().pop_first()
        {
            self.known.insert(bits, simulate(bits.map(f32::from_bits)));
        }
    }

    fn missed(&mut self) -> &mut BTreeSet<Bits> {
        (self.missed.get_mut()).unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Rehearsal<T> {
    fn default() -> Self {
        Self {
            known: BTreeMap::new(),
            missed: Mutex::default(),
        }
    }
}
