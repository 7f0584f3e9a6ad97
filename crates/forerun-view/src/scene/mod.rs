//! A world and its predictions, gathered for a picture.

mod camera;
mod cone;
mod draw;
mod framing;
mod solid;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::marker::PhantomData;

pub(crate) use camera::Camera;
use cone::Cone;
use forerun::design::Spread;
use forerun::generic::BodyId;
use forerun::{Physical, Prediction, Sample, TimedEvent, Trajectory};
pub(crate) use framing::frame;
use glam::{Mat3, Vec2, Vec3};

use crate::colour::Colour;
use crate::error::ViewError;
use crate::geometry::Place;
use crate::picture::Picture;
use crate::world::{
    ColliderId, Drawable, Kind, Party, Piece, check_colliders, check_start, frame_of,
};

const LARGEST_PLOT: Vec2 = Vec2::new(900.0, 640.0);

/// A world, with any number of predictions, probes and cones to draw over it.
///
/// ```
/// # #[cfg(feature = "3d")] {
/// use forerun::d3::prelude::*;
/// use forerun_view::Scene;
///
/// let mut world = World::new();
/// world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(8.0, 0.1, 8.0))?;
/// let thrown = RigidBodyBuilder::dynamic().translation(Vector::Y).linvel(Vector::new(3.0, 6.0, 1.0));
/// let flight = world.probe(thrown, ColliderBuilder::ball(0.1)).run(120)?;
///
/// let picture = Scene::new(&world).flight(&flight).seen_from(Vector::Z).title("A throw").draw()?;
/// assert!(picture.to_svg().contains("A throw"));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a scene does nothing until it is drawn"]
pub struct Scene<W> {
    content: Content,
    world: PhantomData<fn() -> W>,
}

/// All of a scene, in no dimension.
#[derive(Clone, Debug, Default)]
struct Content {
    is_flat: bool,
    tick: u64,
    /// Each collider, and where its body is.
    present: Vec<(Piece, Place)>,
    ghosts: Vec<(Piece, Place)>,
    /// What is gone at the end of a prediction.
    removed: BTreeSet<ColliderId>,
    ways: Vec<Way>,
    hits: Vec<Vec3>,
    cones: Vec<Cone>,
    colours: BTreeMap<BodyId, Colour>,
    title: String,
    direction: Option<Vec3>,
    /// A centre and a width.
    window: Option<(Vec3, f32)>,
    size: Option<[u32; 2]>,
    /// The first tick of a prediction that is not from this world.
    wrong_start: Option<u64>,
}

#[derive(Clone, Debug)]
struct Way {
    points: Vec<Vec3>,
    name: String,
    paint: Paint,
    width: f32,
}

#[derive(Clone, Copy, Debug)]
enum Paint {
    OfBody(BodyId),
    Own(Colour),
}

impl<W: Drawable> Scene<W> {
    /// Every enabled collider of a game or a bare world, as it is now.
    pub fn new(game: &impl Physical<World = W>) -> Self {
        let content = Content {
            is_flat: W::IS_FLAT,
            tick: game.world().tick(),
            present: placed_pieces(game.world()).collect(),
            ..Content::default()
        };
        Self {
            content,
            world: PhantomData,
        }
    }

    /// Adds a prediction from this game: its trajectories, their bodies' hits and end poses, and
    /// which colliders are gone by then.
    pub fn prediction<S: Physical<World = W>>(mut self, prediction: &Prediction<S>) -> Self {
        let content = &mut self.content;
        if prediction.start_tick() != content.tick {
            content.wrong_start = Some(prediction.start_tick());
        }
        let mut tracked = BTreeSet::new();
        for trajectory in prediction.trajectories() {
            let body = W::id(trajectory.body());
            tracked.insert(Party::Body(body));
            content.add_way("trajectory", Paint::OfBody(body), 1.5, trajectory.samples());
        }
        let is_tracked = |piece: &Piece| tracked.contains(&piece.party());
        content.add_hits::<W>(prediction.events(), |parties| {
            parties.iter().any(|party| tracked.contains(party))
        });

        let mut end: BTreeMap<ColliderId, (Piece, Place)> = placed_pieces(prediction.end().world())
            .map(|placed| (placed.0.id, placed))
            .collect();
        for (piece, place) in &mut content.present {
            match end.get(&piece.id) {
                None => _ = content.removed.insert(piece.id),
                Some((later, later_place)) => {
                    // A ball that is held until it is fired should not look like a wall.
                    if piece.kind == Kind::Fixed {
                        piece.kind = later.kind;
                    }
                    if (later, later_place) == (piece, place) {
                        end.remove(&piece.id);
                    }
                }
            }
        }
        content
            .ghosts
            .extend(end.into_values().filter(|(piece, _)| is_tracked(piece)));
        self
    }

    /// Adds a probe's flight: the exact part in blue, the estimate in orange, and the hits.
    pub fn flight(mut self, flight: &W::Flight) -> Self {
        let (trajectory, events, exact_ticks) = W::flight(flight);
        let samples = trajectory.samples();
        let last_exact = (exact_ticks as usize).min(samples.len() - 1);
        self.content.add_way(
            "exact",
            Paint::Own(Colour::BLUE),
            2.0,
            &samples[..=last_exact],
        );
        self.content.add_way(
            "estimate",
            Paint::Own(Colour::ORANGE),
            2.0,
            &samples[last_exact..],
        );
        self.content.add_hits::<W>(events, |_| true);
        self
    }

    /// Adds one trajectory, as a band under the other lines. An empty `name` stays out of the legend.
    pub fn trajectory(mut self, name: &str, colour: Colour, trajectory: &Trajectory<W>) -> Self {
        self.content
            .add_way(name, Paint::Own(colour), 5.0, trajectory.samples());
        self
    }

    /// Adds a body's spread over many runs: the mean path, and a cone of two standard deviations.
    pub fn cone(mut self, spread: &Spread<W>) -> Self {
        let scatters = spread.scatters().iter();
        let scatters = scatters.map(|scatter| {
            (
                W::vec3(scatter.mean),
                Mat3::from_cols_array_2d(&scatter.covariance),
            )
        });
        self.content.cones.push(Cone {
            scatters: scatters.collect(),
            colour: Colour::ORANGE,
        });
        self
    }

    /// Adds the bodies that can move, pale, where they are in another state of the game.
    pub fn poses(mut self, game: &impl Physical<World = W>) -> Self {
        let movable = placed_pieces(game.world()).filter(|(piece, _)| piece.kind.can_move());
        self.content.ghosts.extend(movable);
        self
    }

    /// Colours bodies and their trajectories. By default dynamic bodies are blue, kinematic ones
    /// purple, fixed ones grey and sensors green.
    pub fn colour(mut self, colour: Colour, bodies: impl IntoIterator<Item = W::Body>) -> Self {
        self.content
            .colours
            .extend(bodies.into_iter().map(|body| (W::id(body), colour)));
        self
    }

    /// A line of text above the picture.
    pub fn title(mut self, title: &str) -> Self {
        self.content.title = title.to_owned();
        self
    }

    /// In 3D, the direction from the scene to the eye: `Vector::Y` looks down on it. There is no
    /// perspective, and y is up. The default is from in front, a little to the right and above.
    pub fn seen_from(mut self, direction: W::Vector) -> Self {
        self.content.direction = Some(W::vec3(direction));
        self
    }

    /// Shows `width` metres around `centre`. The default is where things happen, and the whole
    /// level if it is small.
    pub fn around(mut self, centre: W::Vector, width: f32) -> Self {
        self.content.window = Some((W::vec3(centre), width));
        self
    }

    /// The width and height of the plot in pixels, without its labels. The default suits what is
    /// shown, within 900 by 640.
    pub fn size(mut self, pixels: [u32; 2]) -> Self {
        self.content.size = Some(pixels);
        self
    }

    /// Draws it. What is not finite is left out, and the picture says so.
    ///
    /// # Errors
    /// If a prediction does not start on the game's current tick, an option is unusable, or past
    /// [`MAX_COLLIDERS`](crate::limits::MAX_COLLIDERS).
    pub fn draw(&self) -> Result<Picture, ViewError> {
        self.draw_within(LARGEST_PLOT)
    }
}

impl<W> Scene<W> {
    /// `largest` is the most that the plot's default size may be.
    pub(crate) fn draw_within(&self, largest: Vec2) -> Result<Picture, ViewError> {
        let content = &self.content;
        check_colliders(content.present.len().max(content.ghosts.len()))?;
        check_start(content.tick, content.wrong_start.unwrap_or(content.tick))?;
        content.draw(largest)
    }
}

impl Content {
    fn add_way<W: Drawable>(
        &mut self,
        name: &str,
        paint: Paint,
        width: f32,
        samples: &[Sample<W>],
    ) {
        if samples.len() > 1 {
            let points = samples
                .iter()
                .map(|sample| W::place(&sample.pose).translation)
                .collect();
            self.ways.push(Way {
                points,
                name: name.to_owned(),
                paint,
                width,
            });
        }
    }

    fn add_hits<W: Drawable>(
        &mut self,
        events: &[TimedEvent<W::Event>],
        is_shown: impl Fn(&[Party]) -> bool,
    ) {
        let summaries = events.iter().map(|timed| W::summary(&timed.event));
        let shown = summaries.filter(|summary| is_shown(&summary.parties));
        self.hits
            .extend(shown.filter_map(|summary| Some(summary.hit?.0)));
    }
}

fn placed_pieces<W: Drawable>(world: &W) -> impl Iterator<Item = (Piece, Place)> {
    world.pieces().map(|piece| {
        let frame = frame_of(world, piece.body);
        (piece, frame)
    })
}

impl<W> Clone for Scene<W> {
    fn clone(&self) -> Self {
        Self {
            content: self.content.clone(),
            world: PhantomData,
        }
    }
}

impl<W> fmt::Debug for Scene<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Scene")
            .field("title", &self.content.title)
            .field("colliders", &self.content.present.len())
            .finish_non_exhaustive()
    }
}

impl Picture {
    /// The game as it is now, with the trajectories, hits and end poses of a prediction from it.
    ///
    /// # Errors
    /// As for [`Scene::draw`].
    pub fn of<S: Physical<World: Drawable>>(
        game: &S,
        prediction: &Prediction<S>,
    ) -> Result<Self, ViewError> {
        Scene::new(game).prediction(prediction).draw()
    }
}
