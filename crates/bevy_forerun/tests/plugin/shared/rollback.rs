//! Entities, messages and the preview follow a game that rolls back.

use std::collections::VecDeque;

use forerun::{Rng, RollbackError};

use super::*;

const HISTORY: u32 = 12;

/// For each tick to come: how late a correction is, and its input.
#[derive(Resource, Default)]
struct LateInputs(VecDeque<Option<(u64, Act)>>);

fn netcode(mut live: ResMut<LiveRollback<Game>>, mut late: ResMut<LateInputs>) -> Result {
    if let Some((ticks, act)) = late.0.pop_front().flatten() {
        live.drive(|rollback| Ok(rollback.correct(rollback.tick() - ticks, act)?))?;
    }
    live.drive(|rollback| Ok(rollback.advance(&Act::Wait)))
}

/// With a full history, in which all is asleep.
fn online_app() -> App {
    let mut rollback = Rollback::new(Game::new(), HISTORY).unwrap();
    (0..100).for_each(|_| _ = rollback.advance(&Act::Wait));
    let preview = Preview::new(HORIZON).unwrap();
    let live = Live::with_rollback(rollback, Act::Wait).with_preview(preview, Budget::UNLIMITED);
    let mut app = headless_app();
    app.add_plugins(RollbackPlugin::<Game>::default())
        .insert_resource(live)
        .init_resource::<LateInputs>()
        .add_systems(FixedUpdate, netcode.in_set(ForerunSystems::Tick));
    record_messages::<EventUpdate>(&mut app);
    record_messages::<TickEvent>(&mut app);
    frame(&mut app, 0.0);
    app
}

fn online(app: &App) -> &LiveRollback<Game> {
    app.world().resource()
}

/// Plays a tick, after a correction.
fn correct(app: &mut App, late: u64, act: Act) {
    app.world_mut()
        .resource_mut::<LateInputs>()
        .0
        .push_back(Some((late, act)));
    ticks(app, 1);
}

fn drawn(app: &App, body: RigidBodyHandle) -> Vec3 {
    let entity = online(app).entity(body).unwrap();
    app.world().get::<Transform>(entity).unwrap().translation
}

#[test]
fn a_corrected_body_keeps_its_entity_and_fades_to_its_true_place() {
    let mut app = online_app();
    let ball = online(&app).game().ball;
    let (entity, resting) = (online(&app).entity(ball), drawn(&app, ball));
    let truth = |app: &App| in_3d(online(app).game().world[ball].translation());
    correct(&mut app, 7, Act::Kick);
    assert!(truth(&app).distance(resting) > 0.7 && drawn(&app, ball).distance(resting) < 0.01);

    // It sleeps again in this past, so only the fade moves it.
    ticks(&mut app, 3);
    correct(&mut app, 11, Act::Wait);
    assert_eq!(truth(&app), resting);
    let mut gap = f32::MAX;
    for _ in 0..8 {
        let closer = drawn(&app, ball).distance(resting);
        assert!(0.01 < closer && closer < gap, "{closer} after {gap}");
        gap = closer;
        ticks(&mut app, 1);
    }
    assert_eq!(
        (drawn(&app, ball), online(&app).entity(ball)),
        (resting, entity)
    );
}

#[test]
fn a_correction_spawns_and_despawns_only_what_it_adds_and_undoes() {
    let mut app = online_app();
    correct(&mut app, 3, Act::DropPebble);
    let pebble = online(&app).game().pebbles[0];
    let entity = online(&app).entity(pebble).unwrap();
    // Its birth is played again.
    correct(&mut app, 6, Act::Push);
    assert_eq!(online(&app).entity(pebble), Some(entity));

    // An earlier pebble takes its handle.
    correct(&mut app, 8, Act::DropPebble);
    assert!(app.world().get_entity(entity).is_err());
    let heir = online(&app).entity(pebble).unwrap();
    correct(&mut app, 9, Act::Wait);
    correct(&mut app, 7, Act::Wait);
    assert!(online(&app).entity(pebble).is_none() && app.world().get_entity(heir).is_err());
}

#[test]
fn entities_and_sounds_follow_random_corrections_at_any_frame_rate() {
    use Act::*;

    for (seed, rate) in (0..).zip(FRAME_RATES) {
        let (rng, mut app) = (&mut Rng::new(seed), online_app());
        let acts = [
            Wait,
            Wait,
            Wait,
            Kick,
            DropPebble,
            DropPebble,
            RemovePebble,
            SwapPebble,
            SkipStep,
        ];
        let late = (0..400).map(|tick| {
            let act = if tick == 40 {
                Restart
            } else {
                acts[rng.below(acts.len())]
            };
            Some((1 + rng.below(HISTORY as usize) as u64, act))
        });
        app.insert_resource(LateInputs(late.collect()));
        let mut live = app.world_mut().resource_mut::<LiveRollback<Game>>();
        live.preview_mut().unwrap().set_horizon(1).unwrap();
        let mut query = app.world_mut().query::<(Entity, &Body, &Transform)>();
        for &seconds in rate.iter().cycle().take(60) {
            frame(&mut app, seconds);
            let live = online(&app);
            assert_eq!(
                query.iter(app.world()).count(),
                live.game().world.bodies.len()
            );
            for (entity, body, transform) in query.iter(app.world()) {
                assert_eq!(live.entity(body.handle()), Some(entity));
                let pose = live.drawn_pose(body.handle()).unwrap();
                assert_eq!(transform.translation, in_3d(pose.translation));
            }
        }
        let mut live = app.world_mut().resource_mut::<LiveRollback<Game>>();
        live.drive(|rollback| Ok(rollback.confirm(rollback.tick())?))
            .unwrap();
        frame(&mut app, 0.0);

        let (mut playing, mut started, mut withdrawn) = (Vec::new(), Vec::new(), 0);
        for &update in seen::<EventUpdate>(&app) {
            match update {
                EventUpdate::Started(sound) => {
                    playing.push((sound.tick, sound.event));
                    started.push(sound);
                }
                EventUpdate::Withdrawn(sound) | EventUpdate::Settled(sound) => {
                    let index = playing
                        .iter()
                        .position(|&it| it == (sound.tick, sound.event));
                    playing.remove(index.unwrap());
                    withdrawn += usize::from(matches!(update, EventUpdate::Withdrawn(_)));
                }
                _ => panic!("there is no tolerance for {update:?}"),
            }
        }
        assert!(playing.is_empty() && withdrawn > 0);
        assert_eq!(seen::<TickEvent>(&app), started);
    }
}

#[test]
fn the_line_comes_true_after_a_correction_and_a_refused_one_changes_nothing() {
    let mut app = online_app();
    correct(&mut app, 7, Act::Kick);
    let mut live = app.world_mut().resource_mut::<LiveRollback<Game>>();
    let error = live
        .drive(|rollback| Ok(rollback.correct(0, Act::Kick)?))
        .unwrap_err();
    assert!(matches!(
        error.downcast_ref(),
        Some(RollbackError::TooOld { .. })
    ));
    let ball = live.game().ball;
    let end = live.path(ball).last();
    ticks(&mut app, HORIZON);
    assert_eq!(end, Some(online(&app).game().world[ball].translation()));
    assert_warned(&[]);
}
