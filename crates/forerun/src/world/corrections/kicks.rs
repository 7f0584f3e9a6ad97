//! Noticing that the game pulls on a ball with an impulse on every tick, as for gravity of its own.
//!
//! Such a ball gains all of a tick's speed at the tick's start. A bounce must allow for that, or it
//! would gain as much energy from early bounces as it loses, and never come to rest.

use std::collections::BTreeMap;

use super::Key;
use super::edited::Edited;
use super::rapier::prelude::*;

/// For each ball that the game edited before this tick.
#[derive(Clone, Default)]
pub struct Kicks(pub BTreeMap<Key, Kick>);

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
    pub fn begin_tick(&mut self, edited: &Edited, bodies: &RigidBodySet) {
        let kick_of = |&ball: &RigidBodyHandle| {
            let (key, linvel) = (ball.into_raw_parts(), bodies[ball].linvel());
            let last = self.0.get(&key).filter(|_| linvel.is_finite());
            let kick = last.map_or(Kick::default(), |last| {
                let latest = linvel - last.linvel;
                let repeated = latest.dot(last.latest) / latest.length_squared();
                let share = if repeated > 0.0 {
                    repeated.min(1.0)
                } else {
                    0.0
                };
                Kick {
                    linvel,
                    latest,
                    steady: latest * share,
                }
            });
            (key, kick)
        };
        self.0 = edited.balls.iter().map(kick_of).collect();
    }

    pub fn end_step(&mut self, bodies: &RigidBodySet) {
        self.0.retain(|&(index, generation), kick| {
            let body = bodies.get(RigidBodyHandle::from_raw_parts(index, generation));
            body.inspect(|body| kick.linvel = body.linvel()).is_some()
        });
    }

    pub fn steady(&self, ball: RigidBodyHandle) -> Vector {
        let kick = self.0.get(&ball.into_raw_parts());
        kick.map_or(Vector::ZERO, |kick| kick.steady)
    }
}
