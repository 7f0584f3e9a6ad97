//! What the settings do, found by running the parts themselves.

use std::iter::once;

use forerun::prelude::*;
use forerun_feel::{Aim, AimSettings, DelayLine, Keys, Lag, Mover};
use forerun_scenes::platformer::{BALL_RADIUS, Feel, FeelError, Platformer};

use super::chart::{Chart, Line};
use super::{Section, Settings};
use crate::shell::{TICK_RATE, seconds};
use crate::theme;

const DELAY_SAMPLES: usize = 4000;
/// Longer than the slowest envelope, so that each reaches its end.
const HOLD_TICKS: usize = 96;
/// Longer than the slowest ramp that the sliders can set: 360° from rest to 7.5°/s.
const SETTLING_SECONDS: u32 = 100;

/// The charts of one section, kept until a setting changes.
#[derive(Default)]
pub(super) struct Curves {
    made_for: Option<(Section, Settings)>,
    charts: Vec<Chart>,
}

impl Curves {
    pub(super) fn of(&mut self, section: Section, settings: Settings) -> &[Chart] {
        if self.made_for.replace((section, settings)) != Some((section, settings)) {
            let Settings { feel, aim } = settings;
            let charts = match section {
                Section::Lag | Section::Timing => vec![delays(feel.lag)],
                Section::Move => vec![envelope(feel)],
                Section::Jump => vec![jumps(feel)],
                Section::Aim => vec![response(aim), acceleration(aim)],
            };
            let charts: Result<_, _> = charts.into_iter().collect();
            self.charts = charts.expect("the games have accepted the settings");
        }
        &self.charts
    }
}

fn against_seconds(title: &'static str, lines: Vec<Line>) -> Chart {
    Chart {
        title,
        x_unit: " s",
        lines,
    }
}

fn delays(lag: Lag) -> Result<Chart, FeelError> {
    let mut line = DelayLine::new(lag, seconds(1), 0)?;
    let mut percentages = [0.0; TICK_RATE as usize + 1];
    for down in [true, false].into_iter().cycle().take(DELAY_SAMPLES) {
        let ticks_late = (0..).take_while(|_| line.step(down) != down).count();
        if let Some(percentage) = percentages.get_mut(ticks_late) {
            *percentage += 100.0 / DELAY_SAMPLES as f32;
        }
    }
    let line = Line::over_time("% of presses", theme::FUTURE, percentages);
    Ok(against_seconds("How late a key arrives", vec![line]))
}

fn envelope(feel: Feel) -> Result<Chart, FeelError> {
    let mover = Mover::new(feel.movement, feel.top_speed, seconds(1))?;
    let speeds = |then: f32| {
        let mut mover = mover.clone();
        let wanted =
            (0..2 * HOLD_TICKS).map(move |tick| if tick < HOLD_TICKS { 1.0 } else { then });
        once(0.0).chain(wanted.map(move |share| mover.step(share * feel.top_speed)))
    };
    let lines = vec![
        Line::over_time("turn round", theme::GOOD, speeds(-1.0)),
        Line::over_time("let go", theme::FUTURE, speeds(0.0)),
    ];
    Ok(against_seconds("Speed from a standstill, m/s", lines))
}

fn jumps(feel: Feel) -> Result<Chart, FeelError> {
    let game = Platformer::new(
        Feel {
            lag: Lag::NONE,
            ..feel
        },
        0,
    )?;
    let line = |(name, colour, held_ticks)| {
        let mut game = game.clone();
        let heights = (0..TICK_RATE * 5 / 4).map(|tick| {
            game.advance(&Keys {
                jump: tick < held_ticks,
                ..Keys::NONE
            });
            (game.position().y - BALL_RADIUS).max(0.0)
        });
        Line::over_time(name, colour, once(0.0).chain(heights))
    };
    let presses = [
        ("tap", theme::NEUTRAL, 1),
        ("150 ms", theme::GOOD, 9),
        ("held", theme::FUTURE, u32::MAX),
    ];
    Ok(against_seconds(
        "Height of a jump, m",
        presses.map(line).into(),
    ))
}

fn response(settings: AimSettings) -> Result<Chart, FeelError> {
    let aim = Aim::new(settings, 1.0)?;
    let points = (0..=100_u8).map(|percent| {
        let (mut aim, deflection) = (aim.clone(), f32::from(percent) / 100.0);
        for _ in 0..SETTLING_SECONDS {
            aim.step([deflection, 0.0]);
        }
        [deflection, aim.rate()]
    });
    Ok(Chart {
        title: "Settled rate by deflection, °/s",
        x_unit: "",
        lines: vec![Line {
            name: "",
            colour: theme::FUTURE,
            points: points.collect(),
        }],
    })
}

fn acceleration(settings: AimSettings) -> Result<Chart, FeelError> {
    let aim = Aim::new(settings, seconds(1))?;
    let line = |(name, colour, deflection)| {
        let mut aim = aim.clone();
        let rates = (0..HOLD_TICKS).map(|_| aim.step([deflection, 0.0])[0] / seconds(1));
        Line::over_time(name, colour, once(0.0).chain(rates))
    };
    let pushes = [
        ("60% stick", theme::GOOD, 0.6),
        ("full", theme::FUTURE, 1.0),
    ];
    Ok(against_seconds(
        "Rate while held, °/s",
        pushes.map(line).into(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_response_chart_outlasts_a_slow_ramp() {
        let mut settings = AimSettings::THRESHOLD_BY_ANGLE.with_sensitivity(0.25);
        settings.top_rate = 30.0;
        let chart = response(settings).unwrap();
        assert_eq!(chart.lines[0].points.last(), Some(&[1.0, 7.5]));
    }
}
