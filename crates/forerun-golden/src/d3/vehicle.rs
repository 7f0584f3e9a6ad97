//! Rapier's ray-cast vehicle, kept in the game's state.

use rapier::control::{DynamicRayCastVehicleController, WheelTuning};
use serde::{Deserialize, Serialize};

use super::scenes::{Rules, add_floor};
use super::*;
use crate::Outcome;

/// No value is rapier's default, so a setting that a save lost would show.
const TUNING: WheelTuning = WheelTuning {
    suspension_stiffness: 45.0,
    suspension_compression: 3.1,
    suspension_damping: 3.7,
    max_suspension_travel: 0.25,
    side_friction_stiffness: 0.9,
    friction_slip: 0.7,
    max_suspension_force: 5000.0,
};

/// A car that turns hard at speed, and is saved as it skids.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Skid(DynamicRayCastVehicleController);

impl Rules for Skid {
    const END_TICK: u64 = Self::SAVE_TICK + 300;

    fn build(world: &mut World) -> Outcome<Self> {
        add_floor(world)?;
        let body = RigidBodyBuilder::dynamic().translation(Vector::Y * 0.6);
        let body = body.linvel(Vector::X * 18.0).angvel(Vector::Y * 1.5);
        let (chassis, _) =
            world.insert(body, ColliderBuilder::cuboid(1.5, 0.2, 0.8).mass(400.0))?;
        let mut car = DynamicRayCastVehicleController::new(chassis);
        for (x, z) in [(1.1, 0.8), (1.1, -0.8), (-1.1, 0.8), (-1.1, -0.8)] {
            let mount = Vector::new(x, -0.1, z);
            let wheel = car.add_wheel(mount, -Vector::Y, Vector::Z, 0.25, 0.3, &TUNING);
            if x > 0.0 {
                (wheel.steering, wheel.brake) = (0.5, 0.4);
            } else {
                wheel.engine_force = 900.0;
            }
        }
        Ok(Self(car))
    }

    fn play(&mut self, world: &mut World) {
        let filter = QueryFilter::new().exclude_rigid_body(self.0.chassis);
        self.0
            .update_vehicle(world.tick_seconds(), world.query_pipeline_mut(filter));
        world.step();
    }
}

#[cfg(test)]
mod tests {
    use super::super::scenes::Scene;
    use super::*;

    #[test]
    fn a_car_saved_in_mid_skid_is_equal_for_three_hundred_ticks() {
        let mut scene = Scene::<Skid>::at(Skid::SAVE_TICK).unwrap();
        let car = &scene.rules.0;
        let chassis = &scene.world[car.chassis];
        let sideways_speed = chassis.linvel().dot(chassis.rotation() * Vector::Z);
        assert!(sideways_speed.abs() > 2.0, "{sideways_speed}");
        assert!(
            car.wheels()
                .iter()
                .all(|wheel| wheel.raycast_info().is_in_contact)
        );
        forerun::check_determinism(&mut scene, [(); 300]).unwrap();
    }
}
