//! `until_rest`, when the game edits a sleeping world after its step.

use super::*;

#[derive(Clone, Copy)]
struct Parts {
    shelf: RigidBodyHandle,
    board: ColliderHandle,
    /// A collider with no body.
    ledge: ColliderHandle,
    hinge: ImpulseJointHandle,
    link: MultibodyJointHandle,
}

type Edit = fn(&mut World, Parts);

/// Makes its edit after the first step.
#[derive(Clone)]
struct Saboteur(Parts, Option<Edit>);

impl Play for Saboteur {
    fn play(&mut self, world: &mut World) {
        world.step();
        if let Some(edit) = self.1.take() {
            edit(world, self.0);
        }
    }
}

fn ticks_until_rest(edit: Edit) -> u64 {
    let mut world = floor();
    let hooked = slab(1.0, 0.1).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    world
        .insert_collider(hooked.translation(at(-20.0, 3.0)), None)
        .unwrap();
    let (shelf, board) = world.insert(fixed_at(0.0, 3.0), slab(1.0, 0.1)).unwrap();
    let ledge = slab(1.0, 0.1).translation(at(-4.0, 3.0));
    let ledge = world.insert_collider(ledge, None).unwrap();
    for x in [0.0, -4.0] {
        add_box(&mut world, x, 3.6);
    }
    let post = world.insert_body(fixed_at(4.0, 3.0)).unwrap();
    let [wheel, arm] = [4.0, 8.0].map(|x| add_box(&mut world, x, 3.0));
    let outrigger = hinge().local_anchor1(at(4.0, 0.0));
    let parts = Parts {
        shelf,
        board,
        ledge,
        hinge: world.insert_impulse_joint(post, wheel, hinge()).unwrap(),
        link: world.insert_multibody_joint(post, arm, outrigger).unwrap(),
    };
    step(&mut world, 200);
    assert!(world.is_at_rest());
    let rules = Saboteur(parts, Some(edit));
    let future = Game { world, rules }.fork().until_rest().run(40).unwrap();
    future.end_tick() - future.start_tick()
}

#[test]
fn a_prediction_goes_on_after_an_edit_that_will_wake_a_body() {
    let edits: [Edit; 11] = [
        |world, parts| _ = world.remove_body(parts.shelf),
        |world, parts| world[parts.shelf].set_enabled(false),
        |world, parts| world[parts.shelf].set_translation(at(0.0, 1.0), false),
        |world, parts| _ = world.remove_collider(parts.board),
        |world, parts| _ = world.remove_collider(parts.ledge),
        |world, parts| world[parts.ledge].set_sensor(true),
        |world, parts| _ = world.set_collider_parent(parts.ledge, Some(parts.shelf)),
        |world, parts| _ = world.remove_impulse_joint(parts.hinge),
        |world, parts| _ = world.remove_multibody_joint(parts.link),
        |world, parts| {
            _ = world[parts.hinge]
                .data
                .set_motor_velocity(JointAxis::AngX, 3.0, 9.0)
        },
        |world, parts| {
            _ = world[parts.link]
                .data
                .set_motor_velocity(JointAxis::AngX, 3.0, 9.0)
        },
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        assert!(ticks_until_rest(edit) > 20, "edit {index}");
    }
}

#[test]
fn a_prediction_stops_after_an_edit_that_wakes_nothing() {
    let edits: [Edit; 3] = [
        |_, _| {},
        |world, parts| world[parts.shelf].user_data = 7,
        |world, _| _ = world.insert(fixed_at(30.0, 9.0), slab(1.0, 1.0)),
    ];
    assert_eq!(edits.map(ticks_until_rest), [1; 3]);
}

/// When the world is first at rest, adds a collider that its hooks let everything through.
#[derive(Clone)]
struct Ghost;

impl PhysicsHooks for Ghost {
    fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
        None
    }
}

impl Play for Ghost {
    fn play(&mut self, world: &mut World) {
        world.step_with_hooks(self);
        if world.is_at_rest() && world.colliders.len() == 2 {
            let veil = slab(0.5, 0.5).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
            world
                .insert_collider(veil.translation(at(0.0, 0.5)), None)
                .unwrap();
        }
    }
}

#[test]
fn an_edit_that_the_games_hooks_make_harmless_does_not_keep_it_going_for_long() {
    let mut world = floor();
    add_box(&mut world, 0.0, 0.5);
    let game = Game {
        world,
        rules: Ghost,
    };
    let future = game.fork().until_rest().run(200).unwrap();
    assert_eq!(future.stop(), forerun::Stop::Rest);
    assert_eq!(
        future.end().world.colliders.len(),
        game.world.colliders.len() + 1
    );
}
