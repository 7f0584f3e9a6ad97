use forerun_core::{Rng, checksum, load, save};
use forerun_feel::{
    Aim, AimSettings, DelayLine, Envelope, Footing, JumpSettings, Jumper, Lag, Movement, Mover,
};
use serde::{Deserialize, Serialize};

use crate::TICK_SECONDS;

/// Every part that belongs in a game's state, driven by one jittery stick.
#[derive(Clone, Serialize, Deserialize)]
struct Player {
    hand: Rng,
    stick: [f32; 2],
    line: DelayLine<[f32; 2]>,
    mover: Mover,
    jumper: Jumper,
    aims: [Aim; 6],
}

impl Player {
    fn new() -> Self {
        let movement = Movement::Ramped(Envelope::linear(300.0, 500.0).curved(0.6, 1.7));
        Self {
            hand: Rng::new(1),
            stick: [0.0; 2],
            line: DelayLine::new(Lag::jittered(200.0, 150.0), TICK_SECONDS, 2).unwrap(),
            mover: Mover::new(movement, 1.0, TICK_SECONDS).unwrap(),
            jumper: Jumper::new(JumpSettings::forgiving(5.0), TICK_SECONDS).unwrap(),
            aims: std::array::from_fn(|preset| {
                let (_, mut settings) = AimSettings::PRESETS[preset];
                settings.exponent = 1.8;
                Aim::new(settings, TICK_SECONDS).unwrap()
            }),
        }
    }

    /// The checksum of one tick's outputs.
    fn step(&mut self) -> u64 {
        if self.hand.chance(0.1) {
            self.stick = [(); 2].map(|()| self.hand.range(-1.0..1.0));
        }
        let stick = self.line.step(self.stick);
        let footing = [Footing::Ground, Footing::Air][self.hand.below(2)];
        let outputs = (
            self.mover.step(stick[0]),
            self.jumper.step(stick[1] > 0.0, footing, stick[0]),
            self.aims.each_mut().map(|aim| aim.step(stick)),
        );
        checksum(&outputs).unwrap()
    }
}

#[test]
fn loading_on_every_tick_changes_nothing() {
    let (mut live, mut loaded) = (Player::new(), Player::new());
    for tick in 0..600 {
        loaded = load(&save(&loaded).unwrap()).unwrap();
        assert_eq!(loaded.step(), live.step(), "tick {tick}");
    }
}

/// Recorded on x86-64 Linux. Another platform or release that differs would break replays.
#[test]
fn jitter_envelopes_and_aim_give_the_recorded_bits() {
    let mut player = Player::new();
    let outputs: Vec<u64> = (0..3000).map(|_| player.step()).collect();
    assert_eq!(checksum(&outputs).unwrap(), 14_266_141_892_450_117_469);
}
