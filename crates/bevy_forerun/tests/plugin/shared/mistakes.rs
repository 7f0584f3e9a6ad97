//! A mistake gives one warning, and no panic.

use super::*;

#[test]
fn a_missing_game_is_reported_and_its_entities_go() {
    let mut app = app();
    app.world_mut().remove_resource::<Live<Game>>();
    ticks(&mut app, 3);
    assert_warned(&["Game>` is inserted"]);
    assert_eq!(
        app.world_mut().query::<&Body>().iter(app.world()).count(),
        0
    );

    app.insert_resource(Live::new(Game::new(), Act::Wait));
    ticks(&mut app, 3);
    assert_eq!(live(&app).game().world.tick(), 3);
}

#[test]
fn a_missing_clock_is_reported() {
    let mut app = bare_app();
    app.add_plugins(ForerunPlugin::<Game>::default())
        .insert_resource(Live::new(Game::new(), Act::Wait));
    ticks(&mut app, 2);
    assert_warned(&["TimePlugin"]);
}

#[test]
fn a_write_to_a_mirrored_position_is_undone_but_a_scale_stays() {
    let mut app = app();
    let (floor, _) = live(&app).game().world.rigid_bodies().next().unwrap();
    let entity = live(&app).entity(floor).unwrap();
    ticks(&mut app, 3);
    app.world_mut().get_mut::<Transform>(entity).unwrap().scale = Vec3::splat(2.0);
    ticks(&mut app, 1);
    assert_warned(&[]);
    for _ in 0..2 {
        app.world_mut()
            .get_mut::<Transform>(entity)
            .unwrap()
            .translation
            .x = 7.0;
        ticks(&mut app, 1);
        let expected = Transform::from_xyz(0.0, -0.5, 0.0).with_scale(Vec3::splat(2.0));
        assert_eq!(transform(&app, floor), expected);
    }
    assert_warned(&[&format!("the `Transform` of {entity}")]);
}

#[test]
fn an_entity_that_the_game_despawned_is_reported() {
    let mut app = app();
    live_mut(&mut app).send(Act::DropPebble);
    ticks(&mut app, 1);
    let entity = live(&app).entity(live(&app).game().pebbles[0]).unwrap();
    app.world_mut().despawn(entity);
    ticks(&mut app, 2);
    live_mut(&mut app).send(Act::RemovePebble);
    ticks(&mut app, 2);
    assert_warned(&[&format!("{entity} is gone")]);
}

#[test]
fn a_stale_handle_has_no_path_pose_or_entity() {
    let mut app = app_with_preview(Budget::UNLIMITED);
    live_mut(&mut app).send(Act::DropPebble);
    ticks(&mut app, 1);
    let stale = live(&app).game().pebbles[0];
    live_mut(&mut app).send(Act::SwapPebble);
    ticks(&mut app, 1);
    live_mut(&mut app).skip_interpolation(stale);
    let live = live(&app);
    assert_eq!((live.entity(stale), live.drawn_pose(stale)), (None, None));
    assert_eq!(live.path(stale).chain(live.path(stale)).count(), 0);
    assert_warned(&["neither in the world nor predicted"]);
}

#[test]
fn a_path_with_no_preview_is_reported() {
    let app = app();
    assert_eq!(live(&app).path(live(&app).game().ball).count(), 1);
    assert_warned(&["with_preview"]);
}

#[test]
fn inputs_do_not_pile_up_without_end() {
    let mut app = app();
    (0..30).for_each(|_| live_mut(&mut app).send(Act::Push));
    ticks(&mut app, 17);
    assert_eq!(live(&app).game().played[15..], [Act::Push, Act::Wait]);
    assert_warned(&["Live::hold"]);
}

#[test]
fn the_despawned_entity_of_a_still_body_is_reported_too() {
    let mut app = app();
    ticks(&mut app, 3);
    let (floor, _) = live(&app).game().world.rigid_bodies().next().unwrap();
    let entity = live(&app).entity(floor).unwrap();
    app.world_mut().despawn(entity);
    ticks(&mut app, 2);
    assert_warned(&[&format!("{entity} is gone")]);
}
