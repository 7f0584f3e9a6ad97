//! Finding the moment at which a ball first touches something convex.
//!
//! The thing lies behind the plane through its nearest point, so the ball cannot touch it before it
//! reaches that plane. Going there, and looking again, closes in on the moment in a few rounds.

/// A graze takes the most.
const MOST_ROUNDS: u32 = 24;
/// As parts of the ball's radius.
const TOUCH: f32 = 1e-5;
const SKIN: f32 = 2e-3;
/// In length units.
const THICKEST_SKIN: f32 = 1e-4;
/// In length units a second, and as a part of the ball's speed.
const CREEP: f32 = 1e-3;
const CREEP_OF_SPEED: f32 = 1e-4;

/// How a gap is changing.
#[derive(Clone, Copy)]
pub struct Approach {
    pub gap: f32,
    /// Negative while it closes, as is the acceleration. That may be too low, but never too high.
    pub speed: f32,
    pub acceleration: f32,
}

/// What is too small to tell from rounding, or to matter.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// A gap up to this is none.
    pub touch: f32,
    /// A ball this close to a surface lies on it, if it is no faster than `creep` towards or from it.
    pub skin: f32,
    pub creep: f32,
}

impl Tolerance {
    /// `magnitude` is the largest coordinate involved.
    pub fn new(radius: f32, speed: f32, magnitude: f32, length_unit: f32) -> Self {
        let touch = TOUCH * radius + 4.0 * f32::EPSILON * magnitude;
        Self {
            touch,
            skin: (SKIN * radius).min(THICKEST_SKIN * length_unit) + touch,
            creep: CREEP * length_unit + CREEP_OF_SPEED * speed,
        }
    }

    pub fn is_impact(&self, approach: &Approach) -> bool {
        approach.gap <= self.touch && approach.speed < -self.creep
    }

    /// A one-way platform tells a ball that lands from one that passes through by the gap's sign.
    pub fn gap_for_hooks(&self, gap: f32) -> f32 {
        if gap < -self.skin {
            gap
        } else {
            gap.max(self.touch)
        }
    }

    /// The time of the first impact between these two. If the rounds run out, it is a time up to
    /// which there is none.
    pub fn first_impact(&self, [from, to]: [f32; 2], at: impl Fn(f32) -> Approach) -> Option<f32> {
        let mut time = from;
        for _ in 0..MOST_ROUNDS {
            let approach = at(time);
            if self.is_impact(&approach) {
                break;
            }
            // One that lies on the surface may sink in a little, or no time would pass.
            let lies_on = approach.gap <= self.touch && approach.speed <= self.creep;
            let room = if lies_on {
                self.skin
            } else {
                approach.gap.max(0.0)
            };
            time = Some(time + approach.seconds_to_close(room)?).filter(|&time| time <= to)?;
        }
        Some(time)
    }
}

impl Approach {
    fn seconds_to_close(&self, room: f32) -> Option<f32> {
        let square = self.speed * self.speed - 2.0 * self.acceleration * room;
        let arrival = (square >= 0.0).then(|| square.sqrt())?;
        if self.speed < 0.0 {
            Some(2.0 * room / (arrival - self.speed))
        } else {
            (self.acceleration < 0.0).then(|| (self.speed + arrival) / -self.acceleration)
        }
    }
}
