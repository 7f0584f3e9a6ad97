//! Frames, ticks and inputs.

use super::*;

#[test]
fn a_key_pressed_for_one_frame_fires_once_at_every_frame_rate() {
    let kick = |keys: Res<ButtonInput<KeyCode>>, mut live: ResMut<Live<Game>>| {
        if keys.just_pressed(KeyCode::Space) {
            live.send(Act::Kick);
        }
    };
    for rate in FRAME_RATES {
        for pressed_on in 0..7 {
            let mut app = app();
            app.init_resource::<ButtonInput<KeyCode>>()
                .add_systems(RunFixedMainLoop, kick.in_set(ForerunSystems::Input));
            for (index, &seconds) in rate.iter().cycle().take(14).enumerate() {
                let mut keys = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
                keys.reset_all();
                if index == pressed_on {
                    keys.press(KeyCode::Space);
                }
                frame(&mut app, seconds);
            }
            let kicks = live(&app)
                .game()
                .played
                .iter()
                .filter(|&&act| act == Act::Kick);
            assert_eq!(kicks.count(), 1, "on frame {pressed_on} of {rate:?}");
        }
    }
}

#[test]
fn sent_inputs_are_played_in_order_and_then_the_held_one() {
    let mut app = app();
    let mut game = live_mut(&mut app);
    game.hold(Act::Push);
    game.send(Act::Kick);
    game.send(Act::DropPebble);
    ticks(&mut app, 4);
    assert_eq!(
        live(&app).game().played,
        [Act::Kick, Act::DropPebble, Act::Push, Act::Push]
    );
}

#[test]
fn ticks_come_at_the_worlds_rate() {
    let mut game = Game::new();
    game.world.set_timestep(0.04, 1).unwrap();
    let mut app = app_of(Live::new(game, Act::Wait));
    (0..101).for_each(|_| frame(&mut app, 0.01));
    assert_eq!(live(&app).game().world.tick(), 25);
}

#[test]
fn a_paused_game_stands_still_and_can_be_aimed() {
    #[derive(Resource)]
    struct Paused;

    let mut app = app_with_preview(Budget::UNLIMITED);
    app.configure_sets(
        FixedUpdate,
        ForerunSystems::Tick.run_if(not(resource_exists::<Paused>)),
    );
    live_mut(&mut app).send(Act::Kick);
    ticks(&mut app, 3);
    app.insert_resource(Paused);
    frame(&mut app, 0.02);
    let ball = live(&app).game().ball;
    for _ in 0..5 {
        live_mut(&mut app).aim(Act::Push);
        frame(&mut app, 0.007);
        let game = live(&app).game();
        assert_eq!(game.world.tick(), 3);
        assert_eq!(
            transform(&app, ball).translation,
            in_3d(game.world[ball].translation())
        );
        assert_eq!(live(&app).preview().unwrap().latest_inputs()[0], Act::Push);
    }
}
