//! Sliding from one tile or triangle to the next, for the bodies that rapier's solver moves.
//!
//! A body sinks a little into its floor, so rapier finds the next tile's side in its way. That
//! tile does not rise above the floor, so its contacts are given the floor's normal.

use std::collections::BTreeMap;

use super::awake::Awake;
use super::balls::Flights;
use super::pieces::{Nearest, Piece, visit_pieces};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::round::size_of;
use super::scene::Scene;
use super::{Event, Key, collider_of, has_mended_edges, is_pushing};

/// In length units, as are the next two: a tile that rises less than this is level with the last.
const LEVEL: f32 = 2e-4;
/// In a second. A slower body is as good as still.
const CREEP: f32 = 0.02;
/// In a second. A body that nears its floor faster is landing on it.
const LANDING_SPEED: f32 = 0.2;
/// CCD follows a body that goes half of its thickness in a step. The rest allows for its speeding up.
const SWEPT: f32 = 0.4;
/// The cosine of 0.1°.
const SAME_NORMAL: f32 = 0.999_998;

/// The colliders that are about to slide over a seam.
#[derive(Default)]
pub struct Seams {
    sliders: BTreeMap<Key, Slider>,
    level: f32,
}

struct Slider {
    /// The nearest first. A wall counts as a floor.
    floors: Vec<Floor>,
    /// The colliders that lie wholly behind those, as long as its body ends the step within `leeway`
    /// of `goal`.
    smooth: Vec<ColliderHandle>,
    goal: Vector,
    leeway: f32,
}

struct Floor {
    surface: Nearest,
    is_touched: bool,
    /// Whether the collider also lies on it or is held against it, and is not landing.
    is_lain_on: bool,
}

impl Seams {
    pub fn find(scene: &Scene, flights: &Flights) -> Self {
        let physics = scene.physics;
        let length_unit = physics.integration_parameters.length_unit;
        let mut seams = Self {
            sliders: BTreeMap::new(),
            level: LEVEL * length_unit,
        };
        let is_moving = |awake: &Awake| awake.speed + awake.rim_speed >= CREEP * length_unit;
        let can_ground_move = scene
            .awake
            .iter()
            .any(|awake| awake.body_type.is_kinematic() && is_moving(awake));
        let moving = scene.awake.dynamic().filter(|awake| {
            (can_ground_move || awake.speed >= CREEP * length_unit)
                && flights.way_of(awake.body).is_none()
        });
        if is_all_one_floor(moving.clone(), scene) {
            return seams;
        }
        for body in moving.map(|awake| &physics.bodies[awake.body]) {
            for &own in body.colliders() {
                let slider = seams.slider_of(own, body, scene);
                seams
                    .sliders
                    .extend(slider.map(|slider| (own.into_raw_parts(), slider)));
            }
        }
        seams
    }

    fn slider_of(&self, slider: ColliderHandle, body: &RigidBody, scene: &Scene) -> Option<Slider> {
        let own = &scene.physics.colliders[slider];
        let (physics, way) = (scene.physics, scene.way_of(own));
        let parameters = &physics.integration_parameters;
        let (range, sunk) = (
            parameters.prediction_distance(),
            parameters.allowed_linear_error(),
        );
        let bounds = scene.swept_box(own).loosened(range);
        let is_underfoot = |other: &Collider| {
            is_ground(other, &physics.bodies)
                && scene.can_push(own, other)
                && scene.swept_box(other).intersects(&bounds)
        };
        let ground = scene.near(&bounds, is_underfoot);
        let velocity_over =
            |other: &Collider| way.linvel - scene.way_of(other).velocity_at(way.pivot, 0.0);
        let is_sliding = |&other: &ColliderHandle| {
            velocity_over(&physics.colliders[other]).length() >= CREEP * parameters.length_unit
        };
        if way.linvel.length() < CREEP * parameters.length_unit && !ground.iter().any(is_sliding) {
            return None;
        }
        let shift = way.linvel * scene.seconds;
        let swing = size_of(way.angvel) * scene.seconds * body.mass_properties().max_extent();
        let is_swept = shift.length() + swing > SWEPT * own.shape().ccd_thickness();
        if let [only] = ground[..] {
            let shape = physics.colliders[only].shape();
            if shape.is_convex() || (has_mended_edges(shape) && !is_swept) {
                return None;
            }
        }

        let centre = own.shape().compute_aabb(&way.start).center();
        let mut pieces = Vec::new();
        for &handle in &ground {
            let other = &physics.colliders[handle];
            let pose = scene.pose_of(other);
            visit_pieces(other, &pose, &bounds, centre, |piece| {
                pieces.push((handle, pose, piece))
            });
        }
        let is_on_ground = |point: Vector| {
            let margin = 2.0 * self.level + 4.0 * f32::EPSILON * point.abs().max_element();
            let around = Aabb::from_half_extents(point, Vector::splat(margin));
            ground.iter().any(|&handle| {
                let other = &physics.colliders[handle];
                let (pose, mut is_on) = (scene.pose_of(other), false);
                visit_pieces(other, &pose, &around, centre, |piece| {
                    is_on |= piece.nearest_to(&pose, point).distance.abs() < self.level;
                });
                is_on
            })
        };
        let floor_of = |(handle, pose, piece): &(ColliderHandle, Pose, Piece)| {
            let surface = piece.nearest_to(pose, centre);
            let foot = lowest_point(own.shape(), &way.start, surface.normal)?;
            let height = (foot - surface.point).dot(surface.normal);
            let gap = height - own.contact_skin();
            let sinking = -velocity_over(&physics.colliders[*handle]).dot(surface.normal);
            // A landing sinks in deeper. So does a corner that hangs over a ledge, with no ground there.
            let is_floor = surface.distance > 0.0
                && gap < range
                && (gap >= -sunk || is_on_ground(foot - surface.normal * height));
            let is_landing = || {
                sinking >= LANDING_SPEED * parameters.length_unit
                    && !was_pushed_along(surface.normal, slider, physics)
            };
            is_floor.then(|| Floor {
                surface,
                is_touched: gap < sunk,
                is_lain_on: gap < sunk && !is_landing(),
            })
        };
        let mut floors: Vec<Floor> = pieces.iter().filter_map(floor_of).collect();
        // A round body is also above the plane through an edge that it nears, which is further.
        floors.sort_by(|a, b| a.surface.distance.total_cmp(&b.surface.distance));
        let is_smooth = |&handle: &ColliderHandle| {
            let mut own = pieces.iter().filter(|(owner, ..)| *owner == handle);
            own.all(|(_, pose, piece)| {
                let mut touched = floors.iter().filter(|floor| floor.is_touched);
                touched.any(|floor| piece.height_above(pose, &floor.surface) < self.level)
            })
        };
        let nearest = floors.first()?;
        let normal = nearest.surface.normal;
        let blocked = if nearest.is_touched {
            shift.dot(normal).min(0.0)
        } else {
            0.0
        };
        Some(Slider {
            smooth: ground.into_iter().filter(is_smooth).collect(),
            floors,
            goal: body.translation() + shift - normal * blocked,
            leeway: range,
        })
    }

    pub fn sliders(&self) -> impl Iterator<Item = ColliderHandle> {
        self.sliders.keys().copied().map(collider_of)
    }

    /// Whether the second collider is a floor at whose seams CCD would stop the first, whose body this is.
    pub fn slides_over(&self, [own, other]: [ColliderHandle; 2], body: &RigidBody) -> bool {
        self.sliders
            .get(&own.into_raw_parts())
            .is_some_and(|slider| {
                slider.smooth.contains(&other)
                    && body.next_position().translation.distance(slider.goal) < slider.leeway
            })
    }

    /// Turns a manifold with a tile's side or edge into one with its top.
    pub fn flatten(&self, context: &mut ContactModificationContext) {
        let pair = [context.collider1, context.collider2];
        let (bodies, colliders) = (context.bodies, context.colliders);
        let is_floor = |side: &usize| is_ground(&colliders[pair[*side]], bodies);
        let (Some(side), Some(rigid)) = ((0..2).find(is_floor), context.rigid_mut()) else {
            return;
        };
        let (ground, floors) = (&colliders[pair[side]], self.floors_under(pair[1 - side]));
        let points = |contact: &SolverContact| [contact.anchor1, contact.anchor2];
        let part = [rigid.manifold.subshape1, rigid.manifold.subshape2][side];
        let Some(piece) = rigid
            .solver_contacts
            .first()
            .filter(|_| !floors.is_empty())
            .and_then(|first| Piece::of_part(ground, part, points(first)[side]))
        else {
            return;
        };
        // One manifold can stand for several triangles, so its points must be level too.
        let is_level = |floor: &&Floor| {
            let Nearest { point, normal, .. } = floor.surface;
            let mut contacts = rigid.solver_contacts.iter();
            piece.height_above(ground.position(), &floor.surface) < self.level
                && contacts.all(|contact| (points(contact)[side] - point).dot(normal) < self.level)
        };
        let Some(Floor { surface, .. }) = floors.iter().find(is_level) else {
            return;
        };
        let normal = if side == 0 {
            surface.normal
        } else {
            -surface.normal
        };
        if normal.dot(*rigid.normal) > SAME_NORMAL {
            return;
        }
        *rigid.normal = normal;
        let skin = colliders[pair[1 - side]].contact_skin();
        for contact in rigid.solver_contacts.iter_mut() {
            let own = points(contact)[1 - side];
            let height = (own - surface.point).dot(surface.normal);
            contact.dist = height - skin;
            *[&mut contact.anchor1, &mut contact.anchor2][side] = own - surface.normal * height;
        }
    }

    /// Whether a hit is with a floor that the body already lay on.
    pub fn explains(&self, event: &Event) -> bool {
        let Event::Hit { pair, normal, .. } = event else {
            return false;
        };
        let outward = [-*normal, *normal];
        (0..2).any(|side| {
            let is_hit = |floor: &Floor| floor.surface.normal.dot(outward[side]) > SAME_NORMAL;
            let mut floors = self.floors_under(pair.colliders[side]).iter();
            floors.any(|floor| floor.is_lain_on && is_hit(floor))
        })
    }

    fn floors_under(&self, collider: ColliderHandle) -> &[Floor] {
        let slider = self.sliders.get(&collider.into_raw_parts());
        slider.map_or(&[], |slider| &slider.floors)
    }
}

/// Parry keeps a manifold for as long as its points stay in line with its normal, so a tile's side
/// would stay in the way of a box that has slid right onto it. It makes anew one whose normals disagree.
pub fn renew_deep_manifolds(manifolds: &mut [ContactManifold], prediction_distance: f32) {
    for manifold in manifolds {
        if manifold
            .points
            .iter()
            .any(|point| point.dist < -0.25 * prediction_distance)
        {
            manifold.local_n2 = Vector::ZERO;
        }
    }
}

/// Whether one search shows that at most one convex collider is near any of them, which spares a
/// search for each. It gives up before it has cost as much as those.
fn is_all_one_floor<'a>(moving: impl Iterator<Item = &'a Awake>, scene: &Scene) -> bool {
    if scene.has_edited_colliders {
        return false;
    }
    let boxes = moving.flat_map(|awake| {
        // The search for one allows for the swing of its box's corners.
        let swing = (2.0 * awake.rim_speed * scene.seconds).max(0.0);
        let boxes = scene.rough_boxes(awake);
        boxes.map(move |(_, bounds)| bounds.loosened(swing))
    });
    let Some(bounds) = boxes.reduce(|all, one| all.merged(&one)) else {
        return true;
    };
    let range = scene.physics.integration_parameters.prediction_distance();
    let (mut floor, mut visits) = (None, 0..4 * scene.awake.iter().len() + 16);
    scene.visit_near(&bounds.loosened(range), |handle, other| {
        let is_floor = is_ground(other, &scene.physics.bodies) && !other.is_sensor();
        visits.next().is_some()
            && (!is_floor || (other.shape().is_convex() && *floor.get_or_insert(handle) == handle))
    })
}

/// Whether any ground pushed a collider that way in the last step.
fn was_pushed_along(normal: Vector, own: ColliderHandle, physics: &PhysicsWorld) -> bool {
    physics.contact_pairs_with(own).any(|pair| {
        let (other, normal) = if pair.collider1 == own {
            (pair.collider2, -normal)
        } else {
            (pair.collider1, normal)
        };
        let (other, mut patches) = (physics.colliders.get(other), pair.solver_manifolds().iter());
        other.is_some_and(|other| is_ground(other, &physics.bodies))
            && patches.any(|patch| patch.data.normal.dot(normal) > SAME_NORMAL && is_pushing(patch))
    })
}

/// Whether it is fixed or kinematic.
fn is_ground(collider: &Collider, bodies: &RigidBodySet) -> bool {
    let body = collider.parent().and_then(|body| bodies.get(body));
    body.is_none_or(|body| body.is_fixed() || body.is_kinematic())
}

/// A point of a shape that no other is below. `None` for a mesh.
fn lowest_point(shape: &dyn Shape, pose: &Pose, up: Vector) -> Option<Vector> {
    if let Some(convex) = shape.as_support_map() {
        return Some(convex.support_point(pose, -up));
    }
    let parts = shape.as_compound()?.shapes().iter();
    let points = parts.filter_map(|(offset, part)| lowest_point(&**part, &(pose * offset), up));
    points.min_by(|a, b| a.dot(up).total_cmp(&b.dot(up)))
}
