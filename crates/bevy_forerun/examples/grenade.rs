//! A 3D grenade, aimed with a probe: the arc is solid while it is exact, and then dashed.
//!
//! `cargo run --release --ignore-rust-version --features gizmos,mesh --example grenade`

use std::time::Duration;

use bevy::prelude::*;
use bevy_forerun::d3::prelude::*;

const HAND: Vec3 = Vec3::new(-7.0, 1.5, 3.0);
const FUSE_TICKS: u32 = 150;

#[derive(Clone)]
struct Game {
    world: SimWorld,
    /// Each with the tick on which its fuse ends.
    grenades: Vec<(RigidBodyHandle, u64)>,
}

/// The probe and the real throw are made of the same parts.
fn grenade(velocity: Vec3) -> (RigidBodyBuilder, ColliderBuilder) {
    let body = RigidBodyBuilder::dynamic()
        .translation(HAND)
        .linvel(velocity)
        .angular_damping(4.0);
    (body, ColliderBuilder::ball(0.2).mass(0.5).restitution(0.9))
}

impl Simulation for Game {
    /// The grenade's velocity, on the tick of a throw.
    type Input = Option<Vec3>;

    fn advance(&mut self, throw: &Option<Vec3>) {
        let world = &mut self.world;
        let now = world.tick();
        if let Some((body, collider)) = throw.map(grenade)
            && let Ok((body, _)) = world.insert(body, collider)
        {
            self.grenades.push((body, now + u64::from(FUSE_TICKS)));
        }
        for (spent, _) in self.grenades.extract_if(.., |(_, end)| *end == now) {
            let centre = world[spent].translation();
            world.remove_body(spent);
            for (_, body) in world.rigid_bodies_mut() {
                let away = body.translation() - centre;
                if away.length() < 4.0 {
                    let kick = 5.0 * (away.normalize_or_zero() + Vec3::Y);
                    body.apply_impulse(body.mass() * kick, true);
                }
            }
        }
        world.step();
    }
}

impl Physical for Game {
    type World = SimWorld;

    fn world(&self) -> &SimWorld {
        &self.world
    }
}

fn main() -> Result {
    println!("Point at the ground, and click to throw.");
    let mut world = SimWorld::new();
    let ground = Plane3d::new(Vec3::Y, Vec2::splat(20.0)).into();
    let ground = bake_mesh(&ground, Fit::Triangles)?;
    world.insert(RigidBodyBuilder::fixed(), ground)?;
    let block = bake_mesh(&Cuboid::from_length(1.0).into(), Fit::ConvexHull)?;
    for place in [[4.0, 0.5, 0.0], [4.0, 1.5, 0.0], [4.0, 0.5, -1.5]] {
        let body = RigidBodyBuilder::dynamic().translation(place.into());
        world.insert(body, block.clone())?;
    }
    let grenades = Vec::new();
    App::new()
        .add_plugins((DefaultPlugins, ForerunPlugin::<Game>::default()))
        .insert_resource(Live::new(Game { world, grenades }, None))
        .add_observer(dress)
        .add_systems(Startup, set_up)
        .add_systems(Update, aim)
        .run();
    Ok(())
}

fn set_up(mut commands: Commands) {
    let from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), from(-2.0, 7.0, 15.0)));
    commands.spawn((DirectionalLight::default(), from(-4.0, 9.0, 3.0)));
}

/// Gives each new body something to draw.
fn dress(
    added: On<Add<Body>>,
    bodies: Query<&Body>,
    live: Res<Live<Game>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) -> Result {
    let body = &live.game().world[bodies.get(added.entity)?.handle()];
    let shape = live.game().world[body.colliders()[0]].shape();
    let block = Cuboid::from_size(shape.compute_local_aabb().extents());
    let (mesh, color): (Mesh, _) = match shape.as_ball() {
        Some(ball) => (Sphere::new(ball.radius).into(), Color::srgb(0.8, 0.1, 0.1)),
        None if body.is_fixed() => (block.into(), Color::srgb(0.1, 0.2, 0.12)),
        None => (block.into(), Color::srgb(0.6, 0.4, 0.2)),
    };
    let material = MeshMaterial3d(materials.add(color));
    let looks = (Mesh3d(meshes.add(mesh)), material);
    commands.entity(added.entity).insert(looks);
    Ok(())
}

/// In `Update`, so that the next tick makes the throw in the very state that was probed.
fn aim(
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut live: ResMut<Live<Game>>,
    mut gizmos: Gizmos,
) -> Result {
    let cursor = window.cursor_position();
    let ray = cursor.and_then(|at| camera.0.viewport_to_world(camera.1, at).ok());
    let ground = InfinitePlane3d::new(Vec3::Y);
    let Some(target) = ray.and_then(|ray| ray.plane_intersection_point(Vec3::ZERO, ground)) else {
        return Ok(());
    };
    // It lands there after about a second.
    let velocity = (target - HAND + 4.9 * Vec3::Y).clamp_length_max(20.0);
    let (body, collider) = grenade(velocity);
    let budget = Budget::time(Duration::from_millis(4))?;
    let probe = live.game().world.probe(body, collider).within(budget);
    let flight = probe.run(FUSE_TICKS)?;
    gizmos.flight(&flight, Color::WHITE);
    if mouse.just_pressed(MouseButton::Left) {
        live.send(Some(velocity));
    }
    Ok(())
}
