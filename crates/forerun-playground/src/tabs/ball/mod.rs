//! Ball shooting: aim by hand or from the heatmap, and edit the level.

mod aim;
mod cone;
mod design;
mod designer;
mod editing;
mod editor;
mod map;
mod map_view;
mod picture;
mod regions;
mod resting;
mod skill;

use eframe::egui::{Key, Panel, PointerButton, RichText, Ui};
use forerun::d2::prelude::*;
use forerun::design::{Odds, Strategies};
use forerun::job::Budget;
use forerun::{Heatmap, Interpolator, Prediction, Preview};
use forerun_scenes::ball_shooting::{BallShooting, Level, SHOT_TICKS, Shot};
use web_time::Instant;

use crate::draw::d2::Camera;
use crate::files::LevelFile;
use crate::shell::{About, DeterminismCheck, Tab, View, preview_until, refresh, seconds};
use crate::text::decimal;
use crate::undo::{self, History};
use cone::Cone;
use design::Design;
use editor::Editor;
use map::ShotMap;
use map_view::Choice;
use regions::Regions;
use skill::Skill;

const MAP_POINTS: f32 = 232.0;

/// The ball-shooting tab.
pub struct BallTab {
    /// The level before the shot.
    start: BallShooting,
    /// Its boxes as they have settled, which is what the player sees and edits.
    resting: Level,
    game: BallShooting,
    past: Interpolator<World>,
    preview: Preview<BallShooting>,
    aim: Shot,
    /// The shot under the pointer on the heatmap, which is previewed in place of the aim.
    hovered: Option<Shot>,
    is_released: bool,
    last_score: Option<i32>,
    may_see: bool,
    map: ShotMap,
    skill: Skill,
    regions: Regions,
    cone: Cone,
    is_editing: bool,
    editor: Editor,
    file: LevelFile,
    history: History<Design>,
    /// How the last save, load or edit went.
    notice: Option<RichText>,
}

impl BallTab {
    /// The live game.
    #[must_use]
    pub fn game(&self) -> &BallShooting {
        &self.game
    }

    /// The shot that is previewed, or in flight.
    #[must_use]
    pub fn shot(&self) -> Shot {
        self.hovered
            .filter(|_| !self.is_released)
            .unwrap_or(self.aim)
    }

    /// The future of that shot, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<BallShooting>> {
        self.preview.current()
    }

    /// The scores of all shots, as far as they are known.
    #[must_use]
    pub fn heatmap(&self) -> &Heatmap {
        self.map.heatmap()
    }

    /// The ways to win, once they are found.
    #[must_use]
    pub fn strategies(&self) -> Option<&Strategies> {
        self.regions.found()
    }

    /// The odds of the [`shot`](Self::shot) under the aiming error, once they are known.
    #[must_use]
    pub fn odds(&self) -> Option<&Odds<World>> {
        self.cone
            .odds
            .as_ref()
            .filter(|_| self.cone.shot == self.shot())
    }

    /// The camera for a view of this `area`.
    #[must_use]
    pub fn camera(&self, area: eframe::egui::Rect) -> Camera {
        picture::camera(&self.resting, area)
    }

    fn fire(&mut self, shot: Shot) {
        if self.is_released {
            self.restart();
        }
        self.aim = shot;
        self.is_released = true;
    }

    /// Takes the ball back if it has been fired.
    fn aim_at(&mut self, shot: Shot) {
        if self.is_released {
            self.restart();
        }
        self.aim = self.start.level().clamp(shot);
    }

    fn judge_anew(&mut self) {
        self.regions = Regions::new(self.skill.finder());
        self.cone = Cone::new(self.shot());
    }
}

impl Default for BallTab {
    fn default() -> Self {
        let start = BallShooting::new(Level::default()).expect("the default level is valid");
        let skill = Skill::for_level(start.level());
        Self {
            resting: resting::level(&start),
            game: start.clone(),
            past: Interpolator::default(),
            preview: preview_until(BallShooting::is_over),
            aim: aim::FIRST,
            hovered: None,
            is_released: false,
            last_score: None,
            may_see: true,
            map: ShotMap::new(start.level()),
            skill,
            regions: Regions::new(skill.finder()),
            cone: Cone::new(aim::FIRST),
            is_editing: false,
            editor: Editor::default(),
            file: LevelFile::default(),
            history: History::new(start.level().clone().into()),
            notice: None,
            start,
        }
    }
}

impl Tab for BallTab {
    fn about(&self) -> About {
        let whole_shot = seconds(SHOT_TICKS.into());
        About {
            title: "Ball shooting",
            goal: "Move the green boxes and spare the grey ones.",
            controls: &[
                ("Drag", "Aim"),
                ("Arrow keys", "Nudge the aim"),
                ("Space", "Fire"),
                ("Heatmap", "Hover to preview, click to fire"),
                undo::CONTROLS,
            ],
            horizon_seconds: 0.2..=whole_shot,
            default_horizon_seconds: whole_shot,
        }
    }

    fn restart(&mut self) {
        self.game = self.start.clone();
        self.is_released = false;
        self.past.clear();
        self.preview.clear();
    }

    fn status(&self) -> String {
        let Shot { angle, speed } = self.shot();
        let state = match self.forecast().map(Prediction::end) {
            _ if self.game.is_over() => format!("scored {}", self.game.score()),
            _ if self.is_released => "in flight".to_owned(),
            Some(end) if end.is_over() => format!("predicted {}", end.score()),
            Some(end) => format!("{} at the horizon", end.score()),
            None => "aiming".to_owned(),
        };
        let mut status = format!("{}° at {speed:.1} m/s, {state}", decimal(angle, 1));
        if self.is_editing {
            status += &format!(". Boxes: {}", self.start.level().boxes.len());
        }
        status
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.is_editing, false, "Aim");
            let edit = ui.selectable_value(&mut self.is_editing, true, "Edit level");
            if edit.clicked() {
                self.restart();
            }
            ui.separator();
            if ui.button("Fire").clicked() {
                self.fire(self.aim);
            }
        });
        if self.is_editing {
            self.editing_panel(ui);
        }
        self.designer_panel(ui);
    }

    fn dock(&mut self, ui: &mut Ui) {
        let (shot, regions, may_see) = (self.shot(), &self.regions, self.may_see);
        let dock = Panel::bottom("heatmap").resizable(false);
        let dock = dock.exact_size(MAP_POINTS.min(ui.available_height() * 0.4));
        let choice = dock
            .show(ui, |ui| self.map.show(ui, shot, regions, may_see))
            .inner;
        let hovered = choice.map(|Choice { shot, .. }| shot);
        match choice {
            Some(choice) if choice.is_clicked => self.fire(choice.shot),
            Some(_) if self.game.is_over() && hovered != self.hovered => self.restart(),
            _ => {}
        }
        self.hovered = hovered;
    }

    fn read_input(&mut self, view: &View<'_>) {
        if let Some(design) = self.history.keys(view).cloned() {
            self.change_to(design);
        }
        let camera = self.camera(view.response.rect);
        if self.is_editing {
            self.edit(view);
        } else if let Some(drag) = view.drag(PointerButton::Primary) {
            self.aim_at(aim::towards(self.start.level(), camera.to_world(drag.to)));
        }
        if let Some(shot) = aim::nudged(view, self.aim) {
            self.aim_at(shot);
        }
        if view.was_pressed(Key::Space) {
            self.fire(self.shot());
        }
    }

    fn is_running(&self) -> bool {
        self.is_released && !self.game.is_over()
    }

    fn pending(&self) -> Option<&'static str> {
        (self.is_released && !self.game.is_fired()).then_some("the shot")
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        if self.game.is_over() {
            return;
        }
        // A single step may be what releases the ball, and it must be the previewed shot.
        self.aim = self.shot();
        self.is_released = true;
        let input = Some(self.aim);
        self.past.remember(self.game.world());
        check.play(&mut self.game, &input);
        self.preview.played(&input);
        if self.game.is_over() {
            self.last_score = Some(self.game.score());
        }
    }

    fn predict(&mut self, horizon: Option<u32>) {
        self.may_see = horizon.is_some();
        let horizon = horizon.filter(|_| !self.game.is_over());
        self.preview.hold(Some(self.shot()));
        refresh(&mut self.preview, &self.game, horizon);
    }

    fn work(&mut self, deadline: Instant) {
        let is_aim_steady = self.cone.shot == self.shot();
        if !is_aim_steady {
            self.cone = Cone::new(self.shot());
        }
        // It is refused when the frame has no time left.
        let Ok(budget) = Budget::time(deadline.saturating_duration_since(Instant::now())) else {
            return;
        };
        if is_aim_steady && self.cone.odds.is_none() {
            self.cone.work(&self.start, self.skill, budget);
        } else if self.regions.is_due(self.map.heatmap()) {
            self.regions
                .work(&self.start, self.map.heatmap(), budget.parallel());
        } else {
            self.map.refine(&self.start, budget.parallel(), deadline);
        }
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        self.paint(view, blend);
    }
}
