//! Where an unsteady hand would send the ball.

use eframe::egui::{Color32, Mesh};
use forerun::d2::prelude::*;
use forerun::design::{Odds, Scatter};
use forerun::job::{Budget, Job};
use forerun::search::SearchError;
use forerun::{Batch, Fork, Prediction, Rng};
use forerun_scenes::ball_shooting::{BallShooting, Shot};

use super::Skill;
use crate::draw::d2::Scene;
use crate::theme;

const RUNS: u32 = 48;
const SEED: u64 = 0;
/// The cone's half width, in standard deviations.
const DEVIATIONS: f32 = 2.0;
/// It has faded out when the runs are this far apart: their mean is then no path that any takes.
const FADED_METRES: f32 = 1.3;

type Counting = Box<dyn Job<Output = Result<Odds<World>, SearchError>>>;

/// The odds of one shot.
pub(super) struct Cone {
    pub(super) shot: Shot,
    counting: Option<Counting>,
    pub(super) odds: Option<Odds<World>>,
}

impl Cone {
    pub(super) fn new(shot: Shot) -> Self {
        Self {
            shot,
            counting: None,
            odds: None,
        }
    }

    pub(super) fn work(&mut self, start: &BallShooting, skill: Skill, budget: Budget) {
        let job = self
            .counting
            .get_or_insert_with(|| count(start, self.shot, skill));
        if job.work(budget).is_done() {
            self.odds = job.answer().and_then(Result::ok);
        }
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

fn count(start: &BallShooting, aim: Shot, skill: Skill) -> Counting {
    let ([angle_error, speed_error], ball) = (skill.aiming_error, start.ball());
    let shoot = move |fork: Fork<BallShooting>, rng: &mut Rng| {
        let angle = aim.angle + angle_error * rng.normal();
        let speed = aim.speed + speed_error * rng.normal();
        BallShooting::play_out_as_job(fork.track([ball]), Shot { angle, speed })
    };
    let wins = move |future: &Prediction<BallShooting>| future.end().score() >= skill.goal;
    let job = Batch::new(start).odds_as_job(RUNS, SEED, shoot, wins);
    Box::new(job.expect("the runs are within the limit"))
}
