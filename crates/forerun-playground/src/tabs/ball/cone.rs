//! Where an unsteady hand would send the ball.

use eframe::egui::{Color32, Mesh};
use forerun::d2::prelude::*;
use forerun::design::{Odds, Scatter};
use forerun::{Batch, Fork, Prediction, Rng};
use forerun_scenes::ball_shooting::{BallShooting, Shot};
use web_time::Instant;

use super::Skill;
use super::rehearsal::Rehearsal;
use crate::draw::d2::Scene;
use crate::theme;

const RUNS: u32 = 48;
const SEED: u64 = 0;
/// The cone's half width, in standard deviations.
const DEVIATIONS: f32 = 2.0;
/// It has faded out when the runs are this far apart: their mean is then no path that any takes.
const FADED_METRES: f32 = 1.3;

/// The odds of one shot.
pub(super) struct Cone {
    pub(super) shot: Shot,
    futures: Rehearsal<Prediction<BallShooting>>,
    pub(super) odds: Option<Odds<World>>,
}

impl Cone {
    pub(super) fn new(shot: Shot) -> Self {
        Self {
            shot,
            futures: Rehearsal::default(),
            odds: None,
        }
    }

    pub(super) fn work(&mut self, start: &BallShooting, skill: Skill, deadline: Instant) {
        if !self.futures.is_complete() {
            return self.futures.catch_up(deadline, |shot| {
                BallShooting::play_out(start.fork().track([start.ball()]), shot.into())
            });
        }
        let ([angle_error, speed_error], futures) = (skill.aiming_error, &self.futures);
        let predict = |fork: Fork<BallShooting>, rng: &mut Rng| {
            let angle = self.shot.angle + angle_error * rng.normal();
            let speed = self.shot.speed + speed_error * rng.normal();
            (futures.get([angle, speed]).cloned()).map_or_else(|| fork.run(0), Ok)
        };
        let wins = |future: &Prediction<BallShooting>| future.end().score() >= skill.goal;
        let odds = Batch::new(start).odds(RUNS, SEED, predict, wins);
        self.odds = odds.ok().filter(|_| self.futures.is_complete());
    }

    /// Draws the cone of the ball for `ticks` ticks.
    pub(super) fn paint(&self, scene: &Scene, ball: RigidBodyHandle, ticks: u64) {
        let Some(spread) = self.odds.as_ref().and_then(|odds| odds.spread(ball)) else {
            return;
        };
        let is_tight = |[scatter, _]: &&[Scatter<World>; 2]| scatter.radius() < FADED_METRES;
        let steps = spread.scatters().array_windows().take(ticks as usize);
        let mut mesh = Mesh::default();
        for [scatter, next] in steps.take_while(is_tight) {
            let mean = scatter.mean;
            let across = (next.mean - mean).perp().normalize_or_zero();
            let aside = across * DEVIATIONS * scatter.deviation_along(across);
            let strength = 1.0 - scatter.radius() / FADED_METRES;
            let colour: Color32 = theme::FUTURE.gamma_multiply(0.34 * strength);
            for edge in [mean - aside, mean + aside] {
                mesh.colored_vertex(scene.camera.to_screen(edge), colour);
            }
        }
        for corner in 2..mesh.vertices.len() as u32 {
            mesh.add_triangle(corner - 2, corner - 1, corner);
        }
        scene.painter.add(mesh);
    }
}
