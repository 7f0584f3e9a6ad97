use eframe::egui::{Key, PointerButton, Pos2};
use egui_kittest::kittest::Queryable as _;
use forerun::d2::prelude::*;
use forerun::design::StrategyFinder;
use forerun::{Batch, checksum};
use forerun_playground::tabs::ball::BallTab;
use forerun_scenes::ball_shooting::{BallShooting, Colour, Level, SHOT_TICKS, Shot};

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
    player.step();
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
fn the_goal_follows_edits_until_the_designer_sets_it() {
    let goal = |player: &Player<BallTab>| player.get_by_label("Goal").value().unwrap();
    let mut player = Player::<BallTab>::new();
    player.click("Edit level");
    player.click_at(on_screen(&player, [2.0, 0.4]));
    player.step();
    assert_eq!(goal(&player), "700 points");

    player.get_by_label("Goal").set_value_accesskit(1000.0);
    player.step();
    player.click_at(on_screen(&player, [6.0, 0.4]));
    player.step();
    assert_eq!(level(&player).boxes.len(), Level::default().boxes.len() + 2);
    assert_eq!(goal(&player), "1000 points");
}

#[test]
fn boxes_are_added_recoloured_moved_and_removed_and_the_heatmap_starts_again() {
    let mut player = Player::<BallTab>::new();
    let before = level(&player);
    player.wait_until(PATIENCE_FRAMES, |tab| tab.heatmap().len() > 200);
    player.click("Edit level");
    let last_box = |player: &Player<BallTab>| *level(player).boxes.last().unwrap();
    let [here, there] = [[2.0, 0.4], [6.0, 0.4]].map(|point| on_screen(&player, point));

    player.click_at(here);
    assert_eq!(level(&player).boxes.len(), before.boxes.len() + 1);
    assert_eq!(last_box(&player).colour, Colour::Green);
    assert!(player.tab().heatmap().len() < 200);
    player.click_at(here);
    assert_eq!(last_box(&player).colour, Colour::Grey);
    player.drag(PointerButton::Primary, here, there);
    assert_eq!(last_box(&player).centre, [6.0, 0.4]);
    player.drag(PointerButton::Secondary, there, there);
    assert_eq!(level(&player), before);
}

#[test]
fn a_saved_level_loads_again_and_other_files_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::<BallTab>::new();
    player.click("Edit level");
    name_file(&mut player, &folder.path().join("my level.toml"));
    player.click_at(on_screen(&player, [2.0, 0.4]));
    let saved = level(&player);
    player.click("Save");
    player.click_at(on_screen(&player, [6.0, 0.4]));
    assert_ne!(level(&player), saved);
    player.click("Load");
    assert_eq!(level(&player), saved);

    let notes = folder.path().join("notes.toml");
    std::fs::write(&notes, "mine = 1").unwrap();
    name_file(&mut player, &notes);
    player.click("Save");
    player.get_by_label_contains("is not a level");
    assert_eq!(std::fs::read_to_string(&notes).unwrap(), "mine = 1");
    player.click("Load");
    player.get_by_label_contains("unknown field `mine`");
    assert_eq!(level(&player), saved);
}

#[test]
#[cfg(unix)]
fn saving_over_a_level_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt as _;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("private.toml");
    std::fs::write(&path, Level::default().to_toml()).unwrap();
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o640)).unwrap();
    let mut player = Player::<BallTab>::new();
    player.click("Edit level");
    name_file(&mut player, &path);
    player.click_at(on_screen(&player, [2.0, 0.4]));
    player.click("Save");
    assert_ne!(Level::read(&path).unwrap(), Level::default());
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_refused_and_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe.toml");
    let made = std::process::Command::new("mkfifo").arg(&pipe).status();
    assert!(made.unwrap().success());
    let mut player = Player::<BallTab>::new();
    player.click("Edit level");
    name_file(&mut player, &pipe);
    player.click("Load");
    player.get_by_label_contains("is not a regular file");
    player.click("Save");
    player.get_by_label_contains("was left alone");
    assert!(!pipe.is_file());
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
