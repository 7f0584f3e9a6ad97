//! Posing: shape a falling figure so that its head comes to no harm.

mod rig;

use eframe::egui::{Button, Color32, Key, PointerButton, Ui};
use forerun::Forecast;
use forerun::d3::prelude::*;
use forerun_scenes::posing::{Fall, GOAL_TICKS, Outcome, Part, Posing, Preset, TOWER_HEIGHT};

use crate::draw::d3::{Camera, Look, Scene};
use crate::draw::{Hud, PastPoses};
use crate::shell::{About, DeterminismCheck, Preview, Tab, View, seconds};
use crate::theme;
pub use rig::Rig;

/// How far the button advances.
const TURN_TICKS: u32 = 15;
/// The ticks between the faint copies of the figure along its way.
const STROBE_TICKS: u64 = 16;

/// The posing tab.
pub struct PosingTab {
    game: Posing,
    past: PastPoses<World>,
    preview: Preview<Fall>,
    rig: Rig,
    camera: Camera,
    is_key_held: bool,
    owed_ticks: u32,
    /// Whether the next tick belongs to the last turn, as far as undo goes.
    is_mid_turn: bool,
}

impl PosingTab {
    /// The live game.
    #[must_use]
    pub fn game(&self) -> &Posing {
        &self.game
    }

    /// The future of the pose on the rig, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Forecast<Fall>> {
        self.preview.current()
    }

    /// The rig.
    #[must_use]
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    fn undo(&mut self) {
        self.game.undo();
        self.after_jump();
    }

    fn after_jump(&mut self) {
        (self.owed_ticks, self.is_mid_turn) = (0, false);
        self.past.forget();
        self.preview.forget();
    }

    fn paint_future(&self, scene: &mut Scene) {
        let Some(future) = self.preview.future() else {
            return;
        };
        let end = future.end();
        let hit = match end.outcome() {
            Some(Outcome::HeadHit(impact)) => Some(impact),
            _ => None,
        };
        for part in Part::EXTREMITIES {
            let samples = self
                .preview
                .ahead(self.game.now(), end.humanoid().body(part));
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
            let samples = self.preview.ahead(self.game.now(), body);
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
        if let Some(future) = self.preview.future() {
            let (outlook, colour) = match future.end().outcome() {
                Some(Outcome::HeadHit(hit)) => {
                    let wait = seconds(hit.tick) - time;
                    (format!("Head hits in {wait:.2} s"), theme::DANGER)
                }
                Some(Outcome::Saved) => ("Safe to the end".to_owned(), theme::GOOD),
                None => ("Safe so far".to_owned(), theme::FUTURE),
            };
            hud.figure("In this pose", &outlook, colour);
        }
        match now.outcome() {
            Some(Outcome::HeadHit(_)) => hud.banner("The head hit. Z undoes a turn", theme::DANGER),
            Some(Outcome::Saved) => hud.banner("Saved!", theme::GOOD),
            None => {}
        }
    }
}

/// The far side is darker, so that left and right tell apart.
fn paint_of(part: Part) -> Color32 {
    let is_left = (part as usize) < part.opposite() as usize;
    theme::shade(theme::PLAYER, if is_left { 0.78 } else { 1.0 })
}

impl Default for PosingTab {
    fn default() -> Self {
        let game = Posing::new();
        Self {
            past: PastPoses::default(),
            preview: Preview::new(game.now(), |fall| fall.outcome().is_some()),
            rig: Rig::default(),
            camera: Camera {
                target: Vector::new(-1.5, 0.7 * TOWER_HEIGHT, 0.0),
                yaw: -0.3,
                pitch: 0.26,
                distance: 1.5 * TOWER_HEIGHT + 4.0,
            },
            is_key_held: false,
            owed_ticks: 0,
            is_mid_turn: false,
            game,
        }
    }
}

impl Tab for PosingTab {
    fn about(&self) -> About {
        About {
            title: "Posing",
            goal: "The figure is about to be knocked off. Pose it, advance a little and pose it \
                   again, so that its head never hits.",
            controls: &[
                ("Drag a dot", "Pose the rig"),
                ("Hold Space", "Advance time"),
                ("Z", "Undo a turn"),
                ("Drag, wheel", "Turn and zoom the view"),
            ],
            horizon_seconds: 0.2..=seconds(GOAL_TICKS.into()),
            default_horizon_seconds: 2.0,
        }
    }

    fn restart(&mut self) {
        self.game.restart();
        self.after_jump();
    }

    fn status(&self) -> String {
        let state = match self.game.now().outcome() {
            Some(Outcome::HeadHit(_)) => "the head hit",
            Some(Outcome::Saved) => "saved",
            None => "unhurt",
        };
        format!("{:.2} s, {state}", seconds(self.game.now().world().tick()))
    }

    fn panel(&mut self, ui: &mut Ui) {
        self.rig.show(ui, &mut self.game);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for preset in Preset::ALL {
                let is_on_rig = *self.game.target() == preset.pose();
                if ui
                    .add(Button::new(preset.name()).selected(is_on_rig))
                    .clicked()
                {
                    *self.game.target_mut() = preset.pose();
                }
            }
        });
        ui.horizontal(|ui| {
            let is_playing = self.game.now().outcome().is_none();
            if ui.add_enabled(is_playing, Button::new("Advance")).clicked() {
                self.owed_ticks += TURN_TICKS;
            }
            if (ui.add_enabled(self.game.turns() > 0, Button::new("Undo"))).clicked() {
                self.undo();
            }
            ui.checkbox(&mut self.rig.is_mirrored, "Mirror limbs");
        });
    }

    fn read_input(&mut self, view: &View<'_>) {
        self.is_key_held = view.is_down(Key::Space);
        self.is_mid_turn &= self.is_running();
        if view.was_pressed(Key::Z) {
            self.undo();
        }
        if view.response.dragged_by(PointerButton::Primary) {
            self.camera.turn(view);
        }
        self.camera.orbit(view);
    }

    fn is_running(&self) -> bool {
        (self.is_key_held || self.owed_ticks > 0) && self.game.now().outcome().is_none()
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        if self.game.now().outcome().is_some() {
            return;
        }
        let input = Some(*self.game.target());
        self.past.remember(self.game.now().world());
        check.before(self.game.now(), &input);
        if self.is_mid_turn {
            self.game.prolong(1);
        } else {
            self.game.advance(1);
        }
        check.after(self.game.now());
        self.preview.played(&input);
        self.owed_ticks = self.owed_ticks.saturating_sub(1);
        self.is_mid_turn = true;
    }

    fn predict(&mut self, horizon: Option<u32>) {
        let now = self.game.now();
        let horizon = horizon.filter(|_| now.outcome().is_none());
        self.preview.update(now, Some(*self.game.target()), horizon);
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        let now = self.game.now();
        let is_hurt = matches!(now.outcome(), Some(Outcome::HeadHit(_)));
        let mut scene = Scene::new(view, self.camera);
        scene.world(now.world(), &self.past, blend, |_, collider| {
            let body = collider.parent()?;
            Some(match now.humanoid().part(body) {
                Some(Part::Head) if is_hurt => Look::Solid(theme::DANGER),
                Some(part) => Look::Solid(paint_of(part)),
                None if body == now.projectile() => Look::Solid(theme::TEXT),
                None if collider.translation().y < 0.0 => return None,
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
}
