mod editing;

use eframe::egui::{Key, PointerButton, Pos2, Shape};
use egui_kittest::kittest::Queryable as _;
use forerun::d2::prelude::*;
use forerun::design::StrategyFinder;
use forerun::{Batch, checksum};
use forerun_playground::tabs::ball::BallTab;
use forerun_scenes::ball_shooting::{BallShooting, Level, SHOT_TICKS, Shot};

use crate::player::{PATIENCE_FRAMES, Player};

fn on_screen(player: &Player<BallTab>, point: impl Into<Vector>) -> Pos2 {
    let camera = player.tab().camera(player.area("Game"));
    camera.to_screen(point.into())
}

fn level(player: &Player<BallTab>) -> Level {
    player.tab().game().level().clone()
}

fn foreseen_end(player: &mut Player<BallTab>) -> BallShooting {
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    player.tab().forecast().unwrap().end().clone()
}

fn assert_ends_as(player: &mut Player<BallTab>, foreseen: &BallShooting) {
    player.wait_until(SHOT_TICKS as usize, |tab| tab.game().is_over());
    assert_eq!(
        checksum(player.tab().game()).unwrap(),
        checksum(foreseen).unwrap()
    );
}

fn name_file(player: &mut Player<BallTab>, path: &std::path::Path) {
    player.click("Level file");
    player.key_press_modifiers(eframe::egui::Modifiers::COMMAND, Key::A);
    player
        .get_by_label("Level file")
        .type_text(path.to_str().unwrap());
    player.press(Key::Enter);
}

#[test]
fn a_shot_aimed_by_dragging_ends_as_it_was_previewed() {
    let mut player = Player::<BallTab>::new();
    player.click("Check determinism");
    let launcher = Vector::from(level(&player).launcher);
    let [from, to] = [launcher, launcher + Vector::new(4.0, 0.8)].map(|at| on_screen(&player, at));
    player.drag(PointerButton::Primary, from, to);
    assert!((player.tab().shot().angle - 11.31).abs() < 0.01);
    assert!(!player.tab().game().is_fired());

    let foreseen = foreseen_end(&mut player);
    assert!(foreseen.score() > 0);
    player.press(Key::Space);
    assert_ends_as(&mut player, &foreseen);
    player.assert_deterministic();
}

#[test]
fn a_quick_tap_aims() {
    let mut player = Player::<BallTab>::new();
    let launcher = Vector::from(level(&player).launcher);
    let at = on_screen(&player, launcher + Vector::splat(2.0));
    player.quick_tap(PointerButton::Primary, at);
    assert!((player.tab().shot().angle - 45.0).abs() < 0.01);
}

#[test]
fn hovering_on_the_heatmap_previews_a_shot_and_clicking_fires_it() {
    let mut player = Player::<BallTab>::new();
    let (aim, map) = (player.tab().shot(), player.area("Heatmap of shots"));
    let at = map.lerp_inside([1.0 / 3.0, 0.25]);
    player.point(at);
    let Shot { angle, speed } = player.tab().shot();
    assert!((angle - 10.0).abs() < 0.01 && (speed - 19.5).abs() < 0.01);
    let foreseen = foreseen_end(&mut player);

    player.point(player.area("Game").center());
    assert_eq!(player.tab().shot(), aim);
    player.click_at(at);
    assert_ends_as(&mut player, &foreseen);
}

#[test]
fn a_single_step_releases_the_shot_that_is_previewed() {
    let mut player = Player::<BallTab>::new();
    let (aim, map) = (player.tab().shot(), player.area("Heatmap of shots"));
    player.point(map.center());
    let previewed = player.tab().shot();
    assert_ne!(previewed, aim);
    player.press(Key::N);
    assert!(player.tab().game().is_fired());
    assert_eq!(player.tab().shot(), previewed);
}

#[test]
fn the_message_after_a_shot_is_written_below_every_box() {
    let mut player = Player::<BallTab>::blind();
    player.press(Key::Space);
    player.wait_until(SHOT_TICKS as usize, |tab| tab.game().is_over());
    let message = player
        .output()
        .shapes
        .iter()
        .find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text().starts_with("Aim again") => {
                Some(text.visual_bounding_rect())
            }
            _ => None,
        });
    let ground = player
        .area("Game")
        .with_min_y(on_screen(&player, Vector::ZERO).y);
    assert!(ground.contains_rect(message.unwrap()));
}

#[test]
fn an_angle_just_below_zero_is_written_without_a_sign() {
    let mut player = Player::<BallTab>::new();
    let launcher = Vector::from(level(&player).launcher);
    player.click_at(on_screen(&player, launcher + Vector::new(4.0, -0.002)));
    assert!(player.tab().shot().angle < 0.0);
    assert!(player.state().status().starts_with("Ball shooting: 0.0°"));
}

#[test]
fn with_prediction_off_nothing_is_foreseen() {
    let mut player = Player::<BallTab>::new();
    // The cone comes first, so only after it would the heatmap grow.
    player.wait_until(PATIENCE_FRAMES, |tab| tab.odds().is_some());
    player.click("Off");
    let samples = player.tab().heatmap().len();
    player.run_steps(20);
    assert!(player.tab().forecast().is_none());
    assert_eq!(player.tab().heatmap().len(), samples);
}

#[test]
fn the_cone_spread_over_frames_equals_one_blocking_call() {
    let mut player = Player::<BallTab>::new();
    player.wait_until(PATIENCE_FRAMES, |tab| tab.odds().is_some());
    let (game, aim) = (player.tab().game(), player.tab().shot());
    let plain = Batch::new(game).odds(
        48,
        0,
        |fork, rng| {
            let shot = [
                aim.angle + 1.5 * rng.normal(),
                aim.speed + 0.3 * rng.normal(),
            ];
            let fork = fork.track([game.ball()]).hold(Some(shot.into()));
            fork.until(BallShooting::is_over).run(SHOT_TICKS)
        },
        |future| future.end().score() >= 600,
    );
    assert_eq!(player.tab().odds(), plain.ok().as_ref());

    player.press(Key::ArrowLeft);
    assert!(player.tab().odds().is_none(), "they were another aim's");
}

#[test]
#[ignore = "takes half a minute"]
fn the_strategies_spread_over_frames_equal_one_blocking_call() {
    // One box is quicker to shoot at than the default level's twelve.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one box.toml");
    let mut level = Level::default();
    level.boxes.truncate(1);
    std::fs::write(&path, level.to_toml()).unwrap();
    let mut player = Player::<BallTab>::new();
    player.click("Edit level");
    name_file(&mut player, &path);
    player.click("Load");

    player.wait_until(PATIENCE_FRAMES, |tab| tab.strategies().is_some());
    let tab = player.tab();
    let game = tab.game();
    let score = |shot: [f32; 2]| game.score_of(shot.into()) as f32;
    let plain = StrategyFinder::new(100.0, [1.5, 0.3]).runs(100);
    let plain = plain.find(tab.heatmap(), score).unwrap();
    assert_eq!(tab.strategies(), Some(&plain));

    player.step();
    player.get_by_label_contains("1.  ").click_accesskit();
    player.step();
    assert_eq!(player.tab().shot(), plain[0].safe.point.into());
}

#[test]
fn a_score_at_a_short_horizon_is_not_called_the_shots() {
    let mut player = Player::<BallTab>::new();
    player.type_number("Horizon", "0.5");
    player.press(Key::Enter);
    foreseen_end(&mut player);
    assert!(player.state().status().ends_with("0 at the horizon"));
}
