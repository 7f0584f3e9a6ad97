//! A small game for these tests: a puck to steer at a wall, and boxes that come and go.

use forerun::{ReplayWriter, Rng};
use serde::{Deserialize, Serialize};

pub use crate::support::d2::*;

pub const MAX_BOXES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Move {
    #[default]
    Wait,
    /// Sets the puck's speed along x.
    Kick(f32),
    /// Drops a box, and removes the oldest if there are too many.
    Drop,
    /// Removes the oldest box.
    Clear,
    /// Leaves the world unstepped.
    Pause,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    pub world: World,
    pub puck: RigidBodyHandle,
    pub wall: RigidBodyHandle,
    pub boxes: Vec<RigidBodyHandle>,
    pub kicks: u32,
}

impl Game {
    /// The puck floats 1 m from the wall.
    pub fn new() -> Self {
        let mut world = floor();
        let floating = dynamic_at(0.0, 2.0).gravity_scale(0.0);
        let (puck, _) = world.insert(floating, ColliderBuilder::ball(0.5)).unwrap();
        let (wall, _) = world.insert(fixed_at(2.0, 2.0), slab(0.5, 2.0)).unwrap();
        world.insert(fixed_at(-6.0, 2.0), slab(0.5, 2.0)).unwrap();
        Self {
            world,
            puck,
            wall,
            boxes: Vec::new(),
            kicks: 0,
        }
    }

    pub fn after(moves: &[Move]) -> Self {
        let mut game = Self::new();
        moves.iter().for_each(|input| game.advance(input));
        game
    }

    fn clear_oldest(&mut self) {
        if !self.boxes.is_empty() {
            self.world.remove_body(self.boxes.remove(0));
        }
    }
}

impl Simulation for Game {
    type Input = Move;

    fn advance(&mut self, input: &Move) {
        match *input {
            Move::Wait => {}
            Move::Kick(speed) => {
                self.world[self.puck].set_linvel(at(speed, 0.0), true);
                self.kicks += 1;
            }
            Move::Drop => {
                if self.boxes.len() == MAX_BOXES {
                    self.clear_oldest();
                }
                let x = self.world.rng_mut().range(-5.0..-1.0);
                self.boxes.push(add_box(&mut self.world, x, 0.7));
            }
            Move::Clear => self.clear_oldest(),
            Move::Pause => return,
        }
        self.world.step();
    }
}

impl Physical for Game {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

pub fn random_move(rng: &mut Rng) -> Move {
    match rng.below(20) {
        0..=2 => Move::Kick(rng.range(-12.0..12.0)),
        3 | 4 => Move::Drop,
        5 => Move::Clear,
        6 => Move::Pause,
        _ => Move::Wait,
    }
}

pub fn random_moves(seed: u64, count: usize) -> Vec<Move> {
    let mut rng = Rng::new(seed);
    (0..count).map(|_| random_move(&mut rng)).collect()
}

/// A finished replay of `moves`, with a checksum every 10 ticks and a keyframe every 40.
pub fn recorded(moves: &[Move]) -> Vec<u8> {
    let mut game = Game::new();
    let writer = ReplayWriter::new(Vec::new(), &game).unwrap();
    let mut writer = writer.checksum_every(10).keyframe_every(40);
    for input in moves {
        writer.record(&game, input).unwrap();
        game.advance(input);
    }
    writer.finish(&game).unwrap()
}
