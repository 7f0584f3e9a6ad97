//! Measuring the speeds at which the bike rights itself.

use std::ops::Range;

use forerun::prelude::*;

use super::{Bike, BikeError, Controls, Ground, TICK_RATE};

/// In N·s: about 0.1 rad/s, small enough for the linear model to hold.
const NUDGE: f32 = 8.0;
/// Longer than a period of the weave, and than the fast modes take to die away.
const WINDOW_TICKS: u32 = 5 * TICK_RATE;
/// The speeds that are scanned, and how finely a limit is then located, in m/s.
const SCAN: Range<u8> = 1..10;
const PRECISION: f32 = 0.002;

/// The range of speeds in which a nudged, hands-free bike comes back upright, found by simulation.
/// `None` if no whole number of m/s is in it.
///
/// # Errors
/// If a bike cannot be built.
pub fn self_stable_speeds() -> Result<Option<Range<f32>>, BikeError> {
    for speed in SCAN.map(f32::from) {
        if rights_itself(speed)? {
            return Ok(Some(
                limit(speed, speed - 1.0)?..limit(speed, SCAN.end.into())?,
            ));
        }
    }
    Ok(None)
}

fn limit(mut stable: f32, mut unstable: f32) -> Result<f32, BikeError> {
    while (stable - unstable).abs() > PRECISION {
        let middle = stable.midpoint(unstable);
        if rights_itself(middle)? {
            stable = middle;
        } else {
            unstable = middle;
        }
    }
    Ok(stable.midpoint(unstable))
}

/// Whether the peak lean shrinks from the second window after a nudge to the third.
fn rights_itself(speed: f32) -> Result<bool, BikeError> {
    let mut bike = Bike::new(speed, Ground::Flat)?;
    let mut shove = NUDGE;
    let mut peaks = [0.0_f32; 3];
    for peak in &mut peaks {
        for _ in 0..WINDOW_TICKS {
            bike.advance(&Controls {
                throttle: bike.cruise(speed),
                shove: std::mem::take(&mut shove),
                ..Controls::default()
            });
            if bike.fell_at().is_some() {
                return Ok(false);
            }
            *peak = peak.max(bike.lean().abs());
        }
    }
    Ok(peaks[2] < peaks[1])
}
