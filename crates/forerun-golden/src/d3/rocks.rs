//! Bodies whose axes of inertia come from an arccosine and two cosines. C libraries disagree on
//! few of them, so each tick has new ones.

use forerun::Rng;
use serde::{Deserialize, Serialize};

use super::scenes::Rules;
use super::*;
use crate::Outcome;

pub(super) type Hulls = Rocks<0>;
pub(super) type Meshes = Rocks<1>;
pub(super) type Clusters = Rocks<2>;

/// Draws the colliders of one rock.
type Kind = fn(&mut Rng) -> Outcome<Vec<ColliderBuilder>>;

const KINDS: [Kind; 3] = [hull, mesh, cluster];
const ROCKS_AT_ONCE: u8 = 6;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Rocks<const KIND: usize>(Vec<RigidBodyHandle>);

impl<const KIND: usize> Rocks<KIND> {
    fn add_rock(world: &mut World, place: u8) -> Outcome<RigidBodyHandle> {
        let body = RigidBodyBuilder::dynamic().translation(Vector::X * f32::from(place) * 10.0);
        let rock = world.insert_body(body.angvel(Vector::new(1.0, 2.0, 3.0)))?;
        for collider in KINDS[KIND](world.rng_mut())? {
            world.insert_collider(collider, Some(rock))?;
        }
        Ok(rock)
    }
}

impl<const KIND: usize> Rules for Rocks<KIND> {
    fn build(_: &mut World) -> Outcome<Self> {
        Ok(Self(Vec::new()))
    }

    fn play(&mut self, world: &mut World) {
        for rock in self.0.drain(..) {
            world.remove_body(rock);
        }
        let add_rock = |place| Self::add_rock(world, place).expect("a rock is valid");
        self.0.extend((0..ROCKS_AT_ONCE).map(add_rock));
        world.step();
    }
}

/// The corners of a crooked tetrahedron.
fn corners(rng: &mut Rng) -> Vec<Vector> {
    let shift = |corner| corner + Vector::from([(); 3].map(|()| rng.range(-0.2..0.2)));
    [Vector::ZERO, Vector::X, Vector::Y, Vector::Z]
        .map(shift)
        .into()
}

fn hull(rng: &mut Rng) -> Outcome<Vec<ColliderBuilder>> {
    let hull = ColliderBuilder::convex_hull(&corners(rng));
    Ok(vec![hull.ok_or("the corners are in one plane")?])
}

fn mesh(rng: &mut Rng) -> Outcome<Vec<ColliderBuilder>> {
    let faces = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
    Ok(vec![ColliderBuilder::trimesh(corners(rng), faces)?])
}

fn cluster(rng: &mut Rng) -> Outcome<Vec<ColliderBuilder>> {
    let ball = |centre| ColliderBuilder::ball(0.5).translation(centre);
    Ok(corners(rng).into_iter().map(ball).collect())
}
