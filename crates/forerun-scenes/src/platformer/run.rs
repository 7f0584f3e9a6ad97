//! A recorded run that wins.

use std::ops::Range;

use forerun_feel::Keys;

/// The ticks during which the jump key is down, once for each gap.
const JUMPS: [Range<u32>; 4] = [62..88, 146..172, 215..241, 272..298];
/// A second longer than the run needs, so that it still ends under delay.
const TICKS: u32 = 420;

/// The keys of each tick of a run that wins with the default [`Feel`](super::Feel): it runs right
/// all the way and jumps four times.
#[must_use]
pub fn winning_run() -> Vec<Keys> {
    let keys_at = |tick| Keys {
        right: true,
        run: true,
        jump: JUMPS.iter().any(|jump| jump.contains(&tick)),
        ..Keys::NONE
    };
    (0..TICKS).map(keys_at).collect()
}
