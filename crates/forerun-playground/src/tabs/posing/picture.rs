//! The tower, the figure and its fall to come.

use eframe::egui::Color32;
use forerun::d3::prelude::*;
use forerun_scenes::posing::{GOAL_TICKS, Outcome, Part};

use super::PosingTab;
use crate::draw::Hud;
use crate::draw::d3::{Look, Scene};
use crate::shell::{View, seconds};
use crate::theme;

/// The ticks between the faint copies of the figure along its way.
const STROBE_TICKS: u64 = 16;

impl PosingTab {
    pub(super) fn paint(&self, view: &View<'_>, blend: f32) {
        let now = self.game.now();
        let is_hurt = now.head_hit().is_some();
        let mut scene = Scene::new(view, self.camera);
        scene.world(now.world(), &self.past, blend, |_, collider| {
            let body = collider.parent()?;
            Some(match now.humanoid().part(body) {
                Some(Part::Head) if is_hurt => Look::Solid(theme::DANGER),
                Some(part) => Look::Solid(paint_of(part)),
                None if body == now.projectile() => Look::Solid(theme::TEXT),
                None if body == now.ground() => return None,
                None => Look::Solid(theme::shade(theme::GROUND, 1.7)),
            })
        });
        // In place of the ground's collider, which ends short of the horizon.
        let ground = Pose::from_translation(Vector::NEG_Y);
        scene.cuboid(
            ground,
            Vector::new(400.0, 1.0, 400.0),
            Look::Ground(theme::GROUND),
        );
        self.paint_future(&mut scene);
        scene.show(view);
        self.paint_figures(view);
    }

    fn paint_future(&self, scene: &mut Scene) {
        let Some(future) = self.preview.latest() else {
            return;
        };
        let end = future.end();
        let hit = end.head_hit();
        for part in Part::EXTREMITIES {
            let samples = self.preview.samples_ahead(end.humanoid().body(part));
            let path = samples.iter().map(|sample| sample.pose * part.centre());
            match part {
                Part::Head => scene.path(path, 3.5, theme::outlook(hit.is_some())),
                _ => scene.path(path, 1.4, theme::FUTURE.gamma_multiply(0.55)),
            }
        }
        for part in Part::ALL {
            let body = end.humanoid().body(part);
            let look = match part {
                Part::Head if hit.is_some() => Look::Solid(theme::DANGER),
                _ => Look::Ghost(theme::FUTURE),
            };
            scene.body(end.world(), body, *end.world()[body].position(), look);
        }
        for body in Part::ALL.map(|part| end.humanoid().body(part)) {
            let samples = self.preview.samples_ahead(body);
            let between = |tick| {
                tick > future.start_tick() + STROBE_TICKS
                    && tick + STROBE_TICKS / 2 < future.end_tick()
            };
            for sample in samples
                .iter()
                .filter(|sample| sample.tick % STROBE_TICKS == 0 && between(sample.tick))
            {
                scene.body(
                    end.world(),
                    body,
                    sample.pose,
                    Look::Ghost(theme::FUTURE.gamma_multiply(0.4)),
                );
            }
        }
        if let Some(impact) = hit {
            scene.ball(impact.point, 0.32, Look::Ghost(theme::DANGER));
        }
    }

    fn paint_figures(&self, view: &View<'_>) {
        let now = self.game.now();
        let mut hud = Hud::new(view);
        let (time, goal) = (seconds(now.world().tick()), seconds(GOAL_TICKS.into()));
        hud.figure("Time", &format!("{time:.2} of {goal} s"), theme::TEXT);
        if let Some(future) = self.preview.latest() {
            let (outlook, colour) = match future.end().outcome() {
                Some(Outcome::HeadHit(hit)) => {
                    let wait = seconds(hit.tick) - time;
                    (format!("Head hits in {wait:.2} s"), theme::DANGER)
                }
                Some(Outcome::Saved) => ("Safe to the end".to_owned(), theme::GOOD),
                None => ("Safe so far".to_owned(), theme::FUTURE),
            };
            let caption = self.rescue().map_or("In this pose", |_| "In these poses");
            hud.figure(caption, &outlook, colour);
        }
        match now.outcome() {
            Some(Outcome::HeadHit(_)) => hud.banner("The head hit. Z undoes a turn", theme::DANGER),
            Some(Outcome::Saved) => hud.banner("Saved!", theme::GOOD),
            None => {
                if let Some(message) = self.show_me.message() {
                    hud.banner(&message, theme::TEXT);
                }
            }
        }
    }
}

/// The far side is darker, so that left and right tell apart.
pub(super) fn paint_of(part: Part) -> Color32 {
    let is_left = part.side() < 0.0;
    theme::shade(theme::PLAYER, if is_left { 0.78 } else { 1.0 })
}
