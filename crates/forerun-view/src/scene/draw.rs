//! From a scene's content to a picture.

use std::collections::{BTreeMap, HashMap};

use forerun::generic::BodyId;
use glam::Vec2;

use super::solid::{GHOST_OPACITY, Role, Solid, without_close_points};
use super::{Camera, Content, Paint, frame};
use crate::axes::{Axes, Plot, Swatch};
use crate::colour::Colour;
use crate::error::{ViewError, check_size};
use crate::geometry::{Bounds, COARSENED, Part, coarsen_all};
use crate::limits::{MAX_DRAWN_SAMPLES, MAX_EVENTS};
use crate::picture::{Path, Picture, Primitive};
use crate::world::Kind;

const SMALLEST_PLOT: Vec2 = Vec2::new(400.0, 160.0);
const REMOVED: Colour = Colour::ORANGE;
const CONE_OPACITY: f32 = 0.25;

impl Content {
    pub(super) fn draw(&self, largest: Vec2) -> Result<Picture, ViewError> {
        let camera = Camera::new(self.direction, self.is_flat)?;
        let mut axes = Axes {
            title: self.title.clone(),
            labels: camera.labels(),
            ..Axes::default()
        };
        let mut solids = self.solids(&camera, &mut axes);
        let plot = self.plot(&camera, &solids, largest)?;
        solids.retain(|solid| solid.bounds.meets(plot.shown));
        solids.iter_mut().for_each(|solid| solid.crop(plot.shown));
        if coarsen_all(solids.iter_mut().map(|solid| &mut solid.part)) {
            axes.notes.push(COARSENED.to_owned());
        }
        solids.sort_by(|a, b| {
            a.role
                .cmp(&b.role)
                .then(a.nearness().total_cmp(&b.nearness()))
        });

        let mut primitives = vec![plot.grid()];
        solids
            .iter()
            .for_each(|solid| solid.draw(&plot, self.is_flat, &mut primitives));
        self.draw_cones(&camera, &plot, &mut axes, &mut primitives);
        self.draw_ways(&camera, &plot, &mut axes, &mut primitives);
        self.draw_hits(&camera, &plot, &mut axes, &mut primitives);
        if !self.ghosts.is_empty() {
            axes.explain("later pose", Colour::BLUE, Swatch::Area(GHOST_OPACITY));
        }
        if !self.removed.is_empty() {
            axes.explain("removed", REMOVED, Swatch::Area(0.5));
        }
        Ok(axes.around(&plot, primitives))
    }

    fn solids(&self, camera: &Camera, axes: &mut Axes) -> Vec<Solid> {
        let mut parts: HashMap<usize, Vec<Part>> = HashMap::new();
        let (mut solids, mut left_out) = (Vec::new(), 0);
        let present = self.present.iter().map(|placed| (placed, false));
        for ((piece, frame), is_ghost) in
            present.chain(self.ghosts.iter().map(|placed| (placed, true)))
        {
            let role = match piece.kind {
                _ if is_ghost => Role::Ghost,
                Kind::Fixed => Role::Backdrop,
                _ => Role::Present,
            };
            let colour = match piece.body.and_then(|body| self.colours.get(&body)) {
                Some(&colour) => colour,
                None if self.removed.contains(&piece.id) && !piece.kind.can_move() => REMOVED,
                None => piece.kind.colour(),
            };
            let parts = parts
                .entry(piece.shape.address())
                .or_insert_with(|| piece.shape.parts());
            let (place, before) = (frame.then(&piece.place), solids.len());
            if place.is_finite() {
                let seen = parts
                    .iter()
                    .filter_map(|part| Solid::see(part, &place, camera));
                solids.extend(seen.map(|(part, bounds)| Solid {
                    part,
                    bounds,
                    kind: piece.kind,
                    role,
                    colour,
                }));
            }
            left_out += usize::from(solids.len() == before);
        }
        if left_out > 0 {
            axes.notes.push(format!(
                "Shapes that are empty or not finite are left out: {left_out}."
            ));
        }
        solids
    }

    /// With one scale on both axes.
    fn plot(&self, camera: &Camera, solids: &[Solid], largest: Vec2) -> Result<Plot, ViewError> {
        let size = self.size.map(check_size).transpose()?;
        let wanted = match self.window {
            Some((centre, width)) => {
                let size = size.unwrap_or(largest);
                Bounds::at(camera.flat(centre)).grown(size * (width / size.x / 2.0))
            }
            None => {
                let extents = Vec::from_iter(
                    solids
                        .iter()
                        .map(|solid| (solid.bounds, solid.kind.can_move())),
                );
                let ways = self
                    .ways
                    .iter()
                    .map(|way| Vec::from_iter(way.points.iter().map(|&point| camera.flat(point))));
                let cones = self.cones.iter().flat_map(|cone| cone.sections(camera));
                frame(&extents, ways.chain(cones))
            }
        };
        let size = size.unwrap_or_else(|| {
            let fitted = wanted.size() * (largest / wanted.size()).min_element();
            fitted.round().max(SMALLEST_PLOT)
        });
        let metres_per_pixel = (wanted.size() / size).max_element();
        let shown = Bounds::at(wanted.centre()).grown(size * metres_per_pixel / 2.0);
        if !(wanted.is_usable() && shown.is_usable()) {
            return Err(ViewError::InvalidRange);
        }
        Ok(Plot { shown, size })
    }

    fn draw_cones(
        &self,
        camera: &Camera,
        plot: &Plot,
        axes: &mut Axes,
        primitives: &mut Vec<Primitive>,
    ) {
        for cone in &self.cones {
            let mut sections = cone.sections(camera);
            sections
                .iter_mut()
                .flatten()
                .for_each(|point| *point = plot.pixel(*point));
            primitives.push(Path::rings(sections).fill(cone.colour, CONE_OPACITY).into());
            let means = cone
                .scatters
                .iter()
                .map(|&(mean, _)| plot.pixel(camera.flat(mean)));
            primitives.push(
                Path::lines([without_close_points(means.collect())])
                    .stroke(cone.colour, 1.5)
                    .into(),
            );
            axes.explain("mean path", cone.colour, Swatch::Line);
            axes.explain(
                "two standard deviations",
                cone.colour,
                Swatch::Area(CONE_OPACITY),
            );
        }
    }

    fn draw_ways(
        &self,
        camera: &Camera,
        plot: &Plot,
        axes: &mut Axes,
        primitives: &mut Vec<Primitive>,
    ) {
        let stride = self
            .ways
            .iter()
            .map(|way| way.points.len())
            .sum::<usize>()
            .div_ceil(MAX_DRAWN_SAMPLES)
            .max(1);
        if stride > 1 {
            axes.notes.push(format!(
                "Trajectories are drawn from one sample in {stride}."
            ));
        }
        if self
            .ways
            .iter()
            .flat_map(|way| &way.points)
            .any(|point| !point.is_finite())
        {
            axes.notes
                .push("Trajectories break where they are not finite.".to_owned());
        }
        let kinds: BTreeMap<BodyId, Kind> = self
            .present
            .iter()
            .filter_map(|(piece, _)| Some((piece.body?, piece.kind)))
            .collect();
        let mut ways = Vec::from_iter(&self.ways);
        ways.sort_by(|a, b| b.width.total_cmp(&a.width));
        for way in ways {
            let (colour, in_legend) = match way.paint {
                Paint::Own(colour) => (colour, colour),
                Paint::OfBody(body) => {
                    let usual = kinds.get(&body).map_or(Colour::BLUE, |kind| kind.colour());
                    (
                        self.colours.get(&body).copied().unwrap_or(usual),
                        Colour::BLUE,
                    )
                }
            };
            let kept = way.points.iter().step_by(stride).chain(way.points.last());
            let pixels = kept.map(|&point| plot.pixel(camera.flat(point))).collect();
            primitives.push(
                Path::lines([without_close_points(pixels)])
                    .stroke(colour, way.width)
                    .into(),
            );
            axes.explain(&way.name, in_legend, Swatch::Line);
        }
    }

    fn draw_hits(
        &self,
        camera: &Camera,
        plot: &Plot,
        axes: &mut Axes,
        primitives: &mut Vec<Primitive>,
    ) {
        let pixels = self.hits.iter().map(|&hit| camera.flat(hit));
        let seen = Vec::from_iter(pixels.filter(|&hit| plot.shown.meets(Bounds::at(hit))));
        if seen.is_empty() {
            return;
        }
        let stride = seen.len().div_ceil(MAX_EVENTS);
        if stride > 1 {
            axes.notes.push(format!("One hit in {stride} is drawn."));
        }
        let radius = if seen.len() > 40 { 2.0 } else { 3.2 };
        let dots = seen.into_iter().step_by(stride).map(|hit| plot.pixel(hit));
        primitives.push(Path::dots(dots, radius, Colour::RED).into());
        axes.explain("hit", Colour::RED, Swatch::Dot);
    }
}
