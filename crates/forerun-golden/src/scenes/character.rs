//! A capsule that rapier's character controller walks.

use rapier::control::KinematicCharacterController;

use super::*;

const CHARACTER_KILOGRAMS: f32 = 5.0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Character {
    controller: KinematicCharacterController,
    pub(super) body: RigidBodyHandle,
    collider: ColliderHandle,
    velocity: Vector,
    pub(super) grounded: bool,
}

impl Character {
    pub(super) fn new(world: &mut World, feet: Vector, speed: f32) -> Outcome<Self> {
        let body =
            RigidBodyBuilder::kinematic_position_based().translation(feet + Vector::Y * 0.82);
        let (body, collider) = world.insert(body, ColliderBuilder::capsule_y(0.5, 0.3))?;
        Ok(Self {
            controller: KinematicCharacterController::default(),
            body,
            collider,
            velocity: Vector::X * speed,
            grounded: false,
        })
    }

    pub(super) fn walk(&mut self, world: &mut World, jump: bool) {
        let seconds = world.tick_seconds();
        if self.grounded {
            self.velocity.y = if jump { 5.0 } else { 0.0 };
        }
        self.velocity += world.gravity * seconds;
        let filter = QueryFilter::new().exclude_rigid_body(self.body);
        let shape = world[self.collider].shared_shape().clone();
        let pose = *world[self.body].position();
        let mut hits = Vec::new();
        let movement = self.controller.move_shape(
            seconds,
            &world.query_pipeline_with_filter(filter),
            &*shape,
            &pose,
            self.velocity * seconds,
            |hit| hits.push(hit),
        );
        self.controller.solve_character_collision_impulses(
            seconds,
            &mut world.query_pipeline_mut(filter),
            &*shape,
            CHARACTER_KILOGRAMS,
            &hits,
        );
        self.grounded = movement.grounded;
        world[self.body].set_next_kinematic_translation(pose.translation + movement.translation);
    }
}
