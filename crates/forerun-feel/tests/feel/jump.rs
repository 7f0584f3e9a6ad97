use forerun_feel::Footing::{Air, Blocked, Ground};
use forerun_feel::{JumpSettings, Jumper};

use crate::{TICK_RATES, TICK_SECONDS};

const FORGIVING: JumpSettings = JumpSettings::forgiving(10.0);
const STRICT: JumpSettings = JumpSettings::strict(10.0);

/// The most ticks for which `jumps` holds.
fn window(jumps: impl Fn(&mut Jumper, u32), settings: JumpSettings, rate: f32) -> usize {
    let works = |&ticks: &u32| {
        let mut jumper = Jumper::new(settings, 1.0 / rate).unwrap();
        jumps(&mut jumper, ticks);
        jumper.took_off()
    };
    (1..100).filter(works).count()
}

fn press_late(jumper: &mut Jumper, ticks: u32) {
    jumper.step(false, Ground, 0.0);
    for tick in 1..=ticks {
        jumper.step(tick == ticks, Air, -1.0);
    }
}

fn press_early(jumper: &mut Jumper, ticks: u32) {
    for _ in 0..ticks {
        jumper.step(true, Air, -1.0);
    }
    jumper.step(true, Ground, 0.0);
}

#[test]
fn late_and_early_presses_work_for_the_set_time_only() {
    for rate in TICK_RATES {
        let mut settings = FORGIVING;
        settings.buffer_ms = 200.0;
        assert_eq!(
            window(press_late, settings, rate),
            (rate * 0.1).round() as usize
        );
        assert_eq!(
            window(press_early, settings, rate),
            (rate * 0.2).round() as usize
        );
        assert_eq!(window(press_late, STRICT, rate), 0);
        assert_eq!(window(press_early, STRICT, rate), 0);
    }
}

#[test]
fn the_ghost_window_is_no_double_jump() {
    let mut jumper = Jumper::new(FORGIVING, TICK_SECONDS).unwrap();
    assert_eq!(jumper.step(true, Ground, 0.0), 10.0);
    // The ground test lags a tick behind.
    jumper.step(false, Ground, 9.5);
    assert_eq!(jumper.step(true, Air, 4.0), 4.0);
}

#[test]
fn letting_go_cuts_a_jump_once_and_a_spring_never() {
    let mut jumper = Jumper::new(FORGIVING, TICK_SECONDS).unwrap();
    assert_eq!(jumper.step(false, Air, 20.0), 20.0);
    jumper.step(true, Ground, 0.0);
    assert_eq!(jumper.step(true, Air, 9.0), 9.0);
    assert_eq!(jumper.step(false, Air, 8.0), 4.0);
    assert_eq!(jumper.step(false, Air, 3.0), 3.0);
}

#[test]
fn a_press_while_blocked_is_forgotten() {
    let mut jumper = Jumper::new(FORGIVING, TICK_SECONDS).unwrap();
    let speeds = [Blocked, Ground].map(|footing| jumper.step(true, footing, 0.0));
    assert_eq!(speeds, [0.0; 2]);
}
