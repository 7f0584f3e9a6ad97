//! Football for two over UDP, with rollback. Run it twice, as player 0 and as player 1:
//!
//! `cargo run --release --ignore-rust-version --features ggrs,gizmos --example duel -- 0`
//!
//! On two machines, add the other one's IP address. The ports are 7000 and 7001.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use bevy::color::palettes::css;
use bevy::prelude::*;
use bevy_forerun::d2::prelude::*;
use bevy_forerun::forerun::online::ggrs::{GgrsEvent, PlayerType, UdpNonBlockingSocket};
use bevy_forerun::forerun::online::{self, Session};
use serde::{Deserialize, Serialize};

/// The most ticks that are played on guesses.
const WINDOW: u32 = 12;
const HALF_PITCH: Vec2 = Vec2::new(8.0, 4.5);
const HALF_GOAL: f32 = 1.5;
const MOST_PELLETS: usize = 8;
const COLOURS: [Srgba; 2] = [css::TOMATO, css::DODGER_BLUE];
const RING_TICKS: u64 = 30;

/// What a player sends for a tick.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Pad {
    stick: [i8; 2],
    fires: bool,
}

#[derive(Clone, Serialize)]
struct Game {
    world: SimWorld,
    players: Vec<RigidBodyHandle>,
    ball: RigidBodyHandle,
    pellets: VecDeque<RigidBodyHandle>,
    goals: [u32; 2],
}

impl Game {
    fn new() -> Result<Self, WorldError> {
        let mut world = SimWorld::new();
        world.set_gravity(Vec2::ZERO)?;
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let half = HALF_PITCH * side.perp().abs() + 0.25 * side.abs();
            let wall = RigidBodyBuilder::fixed().translation(side * (HALF_PITCH + 0.25));
            world.insert(wall, ColliderBuilder::cuboid(half.x, half.y))?;
        }
        let mut disc = |x, radius, damping| {
            let body = RigidBodyBuilder::dynamic()
                .translation(Vec2::X * x)
                .linear_damping(damping);
            let inserted = world.insert(body, ColliderBuilder::ball(radius).restitution(0.8));
            inserted.map(|(body, _)| body)
        };
        Ok(Self {
            players: vec![disc(-4.0, 0.6, 2.0)?, disc(4.0, 0.6, 2.0)?],
            ball: disc(0.0, 0.35, 0.4)?,
            world,
            pellets: VecDeque::new(),
            goals: [0; 2],
        })
    }

    fn fire_at_ball(&mut self, player: RigidBodyHandle) {
        let from = self.world[player].translation();
        let aim = (self.world[self.ball].translation() - from).normalize_or(Vec2::X);
        let pellet = RigidBodyBuilder::dynamic()
            .translation(from + aim * 0.8)
            .linvel(aim * 12.0);
        let inserted = self
            .world
            .insert(pellet.linear_damping(1.0), ColliderBuilder::ball(0.12));
        self.pellets.extend(inserted.ok().map(|(body, _)| body));
        if self.pellets.len() > MOST_PELLETS
            && let Some(oldest) = self.pellets.pop_front()
        {
            self.world.remove_body(oldest);
        }
    }
}

impl Simulation for Game {
    type Input = [Pad; 2];

    fn advance(&mut self, pads: &[Pad; 2]) {
        for (player, pad) in self.players.clone().into_iter().zip(pads) {
            let push = Vec2::from_array(pad.stick.map(f32::from)).normalize_or_zero();
            self.world[player].apply_impulse(push * 0.3, true);
            // A held button is guessed right, where a single press never is.
            if pad.fires && self.world.tick().is_multiple_of(15) {
                self.fire_at_ball(player);
            }
        }
        self.world.step();
        let ball = &mut self.world[self.ball];
        let place = ball.translation();
        if place.x.abs() > HALF_PITCH.x - 0.6 && place.y.abs() < HALF_GOAL {
            self.goals[usize::from(place.x < 0.0)] += 1;
            ball.set_translation(Vec2::ZERO, true);
            ball.set_linvel(Vec2::ZERO, true);
        }
    }
}

impl Physical for Game {
    type World = SimWorld;

    fn world(&self) -> &SimWorld {
        &self.world
    }
}

struct Network {
    session: Session<Pad>,
    player: usize,
    /// How many ticks to leave out, so that the other peer catches up.
    ticks_to_wait: u32,
}

fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let player = match arguments.next().as_deref() {
        Some("0") => 0,
        Some("1") => 1,
        _ => return Err("say which player this is: 0 or 1".into()),
    };
    let host = arguments.next().as_deref().unwrap_or("127.0.0.1").parse()?;
    let session = online::builder()
        .with_max_prediction_window(WINDOW as usize)
        // A window can take seconds to open.
        .with_disconnect_timeout(Duration::from_secs(30))
        .add_player(PlayerType::Local, player)?
        .add_player(
            PlayerType::Remote(SocketAddr::new(host, 7001 - player as u16)),
            1 - player,
        )?
        .start_p2p_session(UdpNonBlockingSocket::bind_to_port(7000 + player as u16)?)?;
    let mut rollback = Rollback::new(Game::new()?, WINDOW)?;
    rollback.set_hit_tolerance(2, 0.25)?;
    let live = Live::with_rollback(rollback, [Pad::default(); 2])
        .with_preview(Preview::new(60)?, Budget::time(Duration::from_millis(2))?);

    println!("The arrow keys move, and Space fires at the ball.");
    App::new()
        .add_plugins((DefaultPlugins, RollbackPlugin::<Game>::default()))
        .insert_resource(live)
        .insert_non_send(Network {
            session,
            player,
            ticks_to_wait: 0,
        })
        .add_observer(dress)
        .add_systems(Startup, add_camera)
        .add_systems(FixedUpdate, play_tick.in_set(ForerunSystems::Tick))
        .add_systems(Update, (ring_hits, draw))
        .run();
    Ok(())
}

/// All of the netcode.
fn play_tick(
    keys: Res<ButtonInput<KeyCode>>,
    mut network: NonSendMut<Network>,
    mut live: ResMut<LiveRollback<Game>>,
) -> Result {
    let Network {
        session,
        player,
        ticks_to_wait,
    } = &mut *network;
    for event in session.events() {
        match event {
            GgrsEvent::WaitRecommendation { skip_frames } => *ticks_to_wait = skip_frames,
            GgrsEvent::DesyncDetected { frame, .. } => error!("a desync on frame {frame}"),
            GgrsEvent::Disconnected { .. } => warn!("the other player has left"),
            _ => {}
        }
    }
    if *ticks_to_wait > 0 {
        *ticks_to_wait -= 1;
        return Ok(());
    }
    let axis = |less, more| i8::from(keys.pressed(more)) - i8::from(keys.pressed(less));
    let pad = Pad {
        stick: [
            axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
            axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
        ],
        fires: keys.pressed(KeyCode::Space),
    };
    session.add_local_input(*player, pad)?;
    let both = |pads: &[Option<Pad>]| [pads[0], pads[1]].map(Option::unwrap_or_default);
    let (ball, goals) = (live.game().ball, live.game().goals);
    live.drive(|rollback| Ok(rollback.play_ggrs(session, both)?))?;
    if live.game().goals != goals {
        live.skip_interpolation(ball);
    }

    // The preview assumes that both players keep on as they are.
    if let Some(&last) = live
        .rollback()
        .input(live.rollback().tick().saturating_sub(1))
    {
        live.hold(last);
    }
    Ok(())
}

fn add_camera(mut commands: Commands) {
    commands.spawn((
        Camera2d,
        Transform::from_scale(Vec3::new(0.016, 0.016, 1.0)),
    ));
}

/// Gives each new body something to draw.
fn dress(
    added: On<Add<Body>>,
    bodies: Query<&Body>,
    live: Res<LiveRollback<Game>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) -> Result {
    let (game, handle) = (live.game(), bodies.get(added.entity)?.handle());
    let shape = game.world[game.world[handle].colliders()[0]].shape();
    let mesh: Mesh = match shape.as_ball() {
        Some(ball) => Circle::new(ball.radius).into(),
        None => Rectangle::from_size(shape.compute_local_aabb().extents()).into(),
    };
    let colour = match game.players.iter().position(|&player| player == handle) {
        Some(player) => COLOURS[player],
        None if handle == game.ball => css::WHITE,
        None => css::GRAY,
    };
    let material = MeshMaterial2d(materials.add(Color::from(colour)));
    commands
        .entity(added.entity)
        .insert((Mesh2d(meshes.add(mesh)), material));
    Ok(())
}

/// Stands for sounds: a ring starts with each hit, and stops at once if a correction undoes that.
fn ring_hits(
    mut updates: MessageReader<EventUpdate>,
    mut rings: Local<Vec<TickEvent>>,
    live: Res<LiveRollback<Game>>,
    mut gizmos: Gizmos,
) {
    let is_same =
        |one: &TickEvent, other: &TickEvent| (one.tick, one.event) == (other.tick, other.event);
    for update in updates.read() {
        match update {
            EventUpdate::Started(event) => rings.push(*event),
            EventUpdate::Withdrawn(event) => rings.retain(|ring| !is_same(ring, event)),
            EventUpdate::Nudged { before, after } => {
                rings
                    .iter_mut()
                    .filter(|ring| is_same(ring, before))
                    .for_each(|ring| *ring = *after);
            }
            _ => {}
        }
    }
    let now = live.rollback().tick();
    rings.retain(|ring| now < ring.tick + RING_TICKS);
    for ring in &*rings {
        if let SimEvent::Hit { point, .. } = ring.event {
            gizmos.circle_2d(
                point,
                (now - ring.tick) as f32 / RING_TICKS as f32,
                css::GOLD,
            );
        }
    }
}

fn draw(
    live: Res<LiveRollback<Game>>,
    network: NonSend<Network>,
    mut window: Single<&mut Window>,
    mut gizmos: Gizmos,
) {
    let game = live.game();
    gizmos.trajectory(live.path(game.ball), Color::WHITE);
    for (side, colour) in [-1.0, 1.0].into_iter().zip(COLOURS) {
        let middle = Vec2::X * side * (HALF_PITCH.x - 0.15);
        gizmos.rect_2d(middle, Vec2::new(0.3, 2.0 * HALF_GOAL), colour);
    }
    let (own, [red, blue]) = (["red", "blue"][network.player], game.goals);
    let title = match live.rollback().tick() {
        0 => format!("You are {own}. Waiting for the other player"),
        _ => format!("You are {own}. Red {red}, blue {blue}"),
    };
    if window.title != title {
        window.title = title;
    }
}
