//! Turn rate over time, for a stick that is held still.

use forerun_core::math;

use super::{AimAcceleration, AimSettings, RampEnd};
use crate::time::MS_PER_SECOND;

/// Up to three straight legs, then a settled rate. Every family of acceleration has this shape.
pub(super) struct Profile {
    legs: [Leg; 3],
    settled_rate: f32,
}

#[derive(Clone, Copy, Default)]
struct Leg {
    ms: f32,
    from_rate: f32,
    to_rate: f32,
}

impl Leg {
    fn new(ms: f32, from_rate: f32, to_rate: f32) -> Self {
        Self {
            ms,
            from_rate,
            to_rate,
        }
    }

    fn rate_at(self, ms: f32) -> f32 {
        self.from_rate + (self.to_rate - self.from_rate) * (ms / self.ms)
    }
}

impl Profile {
    /// `deflection` is past the dead zone.
    pub(super) fn new(settings: &AimSettings, deflection: f32) -> Self {
        let top = settings.top_rate * settings.sensitivity;
        let response = |full_deflection: f32| {
            let share = (deflection - settings.dead_zone) / (full_deflection - settings.dead_zone);
            math::powf(share, settings.exponent)
        };
        let wanted = top * response(1.0);
        match settings.acceleration {
            AimAcceleration::None => Self::ramp(0.0, wanted, wanted),
            AimAcceleration::Constant { ramp_ms } => {
                Self::ramp(ramp_ms * (wanted / top), 0.0, wanted)
            }
            AimAcceleration::Threshold {
                threshold,
                direct_share,
                start_share,
                end,
            } => {
                if deflection <= threshold {
                    let rate = top * direct_share * response(threshold);
                    return Self::ramp(0.0, rate, rate);
                }
                let start = top * start_share;
                let ms = match end {
                    RampEnd::Time { ramp_ms } => ramp_ms,
                    RampEnd::Angle { degrees } => MS_PER_SECOND * degrees / start.midpoint(top),
                };
                Self::ramp(ms, start, top)
            }
            AimAcceleration::FromShare {
                start_share,
                ramp_ms,
            } => Self::ramp(ramp_ms, wanted * start_share, wanted),
            AimAcceleration::Stepped {
                first_share,
                second_share,
                step_ms,
                ramp_ms,
            } => {
                let (first, second) = (wanted * first_share, wanted * second_share);
                Self {
                    legs: [
                        Leg::new(step_ms, first, first),
                        Leg::new(step_ms, second, second),
                        Leg::new(ramp_ms, second, wanted),
                    ],
                    settled_rate: wanted,
                }
            }
        }
    }

    fn ramp(ms: f32, from_rate: f32, settled_rate: f32) -> Self {
        let ramp = Leg::new(ms, from_rate, settled_rate);
        Self {
            legs: [ramp, Leg::default(), Leg::default()],
            settled_rate,
        }
    }

    /// The time until the rate settles.
    pub(super) fn ramp_ms(&self) -> f32 {
        self.legs.iter().map(|leg| leg.ms).sum()
    }

    pub(super) fn rate_at(&self, mut ms: f32) -> f32 {
        for leg in self.legs {
            if ms < leg.ms {
                return leg.rate_at(ms);
            }
            ms -= leg.ms;
        }
        self.settled_rate
    }

    pub(super) fn degrees_between(&self, mut from_ms: f32, mut to_ms: f32) -> f32 {
        let mut millidegrees = 0.0;
        for leg in self.legs {
            let (start, end) = (from_ms.max(0.0), to_ms.min(leg.ms));
            if start < end {
                millidegrees += leg.rate_at(start.midpoint(end)) * (end - start);
            }
            from_ms -= leg.ms;
            to_ms -= leg.ms;
        }
        millidegrees += self.settled_rate * (to_ms.max(0.0) - from_ms.max(0.0));
        millidegrees / MS_PER_SECOND
    }
}
