//! Noticing that the game pulls on a ball with an impulse on every tick, as for gravity of its own.
//!
//! Such a ball gains all of a tick's speed at the tick's start. A bounce must allow for that, or it
//! would gain as much energy from early bounces as it loses, and never come to rest.

use super::Key;
use super::rapier::prelude::*;

/// For each ball that flew in the last step, in the order of their bodies.
#[derive(Clone, Default)]
pub struct Kicks(pub Vec<(Key, Kick)>);

#[derive(Clone, Copy, Default)]
pub struct Kick {
    /// The ball's velocity after the last step.
    pub linvel: Vector,
    /// What the game added to it before this tick, and the part of that which it also added before
    /// the last.
    pub latest: Vector,
    pub steady: Vector,
}

impl Kicks {
    pub fn begin_tick(&mut self, bodies: &RigidBodySet) {
        for ((index, generation), kick) in &mut self.0 {
            let body = bodies.get(RigidBodyHandle::from_raw_parts(*index, *generation));
            let latest = body.map(|body| body.linvel() - kick.linvel);
            let latest = latest
                .filter(|latest| latest.is_finite())
                .unwrap_or_default();
            let repeated = latest.dot(kick.latest) / latest.length_squared();
            let share = if repeated > 0.0 {
                repeated.min(1.0)
            } else {
                0.0
            };
            (kick.latest, kick.steady) = (latest, latest * share);
        }
    }

    pub fn end_step(
        &mut self,
        flown: impl Iterator<Item = RigidBodyHandle>,
        bodies: &RigidBodySet,
    ) {
        let note = |ball: RigidBodyHandle| {
            let linvel = bodies[ball].linvel();
            (
                ball.into_raw_parts(),
                Kick {
                    linvel,
                    ..self.of(ball).unwrap_or_default()
                },
            )
        };
        self.0 = flown.map(note).collect();
    }

    pub fn of(&self, ball: RigidBodyHandle) -> Option<Kick> {
        let place = self
            .0
            .binary_search_by_key(&ball.into_raw_parts(), |&(key, _)| key);
        Some(self.0[place.ok()?].1)
    }
}
