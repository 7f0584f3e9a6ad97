//! Property tests: random games with every kind of edit.

use forerun::Rng;

use super::*;

const TICKS: u32 = 320;

/// Plays another future, then comes back.
fn mispredict(world: &mut World, edit: fn(&mut World, &mut Rng), rng: &mut Rng) {
    let snapshot = world.snapshot();
    for _ in 0..=rng.below(6) {
        edit(world, rng);
        world.step();
    }
    world.restore(&snapshot);
}

fn maybe_interrupt(world: &mut World, rng: &mut Rng) {
    match rng.below(20) {
        0 => mispredict(world, random_edit, rng),
        1 | 2 => {
            let bytes = forerun::save(world).unwrap();
            *world = forerun::load(&bytes).unwrap();
            assert!(
                forerun::save(world).unwrap() == bytes,
                "loading changed the bytes"
            );
        }
        _ => {}
    }
}

#[test]
fn restores_and_reloads_at_any_moment_change_nothing() {
    for_each_seed(8, |rng| {
        let mut straight = random_world(&mut rng.clone());
        let mut interrupted = reloaded(&random_world(rng));
        let hooks = random_hooks(rng);
        for _ in 0..TICKS {
            while rng.chance(0.4) {
                random_edit(&mut straight, &mut rng.clone());
                random_edit(&mut interrupted, rng);
                maybe_interrupt(&mut interrupted, rng);
            }
            straight.step_with_hooks(hooks);
            interrupted.step_with_hooks(hooks);
            maybe_interrupt(&mut interrupted, rng);
            assert_same(&straight, &interrupted);
        }
    });
}

#[test]
fn restores_at_any_moment_change_nothing_with_soft_bodies() {
    for_each_seed(4, |rng| {
        let mut straight = random_soft_world(&mut rng.clone());
        let mut interrupted = random_soft_world(rng);
        let hooks = random_hooks(rng);
        for _ in 0..TICKS / 4 {
            while rng.chance(0.4) {
                random_soft_edit(&mut straight, &mut rng.clone());
                random_soft_edit(&mut interrupted, rng);
                if rng.chance(0.1) {
                    mispredict(&mut interrupted, random_soft_edit, rng);
                }
            }
            straight.step_with_hooks(hooks);
            interrupted.step_with_hooks(hooks);
            assert_same(&straight, &interrupted);
        }
    });
}

fn random_hooks(rng: &mut Rng) -> &'static dyn PhysicsHooks {
    if rng.chance(0.5) {
        &ArbitraryHooks
    } else {
        &()
    }
}

/// Edits the world at random, before and after the step.
#[derive(Clone, Serialize)]
struct Chaos(Rng);

impl Chaos {
    fn edit(&mut self, world: &mut World) {
        while self.0.chance(0.2) {
            random_edit(world, &mut self.0);
        }
    }
}

impl Play for Chaos {
    fn play(&mut self, world: &mut World) {
        self.edit(world);
        world.step();
        self.edit(world);
    }
}

#[test]
fn default_tracking_equals_reading_every_body_on_every_tick() {
    for_each_seed(8, |rng| {
        let mut live = Game {
            world: random_world(rng),
            rules: Chaos(rng.clone()),
        };
        live.play(rng.below(60) as u32);
        let future = live.fork().run(120).unwrap();
        let motion = |body: &RigidBody| forerun::checksum(&(body.position(), body.vels())).unwrap();

        let start = live.world.clone();
        let mut played = live.clone();
        for tick in future.start_tick() + 1..=future.end_tick() {
            played.advance(&());
            for (handle, body) in start.rigid_bodies().chain(played.world.rigid_bodies()) {
                let now = played.world.body(handle);
                match future.trajectory(handle) {
                    Some(trajectory) => {
                        assert_eq!(trajectory.at_tick(tick).is_some(), now.is_some())
                    }
                    None => assert_eq!(now.map(motion), start.body(handle).map(motion), "{body:?}"),
                }
            }
        }
        assert_comes_true(&future, &mut live);
    });
}

#[test]
fn a_runaway_mesh_beside_voxels_does_not_stall_a_step() {
    // In 3D one of these games has such a pair.
    for seed in 42_551_472_708_089..42_551_472_708_097 {
        let rng = &mut Rng::new(seed);
        let mut game = Game {
            world: random_world(rng),
            rules: Chaos(rng.clone()),
        };
        game.play(180);
        assert_eq!(game.world.tick(), 180);
    }
}
