//! The table, the balls and the cue, seen from above.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use forerun_scenes::pool::table::{
    BALL_RADIUS, CUSHION_WIDTH, HALF_SIZE, HEAD_SPOT, POCKETS, Spot, cushions, direction,
};
use forerun_scenes::pool::{CUE_BALL, EIGHT, Group, Shot};

use crate::draw::d2::{Camera, Scene};
use crate::theme;

const WOOD: Color32 = Color32::from_rgb(92, 56, 36);
const CLOTH: Color32 = Color32::from_rgb(22, 104, 76);
const IVORY: Color32 = Color32::from_rgb(246, 243, 232);
/// Of the balls 1 to 8, and again from 9.
const PAINTS: [Color32; 8] = [
    Color32::from_rgb(250, 200, 40),
    Color32::from_rgb(50, 110, 235),
    Color32::from_rgb(228, 52, 48),
    Color32::from_rgb(150, 84, 208),
    Color32::from_rgb(250, 134, 36),
    Color32::from_rgb(70, 200, 96),
    Color32::from_rgb(160, 48, 64),
    Color32::from_rgb(16, 16, 20),
];
const WOOD_METRES: f32 = 0.085;
const CUE_METRES: f32 = 1.2;
/// The room for the figures above the table and the message below it, where the view has it.
const MARGIN_POINTS: f32 = 76.0;
/// A ball with a smaller radius has no number.
const LEAST_NUMBERED_POINTS: f32 = 7.0;

pub(super) fn camera(area: Rect) -> Camera {
    let room = area.shrink2(vec2(4.0, MARGIN_POINTS.min(area.height() / 6.0)));
    Camera::fit(
        room,
        Spot::ZERO,
        2.0 * (HALF_SIZE + CUSHION_WIDTH + WOOD_METRES + 0.02),
    )
}

pub(super) fn paint_of(ball: usize) -> Color32 {
    match ball {
        CUE_BALL => IVORY,
        _ => PAINTS[(ball - 1) % EIGHT],
    }
}

pub(super) fn paint_table(Scene { painter, camera }: &Scene) {
    let points = |metres: f32| metres * camera.points_per_metre();
    let around = |half: Spot| Rect::from_two_pos(camera.to_screen(-half), camera.to_screen(half));
    let bed = HALF_SIZE + CUSHION_WIDTH;
    painter.rect_filled(around(bed + WOOD_METRES), points(0.07), WOOD);
    painter.rect_filled(around(bed), 0.0, CLOTH);
    let head_string = camera.to_screen(HEAD_SPOT).x;
    painter.vline(
        head_string,
        around(HALF_SIZE).y_range(),
        (1.0, theme::shade(CLOTH, 1.25)),
    );

    let rail = bed + WOOD_METRES / 2.0;
    let along = [1.0, 2.0, 3.0].map(|quarter| Spot::new(HALF_SIZE.x * quarter / 4.0, rail.y));
    let across = [0.0, 0.5].map(|part| Spot::new(rail.x, HALF_SIZE.y * part));
    for diamond in along.into_iter().chain(across) {
        for mirror in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
            let at = camera.to_screen(diamond * Spot::from(mirror));
            painter.circle_filled(at, points(0.006), theme::shade(IVORY, 0.8));
        }
    }
    for pocket in POCKETS {
        let radius = 0.47 * pocket.width;
        let centre = pocket.mouth + pocket.inward * (radius + pocket.shelf / 2.0 - 0.01);
        painter.circle_filled(camera.to_screen(centre), points(radius), theme::WELL);
    }
    for corners in cushions() {
        let corners = corners.iter().rev().map(|&corner| camera.to_screen(corner));
        painter.add(Shape::convex_polygon(
            corners.collect(),
            theme::shade(CLOTH, 0.72),
            Stroke::NONE,
        ));
    }
}

pub(super) fn paint_ball(Scene { painter, camera }: &Scene, ball: usize, spot: Spot) {
    let (centre, radius) = (
        camera.to_screen(spot),
        BALL_RADIUS * camera.points_per_metre(),
    );
    painter.circle_filled(
        centre + Vec2::splat(0.2 * radius),
        radius,
        Color32::from_black_alpha(70),
    );
    if Group::of(ball) == Some(Group::Stripes) {
        painter.circle_filled(centre, radius, IVORY);
        let rim = |degrees: i16| centre + Vec2::angled(f32::from(degrees).to_radians()) * radius;
        let band: Vec<Pos2> = [-34, -17, 0, 17, 34, 146, 163, 180, 197, 214]
            .map(rim)
            .into();
        painter.add(Shape::convex_polygon(band, paint_of(ball), Stroke::NONE));
    } else {
        painter.circle_filled(centre, radius, paint_of(ball));
    }
    if ball != CUE_BALL && radius >= LEAST_NUMBERED_POINTS {
        let is_pale = paint_of(ball).intensity() > 0.55;
        let ink = if is_pale {
            Color32::BLACK
        } else {
            Color32::WHITE
        };
        painter.text(
            centre,
            Align2::CENTER_CENTER,
            ball,
            FontId::proportional(1.15 * radius),
            ink,
        );
    }
}

/// The harder the shot, the further it is drawn back.
pub(super) fn paint_cue(Scene { painter, camera }: &Scene, ball: Spot, shot: Shot) {
    let gap = 1.5 * BALL_RADIUS + 0.015 * shot.speed;
    let at = |part: f32| camera.to_screen(ball - direction(shot.angle) * (gap + part * CUE_METRES));
    for (from, to, metres, colour) in [
        (0.0, 0.02, 0.012, IVORY),
        (0.02, 0.6, 0.014, Color32::from_rgb(222, 184, 130)),
        (0.6, 1.0, 0.021, Color32::from_rgb(140, 84, 48)),
    ] {
        painter.line_segment(
            [at(from), at(to)],
            (metres * camera.points_per_metre(), colour),
        );
    }
}
