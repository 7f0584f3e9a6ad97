//! Loaded worlds that went another way than the original.

use forerun::Rng;

use super::*;

#[test]
fn a_peer_that_rewinds_through_bytes_equals_one_that_never_does() {
    let mut rng = Rng::new(1);
    let mut straight = floor();
    for index in 0..300 {
        let body = dynamic_at(
            (index % 30) as f32 * 1.2 - 18.0,
            (index / 30) as f32 * 1.2 + 0.6,
        );
        let velocity = at(rng.range(-8.0..8.0), rng.range(-8.0..8.0));
        straight
            .insert(
                body.linvel(velocity),
                ColliderBuilder::ball(0.5).restitution(0.8),
            )
            .unwrap();
    }
    let mut rewinding = straight.clone();
    for _ in 0..6 {
        let bytes = forerun::save(&rewinding).unwrap();
        step(&mut rewinding, 1 + rng.below(8) as u32);
        rewinding = forerun::load(&bytes).unwrap();
        for _ in 0..=rng.below(12) {
            straight.step();
            rewinding.step();
            assert_same(&straight, &rewinding);
        }
    }
}

#[test]
fn loading_and_saving_never_changes_the_bytes() {
    let mut world = World::new();
    for x in [0.0, 0.5] {
        world
            .insert_collider(slab(1.0, 1.0).translation(at(x, 0.0)).sensor(true), None)
            .unwrap();
    }
    add_ball(&mut world, 0.0, 0.0);
    for _ in 0..2 {
        let bytes = forerun::save(&world).unwrap();
        for _ in 0..100 {
            world = reloaded(&world);
            assert!(forerun::save(&world).unwrap() == bytes);
        }
        world.step();
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct OneWay(ColliderHandle);

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let solid_side = if context.collider1 == self.0 {
            Vector::Y
        } else {
            -Vector::Y
        };
        context.update_as_oneway_platform(solid_side, 0.1);
    }
}

impl Play for OneWay {
    fn play(&mut self, world: &mut World) {
        world.step_with_hooks(self);
    }
}

#[test]
fn a_one_way_platform_survives_a_fork_and_a_load_in_mid_contact() {
    let mut world = floor();
    let platform = slab(3.0, 0.2)
        .translation(at(0.0, 2.0))
        .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    let platform = world.insert_collider(platform, None).unwrap();
    let ball = add_ball(&mut world, 0.0, 0.6);
    world[ball].set_linvel(at(0.0, 8.0), true);
    let mut game = Game {
        world,
        rules: OneWay(platform),
    };
    game.play(14);
    assert!(
        (game.world[ball].translation().y - 2.0).abs() < 0.4,
        "the ball is inside the platform"
    );

    assert_continue_equally(reloaded(&game), game.clone(), 120);
    assert_comes_true(&game.fork().run(120).unwrap(), &mut game);
    assert!(
        (game.world[ball].translation().y - 2.7).abs() < 0.05,
        "the ball rests on the platform"
    );
}

#[derive(Clone, Serialize, Deserialize)]
struct Boarding {
    cart: RigidBodyHandle,
    rider: RigidBodyHandle,
    seat: Option<ImpulseJointHandle>,
}

impl Play for Boarding {
    fn play(&mut self, world: &mut World) {
        world[self.cart].apply_impulse(at(0.2, 0.0), true);
        world.step();
        if world.tick() == 30 {
            let seat = FixedJointBuilder::new().local_anchor1(at(0.0, 1.2));
            self.seat = world.insert_impulse_joint(self.cart, self.rider, seat).ok();
        }
    }
}

#[test]
fn a_save_just_after_a_rider_boards_continues_equally() {
    let mut world = floor();
    let (cart, rider) = (
        add_box(&mut world, 0.0, 0.5),
        add_ball(&mut world, 3.0, 0.5),
    );
    let mut game = Game {
        world,
        rules: Boarding {
            cart,
            rider,
            seat: None,
        },
    };
    game.play(30);
    assert!(game.rules.seat.is_some());
    assert_continue_equally(reloaded(&game), game, 200);
}
