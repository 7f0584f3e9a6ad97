//! A history of poses, against its plain twin: a clone of the world for each tick.

use forerun::limits::MAX_HISTORY;
use forerun::{Rng, RollbackError, check_determinism, checksum, quick_checksum};

use super::rapier::parry::query::ShapeCastOptions;
use super::*;

const LENGTH: u32 = 20;

/// Drops, throws, teleports, disables or removes something, or does nothing.
fn stir(world: &mut World, rng: &mut Rng) {
    let bodies = world.rigid_bodies().filter(|(_, body)| body.is_dynamic());
    let bodies = Vec::from_iter(bodies.map(|(handle, _)| handle));
    let (place, body) = (
        at(rng.range(-6.0..6.0), rng.range(0.5..2.0)),
        bodies[rng.below(bodies.len())],
    );
    match rng.below(25) {
        0 => {
            let new = add_ball(world, place.x, place.y);
            world
                .insert_collider(slab(0.2, 0.2).translation(at(1.0, 0.0)), Some(new))
                .unwrap();
        }
        1 => world[body].set_linvel(place, true),
        2 | 3 => world[body].set_translation(place, true),
        4 => world[body].set_enabled(rng.chance(0.5)),
        5 if bodies.len() > 3 => _ = world.remove_body(body),
        _ => {}
    }
}

fn resting_boxes() -> World {
    let mut world = floor();
    (-3..3).for_each(|x| _ = add_box(&mut world, 2.0 * x as f32, 0.5));
    step(&mut world, 40);
    world
}

fn assert_matches(history: &PoseHistory, then: &World, now: &World, rng: &mut Rng) -> usize {
    let past = history.at(then.tick()).unwrap();
    let enabled = then.rigid_bodies().filter(|(_, body)| body.is_enabled());
    let expected = Vec::from_iter(enabled.map(|(handle, body)| (handle, *body.position())));
    let mut poses = Vec::from_iter(past.poses());
    poses.sort_by_key(|(body, _)| body.into_raw_parts());
    assert_eq!(poses, expected);
    assert!(
        expected
            .iter()
            .all(|&(body, pose)| past.pose(body) == Some(pose))
    );

    // A body that is not recorded yet is seen as it is now, and one that is gone is not seen.
    let is_in_both = |_, collider: &Collider| {
        let recorded = history.at(history.ticks().end - 1).unwrap();
        collider.parent().is_none_or(|body| {
            now.body(body).is_some_and(RigidBody::is_enabled)
                && (recorded.pose(body).is_some() || past.pose(body).is_some())
        })
    };
    let filter = QueryFilter::new().predicate(&is_in_both);
    let ray = Ray::new(
        at(rng.range(-6.0..6.0), 9.0),
        at(rng.range(-0.5..0.5), -1.0),
    );
    let expected = then.cast_ray(&ray, 50.0, true, filter);
    let time = |hit: Option<(ColliderHandle, f32)>| hit.map(|(_, time)| time);
    assert_eq!(
        time(past.cast_ray(now, &ray, 50.0, true, filter)),
        time(expected)
    );
    let with_normal = past.cast_ray_and_get_normal(now, &ray, 50.0, true, filter);
    assert_eq!(
        with_normal.map(|(collider, _)| collider),
        expected.map(|(collider, _)| collider)
    );
    let (start, ball, options) = (
        Pose::from_translation(ray.origin),
        Ball::new(0.3),
        ShapeCastOptions::default(),
    );
    let [found, wanted] = [
        past.cast_shape(now, &start, ray.dir, &ball, options, filter),
        then.cast_shape(&start, ray.dir, &ball, options, filter),
    ];
    assert_eq!(
        found.map(|(_, hit)| hit.time_of_impact),
        wanted.map(|(_, hit)| hit.time_of_impact)
    );
    usize::from(expected != now.cast_ray(&ray, 50.0, true, filter))
}

#[test]
fn poses_and_casts_are_those_of_the_world_as_it_was() {
    for_each_seed(4, |rng| {
        let (mut world, mut history) = (resting_boxes(), PoseHistory::new(LENGTH).unwrap());
        let (mut worlds, mut different_casts) = (Vec::new(), 0);
        for _ in 0..150 {
            history.record_all(&world);
            worlds.push(world.clone());
            let kept = &worlds[worlds.len().saturating_sub(LENGTH as usize + 1)..];
            assert_eq!(history.ticks(), kept[0].tick()..world.tick() + 1);
            // The game may edit or step its world before it casts.
            stir(&mut world, rng);
            different_casts += assert_matches(&history, &kept[rng.below(kept.len())], &world, rng);
            world.step();
            different_casts += assert_matches(&history, &kept[rng.below(kept.len())], &world, rng);
        }
        assert!(different_casts > 0);
    });
}

#[test]
fn a_body_is_hit_where_it_was_with_the_shapes_that_it_has_now() {
    let (mut world, mut history) = (World::new(), PoseHistory::new(LENGTH).unwrap());
    let runner = add_ball(&mut world, 0.0, 0.0);
    world[runner].set_linvel(at(60.0, 0.0), true);
    for _ in 0..10 {
        history.record_all(&world);
        world.step();
    }
    let shield = world.insert_collider(slab(0.1, 3.0), Some(runner)).unwrap();
    let (past, ray) = (history.at(0).unwrap(), Ray::new(at(-5.0, 2.5), Vector::X));
    let hit = past.cast_ray(&world, &ray, 6.0, true, QueryFilter::new());
    assert_eq!(hit.map(|(collider, _)| collider), Some(shield));
}

#[test]
fn a_tick_or_a_length_out_of_range_is_refused_and_a_pause_loses_nothing() {
    for length in [0, MAX_HISTORY + 1] {
        assert_eq!(
            PoseHistory::new(length).unwrap_err(),
            RollbackError::InvalidHistory(length)
        );
    }
    let (mut world, mut history) = (World::new(), PoseHistory::new(3).unwrap());
    let [chosen, other] = [0.0, 5.0].map(|x| add_ball(&mut world, x, 0.0));
    let start = world.clone();
    assert!(history.at(0).is_err());
    for _ in 0..10 {
        world.step();
        (0..5).for_each(|_| history.record(&world, [chosen, RigidBodyHandle::invalid()]));
    }
    let refusal = |tick| history.at(tick).unwrap_err();
    assert_eq!(refusal(6), RollbackError::TooOld { tick: 6, oldest: 7 });
    assert_eq!(refusal(11), RollbackError::NotPlayed { tick: 11, now: 10 });
    let oldest = history.at(7).unwrap();
    assert!(oldest.pose(chosen).is_some() && oldest.pose(other).is_none());
    history.record(&start, [chosen]);
    assert_eq!(history.ticks(), 0..1);
}

/// Pushes each ball towards where it was.
#[derive(Clone, Serialize, Deserialize)]
struct Homesick(PoseHistory);

impl Play for Homesick {
    fn play(&mut self, world: &mut World) {
        if let Ok(past) = self.0.at(self.0.ticks().start) {
            for (handle, pose) in past.poses() {
                let pull = pose.translation - world[handle].translation();
                world[handle].apply_impulse(pull * 0.01, true);
            }
        }
        world.step();
        self.0.record_all(world);
    }
}

#[test]
fn it_is_saved_and_forked_with_the_game_and_only_the_full_checksum_reads_it() {
    let mut world = floor();
    add_ball(&mut world, 0.0, 3.0);
    let rules = Homesick(PoseHistory::new(LENGTH).unwrap());
    let mut game = Game { world, rules };
    let mut blind = game.clone();
    for _ in 0..30 {
        game.play(1);
        blind.rules.0.record(&game.world, []);
    }
    blind.world = game.world.clone();
    assert_eq!(
        quick_checksum(&blind).unwrap(),
        quick_checksum(&game).unwrap()
    );
    assert_ne!(checksum(&blind).unwrap(), checksum(&game).unwrap());
    assert_continue_equally(reloaded(&game), game.clone(), 30);
    check_determinism(&mut game, [(); 30]).unwrap();
}

#[test]
fn a_body_at_rest_takes_no_memory_a_tick() {
    let mut world = resting_boxes();
    (0..200).for_each(|x| _ = world.insert(fixed_at(x as f32, -9.0), slab(0.1, 0.1)));
    let mut history = PoseHistory::new(300).unwrap();
    let mut held_bytes = 0;
    for _ in 0..400 {
        world.step();
        held_bytes += allocation_counter::measure(|| history.record_all(&world)).bytes_current;
    }
    assert!(held_bytes < 300 * 100 + 210 * 100, "{held_bytes}");
}
