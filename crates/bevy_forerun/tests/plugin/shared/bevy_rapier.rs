//! Previews of a game that bevy_rapier runs.

use bevy::ecs::system::SystemState;
use forerun::Rng;
use rapier::{ExternalForce, PhysicsSet, RapierRigidBodySet, TimestepMode, Velocity};

use super::*;

const TICKS: u32 = 90;

struct Course {
    app: App,
    ball: Entity,
    blocks: Vec<Entity>,
}

fn fixed(substeps: usize) -> TimestepMode {
    TimestepMode::Fixed {
        dt: 1.0 / 60.0,
        substeps,
    }
}

fn part(collider: ColliderBuilder, place: Vector) -> impl Bundle {
    (
        rapier::Collider::from(collider.shape),
        Transform::from_translation(in_3d(place)),
    )
}

/// A ball on a floor, with a wall to its left and a tower to its right.
fn course(mode: TimestepMode) -> Course {
    let mut app = headless_app();
    app.insert_resource(mode)
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .add_plugins((
            rapier::RapierPhysicsPlugin::<()>::default().in_fixed_schedule(),
            DriftCheckPlugin::in_schedule(FixedUpdate),
        ));
    record_messages::<Drift>(&mut app);
    let world = app.world_mut();
    world.spawn(part(slab(50.0, 0.5), at(0.0, -0.5)));
    world.spawn((
        rapier::RigidBody::Fixed,
        part(slab(1.0, 4.0), at(-4.0, 4.0)),
    ));
    let movable = || {
        (
            rapier::RigidBody::Dynamic,
            Velocity::zero(),
            ExternalForce::default(),
        )
    };
    let bounce = rapier::Restitution::coefficient(0.8);
    let ball = world
        .spawn((
            movable(),
            bounce,
            part(ColliderBuilder::ball(0.25), at(0.0, 0.25)),
        ))
        .id();
    let blocks = (0..4).map(|floor| {
        let name = Name::new(format!("Block {floor}"));
        world
            .spawn((
                name,
                movable(),
                part(slab(0.2, 0.25), at(3.0, 0.25 + 0.5 * floor as f32)),
            ))
            .id()
    });
    let blocks = blocks.collect();
    frame(&mut app, 0.0);
    ticks(&mut app, 10);
    Course { app, ball, blocks }
}

fn with_predictor<T>(app: &mut App, ask: impl FnOnce(&RapierPredictor) -> T) -> T {
    let mut state = SystemState::<RapierPredictor>::new(app.world_mut());
    ask(&state.get_mut(app.world_mut()).unwrap())
}

fn real_pose(app: &mut App, entity: Entity) -> Pose {
    let mut sets = app.world_mut().query::<&RapierRigidBodySet>();
    let set = sets.single(app.world()).unwrap();
    *set.bodies[set.entity2body()[&entity]].position()
}

fn hit(app: &mut App, ball: Entity, velocity: Vector) {
    app.world_mut().get_mut::<Velocity>(ball).unwrap().linear = velocity;
}

fn drag(velocity: Vector) -> Vector {
    -0.02 * velocity
}

/// A force that one of the game's systems applies.
fn add_drag(app: &mut App, entity: Entity) {
    let apply = move |mut bodies: Query<(&Velocity, &mut ExternalForce)>| {
        let (velocity, mut force) = bodies.get_mut(entity).unwrap();
        force.force = drag(velocity.linear);
    };
    app.add_systems(FixedUpdate, apply.before(PhysicsSet::SyncBackend));
}

#[test]
fn a_probed_launch_equals_the_real_run() {
    for seed in 0..8 {
        let rng = &mut Rng::new(seed);
        let Course { mut app, ball, .. } = course(fixed(1 + seed as usize % 2));
        // In the later ones the ball is asleep.
        ticks(&mut app, if seed < 6 { 0 } else { 150 });
        let shot = at(rng.range(-9.0..-4.0), rng.range(1.0..5.0));
        let flight = with_predictor(&mut app, |predictor| {
            let probe = predictor.probe_launch(ball, |ball| ball.set_linvel(shot, true));
            probe.unwrap().run(TICKS).unwrap()
        });
        let exact = &flight.trajectory().samples()[..=flight.exact_ticks() as usize];
        assert!(
            u64::from(flight.exact_ticks()) > flight.hits().next().unwrap().tick,
            "{:?}",
            flight.doubt()
        );
        hit(&mut app, ball, shot);
        app.world_mut()
            .entity_mut(ball)
            .insert(DriftCheck::of_flight(&flight));
        for sample in exact {
            assert_eq!(
                real_pose(&mut app, ball),
                sample.pose,
                "seed {seed}, tick {}",
                sample.tick
            );
            ticks(&mut app, 1);
        }
        assert!(app.world().get::<DriftCheck>(ball).is_none());
        assert_eq!(seen::<Drift>(&app), []);
        assert_warned(&[]);
    }
}

#[test]
fn a_probed_new_body_with_the_games_force_equals_the_real_run_at_every_frame_rate() {
    for rate in FRAME_RATES {
        let mut app = course(fixed(1)).app;
        let (place, shot) = (at(-1.0, 2.0), at(-5.0, -1.0));
        let flight = with_predictor(&mut app, |predictor| {
            let body = RigidBodyBuilder::dynamic().translation(place).linvel(shot);
            let probe = predictor
                .probe(body, ColliderBuilder::ball(0.3))
                .unwrap()
                .before_each_tick(|body| {
                    body.reset_forces(true);
                    body.add_force(drag(body.linvel()), true);
                });
            probe.until_hit(2).run(TICKS).unwrap()
        });
        assert_eq!((flight.doubt(), flight.hits().count()), (None, 2));

        let moving = (
            rapier::RigidBody::Dynamic,
            Velocity::linear(shot),
            ExternalForce::default(),
        );
        let stone = app
            .world_mut()
            .spawn((moving, part(ColliderBuilder::ball(0.3), place)))
            .id();
        add_drag(&mut app, stone);
        let record = move |places: Query<&Transform>, mut seen: ResMut<Seen<Vec3>>| {
            seen.0.push(places.get(stone).unwrap().translation);
        };
        app.insert_resource(Seen(vec![in_3d(place)]))
            .add_systems(FixedUpdate, record.after(PhysicsSet::Writeback));
        let path: Vec<Vec3> = flight.trajectory().path().map(in_3d).collect();
        let mut frames = rate.iter().cycle();
        while seen::<Vec3>(&app).len() < path.len() {
            frame(&mut app, *frames.next().unwrap());
        }
        assert_eq!(seen::<Vec3>(&app)[..path.len()], path);
    }
}

#[test]
fn a_probed_new_body_that_starts_rotated_equals_the_real_run() {
    for seed in 0..20 {
        let mut app = course(fixed(1)).app;
        let (place, shot) = (at(-1.5, 1.0), at(-0.5, -2.0));
        let (body, rotation) = turned(&mut Rng::new(seed));
        let (body, brick) = (body.translation(place).linvel(shot), slab(0.3, 0.1));
        let transform = Transform::from_translation(in_3d(place)).with_rotation(rotation);
        let [by_pose, by_transform] = with_predictor(&mut app, |predictor| {
            let by_pose = predictor.probe(body.clone(), brick.clone());
            let by_transform = predictor.probe_at(transform, body, brick.clone());
            [by_pose, by_transform].map(|probe| probe.unwrap().run(40).unwrap())
        });
        assert_eq!(
            (by_pose.doubt(), by_transform.doubt()),
            (DOUBT_OF_TURNED, None)
        );
        assert!(by_transform.hits().next().is_some());

        let collider = rapier::Collider::from(brick.shape);
        let real = (
            rapier::RigidBody::Dynamic,
            Velocity::linear(shot),
            collider,
            transform,
        );
        let real = app.world_mut().spawn(real).id();
        for tick in 1..=40 {
            ticks(&mut app, 1);
            for flight in [&by_pose, &by_transform] {
                if tick <= flight.exact_ticks() {
                    let predicted = flight.trajectory().samples()[tick as usize].pose;
                    assert_eq!(
                        real_pose(&mut app, real),
                        predicted,
                        "seed {seed}, tick {tick}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_copy_with_substeps_and_a_lift_equals_the_real_run() {
    let mut app = course(fixed(4)).app;
    let place_at = |tick: u64| at(9.0, 1.0 + 0.03 * tick as f32);
    let lift = (
        rapier::RigidBody::KinematicPositionBased,
        part(slab(1.0, 0.1), place_at(0)),
    );
    let lift = app.world_mut().spawn(lift).id();
    let load = (
        rapier::RigidBody::Dynamic,
        part(slab(0.2, 0.2), at(9.0, 1.3)),
    );
    let load = app.world_mut().spawn(load).id();
    ticks(&mut app, 5);
    let (prediction, carried) = with_predictor(&mut app, |predictor| {
        let lift = predictor.body(lift).unwrap();
        let copy = predictor.copy(move |world| {
            let next = place_at(world.tick() + 1);
            world[lift].set_next_kinematic_translation(next);
        });
        let prediction = copy.unwrap().fork().run(TICKS).unwrap();
        (prediction, predictor.body(load).unwrap())
    });
    let way = prediction.trajectory(carried).unwrap();
    for tick in 1..=u64::from(TICKS) {
        app.world_mut()
            .get_mut::<Transform>(lift)
            .unwrap()
            .translation = in_3d(place_at(tick));
        ticks(&mut app, 1);
        let predicted = way.at_tick(tick).unwrap().pose;
        assert_eq!(real_pose(&mut app, load), predicted, "tick {tick}");
    }
    assert!(real_pose(&mut app, load).translation.y > 3.5);
}

#[test]
fn a_copy_with_the_games_force_equals_the_real_run_of_every_body() {
    for seed in 0..6 {
        let rng = &mut Rng::new(seed);
        let Course {
            mut app,
            ball,
            blocks,
        } = course(fixed(1 + seed as usize % 2));
        let shot = at(rng.range(8.0..12.0), rng.range(2.0..4.0));
        let (prediction, entities) = with_predictor(&mut app, |predictor| {
            let body = predictor.body(ball).unwrap();
            let copy = predictor.copy(move |world| {
                let force = drag(world[body].linvel());
                world[body].reset_forces(true);
                world[body].add_force(force, true);
            });
            let mut fork = copy.unwrap().fork();
            fork.world[body].set_linvel(shot, true);
            let prediction = fork.run(TICKS).unwrap();
            let ways = prediction.trajectories().iter();
            let entities: Vec<Entity> = ways
                .map(|way| predictor.entity(way.body()).unwrap())
                .collect();
            (prediction, entities)
        });
        assert!(blocks.iter().all(|block| entities.contains(block)));
        hit(&mut app, ball, shot);
        add_drag(&mut app, ball);
        for tick in 1..=u64::from(TICKS) {
            ticks(&mut app, 1);
            for (way, &entity) in prediction.trajectories().iter().zip(&entities) {
                let predicted = way.at_tick(tick).unwrap().pose;
                assert_eq!(
                    real_pose(&mut app, entity),
                    predicted,
                    "seed {seed}, tick {tick}"
                );
            }
        }
        assert!(
            real_pose(&mut app, blocks[3]).translation.y < 1.5,
            "the tower fell"
        );
    }
}

/// bevy_rapier writes to each body and child collider that moved, before every step.
#[test]
fn a_copy_of_a_pile_with_child_colliders_and_joints_equals_the_real_run() {
    let rng = &mut Rng::new(0);
    let mut app = course(fixed(1)).app;
    let mut last = None;
    for index in 0..9 {
        let place = at(rng.range(0.0..1.0), 1.0 + 0.7 * index as f32);
        let mut body = app.world_mut().spawn((
            rapier::RigidBody::Dynamic,
            Velocity::linear(at(rng.range(-1.0..1.0), 0.0)),
            rapier::Sleeping::default(),
            part(slab(0.2, 0.15), place),
        ));
        match (index % 3, last) {
            (1, _) => _ = body.with_child(part(slab(0.1, 0.1), at(0.3, 0.1))),
            (2, Some(last)) => {
                let rope = rapier::RopeJointBuilder::new(1.5);
                body.insert(rapier::ImpulseJoint::new(last, rope));
            }
            _ => body.get_mut::<Transform>().unwrap().scale = Vec3::splat(1.3),
        }
        last = Some(body.id());
    }
    ticks(&mut app, 5);
    let checks: Vec<_> = with_predictor(&mut app, |predictor| {
        let prediction = predictor.copy(|_| {}).unwrap().fork().run(300).unwrap();
        let mut bodies = prediction.end().world.rigid_bodies();
        assert!(bodies.any(|(_, body)| body.is_dynamic() && body.is_sleeping()));
        let ways = prediction.trajectories().iter();
        ways.map(|way| {
            (
                predictor.entity(way.body()).unwrap(),
                DriftCheck::of_trajectory(way),
            )
        })
        .collect()
    });
    assert!(checks.len() >= 14);
    app.world_mut().insert_batch(checks);
    ticks(&mut app, 301);
    assert_warned(&[]);
    let mut unfinished = app.world_mut().query::<&DriftCheck>();
    assert_eq!(unfinished.iter(app.world()).count(), 0);
}

#[test]
fn the_drift_check_names_the_entity_with_a_planted_force() {
    let Course {
        mut app,
        ball,
        blocks,
    } = course(fixed(1));
    let top = blocks[3];
    let checks = with_predictor(&mut app, |predictor| {
        let prediction = predictor.copy(|_| {}).unwrap().fork().run(TICKS).unwrap();
        let way = |entity| {
            prediction
                .trajectory(predictor.body(entity).unwrap())
                .unwrap()
        };
        [ball, top].map(|entity| (entity, DriftCheck::of_trajectory(way(entity))))
    });
    app.world_mut().insert_batch(checks);
    ticks(&mut app, 4);
    assert_warned(&[]);

    app.world_mut().get_mut::<ExternalForce>(top).unwrap().force = at(0.01, 0.0);
    ticks(&mut app, 4);
    let drifts: Vec<_> = seen::<Drift>(&app)
        .iter()
        .map(|drift| (drift.entity, drift.ticks_ahead))
        .collect();
    assert_eq!(drifts, [(top, 5)]);
    assert_warned(&[&format!("Block 3 ({top}) left its preview on tick 5")]);
}

#[test]
fn the_drift_check_compares_a_strided_trajectory_on_the_ticks_that_it_has() {
    let Course { mut app, ball, .. } = course(fixed(1));
    hit(&mut app, ball, at(-1.0, 5.0));
    ticks(&mut app, 1);
    let check = with_predictor(&mut app, |predictor| {
        let fork = predictor.copy(|_| {}).unwrap().fork();
        let prediction = fork.stride(4).run(TICKS).unwrap();
        DriftCheck::of_trajectory(
            prediction
                .trajectory(predictor.body(ball).unwrap())
                .unwrap(),
        )
    });
    app.world_mut().entity_mut(ball).insert(check);
    ticks(&mut app, 9);
    assert_warned(&[]);
    hit(&mut app, ball, at(1.0, 0.0));
    ticks(&mut app, 4);
    assert_warned(&["left its preview on tick 12"]);
}

#[test]
fn the_drift_check_waits_while_a_run_condition_pauses_the_physics() {
    #[derive(Resource)]
    struct Paused;

    let Course { mut app, ball, .. } = course(fixed(1));
    let sets = (
        PhysicsSet::SyncBackend,
        PhysicsSet::StepSimulation,
        PhysicsSet::Writeback,
    );
    app.configure_sets(FixedUpdate, sets.run_if(not(resource_exists::<Paused>)));
    let shot = at(-1.0, 5.0);
    let flight = with_predictor(&mut app, |predictor| {
        let probe = predictor.probe_launch(ball, |ball| ball.set_linvel(shot, true));
        probe.unwrap().run(10).unwrap()
    });
    hit(&mut app, ball, shot);
    app.world_mut()
        .entity_mut(ball)
        .insert(DriftCheck::of_flight(&flight));
    ticks(&mut app, 2);
    app.insert_resource(Paused);
    ticks(&mut app, 12);
    assert!(app.world().get::<DriftCheck>(ball).is_some());
    app.world_mut().remove_resource::<Paused>();
    ticks(&mut app, 9);
    assert!(app.world().get::<DriftCheck>(ball).is_none());
    assert_warned(&[]);
}

#[test]
fn a_body_that_was_put_straight_into_rapiers_set_has_no_entity() {
    let mut app = course(fixed(1)).app;
    let mut sets = app.world_mut().query::<&mut RapierRigidBodySet>();
    let mut set = sets.single_mut(app.world_mut()).unwrap();
    let body = set.bodies.insert(RigidBodyBuilder::fixed());
    assert_eq!(
        with_predictor(&mut app, |predictor| predictor.entity(body)),
        None
    );
}

#[test]
fn a_timestep_that_is_not_fixed_gives_a_warning_an_estimate_and_no_copy() {
    let Course { mut app, ball, .. } = course(TimestepMode::default());
    with_predictor(&mut app, |predictor| {
        let flight = predictor
            .probe_launch(ball, |_| {})
            .unwrap()
            .run(5)
            .unwrap();
        assert_eq!(flight.exact_ticks(), 0);
        assert_eq!(
            predictor.copy(|_| {}).err(),
            Some(RapierError::VaryingTimestep)
        );
    });
    assert_warned(&["TimestepMode::Fixed"]);
}

#[test]
fn what_cannot_be_predicted_is_an_error_that_names_the_cause() {
    let Course {
        mut app,
        ball,
        blocks,
    } = course(fixed(1));
    let launch = |app: &mut App, entity| {
        with_predictor(app, |predictor| {
            predictor.probe_launch(entity, |_| {}).err()
        })
    };
    let copy = |app: &mut App| with_predictor(app, |predictor| predictor.copy(|_| {}).err());

    let new = app.world_mut().spawn(rapier::RigidBody::Dynamic).id();
    assert_eq!(launch(&mut app, new), Some(RapierError::NotSteppedYet(new)));
    app.world_mut().despawn(ball);
    assert_eq!(launch(&mut app, ball), Some(RapierError::NoBody(ball)));

    app.insert_resource(fixed(0));
    for error in [launch(&mut app, blocks[0]), copy(&mut app)] {
        assert!(error.unwrap().to_string().contains("steps per tick"));
    }

    let mut configurations = app.world_mut().query::<&mut rapier::RapierConfiguration>();
    let mut configuration = configurations.single_mut(app.world_mut()).unwrap();
    configuration.simulation_mode = rapier::SimulationMode::CollisionOnly;
    assert_eq!(copy(&mut app), Some(RapierError::NoDynamics));
    assert_eq!(copy(&mut headless_app()), Some(RapierError::NoContext));
}

#[test]
fn a_drift_check_that_cannot_run_gives_a_warning() {
    let Course { mut app, ball, .. } = course(fixed(1));
    let flight = with_predictor(&mut app, |predictor| {
        predictor
            .probe_launch(ball, |_| {})
            .unwrap()
            .run(5)
            .unwrap()
    });
    app.world_mut().spawn(DriftCheck::of_flight(&flight));
    ticks(&mut app, 2);
    assert_warned(&["but no body"]);

    headless_app()
        .world_mut()
        .spawn(DriftCheck::of_flight(&flight));
    assert_warned(&["DriftCheckPlugin"]);
}
