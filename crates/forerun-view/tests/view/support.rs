//! Reading pictures and pages back.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::read::GzDecoder;
use forerun::d2::prelude::*;
use forerun_view::{Colour, Drawable, Picture, Viewer};
use serde_json::Value;
use tiny_skia::Pixmap;

pub const MARKUP: &str = "</script><script>alert(1)</script> & \"co\"";

/// Where the PNG has pixels that pass `is_wanted`, from its top left.
pub fn pixels_where(picture: &Picture, is_wanted: impl Fn(Colour) -> bool) -> Vec<[u32; 2]> {
    let pixmap = Pixmap::decode_png(&picture.to_png()).unwrap();
    let pixels = (0..).zip(pixmap.pixels());
    let wanted =
        pixels.filter(|(_, pixel)| is_wanted(Colour(pixel.red(), pixel.green(), pixel.blue())));
    wanted
        .map(|(index, _)| [index % pixmap.width(), index / pixmap.width()])
        .collect()
}

/// The width and height of the box around some pixels.
pub fn extent(pixels: &[[u32; 2]]) -> [u32; 2] {
    [0, 1].map(|axis| {
        let values = || pixels.iter().map(|pixel| pixel[axis]);
        values().max().unwrap() + 1 - values().min().unwrap()
    })
}

/// A colour that nothing is drawn in by default.
pub const MAGENTA: Colour = Colour(255, 0, 255);

/// However it is lightened or shaded.
pub fn is_magenta(Colour(red, green, blue): Colour) -> bool {
    red.abs_diff(blue) < 12 && red > green.saturating_add(30)
}

/// What the page's script reads.
pub fn data_of<W: Drawable>(viewer: &Viewer<W>) -> Value {
    let page = viewer.to_html().unwrap();
    let (_, rest) = page.split_once("type=\"text/plain\">").unwrap();
    let packed = BASE64_STANDARD
        .decode(rest.split_once('<').unwrap().0)
        .unwrap();
    serde_json::from_slice(
        &std::io::read_to_string(GzDecoder::new(&packed[..]))
            .unwrap()
            .into_bytes(),
    )
    .unwrap()
}

/// The position that a page has for a 2D body on a tick.
pub fn position_in(playthrough: &Value, body: RigidBodyHandle, tick: u64) -> Vector {
    let (slot, generation) = body.into_raw_parts();
    let track = &playthrough["tracks"][format!("{slot}:{generation}")];
    let ticks = track["ticks"].as_array().unwrap();
    let index = ticks.partition_point(|sampled| sampled.as_u64().unwrap() <= tick) - 1;
    [0, 1]
        .map(|axis| track["values"][6 * index + axis].as_f64().unwrap() as f32)
        .into()
}

/// A floor, and a ball that is thrown along it.
pub fn throw() -> (World, RigidBodyHandle) {
    let mut world = World::new();
    world
        .insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(8.0, 0.1))
        .unwrap();
    let body = RigidBodyBuilder::dynamic()
        .translation(Vector::new(-4.0, 1.0))
        .linvel(Vector::new(3.0, 6.0));
    let (ball, _) = world.insert(body, ColliderBuilder::ball(0.3)).unwrap();
    (world, ball)
}

/// Bodies that drift to the right and never meet.
pub fn drifters(count: u16) -> (World, Vec<RigidBodyHandle>) {
    let mut world = World::new();
    let insert = |index| {
        let body =
            RigidBodyBuilder::kinematic_velocity_based().translation(Vector::Y * f32::from(index));
        world.insert_body(body.linvel(Vector::X)).unwrap()
    };
    let bodies = (0..count).map(insert).collect();
    (world, bodies)
}
