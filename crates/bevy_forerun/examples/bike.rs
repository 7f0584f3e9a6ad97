//! A bicycle that rides where you point. Its rider is a planner inside the game, so the line on the
//! ground includes every correction to come.
//!
//! `cargo run --release --ignore-rust-version --features gizmos --example bike`

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use bevy::prelude::*;
use bevy_forerun::d3::prelude::*;
use forerun_scenes::bike::{AssistedBike, Bike, Ground, Intent};

/// In N·s.
const SHOVE: f32 = 25.0;

fn new_game() -> Result<AssistedBike> {
    Ok(AssistedBike::new(Bike::new(4.0, Ground::Flat)?, 0))
}

fn main() -> Result {
    println!("Point where to ride. The arrow keys shove the rider, and R restarts.");
    let budget = Budget::time(Duration::from_millis(6))?;
    let live = Live::new(new_game()?, Intent::default()).with_preview(Preview::new(120)?, budget);
    App::new()
        .add_plugins((DefaultPlugins, ForerunPlugin::<AssistedBike>::default()))
        .insert_resource(live)
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn(Camera3d::default())
        })
        .add_systems(RunFixedMainLoop, ride.in_set(ForerunSystems::Input))
        .add_systems(Update, (follow, draw_bike, draw_course))
        .run();
    Ok(())
}

fn ride(
    keys: Res<ButtonInput<KeyCode>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut target: Local<Option<Vec3>>,
    mut moves: MessageReader<CursorMoved>,
    mut live: ResMut<Live<AssistedBike>>,
) -> Result {
    // The point stays on the ground until the mouse moves. While the input holds, so does the
    // prediction, and a frame adds only one tick to it.
    if moves.read().count() > 0 {
        let ray = window
            .cursor_position()
            .and_then(|at| camera.0.viewport_to_world(camera.1, at).ok());
        *target = ray.and_then(|ray| {
            ray.plane_intersection_point(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y))
        });
    }
    let target = *target;
    live.hold(Intent { target, shove: 0.0 });
    for (key, shove) in [(KeyCode::ArrowLeft, -SHOVE), (KeyCode::ArrowRight, SHOVE)] {
        if keys.just_pressed(key) {
            live.send(Intent { target, shove });
        }
    }
    if keys.just_pressed(KeyCode::KeyR) {
        live.replace(new_game()?);
    }
    Ok(())
}

fn follow(live: Res<Live<AssistedBike>>, mut camera: Single<&mut Transform, With<Camera>>) {
    if let Some(pose) = live.drawn_pose(live.game().bike().frame_handle()) {
        let place = pose.translation.with_y(0.0);
        **camera = Transform::from_translation(place + Vec3::new(-4.5, 3.5, 2.0))
            .looking_at(place + 4.0 * Vec3::X, Vec3::Y);
    }
}

fn draw_bike(live: Res<Live<AssistedBike>>, mut gizmos: Gizmos) {
    let bike = live.game().bike();
    // The outline is that of the last tick, so move it to where the bike is drawn.
    if let Some(drawn) = live.drawn_pose(bike.frame_handle()) {
        draw_outline(
            &mut gizmos,
            bike,
            drawn * bike.frame().position().inverse(),
            Color::WHITE,
        );
    }
    let color = Color::srgb(0.3, 0.9, 0.5);
    gizmos.trajectory(
        live.path(bike.frame_handle())
            .map(|point| point.with_y(0.0)),
        color,
    );
    if let Some(prediction) = live.preview().and_then(Preview::latest) {
        draw_outline(&mut gizmos, prediction.end().bike(), Pose::IDENTITY, color);
    }
}

fn draw_outline(gizmos: &mut Gizmos, bike: &Bike, shift: Pose, color: Color) {
    let outline = bike.outline();
    let [rear, front] = &outline.wheels;
    let machine: [&[Vec3]; 5] = [
        rear,
        front,
        &outline.frame,
        &outline.fork,
        &outline.handlebar,
    ];
    let rider: [&[Vec3]; 3] = [&outline.leg, &outline.trunk, &outline.arms];
    for line in machine.into_iter().chain(rider) {
        gizmos.linestrip(line.iter().map(|&point| shift * point), color);
    }
}

fn draw_course(live: Res<Live<AssistedBike>>, mut gizmos: Gizmos) {
    let bike = live.game().bike();
    let ground = Isometry3d::new(
        bike.position().round().with_y(0.0),
        Quat::from_rotation_x(FRAC_PI_2),
    );
    gizmos.grid(
        ground,
        UVec2::splat(80),
        Vec2::ONE,
        Color::srgb(0.3, 0.3, 0.33),
    );
    let next = bike.gates_passed() + bike.gates_missed();
    for gate in (next..next + 3).map(|index| bike.course().gate(index)) {
        for side in [gate.left, gate.right] {
            let foot = Vec3::new(gate.x, 0.0, side);
            gizmos.line(foot, foot + 1.5 * Vec3::Y, Color::srgb(1.0, 0.6, 0.1));
        }
    }
}
