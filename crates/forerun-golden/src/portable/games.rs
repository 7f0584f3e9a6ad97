//! Each demo game, played by a script.

use forerun::d3::prelude::*;
use forerun::{checksum, math};
use forerun_feel::{AimSettings, Lag};
use forerun_scenes::aim_range::{AimRange, Pad};
use forerun_scenes::ball_shooting::{BallShooting, Level, Shot};
use forerun_scenes::bike::{self, AssistedBike, Bike, Ground, Intent, Steering};
use forerun_scenes::car::{self, Race};
use forerun_scenes::grenade::{self, Layout, Skirmish};
use forerun_scenes::pegs::{self, Pegs};
use forerun_scenes::platformer::{Feel, Platformer, winning_run};
use forerun_scenes::posing::{Fall, Preset};
use forerun_scenes::runner::{Runner, read_track};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Entry, Kind, Outcome, d2, d3};

pub(super) fn entries() -> Vec<Entry> {
    vec![
        entry::<AssistedBike>("assisted-bike"),
        entry::<BallShooting>("ball-shooting"),
        entry::<Bike>("bike"),
        entry::<Race>("car"),
        entry::<Skirmish>("grenade"),
        entry::<Pegs>("pegs"),
        entry::<Platformer>("platformer"),
        entry::<Fall>("posing"),
        entry::<Runner>("runner"),
    ]
}

trait Script: Physical<World: Serialize> + Serialize + DeserializeOwned {
    fn start(kind: Kind) -> Outcome<Self>;

    /// One for each tick.
    fn inputs() -> Vec<Self::Input>;
}

#[derive(Serialize, Deserialize)]
struct Playthrough<G> {
    game: G,
    ticks_played: usize,
    /// A hash of the world on every tick so far. It leaves out the game's other fields, so that a
    /// demo can gain one.
    history: u64,
}

impl<G: Script> Playthrough<G> {
    fn new(kind: Kind) -> Outcome<Self> {
        let game = G::start(kind)?;
        Ok(Self {
            history: checksum(game.world())?,
            ticks_played: 0,
            game,
        })
    }

    fn play_to(mut self, tick: usize) -> Outcome<Self> {
        for input in &G::inputs()[self.ticks_played..tick] {
            self.game.advance(input);
            self.history = checksum(&(self.history, checksum(self.game.world())?))?;
        }
        self.ticks_played = tick;
        Ok(self)
    }
}

fn entry<G: Script>(name: &str) -> Entry {
    Entry {
        name: format!("scene/game/{name}"),
        kind: Kind::Plain,
        saves: |kind| {
            let start = Playthrough::<G>::new(kind)?;
            let start_save = forerun::save(&start)?;
            let middle = start.play_to(G::inputs().len() / 2)?;
            let middle_save = forerun::save_against(&start_save, &middle)?;
            Ok([start_save, middle_save])
        },
        finish: |kind, save| {
            let playthrough = match save {
                Some((options, save)) => options.load(save)?,
                None => Playthrough::<G>::new(kind)?,
            };
            Ok(playthrough.play_to(G::inputs().len())?.history)
        },
    }
}

/// Swings between -1 and 1 and back in about two seconds.
fn weave(tick: u16) -> f32 {
    math::sin(f32::from(tick) * 0.05)
}

/// The one game that has no world.
pub(super) fn aim_range() -> Outcome<u64> {
    let mut range = AimRange::new(
        AimSettings::CONSTANT_ACCELERATION,
        Lag::jittered(30.0, 20.0),
        1,
    )?;
    let play = |tick| {
        range.advance(&Pad {
            stick: [weave(tick), 0.1 * weave(3 * tick)],
            trigger: tick % 2 == 0,
        });
        (range.view(), range.target())
    };
    Ok(checksum(&Vec::from_iter((0..240).map(play)))?)
}

impl Script for AssistedBike {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::new(
            Bike::in_world(4.0, Ground::Flat, d3::empty_world(kind, 0))?,
            1,
        ))
    }

    fn inputs() -> Vec<Self::Input> {
        let intent = Intent {
            target: Some(Vector::new(10.0, 0.0, 3.0)),
            ..Intent::default()
        };
        vec![intent; 40]
    }
}

impl Script for BallShooting {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(Level::default(), d2::empty_world(kind, 0))?)
    }

    fn inputs() -> Vec<Self::Input> {
        let shot = Shot {
            angle: 25.0,
            speed: 16.0,
        };
        (0..120).map(|tick| (tick == 0).then_some(shot)).collect()
    }
}

impl Script for Bike {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(
            5.0,
            Ground::Uneven,
            d3::empty_world(kind, 0),
        )?)
    }

    fn inputs() -> Vec<Self::Input> {
        let controls = |tick| bike::Controls {
            steering: Steering::Torque(weave(tick)),
            throttle: 0.3,
            shove: if tick == 10 { 20.0 } else { 0.0 },
        };
        (0..120).map(controls).collect()
    }
}

impl Script for Race {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(1, d3::empty_world(kind, 0)))
    }

    fn inputs() -> Vec<Self::Input> {
        let controls = |tick| car::Controls::with_pedal(0.3 * weave(tick), 1.0);
        (0..120).map(controls).collect()
    }
}

impl Script for Skirmish {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(
            Layout::SMALL,
            d3::empty_world(kind, Layout::SMALL.seed),
        )?)
    }

    fn inputs() -> Vec<Self::Input> {
        let controls = |tick| grenade::Controls {
            walk: [1.0, weave(tick)],
            throw: (tick == 0).then_some(Vector::new(5.0, 2.0, 2.0)),
        };
        let until_after_the_blast = 0..grenade::FUSE_TICKS as u16 + 10;
        until_after_the_blast.map(controls).collect()
    }
}

impl Script for Pegs {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(d2::empty_world(kind, 1)))
    }

    fn inputs() -> Vec<Self::Input> {
        vec![Some(pegs::Shot::from([25.0, 8.0, 0.1])); 120]
    }
}

impl Script for Platformer {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(
            Feel::with_lag(Lag::jittered(30.0, 20.0)),
            1,
            d2::empty_world(kind, 0),
        )?)
    }

    fn inputs() -> Vec<Self::Input> {
        winning_run()
    }
}

impl Script for Fall {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(10.0, d3::empty_world(kind, 0))?)
    }

    fn inputs() -> Vec<Self::Input> {
        let turns = [Preset::Stand, Preset::Tuck, Preset::Star, Preset::Crouch];
        let held = turns.map(|preset| [Some(preset.pose()); 40]);
        held.concat()
    }
}

impl Script for Runner {
    fn start(kind: Kind) -> Outcome<Self> {
        Ok(Self::in_world(d2::empty_world(kind, 0)))
    }

    fn inputs() -> Vec<Self::Input> {
        // A track of its own, so that the demo's can be searched for again.
        read_track(include_str!("runner_track.txt"))
    }
}
