//! A pool table. Predicts a cut into a corner pocket, with its aim line, and then plays the shot.

use anyhow::{Context, Result, ensure};
use forerun::d3::aim_line;
use forerun::d3::prelude::*;

// In metres. The cloth is at y = 0, and the middle of the table at the origin.
const RADIUS: f32 = 0.028_575;
const HALF_LENGTH: f32 = 1.27;
const HALF_WIDTH: f32 = 0.635;
const HALF_CUSHION: f32 = 0.05;
/// How far a cushion stops short of a pocket's middle.
const JAW: f32 = 0.08;

const CLOTH: Resistance = Resistance {
    rolling: 0.015,
    spinning: 0.02,
};
/// Twenty seconds.
const MOST_TICKS: u32 = 1200;

#[derive(Clone)]
struct Pool {
    world: World,
    cue_ball: RigidBodyHandle,
    potted: Vec<RigidBodyHandle>,
}

impl Simulation for Pool {
    /// The velocity that a stroke gives the cue ball.
    type Input = Option<Vector>;

    fn advance(&mut self, stroke: &Option<Vector>) {
        if let (Some(velocity), false) = (*stroke, self.potted.contains(&self.cue_ball)) {
            self.world[self.cue_ball].set_linvel(velocity, true);
        }
        self.world.step();
        for event in self.world.events().to_vec() {
            // The pockets are the only sensors, and have no bodies.
            if let Event::SensorEntered(pair) = event {
                for ball in pair.bodies.into_iter().flatten() {
                    self.world.remove_body(ball);
                    self.potted.push(ball);
                }
            }
        }
    }
}

impl Physical for Pool {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

/// A point at the height of a ball's centre.
fn spot(x: f32, z: f32) -> Vector {
    Vector::new(x, RADIUS, z)
}

fn add_table(world: &mut World) -> Result<(), WorldError> {
    // Friction and restitution are the mean of the two colliders', unless one asks for another rule.
    let bed = ColliderBuilder::cuboid(HALF_LENGTH + 0.2, 0.05, HALF_WIDTH + 0.2)
        .translation(Vector::Y * -0.05)
        .friction(0.2)
        .friction_combine_rule(CoefficientCombineRule::Max)
        .restitution_combine_rule(CoefficientCombineRule::Min);
    let bed = world.insert_collider(bed, None)?;
    world.set_resistance(bed, CLOTH)?;

    for side in [-1.0, 1.0] {
        let (end, edge) = (HALF_LENGTH + HALF_CUSHION, HALF_WIDTH + HALF_CUSHION);
        let (middle, half_span) = (HALF_LENGTH / 2.0, HALF_WIDTH - JAW);
        for (centre, half_x, half_z) in [
            (spot(side * end, 0.0), HALF_CUSHION, half_span),
            (spot(-middle, side * edge), half_span, HALF_CUSHION),
            (spot(middle, side * edge), half_span, HALF_CUSHION),
        ] {
            let cushion = ColliderBuilder::cuboid(half_x, RADIUS, half_z).translation(centre);
            world.insert_collider(cushion.restitution(0.65).friction(0.25), None)?;
        }
        for x in [-end, 0.0, end] {
            let pocket = ColliderBuilder::ball(HALF_CUSHION).translation(spot(x, side * edge));
            world.insert_collider(pocket.sensor(true), None)?;
        }
    }
    Ok(())
}

fn add_ball(world: &mut World, place: Vector) -> Result<RigidBodyHandle, WorldError> {
    let body = RigidBodyBuilder::dynamic().translation(place);
    let ball = ColliderBuilder::ball(RADIUS).mass(0.17);
    Ok(world.insert(body, ball.restitution(0.95).friction(0.05))?.0)
}

fn main() -> Result<()> {
    let (cue_spot, red_spot) = (spot(-0.4, 0.2), spot(0.8, 0.25));
    let mut world = World::new();
    add_table(&mut world)?;
    let red = add_ball(&mut world, red_spot)?;
    let mut game = Pool {
        cue_ball: add_ball(&mut world, cue_spot)?,
        potted: Vec::new(),
        world,
    };

    // Aim as a player does: at the "ghost ball", which touches the red on the side away from the pocket.
    let to_pocket = (spot(HALF_LENGTH, HALF_WIDTH) - red_spot).normalize();
    let ghost_ball = red_spot - to_pocket * 2.0 * RADIUS;
    let stroke = (ghost_ball - cue_spot).normalize() * 1.5;
    let cut = stroke.angle_between(to_pocket).to_degrees();
    println!("A cut of {cut:.1}° at {:.1} m/s.", stroke.length());

    // The prediction plays a copy of the game, pockets and all.
    let fork = game.fork().follow([Some(stroke)]).then_hold(None);
    let prediction = fork.until_rest().run(MOST_TICKS)?;
    ensure!(prediction.end_tick() < MOST_TICKS.into(), "a ball rolls on");
    ensure!(prediction.end().potted == [red], "the shot would miss");

    // Draw a line through these points. It has one at each bounce, even between two ticks.
    let trajectory = prediction.trajectory(game.cue_ball);
    let trajectory = trajectory.context("the cue ball has no trajectory")?;
    let line = aim_line(trajectory, prediction.events());
    let gaps = line.iter().map(|point| point.distance(ghost_ball));
    let gap_mm = 1000.0 * gaps.fold(f32::INFINITY, f32::min);
    println!(
        "The aim line has {} points, turns {gap_mm:.2} mm from the ghost ball and ends at {:.3}.",
        line.len(),
        line[line.len() - 1]
    );
    ensure!(gap_mm < 1.0, "the aim line misses the ghost ball");

    // The real shot.
    let mut input = Some(stroke);
    for predicted in &trajectory.samples()[1..] {
        game.advance(&input.take());
        let real = game.world[game.cue_ball].position();
        ensure!(*real == predicted.pose, "the cue ball left its aim line");
    }
    ensure!(game.potted == [red], "the shot missed");
    println!(
        "The red is potted, and the cue ball followed its line for all {} ticks.",
        game.world.tick()
    );
    Ok(())
}
