//! A 2D slingshot. The aim line and the ghosts are what then happens.
//!
//! `cargo run --release --ignore-rust-version --features gizmos --example slingshot`

use std::time::Duration;

use bevy::color::palettes::css;
use bevy::prelude::*;
use bevy_forerun::d2::prelude::*;

const SLING: Vec2 = Vec2::new(-7.0, 1.8);
const PIXELS_PER_METRE: f32 = 55.0;

#[derive(Clone)]
struct Game {
    world: SimWorld,
    ball: RigidBodyHandle,
}

impl Game {
    fn new() -> Result<Self, WorldError> {
        let mut world = SimWorld::new();
        let fixed = |x, y| RigidBodyBuilder::fixed().translation(Vec2::new(x, y));
        world.insert(fixed(0.0, -1.0), ColliderBuilder::cuboid(30.0, 1.0))?;
        world.insert(fixed(SLING.x, 0.75), ColliderBuilder::cuboid(0.1, 0.75))?;
        for floor in 0..4 {
            let place = Vec2::new(4.0, 0.5 + floor as f32);
            let block = RigidBodyBuilder::dynamic().translation(place);
            world.insert(block, ColliderBuilder::cuboid(0.3, 0.5))?;
        }
        let body = RigidBodyBuilder::dynamic()
            .translation(SLING)
            .angular_damping(2.0);
        let (ball, _) = world.insert(body, ColliderBuilder::ball(0.3).restitution(0.5))?;
        Ok(Self { world, ball })
    }
}

impl Simulation for Game {
    /// The ball's velocity, on the tick of a shot.
    type Input = Option<Vec2>;

    fn advance(&mut self, shot: &Option<Vec2>) {
        if let Some(velocity) = *shot {
            self.world[self.ball].set_linvel(velocity, true);
        }
        self.world.step();
    }
}

impl Physical for Game {
    type World = SimWorld;

    fn world(&self) -> &SimWorld {
        &self.world
    }
}

fn main() -> Result {
    println!("Drag back from the ball, and let go. R restarts.");
    let budget = Budget::time(Duration::from_millis(4))?;
    App::new()
        .add_plugins((DefaultPlugins, ForerunPlugin::<Game>::default()))
        .insert_resource(Live::new(Game::new()?, None).with_preview(Preview::new(120)?, budget))
        .add_observer(dress)
        .add_systems(Startup, set_up)
        .add_systems(
            RunFixedMainLoop,
            (shoot, restart).in_set(ForerunSystems::Input),
        )
        .add_systems(Update, draw)
        .run();
    Ok(())
}

/// The world is in metres, so the camera zooms in.
fn set_up(mut commands: Commands) {
    let scale = Vec2::splat(1.0 / PIXELS_PER_METRE).extend(1.0);
    let view = Transform::from_xyz(0.0, 4.5, 0.0).with_scale(scale);
    commands.spawn((Camera2d, view));
}

/// Gives each new body something to draw.
fn dress(
    added: On<Add<Body>>,
    bodies: Query<&Body>,
    live: Res<Live<Game>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) -> Result {
    let body = &live.game().world[bodies.get(added.entity)?.handle()];
    let shape = live.game().world[body.colliders()[0]].shape();
    let block = Rectangle::from_size(shape.compute_local_aabb().extents());
    let (mesh, color): (Mesh, _) = match shape.as_ball() {
        Some(ball) => (Circle::new(ball.radius).into(), css::TOMATO),
        None if body.is_fixed() => (block.into(), css::DARK_OLIVEGREEN),
        None => (block.into(), css::PERU),
    };
    let material = MeshMaterial2d(materials.add(Color::from(color)));
    let looks = (Mesh2d(meshes.add(mesh)), material);
    commands.entity(added.entity).insert(looks);
    Ok(())
}

fn shoot(
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut aimed: Local<Option<Vec2>>,
    mut live: ResMut<Live<Game>>,
) {
    if mouse.pressed(MouseButton::Left) {
        let cursor = window.cursor_position();
        if let Some(Ok(pointer)) = cursor.map(|at| camera.0.viewport_to_world_2d(camera.1, at)) {
            let pull = live.game().world[live.game().ball].translation() - pointer;
            *aimed = Some((5.0 * pull).clamp_length_max(20.0));
        }
        live.aim(*aimed);
    } else if aimed.is_some() {
        // The shot that was drawn: the pointer and the ball may have moved since.
        live.send(aimed.take());
    }
}

fn restart(keys: Res<ButtonInput<KeyCode>>, mut live: ResMut<Live<Game>>) -> Result {
    if keys.just_pressed(KeyCode::KeyR) {
        live.replace(Game::new()?);
    }
    Ok(())
}

/// The ball's way, and where everything will be in two seconds.
fn draw(live: Res<Live<Game>>, mut gizmos: Gizmos) {
    gizmos.trajectory(live.path(live.game().ball), Color::WHITE);
    if let Some(prediction) = live.preview().and_then(Preview::latest) {
        gizmos.colliders(prediction.end().world(), Color::srgba(0.5, 0.8, 1.0, 0.6));
    }
}
