use eframe::egui::{Key, PointerButton};
use forerun::d3::prelude::*;
use forerun::d3::{Doubt, Event};
use forerun_playground::tabs::grenade::{GrenadeTab, Thrown};
use forerun_scenes::grenade::{FUSE_TICKS, Layout, Role, ground_height};

use crate::player::{Player, key_event};

fn place(player: &Player<GrenadeTab>) -> Vector {
    let game = player.tab().game();
    game.world()[game.player()].translation()
}

fn point_at(player: &mut Player<GrenadeTab>, spot: Vector) {
    let at = player.tab().camera().to_screen(player.area("Game"), spot);
    player.point(at.expect("it is in front of the camera"));
}

/// Points at each box in view, nearest first, until the arc meets one.
fn aim_at_a_box(player: &mut Player<GrenadeTab>) {
    let (game, from) = (player.tab().game(), place(player));
    let boxes = game
        .bodies(Role::Prop)
        .map(|prop| (prop, game.world()[prop].translation()));
    let mut ahead = Vec::from_iter(boxes.filter(|(_, at)| at.z < from.z - 3.0));
    ahead.sort_by(|(_, a), (_, b)| a.distance(from).total_cmp(&b.distance(from)));
    for (prop, at) in ahead {
        point_at(player, at);
        if player.tab().flight().unwrap().doubt() == Some(Doubt::Movable(prop)) {
            return;
        }
    }
    panic!("no arc meets a box");
}

#[test]
fn a_grenade_thrown_on_the_move_follows_the_exact_part_that_was_drawn() {
    let mut player = Player::<GrenadeTab>::new();
    player.click("Check determinism");
    player.key_down(Key::A);
    player.run_steps(10);
    aim_at_a_box(&mut player);
    let drawn = player.tab().flight().unwrap().clone();
    let (arc, exact) = (drawn.trajectory(), drawn.exact_ticks());
    assert!((20..FUSE_TICKS).contains(&exact.into()));

    // The pointer moves on in the frame of the throw.
    let elsewhere = eframe::egui::Event::PointerMoved(player.area("Game").center());
    let events = [elsewhere, key_event(Key::Space, true)];
    player.input_mut().events.extend(events);
    for sample in &arc.samples()[1..=exact as usize] {
        player.step();
        let world = player.tab().game().world();
        assert_eq!(world.tick(), sample.tick);
        assert_eq!(*world[arc.body()].position(), sample.pose);
    }
    assert_eq!(player.tab().thrown().map(Thrown::flight), Some(&drawn));
    let report = format!("matched {exact} of {exact} exact ticks");
    assert!(player.state().status().contains(&report));
    player.assert_deterministic();
}

#[test]
fn the_reason_for_an_estimate_is_named() {
    let mut player = Player::<GrenadeTab>::new();
    aim_at_a_box(&mut player);
    let status = player.state().status();
    assert!(status.contains("An estimate after") && status.contains("it meets a box"));
}

#[test]
fn the_arc_lands_under_the_pointer_at_any_angle() {
    let mut player = Player::<GrenadeTab>::new();
    player.click("Pause");
    let spot = Vector::new(0.0, ground_height(0.0, -4.8), -4.8);
    point_at(&mut player, spot);
    let summits = [Key::Q, Key::E, Key::E].map(|key| {
        player.hold(key, 25);
        let flight = player.tab().flight().unwrap();
        let Some(Event::Hit { point, .. }) = flight.hits().next().map(|hit| hit.event) else {
            panic!("it never lands");
        };
        assert!(point.distance(spot) < 0.3, "{point} is not at {spot}");
        flight
            .trajectory()
            .path()
            .fold(f32::MIN, |top, point| top.max(point.y))
    });
    assert!(summits[0] < summits[1] && summits[1] < summits[2]);
}

#[test]
fn the_keys_walk_as_the_camera_looks() {
    let mut player = Player::<GrenadeTab>::blind();
    let start = place(&player);
    player.hold(Key::W, 15);
    let (turning_point, view) = (place(&player), player.area("Game"));
    assert!(turning_point.z < start.z - 1.0);

    let [from, to] = [0.4, 0.65].map(|x| view.lerp_inside([x, 0.5]));
    player.drag(PointerButton::Secondary, from, to);
    player.hold(Key::W, 15);
    assert!(place(&player).x > turning_point.x + 0.5);
    assert!(player.tab().game().grenades().is_empty());
}

#[test]
fn a_click_or_a_drag_throws_even_with_the_prediction_off() {
    let mut player = Player::<GrenadeTab>::blind();
    let view = player.area("Game");
    assert!(player.tab().flight().is_none());
    player.click_at(view.center());
    let [from, to] = [0.3, 0.6].map(|x| view.lerp_inside([x, 0.5]));
    player.drag(PointerButton::Primary, from, to);
    assert_eq!(player.tab().game().grenades().len(), 2);
    player.wait_until(FUSE_TICKS as usize, |tab| tab.game().grenades().is_empty());
}

#[test]
fn the_large_level_has_an_arc_and_stays_open_on_a_restart() {
    let mut player = Player::<GrenadeTab>::new();
    player.click("Large");
    player.press(Key::R);
    assert_eq!(player.tab().game().layout(), Layout::STANDARD);
    assert!(player.tab().flight().unwrap().exact_ticks() > 20);
}

#[test]
fn the_camera_goes_on_turning_after_a_throw() {
    let mut player = Player::<GrenadeTab>::blind();
    let game = player.area("Game");
    player.button(PointerButton::Secondary, game.center(), true);
    player.click_at(game.center());
    assert_eq!(player.tab().game().grenades().len(), 1);
    let yaw = player.tab().camera().yaw;
    player.point(game.lerp_inside([0.6, 0.5]));
    assert!(player.tab().camera().yaw < yaw - 0.1);
}

#[test]
fn a_release_that_is_reported_twice_throws_once() {
    let mut player = Player::<GrenadeTab>::blind();
    let middle = player.area("Game").center();
    player.click_at(middle);
    player.button(PointerButton::Primary, middle, false);
    let bodies = player.tab().game().world().bodies.iter();
    let grenades = bodies.filter(|(_, body)| Role::of(body) == Some(Role::Grenade));
    assert_eq!(grenades.count(), 1);
}

#[test]
fn an_arc_that_the_horizon_cuts_short_is_exact_only_as_far_as_shown() {
    let mut player = Player::<GrenadeTab>::new();
    player.type_number("Horizon", "0.5");
    player.press(Key::Enter);
    assert_eq!(player.tab().flight().unwrap().doubt(), None);
    assert!(player.says("Exact as far as shown"));
}

#[test]
fn an_arc_that_meets_only_the_ground_until_the_blast_is_exact_all_the_way() {
    let mut player = Player::<GrenadeTab>::new();
    player.click("Pause");
    let game = player.area("Game");
    let mut spots = [0.7, 0.5, 0.3]
        .into_iter()
        .flat_map(|down| [0.1, 0.3, 0.7, 0.9].map(|across| game.lerp_inside([across, down])));
    let is_any_clear = spots.any(|spot| {
        player.point(spot);
        player.tab().flight().unwrap().doubt().is_none()
    });
    assert!(is_any_clear, "every arc meets something");
    let exact = player.tab().flight().unwrap().exact_ticks();
    assert_eq!(u64::from(exact), FUSE_TICKS);
    assert!(player.says("Exact all the way"));
}
