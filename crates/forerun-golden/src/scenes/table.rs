//! What a default world corrects: impacts between small balls, resistance, seams and a flipper.

use super::*;

const RADIUS: f32 = 0.028;
const HALF_TILE: f32 = 0.25;
const CLOTH: Resistance = Resistance {
    rolling: 0.2,
    spinning: 0.05,
};
/// Of the flipper, in radians a second.
const SWING: f32 = 20.0;
const SWING_TICKS: std::ops::Range<u64> = 6..10;

/// On a floor of tiles, a ball breaks a row against a cushion and a puck slides over the seams.
/// Far from them, a flipper strikes a falling ball.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Table {
    row: Vec<RigidBodyHandle>,
    puck: RigidBodyHandle,
    flipper: RigidBodyHandle,
    pinball: RigidBodyHandle,
}

fn add_ball(world: &mut World, body: RigidBodyBuilder) -> Outcome<RigidBodyHandle> {
    let ball = ColliderBuilder::ball(RADIUS).mass(0.17);
    Ok(world.insert(body, ball.restitution(0.9).friction(0.1))?.0)
}

impl Rules for Table {
    const SAVE_TICK: u64 = 8;
    const END_TICK: u64 = 150;

    fn build(world: &mut World) -> Outcome<Self> {
        for place in -8_i8..=4 {
            let body = fixed_at(2.0 * HALF_TILE * f32::from(place), -0.1);
            let (_, tile) = world.insert(body, slab(HALF_TILE, 0.1).restitution(0.0))?;
            world.set_resistance(tile, CLOTH)?;
        }
        world.insert(fixed_at(1.0, 0.1), slab(0.25, 0.1).restitution(0.7))?;

        let cue = dynamic_at(-0.2, RADIUS).linvel(point(2.0, 0.0, 0.02));
        add_ball(world, cue.angvel(turn(0.0, 15.0, 20.0)))?;
        let in_row = |place: u8| dynamic_at(0.1 + 2.0 * RADIUS * f32::from(place), RADIUS);
        let row = (0..4).map(|place| add_ball(world, in_row(place)));
        let row = row.collect::<Outcome<_>>()?;

        let sliding = dynamic_at(-4.0, 0.02).linvel(Vector::X);
        let slippery = slab(0.05, 0.02).friction(0.0);
        let slippery = slippery.friction_combine_rule(CoefficientCombineRule::Min);
        let (puck, _) = world.insert(sliding, slippery)?;

        let pivot = RigidBodyBuilder::kinematic_velocity_based().translation(point(20.0, 2.0, 0.0));
        let (flipper, _) = world.insert(pivot, ColliderBuilder::capsule_x(0.4, 0.01))?;
        let pinball = add_ball(world, dynamic_at(20.3, 2.4).linvel(Vector::Y * -2.0))?;
        Ok(Self {
            row,
            puck,
            flipper,
            pinball,
        })
    }

    fn play(&mut self, world: &mut World) {
        let is_swinging = SWING_TICKS.contains(&world.tick());
        let rate = if is_swinging { SWING } else { 0.0 };
        world[self.flipper].set_angvel(turn(0.0, 0.0, rate), true);
        world.step();
    }
}

/// A hash proves nothing about a feature that its scene never reaches.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_row_is_broken_and_comes_to_rest_and_the_puck_slides_on() {
        let [start, end] = [0, Table::END_TICK].map(|tick| Scene::<Table>::at(tick).unwrap());
        let last = end.rules.row[3];
        let moved = end.world[last].translation() - start.world[last].translation();
        assert!(moved.length() > 0.05, "{moved}");
        for ball in end.rules.row {
            let ball = &end.world[ball];
            assert!(ball.linvel().length() < 1e-3, "{}", ball.linvel());
        }
        let slide = end.world[end.rules.puck].linvel();
        assert!(slide.distance(Vector::X) < 0.01, "{slide}");
    }

    #[test]
    fn the_flipper_sends_the_pinball_up_faster_than_it_fell() {
        let Scene { world, rules, .. } = Scene::<Table>::at(SWING_TICKS.end).unwrap();
        let velocity = world[rules.pinball].linvel();
        assert!(velocity.y > 8.0, "{velocity}");
    }
}
