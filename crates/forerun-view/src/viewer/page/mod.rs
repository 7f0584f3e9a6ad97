//! The viewer's HTML, with its animation packed inside.

use std::collections::BTreeMap;
use std::io::Write;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::Compression;
use flate2::write::GzEncoder;
use glam::{Vec2, Vec3};
use serde::Serialize;

use super::animation::Animation;
use super::keys::BodyKey;
use crate::error::ViewError;
use crate::geometry::Bounds;
use crate::scene::{Camera, frame};
use crate::world::Kind;

#[derive(Template)]
#[template(path = "viewer.html")]
struct Page<'a> {
    title: &'a str,
    animation: &'a Animation,
    views: &'a [View],
    data: &'a str,
}

impl Page<'_> {
    const STYLE: &'static str = include_str!("style.css");
    /// One module, so each file sees the names of the others.
    const SCRIPT: &'static str = concat!(
        include_str!("vectors.js"),
        include_str!("animation.js"),
        include_str!("state.js"),
        include_str!("elements.js"),
        include_str!("choices.js"),
        include_str!("scene/pens.js"),
        include_str!("scene/view.js"),
        include_str!("scene/solids.js"),
        include_str!("scene/outlines.js"),
        include_str!("scene/raster.js"),
        include_str!("scene/surfaces.js"),
        include_str!("scene/axes.js"),
        include_str!("scene/trails.js"),
        include_str!("scene/stage.js"),
        include_str!("scene/picking.js"),
        include_str!("panels/list.js"),
        include_str!("panels/bodies.js"),
        include_str!("panels/events.js"),
        include_str!("panels/marks.js"),
        include_str!("panels/game.js"),
        include_str!("panels/predictions.js"),
        include_str!("panels/spread.js"),
        include_str!("input/playback.js"),
        include_str!("input/pointer.js"),
        include_str!("input/keys.js"),
        include_str!("main.js"),
    );
}

/// What the caller chose.
#[derive(Debug, Default, Serialize)]
pub(super) struct Style {
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub direction: Option<Vec3>,
    pub names: BTreeMap<BodyKey, String>,
    pub colours: BTreeMap<BodyKey, [u8; 3]>,
}

/// A way to look at the animation, and what to show at first.
#[derive(Serialize)]
struct View {
    name: &'static str,
    camera: Camera,
    min: Vec2,
    max: Vec2,
}

#[derive(Serialize)]
struct Data<'a> {
    animation: &'a Animation,
    style: &'a Style,
    views: &'a [View],
    palette: BTreeMap<Kind, [u8; 3]>,
}

pub(super) fn render(animation: &Animation, style: &Style) -> Result<String, ViewError> {
    let views = views(animation, style)?;
    let kinds = [Kind::Fixed, Kind::Sensor, Kind::Kinematic, Kind::Dynamic];
    let palette = kinds.map(|kind| (kind, kind.colour().rgb())).into();
    let data = pack(&Data {
        animation,
        style,
        views: &views,
        palette,
    });
    Ok(Page {
        title: &style.title,
        animation,
        views: &views,
        data: &data,
    }
    .to_string())
}

/// Base64 has no character that could end a script, whatever the names are.
fn pack(data: &Data<'_>) -> String {
    let json = serde_json::to_vec(data).expect("every key is a string or a number");
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(4));
    let packed = packer.write_all(&json).and_then(|()| packer.finish());
    BASE64_STANDARD.encode(packed.expect("a vector takes every byte"))
}

fn views(animation: &Animation, style: &Style) -> Result<Vec<View>, ViewError> {
    let directions = [
        ("Overview", style.direction),
        ("From above", Some(Vec3::Y)),
        ("From +z", Some(Vec3::Z)),
        ("From +x", Some(Vec3::X)),
    ];
    let view = |(name, direction)| {
        let camera = Camera::new(direction, animation.is_flat)?;
        let Bounds { min, max } = first_frame(animation, &camera);
        Ok(View {
            name,
            camera,
            min,
            max,
        })
    };
    directions
        .into_iter()
        .take(if animation.is_flat { 1 } else { 4 })
        .map(view)
        .collect()
}

fn first_frame(animation: &Animation, camera: &Camera) -> Bounds {
    let mut extents = Vec::new();
    for (prop, place) in animation.props.iter().zip(&animation.starting_places) {
        for part in &animation.shapes[prop.shape] {
            let bounds = Bounds::around(
                part.points
                    .iter()
                    .map(|&point| camera.flat(place.apply(point))),
            );
            let radius = Vec2::splat(part.radius.unwrap_or(0.0));
            extents.extend(bounds.map(|bounds| (bounds.grown(radius), prop.kind.can_move())));
        }
    }
    let tracks = animation
        .playthroughs
        .iter()
        .flat_map(|playthrough| playthrough.tracks.values());
    let position = |values: &[f32]| {
        Vec3::new(
            values[0],
            values[1],
            if animation.is_flat { 0.0 } else { values[2] },
        )
    };
    let paths = tracks.map(|track| {
        let samples = track.samples();
        Vec::from_iter(samples.map(|(_, values)| camera.flat(position(values))))
    });
    frame(&extents, paths)
}
