//! The settings that every tab's preview shares.

use std::time::Duration;

use forerun::job::Budget;
use forerun::{Physical, Preview};

/// The most that a frame spends on prediction, give or take a tick.
pub const PREDICTION_BUDGET: Duration = Duration::from_millis(5);

/// A preview whose predictions end where `is_over`.
#[must_use]
pub fn preview_until<S: Physical + 'static>(is_over: fn(&S) -> bool) -> Preview<S> {
    let preview = Preview::new(0).expect("zero is within the limit");
    preview.until(is_over)
}

/// Gives `preview` its slice of the frame, or clears it if there is no `horizon`.
pub fn refresh<S>(preview: &mut Preview<S>, game: &S, horizon: Option<u32>)
where
    S: Physical<Input: Clone + PartialEq>,
{
    let Some(horizon) = horizon else {
        return preview.clear();
    };
    let budget = Budget::time(PREDICTION_BUDGET).expect("it is in range, and there is a clock");
    preview
        .set_horizon(horizon)
        .expect("the slider stays far below the limit");
    if preview.update(game, budget).is_err() {
        preview.clear();
    }
}
