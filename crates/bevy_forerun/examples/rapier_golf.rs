//! An aim preview added to an ordinary bevy_rapier game. Forerun is in `aim` alone, but for the
//! plugin that checks it.
//!
//! `cargo run --release --ignore-rust-version --features bevy_rapier3d,gizmos --example rapier_golf`

use bevy::prelude::*;
use bevy_forerun::d3::prelude::*;
use bevy_rapier3d::prelude::*;

#[derive(Component)]
struct Ball;

fn main() {
    println!(
        "Point at the ground, and click to hit. Hold W for a wind that the preview was not told of."
    );
    App::new()
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimestepMode::Fixed {
            dt: 1.0 / 60.0,
            substeps: 1,
        })
        .add_plugins((
            DefaultPlugins,
            RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
            DriftCheckPlugin::in_schedule(FixedUpdate),
        ))
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, blow.before(PhysicsSet::SyncBackend))
        .add_systems(Update, aim)
        .run();
}

fn aim(
    window: Query<&Window>,
    camera: Query<(&Camera, &GlobalTransform)>,
    predictor: RapierPredictor,
    mouse: Res<ButtonInput<MouseButton>>,
    ball: Single<(Entity, &Transform, &mut Velocity), With<Ball>>,
    mut gizmos: Gizmos,
    mut commands: Commands,
) -> Result {
    let Some(target) = pointed_at(window, camera) else {
        return Ok(());
    };
    let (ball, place, mut velocity) = ball.into_inner();
    let shot = (target - place.translation + 4.9 * Vec3::Y).clamp_length_max(20.0);

    let flight = match predictor.probe_launch(ball, |ball| ball.set_linvel(shot, true)) {
        Err(RapierError::NotSteppedYet(_)) => return Ok(()),
        probe => probe?.run(150)?,
    };
    gizmos.flight(&flight, Color::WHITE);
    if mouse.just_pressed(MouseButton::Left) {
        velocity.linear = shot;
        commands.entity(ball).insert(DriftCheck::of_flight(&flight));
    }
    Ok(())
}

fn pointed_at(window: Query<&Window>, camera: Query<(&Camera, &GlobalTransform)>) -> Option<Vec3> {
    let (camera, view) = camera.single().ok()?;
    let ray = camera
        .viewport_to_world(view, window.single().ok()?.cursor_position()?)
        .ok()?;
    ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))
}

fn blow(keys: Res<ButtonInput<KeyCode>>, mut force: Single<&mut ExternalForce, With<Ball>>) {
    let wind = if keys.pressed(KeyCode::KeyW) {
        0.2
    } else {
        0.0
    };
    force.set_if_neq(ExternalForce {
        force: wind * Vec3::Z,
        ..default()
    });
}

fn set_up(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let from = |x, y, z| Transform::from_xyz(x, y, z).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), from(-2.0, 7.0, 15.0)));
    commands.spawn((DirectionalLight::default(), from(-4.0, 9.0, 3.0)));

    let mut looks = |mesh: Mesh, color: Color| {
        (
            Mesh3d(meshes.add(mesh)),
            MeshMaterial3d(materials.add(color)),
        )
    };
    let (grass, stone, wood) = (
        Color::srgb(0.1, 0.2, 0.12),
        Color::srgb(0.3, 0.3, 0.35),
        Color::srgb(0.6, 0.4, 0.2),
    );
    for (body, place, half, color) in [
        (RigidBody::Fixed, [0.0, -0.5, 0.0], [20.0, 0.5, 20.0], grass),
        (RigidBody::Fixed, [0.0, 1.5, -4.0], [8.0, 1.5, 0.3], stone),
        (RigidBody::Dynamic, [5.0, 0.5, 1.0], [0.5; 3], wood),
        (RigidBody::Dynamic, [5.0, 1.5, 1.0], [0.5; 3], wood),
    ] {
        commands.spawn((
            body,
            Collider::cuboid(half[0], half[1], half[2]),
            Transform::from_translation(place.into()),
            looks(Cuboid::from_size(2.0 * Vec3::from(half)).into(), color),
        ));
    }
    commands.spawn((
        (
            Ball,
            Name::new("Ball"),
            Transform::from_xyz(-6.0, 0.25, 4.0),
        ),
        (
            RigidBody::Dynamic,
            Collider::ball(0.25),
            Restitution::coefficient(1.0),
        ),
        Damping {
            linear_damping: 0.1,
            angular_damping: 4.0,
        },
        (Velocity::zero(), ExternalForce::default()),
        looks(Sphere::new(0.25).into(), Color::WHITE),
    ));
}
