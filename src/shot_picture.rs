//! Pictures of the ball-shooting game.

use anyhow::Result;
use forerun::d2::prelude::*;
use forerun::{Image, Prediction};
use forerun_scenes::ball_shooting::{BALL_RADIUS, BallShooting, Colour as BoxColour, Level, Shot};

use crate::palette::{BLUE, GREEN, GREY, INK, RED};
use crate::{Canvas, Colour, Plot};

const CORNER: [f32; 2] = [75.0, 50.0];
const SCENE_PIXELS: [f32; 2] = [1000.0, 500.0];

/// A level's heatmap with labelled axes, and the best shot marked. The plot is for drawing more.
///
/// # Errors
/// If the canvas cannot be made.
pub fn heatmap_picture(level: &Level, image: &Image, best: Shot) -> Result<(Canvas, Plot)> {
    let mut canvas = Canvas::new(955, 625)?;
    let plot = Plot {
        corner: CORNER,
        size: [768.0, 512.0],
        ranges: [level.angles(), level.speeds()],
    };
    let title = format!(
        "{}: the score of each shot, with the best in red",
        level.name
    );
    plot.axes(
        &mut canvas,
        &title,
        ["launch angle (degrees)", "launch speed (m/s)"],
    );
    plot.heatmap(&mut canvas, image);
    plot.mark(&mut canvas, [best.angle, best.speed], RED);
    Ok((canvas, plot))
}

/// The level before a shot (solid), every trajectory, and where the boxes end (pale).
///
/// # Errors
/// If the canvas cannot be made.
pub fn shot_picture(
    game: &BallShooting,
    future: &Prediction<BallShooting>,
    title: &str,
) -> Result<Canvas> {
    let mut canvas = Canvas::new(1100, 615)?;
    let plot = frame(game, future);
    plot.axes(&mut canvas, title, ["x (m)", "y (m)"]);

    let colour_of = |body| match game.targets().iter().find(|target| target.body == body) {
        Some(target) if target.colour == BoxColour::Green => GREEN,
        Some(_) => GREY,
        None if body == game.ball() => BLUE,
        None => INK,
    };
    let [right, top] = [0, 1].map(|axis| plot.ranges[axis].end);
    canvas.line(
        [[0.0, top], [0.0, 0.0], [right, 0.0]].map(|corner| plot.pixel(corner)),
        4.0,
        INK,
    );
    for (body, _) in game
        .world()
        .rigid_bodies()
        .filter(|&(body, _)| body != game.ground() && body != game.wall())
    {
        let [red, green, blue, _] = colour_of(body);
        draw_body(
            &mut canvas,
            &plot,
            future.end().world(),
            body,
            [red, green, blue, 80],
        );
        draw_body(&mut canvas, &plot, game.world(), body, colour_of(body));
    }
    for trajectory in future.trajectories() {
        let path = trajectory.path().map(|point| point.to_array());
        plot.curve(&mut canvas, path, colour_of(trajectory.body()));
    }
    Ok(canvas)
}

/// Equal scales that show the level, and the ball up to twice as high as the level is.
fn frame(game: &BallShooting, future: &Prediction<BallShooting>) -> Plot {
    let extent = game.level().extent() + 3.0;
    let flight = future.trajectory(game.ball()).into_iter().flatten();
    let apex = flight
        .map(|sample| sample.pose.translation.y + 1.0)
        .fold(extent.y, f32::max);
    let metres_per_pixel =
        (extent.x / SCENE_PIXELS[0]).max(apex.min(2.0 * extent.y) / SCENE_PIXELS[1]);
    Plot {
        corner: CORNER,
        size: SCENE_PIXELS,
        ranges: SCENE_PIXELS.map(|pixels| 0.0..pixels * metres_per_pixel),
    }
}

fn draw_body(
    canvas: &mut Canvas,
    plot: &Plot,
    world: &World,
    body: RigidBodyHandle,
    colour: Colour,
) {
    let pose = world[body].position();
    if !plot.shows(pose.translation.to_array()) {
        return;
    }
    if let Some(cuboid) = world[world[body].colliders()[0]].shape().as_cuboid() {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        // A hair smaller, so that stacked boxes can be told apart.
        let corners = corners
            .map(|sign| pose.transform_point(Vector::from(sign) * (cuboid.half_extents - 0.02)));
        canvas.polygon(corners.map(|corner| plot.pixel(corner.to_array())), colour);
    } else {
        let radius = BALL_RADIUS * plot.size[0] / plot.ranges[0].end;
        canvas.disc(plot.pixel(pose.translation.to_array()), radius, colour);
    }
}
