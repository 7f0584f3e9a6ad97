//! Probes of grenade throws, drawn over the real ones.

use anyhow::{Context, Result};
use forerun::Trajectory;
use forerun::d3::Flight;
use forerun::d3::prelude::*;
use forerun_scenes::grenade::{Role, Skirmish, ground_height};

use crate::palette::{BLUE, GREEN, GREY, INK, ORANGE, PURPLE};
use crate::{Canvas, Colour, Plot};

/// How far from the player the map goes, in metres.
const REACH: f32 = 24.0;
const REAL: Colour = [205, 209, 216, 255];

/// A probe's flight, and the way that the grenade really took.
type Compared = (Flight, Trajectory<World>);

/// All the throws from above, and from the side the one with the longest estimate.
///
/// # Errors
/// If there is no throw.
pub fn flight_picture(game: &Skirmish, throws: &[Compared]) -> Result<Canvas> {
    let mut canvas = Canvas::new(820, 1180)?;
    let map = Plot {
        corner: [80.0, 50.0],
        size: [700.0, 700.0],
        ranges: [-REACH..REACH, -REACH..REACH],
    };
    map.axes(&mut canvas, "From above", ["x (m)", "z (m)"]);
    let names = [
        ("exact", BLUE),
        ("estimate", ORANGE),
        ("real throw", REAL),
        ("prop", GREY),
        ("bot", PURPLE),
    ];
    map.legend(&mut canvas, &names);
    let from_above = |point: Vector| [point.x, point.z];
    for (role, colour) in [(Role::Prop, GREY), (Role::Bot, PURPLE), (Role::Player, INK)] {
        let places = game
            .bodies(role)
            .map(|body| from_above(game.world()[body].translation()));
        for place in places.filter(|&place| map.shows(place)) {
            canvas.disc(map.pixel(place), 6.5, colour);
        }
    }
    for throw in throws {
        draw(&mut canvas, &map, throw, from_above);
    }

    let least_exact = throws.iter().min_by_key(|(flight, _)| flight.exact_ticks());
    draw_from_the_side(
        &mut canvas,
        least_exact.context("there is no throw to draw")?,
    );
    Ok(canvas)
}

fn draw_from_the_side(canvas: &mut Canvas, throw: &Compared) {
    let first = throw.0.trajectory().samples()[0];
    let (start, ahead) = (first.pose.translation, first.linvel.with_y(0.0).normalize());
    let plot = Plot {
        corner: [80.0, 860.0],
        size: [700.0, 250.0],
        ranges: [-1.0..16.5, start.y - 4.0..start.y + 2.25],
    };
    let labels = ["along the throw (m)", "height (m)"];
    plot.axes(
        canvas,
        "From the side: the throw with the longest estimate",
        labels,
    );
    let ground = (-4..=66).map(|quarters| {
        let along = quarters as f32 / 4.0;
        let place = start + ahead * along;
        [along, ground_height(place.x, place.z)]
    });
    plot.curve(canvas, ground, GREEN);
    draw(canvas, &plot, throw, |point| {
        [(point - start).dot(ahead), point.y]
    });
}

fn draw(
    canvas: &mut Canvas,
    plot: &Plot,
    (flight, real): &Compared,
    view: impl Fn(Vector) -> [f32; 2],
) {
    let shown = real
        .path()
        .map(&view)
        .take_while(|&point| plot.shows(point));
    canvas.line(shown.map(|point| plot.pixel(point)), 7.0, REAL);
    let (path, exact) = (
        || flight.trajectory().path().map(&view),
        flight.exact_ticks() as usize,
    );
    plot.curve(canvas, path().take(exact + 1), BLUE);
    plot.curve(canvas, path().skip(exact), ORANGE);
}
