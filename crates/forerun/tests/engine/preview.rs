//! What is drawn on each frame: a preview's lines, and poses between ticks.

use forerun::job::Budget;
use forerun::{AnyWorld, Interpolator, Preview};

use crate::support::d2::*;

#[test]
fn a_preview_notices_ticks_and_restores_that_it_was_not_told_of() {
    let mut world = floor();
    add_box(&mut world, 0.0, 2.0);
    let start = world.snapshot();
    let mut preview = Preview::new(10).unwrap();
    preview.hold(());
    let mut start_of_update = |world: &World| {
        let future = preview.update(world, Budget::UNLIMITED).unwrap().unwrap();
        assert_same(future.end(), world.fork().run(10).unwrap().end());
        future.start_tick()
    };
    assert_eq!(start_of_update(&world), 0);
    world.step();
    assert_eq!(start_of_update(&world), 1);
    world.restore(&start);
    assert_eq!(start_of_update(&world), 0);
}

/// Blows a ball along while it is high up.
#[derive(Clone)]
struct Windy(World, RigidBodyHandle);

impl Simulation for Windy {
    type Input = ();

    fn advance(&mut self, (): &()) {
        if self.0[self.1].translation().y > 5.0 {
            self.0[self.1].apply_impulse(Vector::X * 0.01, true);
        }
        self.0.step();
    }
}

impl Physical for Windy {
    type World = World;

    fn world(&self) -> &World {
        &self.0
    }
}

#[test]
fn a_preview_notices_each_kind_of_edit_and_only_those() {
    let edits: [fn(&mut Windy); 8] = [
        |_| {},
        |Windy(world, ball)| world[*ball].set_linvel(Vector::X * 10.0, true),
        // This one takes the place of the game's own edit.
        |Windy(world, ball)| world[*ball].set_translation(at(0.0, 3.0), true),
        |Windy(world, _)| world.set_gravity(Vector::ZERO).unwrap(),
        |Windy(world, _)| _ = world.rng_mut().next_u32(),
        |Windy(world, _)| {
            world
                .all_colliders_mut()
                .for_each(|(_, it)| it.set_friction(0.0))
        },
        |Windy(world, _)| _ = world.insert_collider(slab(1.0, 1.0), None),
        |Windy(world, _)| *world = forerun::load(&forerun::save(world).unwrap()).unwrap(),
    ];
    for (index, edit) in edits.iter().enumerate() {
        for [ticks_before, ticks_after] in [[0, 0], [0, 1], [1, 0], [2, 2]] {
            let mut world = floor();
            let ball = add_ball(&mut world, 0.0, 20.0);
            let (mut game, mut preview) = (Windy(world, ball), Preview::new(10).unwrap());
            preview.hold(());
            preview.update(&game, Budget::UNLIMITED).unwrap();
            for tick in 0..=ticks_before + ticks_after {
                if tick > 0 {
                    game.advance(&());
                    preview.played(&());
                }
                if tick == ticks_before {
                    edit(&mut game);
                }
            }
            // Enough to keep up, but not to start again.
            preview.update(&game, Budget::ticks(5).unwrap()).unwrap();
            assert_eq!(preview.is_up_to_date(), index == 0, "edit {index}");
            assert_eq!(preview.ticks_behind().is_some(), index == 0, "edit {index}");
            let shown = preview.update(&game, Budget::UNLIMITED).unwrap().unwrap();
            assert_same(&shown.end().0, &game.fork().run(10).unwrap().end().0);
        }
    }
}

#[test]
fn the_line_of_an_old_prediction_starts_at_the_present() {
    let mut world = World::new();
    let ball = add_ball(&mut world, 0.0, 0.0);
    let mut preview = Preview::new(10).unwrap();
    preview.hold(());
    assert!(preview.samples_ahead(ball).is_empty());
    preview.update(&world, Budget::UNLIMITED).unwrap();
    for _ in 0..3 {
        world.step();
        preview.played(&());
    }
    for is_edited in [false, true] {
        if is_edited {
            preview.invalidate();
            preview.update(&world, Budget::ticks(1).unwrap()).unwrap();
        }
        let line = preview.samples_ahead(ball);
        assert_eq!((line.len(), line[0].pose), (8, *world[ball].position()));
    }
}

/// A ball just after a tick at 1 m a tick, from x = 0.
fn flying_ball() -> (World, RigidBodyHandle, Interpolator<World>) {
    let mut world = World::new();
    let ball = add_ball(&mut world, 0.0, 0.0);
    world[ball].set_linvel(Vector::X * 60.0, true);
    world[ball].set_angvel(12.0, true);
    let mut poses = Interpolator::default();
    poses.remember(&world);
    world.step();
    (world, ball, poses)
}

#[test]
fn a_pose_is_blended_across_the_last_tick_and_no_further() {
    let (world, ball, poses) = flying_ball();
    let at = |fraction| poses.pose(&world, ball, fraction).unwrap();
    assert!((at(0.25).translation.x - 0.25).abs() < 1e-4);
    assert!((at(0.25).rotation.angle() - 0.05).abs() < 1e-3);
    assert_eq!([at(0.0), at(-1.0)], [Pose::IDENTITY; 2]);
    assert_eq!([1.0, 7.0, f32::NAN].map(at), [*world[ball].position(); 3]);
}

#[test]
fn nothing_is_blended_across_a_jump() {
    type Jump = fn(&mut World, RigidBodyHandle, &mut Interpolator<World>);
    let jumps: [Jump; 4] = [
        |_, _, poses| poses.clear(),
        |_, ball, poses| poses.skip(ball),
        |world, _, _| world.step(),
        |world, _, poses| {
            let earlier = world.snapshot();
            world.step();
            poses.remember(world);
            world.restore(&earlier);
        },
    ];
    for jump in jumps {
        let (mut world, ball, mut poses) = flying_ball();
        jump(&mut world, ball, &mut poses);
        assert_eq!(poses.pose(&world, ball, 0.5), Some(*world[ball].position()));
    }
}

#[test]
fn a_new_body_takes_no_pose_from_the_one_that_had_its_slot() {
    let (mut world, ball, poses) = flying_ball();
    world.remove_body(ball);
    let heir = add_ball(&mut world, 5.0, 5.0);
    assert_eq!(World::id(heir).slot, World::id(ball).slot);
    assert_eq!(poses.pose(&world, ball, 0.5), None);
    assert_eq!(poses.pose(&world, heir, 0.5), Some(*world[heir].position()));
}
