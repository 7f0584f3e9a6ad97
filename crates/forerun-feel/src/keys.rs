//! One motion for every combination of keys.

use serde::{Deserialize, Serialize};

use crate::delay::Delayable;

/// The keys of a side-scroller that are held during a tick.
///
/// ```
/// use forerun_feel::{Keys, MotionState};
///
/// let keys = Keys { left: true, run: true, ..Keys::NONE };
/// let motion = keys.motion(true);
/// assert_eq!((motion.state, motion.speed), (MotionState::Run, -2.5));
/// assert_eq!(Keys { right: true, ..keys }.motion(true).state, MotionState::Idle);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Keys {
    /// Moves in the negative direction.
    pub left: bool,
    /// Moves in the positive direction.
    pub right: bool,
    /// Makes left and right faster.
    pub run: bool,
    /// Jumps.
    pub jump: bool,
    /// On the ground, stops movement and blocks jumping.
    pub crouch: bool,
    /// Shoots, whatever else is held.
    pub shoot: bool,
}

/// The animation to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum MotionState {
    /// Standing, with neither direction held or both.
    #[default]
    Idle,
    /// On the ground at walking speed.
    Walk,
    /// On the ground at running speed.
    Run,
    /// Taking off or in the air.
    Jump,
    /// On the ground and still.
    Crouch,
}

/// What a combination of [`Keys`] means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Motion {
    /// The animation.
    pub state: MotionState,
    /// The wanted velocity in walking speeds: 0, ±1 or ±2.5. Right is positive.
    pub speed: f32,
    /// Whether it shoots as well.
    pub shooting: bool,
}

impl Motion {
    /// The size of [`speed`](Self::speed) when walking.
    pub const WALK_SPEED: f32 = 1.0;
    /// The size of [`speed`](Self::speed) when running.
    pub const RUN_SPEED: f32 = 2.5;
}

impl Keys {
    /// No key held.
    pub const NONE: Self = Self {
        left: false,
        right: false,
        run: false,
        jump: false,
        crouch: false,
        shoot: false,
    };

    /// The motion for these keys. The order in which they were pressed does not matter.
    ///
    /// On the ground crouching comes first, then jumping, then moving. In the air the state is
    /// [`Jump`](MotionState::Jump), and left and right still steer.
    #[must_use]
    pub fn motion(self, grounded: bool) -> Motion {
        let (gait, pace) = if self.run {
            (MotionState::Run, Motion::RUN_SPEED)
        } else {
            (MotionState::Walk, Motion::WALK_SPEED)
        };
        let speed = pace * f32::from(i8::from(self.right) - i8::from(self.left));
        let (state, speed) = if grounded && self.crouch {
            (MotionState::Crouch, 0.0)
        } else if !grounded || self.jump {
            (MotionState::Jump, speed)
        } else if self.left == self.right {
            (MotionState::Idle, 0.0)
        } else {
            (gait, speed)
        };
        Motion {
            state,
            speed,
            shooting: self.shoot,
        }
    }
}

impl Delayable for Keys {}
