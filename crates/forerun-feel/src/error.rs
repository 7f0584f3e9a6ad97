//! Refusing bad settings.

use std::ops::RangeInclusive;

/// A setting is NaN or outside its range. Nothing was changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` is {value}, but must be from {} to {}", allowed.start(), allowed.end())]
#[non_exhaustive]
pub struct SettingError {
    /// The name of the field or argument.
    pub field: &'static str,
    /// What it was given.
    pub value: f32,
    /// What it accepts.
    pub allowed: RangeInclusive<f32>,
}

pub(crate) fn check(
    field: &'static str,
    value: f32,
    allowed: RangeInclusive<f32>,
) -> Result<(), SettingError> {
    if allowed.contains(&value) {
        Ok(())
    } else {
        Err(SettingError {
            field,
            value,
            allowed,
        })
    }
}

/// A live reading as a number within `limit` of zero. One NaN must not stay in the state for good.
pub(crate) fn clamp_reading(reading: f32, limit: f32) -> f32 {
    if reading.is_nan() {
        0.0
    } else {
        reading.max(-limit).min(limit)
    }
}
