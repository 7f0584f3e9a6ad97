//! A widget for every setting.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use eframe::egui::{RichText, SliderClamping, Ui, Vec2};
use forerun_feel::{
    AimAcceleration, AimSettings, Envelope, JumpSettings, Lag, Movement, RampEnd, Reversal,
};
use forerun_scenes::platformer::Feel;

use crate::number;

const RAIL_POINTS: f32 = 110.0;
const VALUE_POINTS: Vec2 = Vec2::new(80.0, 20.0);
const SHARES: RangeInclusive<f32> = 0.0..=1.0;
const EXPONENTS: RangeInclusive<f32> = 0.25..=4.0;
const RAMPS_MS: RangeInclusive<f32> = 0.0..=*Envelope::SLOW_MS.end();
const WINDOWS_MS: RangeInclusive<f32> = 0.0..=300.0;

fn slider(ui: &mut Ui, name: &str, value: &mut f32, range: RangeInclusive<f32>, unit: &str) {
    ui.spacing_mut().slider_width = RAIL_POINTS;
    ui.spacing_mut().interact_size = VALUE_POINTS;
    let decimals = if *range.end() > 50.0 { 0 } else { 2 };
    // Only edits are clamped and rounded, or showing a preset would change it.
    let slider = number::slider(value, range, unit).clamping(SliderClamping::Edits);
    ui.add(slider.fixed_decimals(decimals).text(name));
}

fn presets<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, presets: &[(&str, T)]) {
    ui.horizontal_wrapped(|ui| {
        for &(name, preset) in presets {
            ui.selectable_value(value, preset, name);
        }
    });
}

pub(super) fn hint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small());
}

pub(super) fn lag(ui: &mut Ui, lag: &mut Lag) {
    presets(ui, lag, Lag::PRESETS);
    hint(
        ui,
        "L is a constant delay in ms. J is jitter around 200 ms.",
    );
    let before = *lag;
    slider(ui, "Delay", &mut lag.delay_ms, 0.0..=600.0, " ms");
    slider(ui, "Jitter", &mut lag.jitter_ms, 0.0..=300.0, " ms");
    slider(ui, "Jitter buffer", &mut lag.buffer_ms, 0.0..=900.0, " ms");
    hint(
        ui,
        "The buffer holds early keys back: more delay, but the same each time.",
    );
    // Jitter needs a delay to vary, so each of the two sliders pushes the other.
    if lag.delay_ms < before.delay_ms {
        lag.jitter_ms = lag.jitter_ms.min(lag.delay_ms);
    } else if lag.jitter_ms > before.jitter_ms {
        lag.delay_ms = lag.delay_ms.max(lag.jitter_ms);
    }
}

pub(super) fn movement(ui: &mut Ui, feel: &mut Feel) {
    ui.horizontal(|ui| {
        for (name, method) in [
            ("Immediate", Movement::Immediate),
            ("Ramped", Movement::Ramped(Feel::ENVELOPE)),
            (
                "Delta time",
                Movement::DeltaTime {
                    frames_per_second: 20.0,
                },
            ),
        ] {
            let is_chosen = discriminant(&method) == discriminant(&feel.movement);
            if ui.selectable_label(is_chosen, name).clicked() && !is_chosen {
                feel.movement = method;
            }
        }
    });
    slider(ui, "Top speed", &mut feel.top_speed, 1.0..=14.0, " m/s");
    match &mut feel.movement {
        Movement::Ramped(ramp) => envelope(ui, ramp),
        Movement::DeltaTime { frames_per_second } => {
            slider(ui, "Frame rate", frames_per_second, 10.0..=144.0, " fps");
        }
        _ => {}
    }
}

fn envelope(ui: &mut Ui, envelope: &mut Envelope) {
    slider(ui, "Attack", &mut envelope.attack_ms, RAMPS_MS, " ms");
    slider(ui, "Release", &mut envelope.release_ms, RAMPS_MS, " ms");
    let [attack, release] = [envelope.attack_ms, envelope.release_ms].map(|ms| {
        if ms <= *Envelope::FAST_MS.end() {
            "fast"
        } else {
            "slow"
        }
    });
    hint(ui, &format!("A {attack} attack and a {release} release."));
    slider(
        ui,
        "Attack curve",
        &mut envelope.attack_exponent,
        EXPONENTS,
        "",
    );
    slider(
        ui,
        "Release curve",
        &mut envelope.release_exponent,
        EXPONENTS,
        "",
    );
    ui.label("On turning round, stop");
    let reversals = [
        ("by release", Reversal::Release),
        ("by attack", Reversal::Attack),
        ("at once", Reversal::Instant),
    ];
    presets(ui, &mut envelope.reversal, &reversals);
}

pub(super) fn jump(ui: &mut Ui, jump: &mut JumpSettings) {
    let kinds = [
        ("forgiving", JumpSettings::forgiving(jump.speed)),
        ("strict", JumpSettings::strict(jump.speed)),
    ];
    presets(ui, jump, &kinds);
    slider(ui, "Take-off", &mut jump.speed, 4.0..=18.0, " m/s");
    slider(ui, "Coyote time", &mut jump.ghost_ms, WINDOWS_MS, " ms");
    slider(ui, "Jump buffer", &mut jump.buffer_ms, WINDOWS_MS, " ms");
    slider(ui, "Kept on release", &mut jump.release_share, SHARES, "");
    hint(
        ui,
        "Coyote time allows a jump just after the edge, and the buffer one just before landing.",
    );
}

pub(super) fn aim(ui: &mut Ui, aim: &mut AimSettings) {
    presets(ui, aim, AimSettings::PRESETS);
    slider(ui, "Dead zone", &mut aim.dead_zone, 0.0..=0.5, "");
    slider(ui, "Response curve", &mut aim.exponent, EXPONENTS, "");
    slider(ui, "Top rate", &mut aim.top_rate, 30.0..=720.0, "°/s");
    slider(ui, "Sensitivity", &mut aim.sensitivity, 0.25..=4.0, "");
    let ramp = |ui: &mut Ui, ms: &mut f32| slider(ui, "Ramp", ms, RAMPS_MS, " ms");
    match &mut aim.acceleration {
        AimAcceleration::Constant { ramp_ms } => ramp(ui, ramp_ms),
        AimAcceleration::Threshold {
            threshold,
            direct_share,
            start_share,
            end,
        } => {
            slider(ui, "Threshold", threshold, 0.5..=0.99, "");
            slider(ui, "Direct share", direct_share, SHARES, "");
            slider(ui, "Start share", start_share, SHARES, "");
            match end {
                RampEnd::Time { ramp_ms } => ramp(ui, ramp_ms),
                RampEnd::Angle { degrees } => slider(ui, "Ramp", degrees, 0.0..=360.0, "°"),
                _ => {}
            }
        }
        AimAcceleration::FromShare {
            start_share,
            ramp_ms,
        } => {
            slider(ui, "Start share", start_share, SHARES, "");
            ramp(ui, ramp_ms);
        }
        AimAcceleration::Stepped {
            first_share,
            second_share,
            step_ms,
            ramp_ms,
        } => {
            slider(ui, "First share", first_share, SHARES, "");
            slider(ui, "Second share", second_share, SHARES, "");
            slider(ui, "Each step", step_ms, WINDOWS_MS, " ms");
            ramp(ui, ramp_ms);
        }
        _ => {}
    }
}
