//! Numbers that the player drags or types.
//!
//! A typed number counts once it is whole. So Escape cancels it, and the 3 of 300 has no effect.

use std::ops::RangeInclusive;

use eframe::egui::emath::Numeric;
use eframe::egui::{DragValue, Slider};

/// A rail with the number beside it. `unit` is written straight after the number.
pub(crate) fn slider<'a>(
    value: &'a mut f32,
    range: RangeInclusive<f32>,
    unit: &'a str,
) -> Slider<'a> {
    Slider::new(value, range)
        .suffix(unit)
        .custom_parser(move |text| parse(text, unit))
        .update_while_editing(false)
}

/// The number alone.
pub(crate) fn field<'a, N: Numeric>(
    value: &'a mut N,
    range: RangeInclusive<N>,
    unit: &'a str,
) -> DragValue<'a> {
    DragValue::new(value)
        .range(range)
        .suffix(unit)
        .custom_parser(move |text| parse(text, unit))
        .update_while_editing(false)
}

/// A finite number, which the unit, its start or its plural may follow.
fn parse(text: &str, unit: &str) -> Option<f64> {
    let text = text.to_lowercase().replace(char::is_whitespace, "");
    let number = text.trim_end_matches(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let is_in_unit = format!("{}s", unit.trim()).starts_with(&text[number.len()..]);
    let number: f64 = number.parse().ok()?;
    (is_in_unit && number.is_finite()).then_some(number)
}
