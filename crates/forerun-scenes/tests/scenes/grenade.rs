//! The level as it is built, and what a throw does.

use forerun::{Rollback, check_determinism};
use forerun_scenes::grenade::{
    Controls, FUSE_TICKS, Layout, LayoutError, MAX_THROW_SPEED, Role, Skirmish, Throw,
    WALKING_SPEED, ground_height,
};

use crate::support::d3::*;

const LOB: Vector = Vector::new(5.0, 6.0, 2.0);

fn small() -> Skirmish {
    Skirmish::new(Layout::SMALL).unwrap()
}

fn hold(game: &mut Skirmish, controls: Controls, ticks: u64) {
    (0..ticks).for_each(|_| game.advance(&controls));
}

fn awake_props(game: &Skirmish) -> usize {
    let is_awake = |&prop: &RigidBodyHandle| !game.world()[prop].is_sleeping();
    game.bodies(Role::Prop).filter(is_awake).count()
}

fn altitude(body: &RigidBody) -> f32 {
    let Vector { x, y, z } = body.translation();
    y - ground_height(x, z)
}

#[test]
fn the_standard_level_has_its_size_and_only_the_movers_are_awake() {
    let game = Skirmish::new(Layout::STANDARD).unwrap();
    assert_eq!(game.layout().terrain().unwrap().triangles.len(), 100_352);
    let counts = [Role::Prop, Role::Bot, Role::Platform].map(|role| game.bodies(role).count());
    assert_eq!(counts, [2000, 30, 6]);
    assert_eq!(game.world().active_bodies().count(), 30 + 6 + 1);
    let touching = game
        .world()
        .contact_pairs()
        .filter(|pair| pair.has_any_active_contact());
    assert!(touching.count() >= 2000);
}

#[test]
fn props_that_are_woken_stay_where_they_lie_and_sleep_again() {
    let game = Skirmish::new(Layout {
        bots: 0,
        ..Layout::SMALL
    })
    .unwrap();
    let mut woken = game.world().clone();
    woken.wake_up_all(true);
    step(&mut woken, 90);
    for prop in game.bodies(Role::Prop) {
        let moved = woken[prop]
            .translation()
            .distance(game.world()[prop].translation());
        assert!(moved < 0.02 && woken[prop].is_sleeping(), "{moved} m");
    }
}

#[test]
fn bots_roam_the_level_and_steer_clear_of_the_props() {
    let mut game = small();
    let mut walked = vec![0.0; game.bots().len()];
    let mut most_awake = 0;
    for _ in 0..1200 {
        game.advance(&Controls::default());
        for (metres, bot) in walked.iter_mut().zip(game.bots()) {
            let body = &game.world()[bot.body()];
            assert!((0.8..1.1).contains(&altitude(body)), "{body:?}");
            *metres += body.linvel().length() * game.world().tick_seconds();
        }
        most_awake = most_awake.max(awake_props(&game));
    }
    assert!(walked.iter().all(|&metres| metres > 25.0), "{walked:?}");
    assert!(most_awake <= 2, "{most_awake}");
}

#[test]
fn the_player_walks_over_the_hills_and_stops_before_the_edge() {
    let mut game = small();
    let east = Controls {
        walk: [9.0, f32::NAN],
        throw: None,
    };
    hold(&mut game, east, 120);
    let walked = game.world()[game.player()].translation().x;
    assert!(
        (0.8..1.1).contains(&(walked / (2.0 * WALKING_SPEED))),
        "{walked} m"
    );
    hold(&mut game, east, 480);
    let player = &game.world()[game.player()];
    assert!((27.0..29.0).contains(&player.translation().x), "{player:?}");
    assert!((0.85..1.05).contains(&altitude(player)), "{player:?}");
}

#[test]
fn the_grenade_on_offer_is_the_one_that_is_thrown_even_as_another_explodes() {
    let mut game = small();
    game.advance(&Controls::throwing(LOB));
    hold(&mut game, Controls::default(), FUSE_TICKS - 1);

    let mut bare = game.world().clone();
    let (body, collider) = game.grenade(-LOB.with_y(-6.0));
    let (offered, _) = bare.insert(body, collider).unwrap();
    game.advance(&Controls {
        walk: [0.0, 1.0],
        throw: Some(-LOB.with_y(-6.0)),
    });
    assert!(matches!(game.grenades(), [only] if only.body == offered));
    for _ in 0..60 {
        bare.step();
        assert_eq!(game.world()[offered].position(), bare[offered].position());
        game.advance(&Controls::default());
    }
}

#[test]
fn any_throw_starts_clear_of_the_player_and_within_the_top_speed() {
    let game = small();
    let odd = [Vector::ZERO, Vector::NAN, Vector::MAX, Vector::NEG_Y * 1e6];
    let usual = game.layout().throws(1).take(20).map(|throw| throw.velocity);
    for velocity in usual.chain(odd) {
        let (body, ball) = game.grenade(velocity);
        assert!(body.linvel.length() <= MAX_THROW_SPEED);
        let queries = game.world().query_pipeline();
        assert_eq!(
            queries.intersect_shape(body.position, &*ball.shape).count(),
            0
        );
        game.clone().advance(&Controls::throwing(velocity));
    }
}

#[test]
fn a_grenade_lasts_for_its_fuse_and_then_throws_a_prop_aside() {
    let mut game = small();
    let prop = game.bodies(Role::Prop).next().unwrap();
    let lay = game.world()[prop].translation();
    let grenade = game
        .launch(Throw {
            from: lay + Vector::X * 1.2,
            velocity: Vector::ZERO,
        })
        .unwrap();
    hold(&mut game, Controls::default(), FUSE_TICKS);
    assert!(game.world().body(grenade).is_some() && game.world()[prop].is_sleeping());
    game.advance(&Controls::default());
    assert!(game.world().body(grenade).is_none() && game.grenades().is_empty());
    hold(&mut game, Controls::default(), 30);
    assert!(game.world()[prop].translation().distance(lay) > 0.5);
}

#[test]
fn the_game_is_deterministic() {
    let layout = Layout {
        side: 24,
        props: 8,
        bots: 2,
        platforms: 1,
        seed: 3,
    };
    let inputs = (0..FUSE_TICKS + 20).map(|tick| Controls {
        walk: [0.3, -0.5],
        throw: (tick % 50 == 0).then_some(LOB * 0.4),
    });
    check_determinism(&mut Skirmish::new(layout).unwrap(), inputs).unwrap();
}

#[test]
fn a_layout_that_cannot_be_built_is_refused() {
    let refusal = |side, props| {
        let layout = Layout {
            side,
            props,
            ..Layout::SMALL
        };
        Skirmish::new(layout).unwrap_err()
    };
    assert_eq!(refusal(u32::MAX, 0), LayoutError::Side(u32::MAX));
    let (asked, room) = (121, 120);
    assert_eq!(refusal(64, asked), LayoutError::Crowded { asked, room });
}

#[test]
fn a_rollback_of_the_standard_level_ends_where_the_right_inputs_do() {
    const LATE_TICKS: u64 = 7;
    let mut plain = Skirmish::new(Layout::STANDARD).unwrap();
    let mut rollback = Rollback::new(plain.clone(), 12).unwrap();
    let (mut settled, mut expected) = (Vec::new(), Vec::new());
    for turn in 0..4 {
        let mut input = Controls::throwing(Vector::new(5.0, -25.0, turn as f32));
        for _ in 0..LATE_TICKS {
            settled.extend(rollback.advance(&Controls::default()).settled);
        }
        let late = rollback.tick() - LATE_TICKS;
        rollback.correct(late, input).unwrap();
        if turn == 3 {
            assert_same(rollback.past(late).unwrap().0, &plain);
        }
        for _ in 0..LATE_TICKS {
            plain.advance(&std::mem::take(&mut input));
            let world = plain.world();
            expected.extend(world.events().iter().map(|&event| (world.tick(), event)));
        }
        assert_same(rollback.live(), &plain);
    }
    expected.retain(|&(tick, _)| tick <= rollback.oldest_tick());
    let settled = Vec::from_iter(settled.iter().map(|timed| (timed.tick, timed.event)));
    assert!(!settled.is_empty() && settled == expected);
}
