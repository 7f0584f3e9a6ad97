//! This dimension's parts of a `BuildFingerprint`.
//!
//! Each small simulation reaches code whose results are known to depend on the platform, on the
//! version of a maths crate, or on a feature that another crate in the build can turn on.

use std::array::from_fn;
use std::fmt;
use std::hint::black_box;
use std::sync::OnceLock;

use forerun_core::internal::BuildPart;
use forerun_core::{Rng, checksum};
use serde::{Serialize, Serializer};

use super::rapier::prelude::*;
use super::{World, WorldError, rapier, soft_ball};

/// Enough for contacts and limits to take hold.
const TICKS: u32 = 6;

/// A hash of data that is too long to show.
#[derive(Clone, Copy)]
pub(super) struct Hash(pub(super) u64);

impl Hash {
    pub(super) fn of<T: Serialize + ?Sized>(data: &T) -> Self {
        Self(checksum(data).expect("worlds and numbers can always be read"))
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

pub(super) fn parts() -> &'static [BuildPart] {
    static PARTS: OnceLock<Vec<BuildPart>> = OnceLock::new();
    PARTS.get().unwrap_or_else(|| {
        // Outside the lock: with rapier's `parallel`, a step can pick up a job that comes back here.
        let parts = measure();
        PARTS.get_or_init(|| parts)
    })
}

fn measure() -> Vec<BuildPart> {
    let part = |name: &str, value: &dyn fmt::Display| BuildPart {
        name: name.to_owned(),
        value: value.to_string(),
    };
    let own = |name: &str, value: &dyn fmt::Display| part(&format!("{DIM}d {name}"), value);
    let trial = |name: &str, build: Build| own(name, &play(build).expect("the scene is valid"));
    vec![
        part("portable-math", &cfg!(feature = "portable-math")),
        part("maths library", &maths_library()),
        own("rapier", &rapier::VERSION),
        // Rapier's feature `fem` adds to them.
        own(
            "solver settings",
            &Hash::of(&IntegrationParameters::default()),
        ),
        trial("contacts", stack),
        trial("inertia", rocks),
        trial("joints", chain),
        trial("soft bodies", balloon),
    ]
}

/// The functions that rapier takes from the platform. Two libraries agree on most arguments, so a
/// small simulation alone would often miss that they differ.
fn maths_library() -> Hash {
    let mut rng = Rng::new(0);
    let results = (0..512).map(|_| {
        let [x, y]: [f32; 2] = black_box(from_fn(|_| rng.range(-1.0..1.0)));
        let angle = 4.0 * x;
        let circular = [angle.sin(), angle.cos(), x.asin(), x.acos(), x.atan2(y)];
        let powers = [x.exp(), x.exp2(), x.abs().log2(), x.abs().powf(y)];
        (circular, powers, f64::from(angle).sin())
    });
    Hash::of(&Vec::from_iter(results))
}

type Build = fn(&mut World, &mut Rng) -> Result<(), WorldError>;

fn play(build: Build) -> Result<Hash, WorldError> {
    let mut world = World::new();
    // The parts are of rapier and its maths, and stored replays hold them.
    world.set_plain_rapier(true);
    let below = RigidBodyBuilder::fixed().translation(Vector::Y * -8.0);
    world.insert(below, cube(8.0))?;
    build(&mut world, &mut Rng::new(0))?;
    for _ in 0..TICKS {
        world.step();
    }
    let angles = world.impulse_joints.iter().filter_map(|(_, joint)| {
        let [first, second] = [joint.body1(), joint.body2()].map(|body| world[body].rotation());
        Some(joint.data.as_revolute()?.angle(first, second))
    });
    Ok(Hash::of(&(&world, Vec::from_iter(angles))))
}

/// Faces that rest on faces, which rapier's feature `block-solver` solves in another way.
fn stack(world: &mut World, rng: &mut Rng) -> Result<(), WorldError> {
    for height in [0.5, 1.5] {
        let body = thrown(Vector::Y * height, rng);
        world.insert(body, cube(0.5))?;
    }
    Ok(())
}

/// The axes of inertia of hulls, and of bodies with several colliders.
fn rocks(world: &mut World, rng: &mut Rng) -> Result<(), WorldError> {
    for place in [-3.0, 0.0, 3.0] {
        let rock = world.insert_body(thrown(Vector::X * place + Vector::Y, rng))?;
        for _ in 0..2 {
            let tips = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let corners = Vec::from_iter(tips.map(|tip| tip + 0.3 * any_vector(rng)));
            let hull = ColliderBuilder::convex_hull(&corners).expect("the tips span a volume");
            world.insert_collider(hull, Some(rock))?;
        }
    }
    Ok(())
}

/// Uneven angular limits, and position motors on impulse joints to the links of a multibody.
fn chain(world: &mut World, rng: &mut Rng) -> Result<(), WorldError> {
    let mut last = world.insert_body(RigidBodyBuilder::fixed().translation(Vector::Y * 6.0))?;
    for (height, is_link) in [(5.0, true), (4.0, false), (3.0, true), (2.0, false)] {
        let (body, _) = world.insert(thrown(Vector::Y * height, rng), cube(0.2))?;
        let hinge = GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
            .local_anchor2(Vector::Y)
            .limits(
                JointAxis::AngX,
                [rng.range(-0.02..0.0), rng.range(0.0..1.0)],
            );
        if is_link {
            world.insert_multibody_joint(last, body, hinge)?;
        } else {
            let driven = hinge.motor_position(JointAxis::AngX, rng.range(-1.0..1.0), 200.0, 5.0);
            world.insert_impulse_joint(last, body, driven)?;
        }
        last = body;
    }
    Ok(())
}

fn balloon(world: &mut World, _: &mut Rng) -> Result<(), WorldError> {
    world.insert_soft_body(soft_ball(Vector::Y * 0.5, 0.5))?;
    Ok(())
}

fn cube(half_size: f32) -> ColliderBuilder {
    ColliderBuilder::new(SharedShape::new(Cuboid::new(Vector::splat(half_size))))
}

fn thrown(from: Vector, rng: &mut Rng) -> RigidBodyBuilder {
    let velocity = any_vector(rng) - Vector::Y;
    RigidBodyBuilder::dynamic()
        .translation(from)
        .linvel(velocity)
}

fn any_vector(rng: &mut Rng) -> Vector {
    Vector::from_array(from_fn(|_| rng.range(-1.0..1.0)))
}
