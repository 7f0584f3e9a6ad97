//! The aim range: a first-person view that a stick turns.

use eframe::egui::{Key, PointerButton, Pos2, Stroke, Vec2, vec2};
use forerun::d2::prelude::*;
use forerun_feel::TickInput;
use forerun_scenes::aim_range::{AimRange, Pad};

use super::chart::{Chart, Trace};
use super::{Settings, keyboard};
use crate::draw::Hud;
use crate::draw::d2::{Camera, Scene};
use crate::shell::{DeterminismCheck, View};
use crate::text::{counted, decimal};
use crate::theme;

const VIEW_DEGREES: Vector = Vector::new(110.0, 50.0);
const POST_DEGREES: f32 = 15.0;
/// A drag this long is a full deflection.
const STICK_POINTS: f32 = 70.0;

pub(super) struct RangeView {
    pub(super) game: AimRange,
    /// Where the drag began, and the deflection on the screen's axes.
    drag: Option<(Pos2, Vec2)>,
    hand: Pad,
    past_view: Vector,
    trace: Trace,
    /// Where the view comes to rest if the stick is let go now.
    rest: Option<Vector>,
}

impl Default for RangeView {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl RangeView {
    pub(super) fn new(Settings { feel, aim }: Settings) -> Self {
        Self {
            game: AimRange::new(aim, feel.lag, 0).expect("the last game accepted the settings"),
            drag: None,
            hand: Pad::default(),
            past_view: Vector::ZERO,
            trace: Trace::default(),
            rest: None,
        }
    }

    pub(super) fn read_pointer(&mut self, view: &View<'_>) {
        let held = view
            .drag(PointerButton::Primary)
            .filter(|drag| !drag.is_over);
        self.drag = held.map(|drag| {
            let offset = drag.to - drag.from;
            (drag.from, offset / offset.length().max(STICK_POINTS))
        });
    }

    pub(super) fn tick(&mut self, keys: &TickInput<Key>, check: &mut DeterminismCheck) {
        let dragged = self
            .drag
            .map(|(_, deflection)| [deflection.x, -deflection.y]);
        self.hand = Pad {
            stick: dragged.unwrap_or_else(|| keyboard::stick(keys)),
            trigger: keys.is_down(keyboard::ACT),
        };
        self.past_view = self.game.view();
        check.play(&mut self.game, &self.hand);
        let deflection = Vector::from(self.hand.stick).length().min(1.0);
        self.trace.push(deflection * 100.0, self.game.rate());
    }

    pub(super) fn predict(&mut self, horizon: Option<u32>) {
        let future = horizon.and_then(|ticks| self.game.fork().run(ticks).ok());
        self.rest = future.map(|future| future.end().view());
    }

    pub(super) fn status(&self) -> String {
        let (hits, shots) = (self.game.hits(), self.game.shots());
        let (hits, shots) = (counted(hits, "hit"), counted(shots, "shot"));
        format!(
            "{hits} in {shots}, facing {}°",
            decimal(self.game.view().x, 0)
        )
    }

    pub(super) fn chart(&self) -> Chart {
        self.trace.chart("Live stick in % and rate in °/s")
    }

    pub(super) fn draw(&self, view: &View<'_>, blend: f32) {
        let facing = self.past_view.lerp(self.game.view(), blend);
        let scene = Scene::new(view, Camera::fit(view.response.rect, facing, VIEW_DEGREES));
        draw_horizon(&scene, facing.x);
        self.draw_target(&scene, view);

        let (painter, centre) = (&scene.painter, view.response.rect.center());
        if let Some(rest) = self.rest {
            scene.path([facing, rest], 1.5, theme::FUTURE);
            painter.circle_stroke(scene.camera.to_screen(rest), 16.0, (1.5, theme::FUTURE));
        }
        for arm in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            let width = if self.hand.trigger { 4.0 } else { 2.0 };
            painter.line_segment(
                [centre + arm * 4.0, centre + arm * 12.0],
                (width, theme::PLAYER),
            );
        }
        if let Some((origin, deflection)) = self.drag {
            painter.circle_stroke(origin, STICK_POINTS, (1.0, theme::MUTED));
            painter.circle_filled(origin + deflection * STICK_POINTS, 12.0, theme::NEUTRAL);
        }

        let mut hud = Hud::new(view);
        let hits = format!("{} of {}", self.game.hits(), self.game.shots());
        hud.figure("Hits", &hits, theme::GOOD);
        hud.figure(
            "Turn rate",
            &format!("{:.0}°/s", self.game.rate()),
            theme::TEXT,
        );
        if self.game.shots() == 0 {
            hud.banner(
                "Drag to turn, Space to fire. The ring is where you stop if you let go.",
                theme::MUTED,
            );
        }
    }

    /// The target, or an arrow at the edge that points to it.
    fn draw_target(&self, scene: &Scene, view: &View<'_>) {
        let centre = scene.camera.to_screen(self.game.target());
        let radius = AimRange::TARGET_RADIUS_DEGREES * scene.camera.points_per_metre();
        for (share, colour) in [(1.0, theme::GOOD), (0.66, theme::WELL), (0.33, theme::GOOD)] {
            scene.painter.circle_filled(centre, radius * share, colour);
        }
        if !view.response.rect.contains(centre) {
            let edge = view.response.rect.shrink(50.0).clamp(centre);
            scene.painter.arrow(
                edge,
                (centre - edge).normalized() * 36.0,
                Stroke::new(3.0, theme::GOOD),
            );
        }
    }
}

fn draw_horizon(scene: &Scene, yaw: f32) {
    let area = scene.painter.clip_rect();
    let horizon = scene.camera.to_screen(Vector::ZERO).y;
    scene.painter.rect_filled(
        area.with_min_y(horizon),
        0.0,
        theme::GROUND.gamma_multiply(0.45),
    );
    for post in -6..=6_i8 {
        let bearing = ((yaw / POST_DEGREES).round() + f32::from(post)) * POST_DEGREES;
        let foot = scene.camera.to_screen(Vector::X * bearing);
        scene
            .painter
            .line_segment([foot, foot - vec2(0.0, 14.0)], (2.0, theme::MUTED));
        let name = format!("{:.0}°", bearing.rem_euclid(360.0).abs());
        scene.label(Vector::new(bearing, -6.0), &name, theme::MUTED);
    }
}
