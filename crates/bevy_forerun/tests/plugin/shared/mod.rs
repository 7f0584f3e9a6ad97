//! A small game, and the tests that are the same in both dimensions.

mod bevy_rapier;
mod entities;
mod gizmos;
mod inputs;
mod mistakes;
mod prediction;
mod rollback;

use serde::{Deserialize, Serialize};

use super::*;
use crate::support::*;

const HORIZON: u32 = 50;

#[derive(Clone, Serialize, Deserialize)]
struct Game {
    world: SimWorld,
    ball: RigidBodyHandle,
    block: RigidBodyHandle,
    pebbles: Vec<RigidBodyHandle>,
    played: Vec<Act>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Act {
    Wait,
    Push,
    Kick,
    DropPebble,
    RemovePebble,
    /// Removes a pebble and drops one, which takes its slot.
    SwapPebble,
    SkipStep,
    /// Starts a new round, and plays its first tick.
    Restart,
}

impl Game {
    /// A ball on a floor, and a block that a kick sends it into.
    fn new() -> Self {
        let mut world = SimWorld::new();
        let mut insert = |body: RigidBodyBuilder, place, collider: ColliderBuilder| {
            world.insert(body.translation(place), collider).unwrap().0
        };
        insert(RigidBodyBuilder::fixed(), at(0.0, -0.5), slab(50.0, 0.5));
        Self {
            ball: insert(
                RigidBodyBuilder::dynamic(),
                at(0.0, 0.25),
                ColliderBuilder::ball(0.25),
            ),
            block: insert(RigidBodyBuilder::dynamic(), at(2.0, 0.6), slab(0.2, 0.6)),
            world,
            pebbles: Vec::new(),
            played: Vec::new(),
        }
    }
}

impl Simulation for Game {
    type Input = Act;

    fn advance(&mut self, &act: &Act) {
        self.played.push(act);
        if matches!(act, Act::RemovePebble | Act::SwapPebble)
            && let Some(pebble) = self.pebbles.pop()
        {
            self.world.remove_body(pebble);
        }
        match act {
            Act::Push => self.world[self.ball].apply_impulse(at(0.002, 0.0), true),
            Act::Kick => self.world[self.ball].set_linvel(at(6.0, 3.0), true),
            Act::DropPebble | Act::SwapPebble => {
                let place = at(-2.0 - self.pebbles.len() as f32, 0.3);
                let body = RigidBodyBuilder::dynamic().translation(place);
                self.pebbles
                    .push(self.world.insert(body, slab(0.1, 0.1)).unwrap().0);
            }
            Act::SkipStep => return,
            Act::Restart => *self = Self::new(),
            Act::Wait | Act::RemovePebble => {}
        }
        self.world.step();
    }
}

impl Physical for Game {
    type World = SimWorld;

    fn world(&self) -> &SimWorld {
        &self.world
    }
}

/// After its first frame, in which no time passes.
fn app_of(live: Live<Game>) -> App {
    let mut app = headless_app();
    app.add_plugins(ForerunPlugin::<Game>::default())
        .insert_resource(live);
    frame(&mut app, 0.0);
    app
}

fn app() -> App {
    app_of(Live::new(Game::new(), Act::Wait))
}

fn app_with_preview(budget: Budget) -> App {
    app_of(Live::new(Game::new(), Act::Wait).with_preview(Preview::new(HORIZON).unwrap(), budget))
}

fn live(app: &App) -> &Live<Game> {
    app.world().resource()
}

fn live_mut(app: &mut App) -> Mut<'_, Live<Game>> {
    app.world_mut().resource_mut()
}

fn transform(app: &App, body: RigidBodyHandle) -> Transform {
    *app.world().get(live(app).entity(body).unwrap()).unwrap()
}
