//! Smooth motion between ticks, and across corrections.

use derive_where::derive_where;

use super::fades::Fades;
use crate::game::any_world::AnyWorld;
use crate::rollback::changes::Changes;
use crate::rollback::error::RollbackError;

/// Blends each body's pose before the last tick with its pose now, so that motion looks smooth when
/// frames and ticks come at different rates. What is drawn is then up to one tick in the past.
///
/// It only reads the world, and is no part of the game's state. Call [`remember`](Self::remember)
/// before each tick, and draw each body at its [`pose`](Self::pose). In a game that rolls back, also
/// give it the changes of each call, to [`fade`](Self::fade).
#[derive_where(Clone, Debug, Default)]
pub struct Interpolator<W: AnyWorld> {
    /// By the body's slot.
    past: Vec<Option<(W::Body, W::Pose)>>,
    /// The world's tick count when they were taken.
    tick: u64,
    fades: Fades<W>,
}

impl<W: AnyWorld> Interpolator<W> {
    /// Records every body's pose. Call it just before each tick.
    pub fn remember(&mut self, world: &W) {
        self.past.clear();
        self.tick = world.tick();
        self.fades.pass_tick();
        for body in world.bodies() {
            let slot = W::id(body).slot as usize;
            if slot >= self.past.len() {
                self.past.resize(slot + 1, None);
            }
            self.past[slot] = world.motion(body).map(|(pose, ..)| (body, pose));
        }
    }

    /// Hides the jumps of a correction. Each body that it [moved](Changes::moved) is still drawn as
    /// it would have been, and slides and turns to its true pose over the next ticks.
    pub fn fade(&mut self, changes: &Changes<W>) {
        for &body in &changes.bodies.vanished {
            self.skip(body);
        }
        for jump in &changes.moved {
            if let Some(Some((known, past))) = self.past.get_mut(W::id(jump.body).slot as usize)
                && *known == jump.body
            {
                *past = W::displace(past, &jump.from, &jump.to);
            }
            self.fades.add(jump);
        }
    }

    /// Sets how many ticks a [fade](Self::fade) takes, and how far from its true position a body may
    /// be drawn. Past that distance it snaps there. By default they are 8 ticks and 2 m.
    ///
    /// # Errors
    /// If `snap_distance` is negative or NaN.
    pub fn set_fading(&mut self, ticks: u32, snap_distance: f32) -> Result<(), RollbackError> {
        if snap_distance.is_nan() || snap_distance < 0.0 {
            return Err(RollbackError::InvalidDistance);
        }
        (self.fades.ticks, self.fades.snap_distance) = (ticks, snap_distance);
        Ok(())
    }

    /// The bodies that are being faded. They move on the screen even if they sleep.
    pub fn fading_bodies(&self) -> impl Iterator<Item = W::Body> {
        self.fades.bodies()
    }

    /// Turns blending off for every body until the next tick. Call it after a restart, restore or
    /// load.
    pub fn clear(&mut self) {
        self.past.clear();
        self.fades.clear();
    }

    /// Turns blending off for `body` until the next tick. Call it after the tick that teleported
    /// it.
    pub fn skip(&mut self, body: W::Body) {
        if let Some(past) = self.past.get_mut(W::id(body).slot as usize) {
            past.take_if(|&mut (known, _)| known == body);
        }
        self.fades.remove(body);
    }

    /// The pose of `body` at `fraction` of the way through the last tick, or `None` if it does not
    /// exist. The fraction is kept within 0 to 1, and NaN counts as 1.
    ///
    /// A new body gets its current pose, with no blending. So does every body if `world` has gone
    /// back in time, or has advanced by more than one tick.
    #[must_use]
    pub fn pose(&self, world: &W, body: W::Body, fraction: f32) -> Option<W::Pose> {
        let (now, ..) = world.motion(body)?;
        let is_recent = matches!(world.tick().checked_sub(self.tick), Some(0 | 1));
        let blend = match self.past.get(W::id(body).slot as usize) {
            Some(&Some((known, past))) if known == body && is_recent && fraction < 1.0 => {
                // A blend may round, which would make a body at rest shimmer.
                if fraction <= 0.0 || past == now {
                    past
                } else {
                    W::interpolate(&past, &now, fraction)
                }
            }
            _ => now,
        };
        let fraction = if fraction < 1.0 {
            fraction.max(0.0)
        } else {
            1.0
        };
        Some(self.fades.apply(body, blend, fraction))
    }
}
