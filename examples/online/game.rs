//! Four players in the grenade level, who run, throw, and shoot at what they saw.

use anyhow::Result;
use forerun::d3::prelude::*;
use forerun_scenes::grenade::{Controls, Layout, Skirmish, Throw, WALKING_SPEED, ground_height};
use serde::{Deserialize, Serialize};

/// Where the players start, along x and z.
const STARTS: [[f32; 2]; 4] = [[2.4, 0.0], [-2.4, 0.0], [0.0, 2.4], [0.0, -2.4]];
/// The furthest back that a shot is judged, whatever its player claims.
const MOST_LAG_TICKS: u8 = 12;
/// Five seconds, for a kill-cam.
const HISTORY_TICKS: u32 = 300;
/// In metres.
const RIFLE_RANGE: f32 = 60.0;

/// What one player sends for a tick. Whole numbers are small, and none of them can break the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad {
    pub stick: [i8; 2],
    /// A direction, of any length.
    pub aim: [i16; 3],
    /// How many ticks old the picture was that the player aimed at.
    pub lag: u8,
    pub shoots: bool,
    pub throws: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub level: Skirmish,
    pub players: Vec<RigidBodyHandle>,
    /// It is part of the state, so a correction puts it right too.
    pub history: PoseHistory,
    /// How many shots have hit a player.
    pub hits: u32,
}

impl Game {
    pub fn new(layout: Layout) -> Result<Self> {
        let mut level = Skirmish::new(layout)?;
        let mut players = Vec::new();
        for [x, z] in STARTS {
            let place = Vector::new(x, ground_height(x, z) + 1.0, z);
            let body = RigidBodyBuilder::dynamic()
                .translation(place)
                .lock_rotations();
            let capsule = ColliderBuilder::capsule_y(0.55, 0.35)
                .mass(80.0)
                .friction(0.0);
            players.push(level.world_mut().insert(body, capsule)?.0);
        }
        Ok(Self {
            level,
            players,
            history: PoseHistory::new(HISTORY_TICKS)?,
            hits: 0,
        })
    }

    /// The shot leaves from where the player is now, and meets the others where they were.
    fn shoot(&mut self, shooter: RigidBodyHandle, direction: Vector, lag: u8) {
        let world = self.level.world();
        let seen = world.tick().saturating_sub(lag.min(MOST_LAG_TICKS).into());
        let Ok(past) = self.history.at(seen) else {
            return;
        };
        let ray = Ray::new(world[shooter].translation(), direction);
        let others = QueryFilter::new().exclude_rigid_body(shooter);
        let hit = past.cast_ray(world, &ray, RIFLE_RANGE, true, others);
        let victim = hit.and_then(|(collider, _)| world[collider].parent());
        self.hits += u32::from(victim.is_some_and(|body| self.players.contains(&body)));
    }
}

impl Simulation for Game {
    /// `None` for a player who has left.
    type Input = Vec<Option<Pad>>;

    fn advance(&mut self, pads: &Self::Input) {
        for (player, pad) in self.players.clone().into_iter().zip(pads) {
            let pad = pad.unwrap_or_default();
            let aim = Vector::from_array(pad.aim.map(f32::from)).normalize_or(Vector::X);
            if pad.shoots {
                self.shoot(player, aim, pad.lag);
            }
            let body = &mut self.level.world_mut()[player];
            let [x, z] = pad.stick.map(|axis| f32::from(axis) / 127.0);
            let run = Vector::new(x, 0.0, z).clamp_length_max(1.0) * WALKING_SPEED;
            body.set_linvel(run.with_y(body.linvel().y), true);
            if pad.throws {
                let from = body.translation() + Vector::Y * 1.2;
                let velocity = aim * 6.0 + Vector::Y * 4.0;
                self.level
                    .launch(Throw { from, velocity })
                    .expect("the throw is finite");
            }
        }
        self.level.advance(&Controls::default());
        self.history.record_all(self.level.world());
    }
}

impl Physical for Game {
    type World = World;

    fn world(&self) -> &World {
        self.level.world()
    }
}
