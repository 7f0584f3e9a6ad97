//! Stacks, fast bodies, meshes and hooks.

use super::*;

/// A pyramid that falls asleep, and a ball that then knocks it over.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Stack {
    top: RigidBodyHandle,
}

impl Rules for Stack {
    const SAVE_TICK: u64 = 60;
    const END_TICK: u64 = 130;

    fn build(world: &mut World) -> Outcome<Self> {
        add_floor(world)?;
        let mut top = RigidBodyHandle::invalid();
        for row in 0..4_u8 {
            for column in 0..4 - row {
                let [row, column] = [row, column].map(f32::from);
                let body = dynamic_at(1.1 * (column + row / 2.0), row + 0.5);
                (top, _) = world.insert(body, slab(0.5, 0.5))?;
            }
        }
        let ball = dynamic_at(-16.0, 1.6)
            .gravity_scale(0.0)
            .linvel(point(12.0, 0.0, 0.2));
        let heavy = ColliderBuilder::ball(0.5).density(20.0).restitution(0.3);
        world.insert(
            ball,
            heavy.active_events(ActiveEvents::CONTACT_FORCE_EVENTS),
        )?;
        Ok(Self { top })
    }
}

/// Spinning bullets that bounce between two thin walls, with two rapier steps a tick.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Bullets {
    bullets: Vec<RigidBodyHandle>,
}

impl Rules for Bullets {
    const SAVE_TICK: u64 = 10;
    const END_TICK: u64 = 30;

    fn build(world: &mut World) -> Outcome<Self> {
        world.set_timestep(1.0 / 60.0, 2)?;
        for x in [-4.0, 4.0] {
            let upright = fixed_at(x, 0.0).rotation(turn(0.0, 0.0, std::f32::consts::FRAC_PI_2));
            world.insert(upright, slab(100.0, 0.02))?;
        }
        let mut bullets = Vec::new();
        for (y, shape) in [
            (0.0, ColliderBuilder::ball(0.05)),
            (1.0, slab(0.08, 0.04)),
            (2.0, ColliderBuilder::capsule_x(0.1, 0.04)),
        ] {
            let body = dynamic_at(0.0, y).linvel(point(170.0, 3.0, 2.0));
            let body = body.angvel(turn(3.0, 5.0, 9.0)).ccd_enabled(true);
            bullets.push(world.insert(body, shape.restitution(0.9))?.0);
        }
        Ok(Self { bullets })
    }
}

/// Several shapes dropped on a height field, a triangle mesh and a polyline, through a sensor.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Meshes;

impl Rules for Meshes {
    fn build(world: &mut World) -> Outcome<Self> {
        let hills = hills(6, || world.rng_mut().range(-0.4..0.4));
        world.insert(fixed_at(0.0, 0.0), hills)?;
        let corners = [
            point(-4.0, 0.4, -4.0),
            point(0.0, -0.3, 0.0),
            point(4.0, 0.5, -4.0),
            point(4.0, -0.6, 4.0),
            point(-4.0, -0.6, 4.0),
        ];
        let triangles = vec![[1, 0, 4], [1, 4, 3], [1, 3, 2], [1, 2, 0]];
        let mesh = ColliderBuilder::trimesh(corners.to_vec(), triangles)?;
        world.insert(fixed_at(10.0, 0.0), mesh)?;
        let wire = vec![
            point(-4.0, 0.9, 0.1),
            point(0.0, 0.6, 0.0),
            point(4.0, 0.8, 0.3),
        ];
        world.insert(fixed_at(10.0, 0.0), ColliderBuilder::polyline(wire, None))?;
        world.insert(fixed_at(0.0, 0.9), slab(4.0, 0.05).sensor(true))?;

        let hull = ColliderBuilder::convex_hull(&corners.map(|corner| corner * 0.1));
        let dumbbell = [-0.2, 0.2].map(|x| Pose::from_translation(point(x, 0.0, 0.0)));
        let shapes = [
            ColliderBuilder::ball(0.3),
            own_shape(),
            hull.ok_or("the corners have no hull")?,
            ColliderBuilder::compound(dumbbell.map(|pose| (pose, SharedShape::ball(0.2))).into()),
        ];
        for left in [-2.0, 8.0] {
            for (place, shape) in (0_u8..).zip(&shapes) {
                let body = dynamic_at(left + 1.2 * f32::from(place), 1.6);
                world.insert(body.angvel(turn(1.0, 2.0, -3.0)), shape.clone())?;
            }
        }
        Ok(Self)
    }
}

/// A box thrown up through a one-way platform, which then carries it like a belt.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct OneWay {
    platform: ColliderHandle,
    parcel: RigidBodyHandle,
}

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let sign = if context.collider1 == self.platform {
            1.0
        } else {
            -1.0
        };
        context.update_as_oneway_platform(Vector::Y * sign, 0.1);
        if let Some(manifold) = context.rigid_mut() {
            for contact in manifold.solver_contacts.iter_mut() {
                contact.tangent_velocity = Vector::X * sign;
            }
        }
    }
}

impl Rules for OneWay {
    const SAVE_TICK: u64 = 12;

    fn build(world: &mut World) -> Outcome<Self> {
        let hooked = slab(5.0, 0.1).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let (_, platform) = world.insert(fixed_at(0.0, 1.0), hooked)?;
        let thrown = dynamic_at(0.0, 0.0).linvel(point(0.0, 6.0, 0.1));
        let (parcel, _) = world.insert(thrown, slab(0.2, 0.2))?;
        Ok(Self { platform, parcel })
    }

    fn play(&mut self, world: &mut World) {
        world.step_with_hooks(self);
    }
}

/// A hash proves nothing about a feature that its scene never reaches.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_sleeps_and_is_then_knocked_over() {
        let [middle, end] = [Stack::SAVE_TICK, Stack::END_TICK].map(Scene::<Stack>::at);
        let (middle, end) = (middle.unwrap(), end.unwrap());
        let (asleep, fallen) = (&middle.world[end.rules.top], &end.world[end.rules.top]);
        assert!(asleep.is_sleeping());
        assert!(asleep.translation().distance(fallen.translation()) > 0.5);
    }

    #[test]
    fn the_bullets_stay_between_the_walls() {
        let Scene { world, rules, .. } = Scene::<Bullets>::at(Bullets::END_TICK).unwrap();
        for bullet in rules.bullets {
            assert!(world[bullet].translation().x.abs() < 4.0);
        }
    }

    #[test]
    fn every_shape_lands_on_a_mesh() {
        let world = Scene::<Meshes>::at(Meshes::END_TICK).unwrap().world;
        assert!(
            world
                .rigid_bodies()
                .all(|(_, body)| body.translation().y > -1.0)
        );
    }

    #[test]
    fn the_parcel_passes_up_through_the_platform_and_is_carried() {
        let Scene { world, rules, .. } = Scene::<OneWay>::at(OneWay::END_TICK).unwrap();
        let place = world[rules.parcel].translation();
        assert!(place.y > 1.2 && place.x.abs() > 0.2, "{place}");
    }
}
