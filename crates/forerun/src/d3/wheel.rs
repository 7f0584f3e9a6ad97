//! Thin wheels that roll and lean as real ones do.

use super::rapier::prelude::*;

/// Hooks that make ball colliders touch the ground as thin discs, at the lowest point of the rim.
///
/// A two-wheeler's balance depends on where its tyres touch the ground. A leaning ball touches
/// under its centre, and a thin cylinder rocks between its edges, so a bike on either falls at
/// every speed.
///
/// Each disc has its ball's radius, and its axle is the collider's own z axis. The hooks hold no
/// state. To combine them with others, call their `modify_solver_contacts` from yours.
///
/// The ground is taken as flat across the wheel, which suits roads and terrain but not kerbs met
/// sideways. Queries and collision events still see the ball. On a triangle mesh, set
/// `TriMeshFlags::FIX_INTERNAL_EDGES` and turn `contact_clustering` off.
///
/// A disc has no thickness, so lying flat it sinks into the ground, and through a mesh. Give a
/// wheel that can topple on its own a second collider, a thin box, for its hub.
///
/// The tyre is rigid and has no slip angle: it grips up to its friction, and then slides. A plain
/// world with voxels refuses balls, and so cannot have disc wheels.
///
/// ```
/// use forerun::d3::{DiscWheels, prelude::*};
///
/// let mut world = World::new();
/// world.set_timestep(1.0 / 60.0, 4)?;
/// world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::new(SharedShape::halfspace(Vector::Y)))?;
/// let tilt = Vector::X * 0.2;
/// let rolling = RigidBodyBuilder::dynamic()
///     .translation(Vector::Y * 0.3)
///     .rotation(tilt)
///     .linvel(Vector::X * 3.0)
///     .angvel(Rotation::from_scaled_axis(tilt) * Vector::Z * -10.0);
/// let (coin, rim) = world.insert(rolling, DiscWheels::collider(0.3, 2.0))?;
///
/// for _ in 0..120 {
///     world.step_with_hooks(&DiscWheels::new(&[rim]));
/// }
/// assert!(world[coin].translation().z > 1.0, "it curves towards its lean");
/// # Ok::<(), WorldError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DiscWheels<'a> {
    wheels: &'a [ColliderHandle],
}

impl<'a> DiscWheels<'a> {
    /// Hooks for these colliders, each made by [`collider`](Self::collider). A handle that is stale
    /// or not a ball's is ignored.
    #[must_use]
    pub fn new(wheels: &'a [ColliderHandle]) -> Self {
        Self { wheels }
    }

    /// A wheel's collider: a ball that calls the hooks, with the inertia of a uniform disc.
    pub fn collider(radius: f32, mass: f32) -> ColliderBuilder {
        let inertia = Vector::new(0.25, 0.25, 0.5) * mass * radius * radius;
        ColliderBuilder::ball(radius)
            .mass_properties(MassProperties::new(Vector::ZERO, mass, inertia))
            .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
    }

    /// From where a wheel's ball reaches farthest along `direction` to where its disc does.
    fn ball_to_rim(
        &self,
        colliders: &ColliderSet,
        handle: ColliderHandle,
        direction: Vector,
    ) -> Option<Vector> {
        let wheel = colliders
            .get(handle)
            .filter(|_| self.wheels.contains(&handle))?;
        let radius = wheel.shape().as_ball()?.radius;
        let axle = wheel.position().rotation * Vector::Z;
        // A disc that lies flat has no lowest point, and rests on its centre.
        let spoke = (direction - axle * axle.dot(direction)).normalize_or_zero();
        Some((spoke - direction) * radius)
    }
}

impl PhysicsHooks for DiscWheels<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let (colliders, first, second) = (context.colliders, context.collider1, context.collider2);
        let Some(contacts) = context.rigid_mut() else {
            return;
        };
        // The normal points out of the first collider.
        let normal = *contacts.normal;
        for (handle, outward, is_first) in [(first, normal, true), (second, -normal, false)] {
            let Some(shift) = self.ball_to_rim(colliders, handle, outward) else {
                continue;
            };
            let lift = -shift.dot(outward);
            for contact in contacts.solver_contacts.iter_mut() {
                let (on_wheel, on_ground) = if is_first {
                    (&mut contact.anchor1, &mut contact.anchor2)
                } else {
                    (&mut contact.anchor2, &mut contact.anchor1)
                };
                *on_wheel += shift;
                *on_ground += shift + outward * lift;
                contact.dist += lift;
            }
        }
    }
}
