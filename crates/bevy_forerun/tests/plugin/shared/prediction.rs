//! The drawn prediction is what then happens.

use super::*;

/// Notes where the ball is after each tick.
fn record_ball(app: &mut App) {
    let record = |live: Res<Live<Game>>, mut seen: ResMut<Seen<Vector>>| {
        seen.0
            .push(live.game().world[live.game().ball].translation());
    };
    app.insert_resource(Seen::<Vector>(Vec::new()))
        .add_systems(FixedUpdate, record.after(ForerunSystems::Tick));
}

/// Panics unless the ball's path starts at its entity, and then comes true after `act` is done.
#[track_caller]
fn assert_path_comes_true(app: &mut App, rate: &[f32], act: impl FnOnce(&mut Live<Game>)) {
    let ball = live(app).game().ball;
    let path: Vec<Vector> = live(app).path(ball).collect();
    assert_eq!(path.len(), 2 + HORIZON as usize);
    assert_eq!(in_3d(path[0]), transform(app, ball).translation);
    assert_eq!(path[1], live(app).game().world[ball].translation());
    assert!(path[1].distance(path[path.len() - 1]) > 0.1);

    act(&mut live_mut(app));
    record_ball(app);
    let mut frames = rate.iter().cycle();
    while seen::<Vector>(app).len() < HORIZON as usize {
        frame(app, *frames.next().unwrap());
    }
    assert_eq!(seen::<Vector>(app)[..HORIZON as usize], path[2..]);
    assert_warned(&[]);
}

#[test]
fn the_aim_line_comes_true_at_every_frame_rate() {
    for rate in FRAME_RATES {
        let mut app = app_with_preview(Budget::UNLIMITED);
        live_mut(&mut app).hold(Act::Push);
        for &seconds in rate.iter().cycle().take(5) {
            live_mut(&mut app).aim(Act::Kick);
            frame(&mut app, seconds);
        }
        assert!(!live(&app).game().played.contains(&Act::Kick));
        assert_path_comes_true(&mut app, rate, |live| live.send(Act::Kick));
        assert!(
            live(&app).game().world[live(&app).game().block]
                .translation()
                .x
                > 2.01,
            "it hit the block"
        );
    }
}

#[test]
fn the_line_of_a_held_input_comes_true_once_a_small_budget_has_caught_up() {
    for rate in FRAME_RATES {
        let mut app = app_with_preview(Budget::ticks(12).unwrap());
        live_mut(&mut app).hold(Act::Push);
        assert!(!live(&app).preview().unwrap().is_up_to_date());
        rate.iter()
            .cycle()
            .take(21)
            .for_each(|&seconds| frame(&mut app, seconds));
        assert!(live(&app).preview().unwrap().is_up_to_date());
        assert_path_comes_true(&mut app, rate, |_| {});
    }
}

#[test]
fn an_aim_line_that_is_late_is_whole() {
    let [late, prompt] = [Budget::ticks(12).unwrap(), Budget::UNLIMITED].map(|budget| {
        let mut game = Game::new();
        (0..200).for_each(|_| game.advance(&Act::Wait));
        let preview = Preview::new(HORIZON).unwrap();
        let mut app = app_of(Live::new(game, Act::Wait).with_preview(preview, budget));
        for _ in 0..15 {
            live_mut(&mut app).aim(Act::Kick);
            ticks(&mut app, 1);
        }
        app
    });
    assert!(live(&late).preview().unwrap().ticks_behind() > Some(2));
    let path = |app| live(app).path(live(app).game().ball).collect::<Vec<_>>();
    // The body may have moved on since, so the late one is not joined to it.
    assert_eq!(path(&late), path(&prompt)[1..]);
}

#[test]
fn the_line_comes_true_after_an_edit() {
    let mut app = app_with_preview(Budget::UNLIMITED);
    let ball = live(&app).game().ball;
    live_mut(&mut app).edit().world[ball].set_linvel(at(-2.0, 4.0), true);
    frame(&mut app, 0.0);
    assert_path_comes_true(&mut app, FRAME_RATES[0], |_| {});
}

#[test]
fn the_line_comes_true_after_a_save_of_the_same_tick_is_loaded() {
    let mut other = Game::new();
    other.advance(&Act::Kick);
    let save = forerun::save(&other).unwrap();
    let mut app = app_with_preview(Budget::UNLIMITED);
    ticks(&mut app, 1);
    live_mut(&mut app).replace(forerun::load(&save).unwrap());
    frame(&mut app, 0.0);
    assert_path_comes_true(&mut app, FRAME_RATES[0], |_| {});
}

#[test]
fn an_aim_lasts_one_frame_and_can_show_a_body_to_come() {
    let mut app = app_with_preview(Budget::UNLIMITED);
    let pebbles = |app: &App| {
        live(app)
            .preview()
            .unwrap()
            .current()
            .unwrap()
            .end()
            .pebbles
            .clone()
    };
    live_mut(&mut app).aim(Act::DropPebble);
    frame(&mut app, 0.0);
    let pebble = pebbles(&app)[0];
    assert_eq!(live(&app).path(pebble).count(), HORIZON as usize);
    assert_eq!(live(&app).entity(pebble), None);
    frame(&mut app, 0.0);
    assert_eq!(pebbles(&app), []);
}

#[test]
fn messages_are_the_events_of_played_ticks_with_their_entities() {
    for rate in FRAME_RATES {
        let mut app = app_with_preview(Budget::ticks(5).unwrap());
        record_messages::<TickEvent>(&mut app);
        for act in [Act::Kick, Act::SkipStep] {
            live_mut(&mut app).send(act);
        }
        let mut frames = rate.iter().cycle();
        while live(&app).game().world.tick() < 30 {
            frame(&mut app, *frames.next().unwrap());
        }

        let (live, mut plain) = (live(&app), Game::new());
        let mut expected = Vec::new();
        for act in live
            .game()
            .played
            .iter()
            .filter(|&&act| act != Act::SkipStep)
        {
            plain.advance(act);
            expected.extend(
                plain
                    .world
                    .events()
                    .iter()
                    .map(|&event| (plain.world.tick(), event)),
            );
        }
        let messages = seen::<TickEvent>(&app);
        assert!(
            messages
                .iter()
                .map(|message| (message.tick, message.event))
                .eq(expected)
        );
        let is_strike =
            |event: SimEvent| event.is_hit(live.game().ball) && event.is_hit(live.game().block);
        let strike = messages
            .iter()
            .find(|message| is_strike(message.event))
            .unwrap();
        let bodies = strike.event.pair().unwrap().bodies;
        let mirrored = |entity: Option<Entity>| app.world().get(entity?).map(Body::handle);
        assert_eq!(strike.entities.map(mirrored), bodies);
    }
}

#[test]
fn the_events_of_a_tick_that_restarts_the_round_are_sent() {
    let mut app = app();
    ticks(&mut app, 10);
    record_messages::<TickEvent>(&mut app);
    live_mut(&mut app).send(Act::Restart);
    ticks(&mut app, 1);
    let live = live(&app);
    let messages = seen::<TickEvent>(&app);
    let events: Vec<SimEvent> = messages.iter().map(|message| message.event).collect();
    assert!(!live.game().world.events().is_empty());
    assert_eq!(events, live.game().world.events());
    let is_there = |entity: Option<Entity>| app.world().get::<Body>(entity.unwrap()).is_some();
    assert!(
        messages
            .iter()
            .flat_map(|message| message.entities)
            .all(is_there)
    );
}
