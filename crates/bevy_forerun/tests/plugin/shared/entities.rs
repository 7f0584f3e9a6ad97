//! Entities follow bodies.

use bevy::ecs::entity_disabling::Disabled;
use forerun::Rng;

use super::*;

/// The plain twin of the mirror: it looks at every body and every entity.
#[track_caller]
fn assert_mirrored(app: &mut App) {
    let mut query = app.world_mut().query::<(Entity, &Body, &Transform)>();
    let live = live(app);
    assert_eq!(
        query.iter(app.world()).count(),
        live.game().world.bodies.len()
    );
    for (entity, body, transform) in query.iter(app.world()) {
        assert_eq!(live.entity(body.handle()), Some(entity));
        let pose = live.drawn_pose(body.handle()).unwrap();
        assert_eq!(transform.translation, in_3d(pose.translation));
        assert!((transform.rotation * Vec3::X).distance(in_3d(pose.rotation * Vector::X)) < 1e-5);
    }
}

#[test]
fn entities_follow_random_spawns_removals_edits_and_restores() {
    use Act::*;

    for (seed, rate) in (0..).zip(FRAME_RATES) {
        let (rng, mut app) = (&mut Rng::new(seed), app());
        let mut saved = Game::new();
        for &seconds in rate.iter().cycle().take(150) {
            let mut live = live_mut(&mut app);
            let block = live.game().block;
            match rng.below(24) {
                choice @ 0..6 => live.send(
                    [
                        Kick,
                        DropPebble,
                        DropPebble,
                        RemovePebble,
                        SwapPebble,
                        SkipStep,
                    ][choice],
                ),
                6 => saved = live.game().clone(),
                7 => live.replace(saved.clone()),
                8 => *live.edit() = saved.clone(),
                9 => live.edit().world[block].set_translation(at(rng.range(2.0..5.0), 0.6), false),
                10 => live.edit().world[block].sleep(),
                11 => {
                    let game = live.edit();
                    game.pebbles
                        .pop()
                        .map(|pebble| game.world.remove_body(pebble));
                }
                _ => {}
            }
            frame(&mut app, seconds);
            assert_mirrored(&mut app);
        }
        assert_warned(&[]);
    }
}

#[test]
fn observers_see_each_body_appear_and_vanish_even_within_a_frame() {
    #[derive(Debug, PartialEq)]
    struct IsThere(bool);

    let mut app = app();
    let note =
        |body: &Body, live: &Live<Game>| IsThere(live.game().world.body(body.handle()).is_some());
    app.insert_resource(Seen::<IsThere>(Vec::new()))
        .add_observer(
            move |added: On<Add<Body>>,
                  bodies: Query<&Body>,
                  live: Res<Live<Game>>,
                  mut seen: ResMut<Seen<IsThere>>| {
                seen.0.push(note(bodies.get(added.entity).unwrap(), &live));
            },
        )
        .add_observer(
            move |gone: On<Remove<Body>>,
                  bodies: Query<&Body>,
                  live: Res<Live<Game>>,
                  mut seen: ResMut<Seen<IsThere>>| {
                seen.0.push(note(bodies.get(gone.entity).unwrap(), &live));
            },
        );
    live_mut(&mut app).send(Act::DropPebble);
    live_mut(&mut app).send(Act::RemovePebble);
    frame(&mut app, 0.1);
    assert_eq!(seen::<IsThere>(&app), [IsThere(true), IsThere(false)]);
}

#[test]
fn a_restore_gives_new_entities_and_no_glide_from_the_old_place() {
    let restores: [fn(&mut App, Game); 3] = [
        |app, game| live_mut(app).replace(game),
        |app, game| live_mut(app).edit().restore(&game.snapshot()),
        |app, game| _ = app.insert_resource(Live::new(game, Act::Wait)),
    ];
    for restore in restores {
        let mut app = app();
        let (ball, start) = (live(&app).game().ball, Game::new());
        live_mut(&mut app).send(Act::Kick);
        frame(&mut app, 0.11);
        let old = live(&app).entity(ball).unwrap();
        restore(&mut app, start);
        frame(&mut app, 0.0);
        assert!(app.world().get_entity(old).is_err());
        assert_eq!(transform(&app, ball).translation, in_3d(at(0.0, 0.25)));
        assert_mirrored(&mut app);
    }
}

#[test]
fn an_edit_keeps_entities_and_a_teleport_need_not_glide() {
    let mut app = app();
    frame(&mut app, 0.02);
    let (ball, mut game) = (live(&app).game().ball, live_mut(&mut app));
    let entity = game.entity(ball);
    game.edit().world[ball].set_translation(at(9.0, 9.0), true);
    game.skip_interpolation(ball);
    frame(&mut app, 0.0);
    assert_eq!(live(&app).entity(ball), entity);
    assert_eq!(transform(&app, ball).translation, in_3d(at(9.0, 9.0)));
}

#[test]
fn steady_motion_is_drawn_evenly_between_ticks() {
    let mut game = Game::new();
    let ball = game.ball;
    game.world[ball].set_translation(at(0.0, 9.0), true);
    game.world[ball].set_gravity_scale(0.0, true);
    game.world[ball].set_linvel(at(1.44, 0.0), true);
    let mut app = app_of(Live::new(game, Act::Wait));
    frame(&mut app, 0.02);
    for _ in 0..30 {
        let before = transform(&app, ball).translation.x;
        frame(&mut app, 1.0 / 144.0);
        assert!((transform(&app, ball).translation.x - before - 0.01).abs() < 1e-5);
    }
}

#[test]
fn a_sleeping_bodys_transform_is_not_marked_as_changed() {
    let mut app = app();
    ticks(&mut app, 200);
    assert!(live(&app).game().world.is_at_rest());
    let count = |changed: Query<(), Changed<Transform>>| changed.iter().count();
    assert_eq!(app.world_mut().run_system_cached(count).unwrap(), 3);
    ticks(&mut app, 2);
    assert_eq!(app.world_mut().run_system_cached(count).unwrap(), 0);
    assert_mirrored(&mut app);
}

#[test]
fn a_game_that_was_put_aside_gets_its_entities_back() {
    for stand_in in [None, Some(Live::new(Game::new(), Act::DropPebble))] {
        let mut app = app();
        ticks(&mut app, 2);
        let aside = app.world_mut().remove_resource::<Live<Game>>().unwrap();
        if let Some(other) = stand_in {
            app.insert_resource(other);
        }
        ticks(&mut app, 2);
        app.insert_resource(aside);
        ticks(&mut app, 1);
        assert_mirrored(&mut app);
        assert_eq!(live(&app).game().world.tick(), 3);
    }
    assert_warned(&["is inserted"]);
}

#[test]
fn a_disabled_entity_still_follows_its_body_and_goes_with_it() {
    let mut app = app();
    let ball = live(&app).game().ball;
    let entity = live(&app).entity(ball).unwrap();
    app.world_mut().entity_mut(entity).insert(Disabled);
    live_mut(&mut app).send(Act::Kick);
    ticks(&mut app, 5);
    assert!(transform(&app, ball).translation.x > 0.1);
    live_mut(&mut app).replace(Game::new());
    ticks(&mut app, 1);
    assert!(app.world().get_entity(entity).is_err());
    assert_warned(&[]);
}

#[test]
fn a_restart_renews_the_entities_whatever_the_two_tick_counts_are() {
    for ticks_before in 0..3 {
        let mut app = app();
        ticks(&mut app, ticks_before);
        let old = live(&app).entity(live(&app).game().ball).unwrap();
        live_mut(&mut app).send(Act::Restart);
        ticks(&mut app, 1);
        assert_eq!(live(&app).game().world.tick(), 1);
        assert!(app.world().get_entity(old).is_err(), "{ticks_before}");
        assert_mirrored(&mut app);
    }
}
