//! Groups, hooks, dominance and locked axes, in a ball's impacts.

use super::*;

/// The velocity of a ball that was shot at a wall, a few ticks later.
fn after_wall(wall: fn(ColliderBuilder) -> ColliderBuilder, hooks: &dyn PhysicsHooks) -> Vector {
    let mut world = weightless();
    add_wall(&mut world, 0.2, |plain| wall(bouncy(plain)));
    let ball = shoot(&mut world, Vector::ZERO, at(7.0, 0.0), elastic(0.05));
    (0..30).for_each(|_| world.step_with_hooks(hooks));
    world[ball].linvel()
}

struct Filter(Option<SolverFlags>);

impl PhysicsHooks for Filter {
    fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
        self.0
    }
}

struct Modify(fn(&mut ContactModificationContext));

impl PhysicsHooks for Modify {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        self.0(context);
    }
}

#[test]
fn a_ball_passes_through_what_groups_and_filters_exclude() {
    let filtered = |wall: ColliderBuilder| wall.active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    assert_eq!(
        after_wall(|wall| wall.collision_groups(InteractionGroups::none()), &()).x,
        7.0
    );
    assert_eq!(
        after_wall(|wall| wall.solver_groups(InteractionGroups::none()), &()).x,
        7.0
    );
    assert_eq!(after_wall(filtered, &Filter(None)).x, 7.0);
    assert_eq!(
        after_wall(filtered, &Filter(Some(SolverFlags::empty()))).x,
        7.0
    );
    assert_near(
        after_wall(filtered, &Filter(Some(SolverFlags::default()))).x,
        -7.0,
        1e-4,
    );
    // The game's hooks are not asked about colliders that did not ask for them.
    assert_near(after_wall(|wall| wall, &Filter(None)).x, -7.0, 1e-4);
}

#[test]
fn a_hook_can_change_or_drop_an_impact() {
    let modified = |wall: ColliderBuilder| wall.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    let soften = Modify(|context| *context.rigid_mut().unwrap().restitution = 0.5);
    assert_near(after_wall(modified, &soften).x, -3.5, 1e-4);
    let lets_out = Modify(|context| context.update_as_oneway_platform(Vector::X, 0.1));
    assert_eq!(after_wall(modified, &lets_out).x, 7.0);
    let keeps_in = Modify(|context| context.update_as_oneway_platform(-Vector::X, 0.1));
    assert_near(after_wall(modified, &keeps_in).x, -7.0, 1e-4);
}

#[test]
fn a_conveyor_belt_drags_a_ball_the_way_that_it_drags_a_box() {
    let belt = Modify(|context| {
        for contact in context.rigid_mut().unwrap().solver_contacts.iter_mut() {
            contact.tangent_velocity = Vector::X;
        }
    });
    let speed_of = |collider: ColliderBuilder| {
        let mut world = World::new();
        let floor = slab(50.0, 0.5).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        world.insert(fixed_at(0.0, -0.5), floor).unwrap();
        let (body, _) = world
            .insert(dynamic_at(0.0, 0.5).lock_rotations(), collider)
            .unwrap();
        (0..60).for_each(|_| world.step_with_hooks(&belt));
        world[body].linvel().x
    };
    assert_near(
        speed_of(ColliderBuilder::ball(0.5)),
        speed_of(slab(0.5, 0.5)),
        0.01,
    );
    assert_near(speed_of(slab(0.5, 0.5)).abs(), 1.0, 0.01);
}

/// The velocities of a ball, and of the one that it hits at 45°.
fn after_cut(cue: RigidBodyBuilder, object: RigidBodyBuilder) -> [Vector; 2] {
    let mut world = weightless();
    let cue = cue.translation(at(-0.3, 0.0)).linvel(at(2.0, 0.0));
    let object = object.translation(at(0.0, 0.1 * 0.5_f32.sqrt()));
    let balls = [cue, object].map(|body| world.insert(body, elastic(0.05)).unwrap().0);
    step(&mut world, 12);
    balls.map(|ball| world[ball].linvel())
}

#[test]
fn a_dominant_ball_is_not_deflected() {
    let [cue, object] = after_cut(
        RigidBodyBuilder::dynamic().dominance_group(1),
        RigidBodyBuilder::dynamic(),
    );
    assert_eq!(cue, at(2.0, 0.0));
    assert_near(object.distance(at(2.0, 2.0)), 0.0, 1e-3);
}

#[test]
fn a_ball_on_a_rail_leaves_along_it() {
    let on_rail = RigidBodyBuilder::dynamic().locked_axes(LockedAxes::TRANSLATION_LOCKED_Y);
    let [cue, object] = after_cut(RigidBodyBuilder::dynamic(), on_rail);
    assert_eq!(object.y, 0.0);
    assert_near(cue.x + object.x, 2.0, 1e-4);
    assert_near(cue.length_squared() + object.length_squared(), 4.0, 1e-3);
}

#[test]
fn a_step_leaves_the_game_s_settings_as_they_were() {
    let mut world = floor();
    let body = dynamic_at(0.0, 0.1).linvel(at(9.0, 0.0)).gravity_scale(0.7);
    let (ball, skin) = world
        .insert(body, ColliderBuilder::ball(0.1).mass(1.0))
        .unwrap();
    world[ball].add_force(at(0.3, 0.0), true);
    step(&mut world, 30);
    assert_eq!(world[ball].gravity_scale(), 0.7);
    assert_eq!(world[ball].user_force(), at(0.3, 0.0));
    assert!(!world[ball].is_fast_rotation_allowed());
    assert_eq!(world[skin].active_hooks(), ActiveHooks::empty());
}

#[test]
fn a_rolling_ball_stays_on_the_floor_when_the_solver_takes_it_over() {
    let changes: [fn(&mut World, RigidBodyHandle); 2] = [
        |world, _| world.set_plain_rapier(true),
        |world, ball| {
            let anchor = world.insert_body(fixed_at(0.0, 0.5)).unwrap();
            world
                .insert_impulse_joint(anchor, ball, RopeJointBuilder::new(9.0))
                .unwrap();
        },
    ];
    for change in changes {
        let mut world = floor();
        let ball = shoot(
            &mut world,
            at(0.0, 0.5),
            at(0.3, 0.0),
            ColliderBuilder::ball(0.5),
        );
        step(&mut world, 10);
        change(&mut world, ball);
        for _ in 0..20 {
            world.step();
            assert_near(world[ball].translation().y, 0.5, 1e-3);
        }
    }
}
