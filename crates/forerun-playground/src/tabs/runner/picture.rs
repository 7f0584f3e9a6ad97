//! The course and the runner, which both games draw.

use eframe::egui::{Color32, Stroke};
use forerun::d2::prelude::*;
use forerun_scenes::runner::{GOAL_METRES, Limb, Runner, Side};

use crate::draw::d2::Scene;
use crate::theme;

const FLAG_METRES: f32 = 2.3;

/// The ground, a mark for each metre and the finish.
pub(super) fn paint_course(scene: &Scene, world: &World) {
    let fixed = |collider: &Collider| collider.parent().is_none_or(|body| world[body].is_fixed());
    scene.world(world, &Default::default(), 1.0, |_, collider| {
        fixed(collider).then_some(theme::GROUND)
    });
    let line = |from: Vector, to: Vector, colour| {
        let ends = [from, to].map(|end| scene.camera.to_screen(end));
        scene.painter.line_segment(ends, Stroke::new(2.0, colour));
    };
    for metre in 0..=GOAL_METRES as u8 {
        let mark = Vector::X * f32::from(metre);
        line(mark, mark.with_y(-0.1), theme::NEUTRAL);
        scene.label(mark.with_y(-0.27), &format!("{metre} m"), theme::TEXT);
    }
    let top = Vector::new(GOAL_METRES, FLAG_METRES);
    line(top.with_y(0.0), top, theme::TEXT);
    let flag = Triangle::new(Vector::ZERO, Vector::Y * -0.4, Vector::new(0.6, -0.2));
    scene.shape(
        &flag,
        Pose::from_translation(top),
        theme::GOOD,
        Stroke::NONE,
    );
}

/// The runner, with its limbs at `poses`. The far side is darker.
pub(super) fn paint_runner(scene: &Scene, runner: &Runner, poses: impl IntoIterator<Item = Pose>) {
    for (&Limb { side, body, .. }, pose) in runner.limbs().iter().zip(poses) {
        let brightness = match side {
            Side::Left => 0.62,
            Side::Middle => 0.86,
            Side::Right => 1.0,
        };
        scene.body(
            runner.world(),
            body,
            pose,
            theme::shade(theme::PLAYER, brightness),
        );
    }
}

pub(super) fn paint_ghost(
    scene: &Scene,
    runner: &Runner,
    poses: impl IntoIterator<Item = Pose>,
    colour: Color32,
) {
    for (limb, pose) in runner.limbs().iter().zip(poses) {
        scene.ghost(runner.world(), limb.body, pose, colour);
    }
}
