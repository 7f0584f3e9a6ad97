use forerun_feel::{
    Aim, AimSettings, DelayLine, Envelope, FixedClock, JumpSettings, Jumper, Lag, Movement, Mover,
    SettingError,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::TICK_SECONDS;

const BAD: [f32; 4] = [-1.0, 1e9, f32::NAN, f32::INFINITY];

/// Spoils each number in `settings` in turn, so a field that is added later is covered too.
fn each_number_is_checked<S: Serialize + DeserializeOwned, Part>(
    settings: S,
    build: impl Fn(S) -> Result<Part, SettingError>,
) {
    let text = serde_json::to_string(&settings).unwrap();
    assert!(build(settings).is_ok());
    let mut numbers = 0;
    for (colon, _) in text.match_indices(':') {
        let (before, after) = text.split_at(colon + 1);
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        if rest.len() == after.len() {
            continue;
        }
        numbers += 1;
        // JSON has no NaN. The last of these is infinite as an `f32`.
        for bad in ["-1", "1e9", "1e39"] {
            let spoiled = serde_json::from_str(&format!("{before}{bad}{rest}")).unwrap();
            let error = build(spoiled)
                .err()
                .unwrap_or_else(|| panic!("accepted {before}{bad}"));
            assert!(
                before.ends_with(&format!("\"{}\":", error.field)),
                "{before} {error}"
            );
        }
    }
    assert!(numbers > 0);
}

#[test]
fn every_bad_field_is_refused_by_name() {
    each_number_is_checked(Lag::jittered(200.0, 50.0), |lag| {
        DelayLine::<bool>::new(lag, TICK_SECONDS, 0)
    });
    each_number_is_checked(JumpSettings::forgiving(5.0), |jump| {
        Jumper::new(jump, TICK_SECONDS)
    });
    for movement in [
        Movement::Ramped(Envelope::linear(1.0, 2.0)),
        Movement::DeltaTime {
            frames_per_second: 60.0,
        },
    ] {
        each_number_is_checked(movement, |movement| Mover::new(movement, 1.0, TICK_SECONDS));
    }
    for &(_, settings) in AimSettings::PRESETS {
        each_number_is_checked(settings, |settings| Aim::new(settings, TICK_SECONDS));
    }
}

#[test]
fn every_bad_argument_is_refused_by_name() {
    for bad in BAD.into_iter().chain([0.0]) {
        let errors = [
            DelayLine::<bool>::new(Lag::NONE, bad, 0).unwrap_err(),
            Mover::new(Movement::Immediate, 1.0, bad).unwrap_err(),
            Jumper::new(JumpSettings::strict(1.0), bad).unwrap_err(),
            Aim::new(AimSettings::DIRECT, bad).unwrap_err(),
        ];
        assert_eq!(errors.map(|error| error.field), ["tick_seconds"; 4]);
        let error = Mover::new(Movement::Immediate, bad, TICK_SECONDS).unwrap_err();
        assert_eq!(error.field, "top_speed");
    }
    for bad in [0, u32::MAX] {
        assert_eq!(FixedClock::new(bad).unwrap_err().field, "ticks_per_second");
        let error = FixedClock::default().max_ticks_per_frame(bad).unwrap_err();
        assert_eq!(error.field, "max_ticks_per_frame");
    }
}

#[test]
fn a_refused_change_leaves_the_part_as_it_was() {
    let mut line = DelayLine::<bool>::new(Lag::constant(50.0), TICK_SECONDS, 0).unwrap();
    let mut mover = Mover::new(Movement::Immediate, 1.0, TICK_SECONDS).unwrap();
    let mut jumper = Jumper::new(JumpSettings::strict(1.0), TICK_SECONDS).unwrap();
    let mut aim = Aim::new(AimSettings::DIRECT, TICK_SECONDS).unwrap();
    let before = (line.clone(), mover.clone(), jumper.clone(), aim.clone());
    for bad in BAD {
        line.set_lag(Lag::jittered(100.0, bad)).unwrap_err();
        mover
            .set_settings(Movement::Ramped(Envelope::linear(1.0, bad)), 2.0)
            .unwrap_err();
        jumper
            .set_settings(JumpSettings::forgiving(bad))
            .unwrap_err();
        aim.set_settings(AimSettings::STEPPED.with_sensitivity(bad))
            .unwrap_err();
    }
    assert_eq!((line, mover, jumper, aim), before);
}

#[test]
fn the_message_gives_the_field_the_value_and_the_range() {
    let error = DelayLine::<bool>::new(Lag::jittered(20.0, 100.0), TICK_SECONDS, 0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`jitter_ms` is 100, but must be from 0 to 60"
    );
}
