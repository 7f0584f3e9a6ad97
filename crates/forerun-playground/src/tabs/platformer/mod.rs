//! A ball over a floor.

use forerun::Prediction;
use forerun::d2::prelude::*;

use crate::draw::d2::{Camera, Scene};
use crate::draw::{Hud, PastPoses};
use crate::shell::{About, DeterminismCheck, Tab, View, seconds};
use crate::theme;

/// The platformer's tab.
#[derive(Debug)]
pub struct PlatformerTab {
    world: World,
    past: PastPoses<World>,
    future: Option<Prediction<World>>,
}

impl PlatformerTab {
    /// The live game.
    #[must_use]
    pub fn game(&self) -> &World {
        &self.world
    }
}

impl Default for PlatformerTab {
    fn default() -> Self {
        let mut world = World::new();
        let ball = RigidBodyBuilder::dynamic().translation(Vector::new(-4.0, 4.0));
        for (body, collider) in [
            (
                RigidBodyBuilder::fixed(),
                ColliderBuilder::cuboid(50.0, 0.5),
            ),
            (ball.linvel(Vector::X), ColliderBuilder::ball(0.4)),
        ] {
            world.insert(body, collider).expect("the sizes are valid");
        }
        Self {
            world,
            past: PastPoses::default(),
            future: None,
        }
    }
}

impl Tab for PlatformerTab {
    fn about(&self) -> About {
        About {
            title: "Platformer",
            goal: "Watch the ball follow its predicted path.",
            controls: &[("R", "Drop it again")],
            horizon_seconds: 0.2..=3.0,
            default_horizon_seconds: 1.0,
        }
    }

    fn restart(&mut self) {
        *self = Self::default();
    }

    fn status(&self) -> String {
        format!("tick {}", self.world.tick())
    }

    fn read_input(&mut self, _: &View<'_>) {}

    fn tick(&mut self, check: &mut DeterminismCheck) {
        self.past.remember(&self.world);
        check.before(&self.world, &());
        self.world.advance(&());
        check.after(&self.world);
    }

    fn predict(&mut self, horizon: Option<u32>) {
        self.future = horizon.and_then(|ticks| self.world.fork().run(ticks).ok());
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        let camera = Camera::fit(view.response.rect, Vector::Y * 3.0, Vector::splat(10.0));
        let scene = Scene::new(view, camera);
        scene.world(&self.world, &self.past, blend, |_, _| Some(theme::GROUND));
        for trajectory in self.future.iter().flat_map(Prediction::trajectories) {
            scene.path(trajectory.path_of(Vector::ZERO), 2.0, theme::FUTURE);
        }
        let time = format!("{:.1} s", seconds(self.world.tick()));
        Hud::new(view).figure("Time", &time, theme::TEXT);
    }
}
