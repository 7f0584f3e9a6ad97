//! Editing a level, undoing that, and its files.

use std::path::Path;

use eframe::egui::{Key, PointerButton, vec2};
use egui_kittest::kittest::Queryable as _;
use forerun::checksum;
use forerun::d2::prelude::*;
use forerun_playground::tabs::ball::BallTab;
use forerun_scenes::ball_shooting::{Colour, Level, LevelBox, SHOT_TICKS};

use super::{level, name_file, on_screen};
use crate::player::{PATIENCE_FRAMES, Player};

const LOB: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../forerun-scenes/levels/lob.toml"
);

fn editing() -> Player<BallTab> {
    let mut player = Player::<BallTab>::blind();
    player.click("Edit level");
    player
}

fn goal(player: &Player<BallTab>) -> String {
    player.get_by_label("Goal").value().unwrap()
}

fn set_goal(player: &mut Player<BallTab>, points: f64) {
    player.get_by_label("Goal").set_value_accesskit(points);
    player.run_steps(2);
}

fn load(player: &mut Player<BallTab>, path: &Path) {
    name_file(player, path);
    player.click("Load");
}

/// Loads the default level with only these boxes, each given as its centre and size.
fn load_boxes(player: &mut Player<BallTab>, boxes: &[([f32; 2], [f32; 2])]) {
    let mut level = Level::default();
    let green = |&(centre, size)| LevelBox {
        colour: Colour::Green,
        centre,
        size,
    };
    level.boxes = boxes.iter().map(green).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, level.to_toml()).unwrap();
    load(player, file.path());
}

/// Where the boxes are on the screen, in metres.
fn places(player: &Player<BallTab>) -> Vec<Vector> {
    let game = player.tab().game();
    let targets = game.targets().iter();
    targets
        .map(|target| game.world()[target.body].translation())
        .collect()
}

#[track_caller]
fn assert_near(place: Vector, expected: impl Into<Vector>) {
    assert!(place.distance(expected.into()) < 0.03, "{place}");
}

fn says(player: &Player<BallTab>, words: &str) -> bool {
    player.query_all_by_label_contains(words).next().is_some()
}

#[test]
fn the_goal_follows_edits_until_the_designer_sets_it() {
    let mut player = editing();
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
fn a_goal_that_was_set_stays_when_the_levels_own_passes_through_it() {
    for typed in ["500", "600"] {
        let mut player = editing();
        player.type_number("Goal", typed);
        player.press(Key::Enter);
        for green in [[12.5, 3.4], [13.5, 3.4]] {
            player.click_at(on_screen(&player, green));
        }
        player.step();
        assert_eq!(level(&player).default_goal(), 400);
        assert_eq!(goal(&player), format!("{typed} points"));
    }
}

#[test]
fn a_finger_that_rests_on_a_box_removes_it() {
    let mut player = editing();
    let top = on_screen(&player, [9.5, 1.2]);
    player.touch(top);
    player.run_steps(60);
    player.button(PointerButton::Primary, top, false);
    assert_eq!(level(&player).boxes, Level::default().boxes[..11]);
}

#[test]
fn boxes_are_added_recoloured_moved_and_removed_and_the_heatmap_starts_again() {
    let mut player = Player::<BallTab>::new();
    let before = level(&player);
    player.wait_until(PATIENCE_FRAMES, |tab| !tab.heatmap().is_empty());
    player.click("Off");
    player.click("Edit level");
    let last_box = |player: &Player<BallTab>| *level(player).boxes.last().unwrap();
    let [here, there] = [[2.0, 0.4], [6.0, 0.4]].map(|point| on_screen(&player, point));

    player.click_at(here);
    assert_eq!(level(&player).boxes.len(), before.boxes.len() + 1);
    assert_eq!(last_box(&player).colour, Colour::Green);
    assert!(player.tab().heatmap().is_empty());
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
    let mut player = editing();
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
    let mut player = editing();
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
    let mut player = editing();
    name_file(&mut player, &pipe);
    player.click("Load");
    player.get_by_label_contains("is not a regular file");
    player.click("Save");
    player.get_by_label_contains("was left alone");
    assert!(!pipe.is_file());
}

#[test]
fn a_box_is_stacked_on_one_that_has_dropped() {
    let mut player = editing();
    let bottom = on_screen(&player, [9.5, 0.4]);
    player.drag(PointerButton::Secondary, bottom, bottom);
    player.click_at(on_screen(&player, [9.5, 1.2]));
    assert_near(places(&player)[10], [9.5, 0.4]);
    assert_near(places(&player)[11], [9.5, 1.2]);
}

#[test]
fn a_box_that_has_toppled_stays_on_its_side_through_an_edit() {
    let mut player = editing();
    // It stands beyond the edge of a block.
    load_boxes(&mut player, &[([11.75, 4.0], [0.3, 2.0])]);
    let lying = places(&player)[0];
    assert!(lying.y < 0.2, "{lying}");
    player.click_at(on_screen(&player, [2.0, 0.4]));
    assert_eq!(level(&player).boxes[0].size, [2.0, 0.3]);
    assert_near(places(&player)[0], lying);
}

#[test]
fn the_view_and_a_recolouring_ignore_the_height_that_a_box_fell_from() {
    let mut player = editing();
    load_boxes(&mut player, &[([7.0, 0.4], [0.8, 0.8])]);
    let at = on_screen(&player, [7.0, 0.4]);
    load_boxes(&mut player, &[([7.0, 20.0], [0.8, 0.8])]);
    assert_eq!(on_screen(&player, [7.0, 0.4]), at);
    let before = checksum(player.tab().game().world()).unwrap();
    player.click_at(at);
    assert_eq!(level(&player).boxes[0].colour, Colour::Grey);
    assert_eq!(checksum(player.tab().game().world()).unwrap(), before);
}

#[test]
fn after_a_shot_a_click_or_drag_only_puts_the_boxes_back() {
    let mut player = editing();
    let [empty, home] = [[7.0, 0.4], [9.5, 0.4]].map(|point| on_screen(&player, point));
    for (button, from, to) in [
        (PointerButton::Primary, empty, empty),
        (PointerButton::Secondary, home, home),
        (PointerButton::Primary, home, empty),
    ] {
        player.press(Key::Space);
        player.run_steps(3);
        player.drag(button, from, to);
        assert!(!player.tab().game().is_fired());
        assert_eq!(level(&player), Level::default());
    }

    player.press(Key::Space);
    player.quick_tap(PointerButton::Primary, empty);
    assert!(!player.tab().game().is_fired());
    assert_eq!(level(&player), Level::default());

    player.click_at(empty);
    assert_ne!(level(&player), Level::default());
}

#[test]
fn opening_the_editor_puts_the_boxes_back() {
    let mut player = Player::<BallTab>::blind();
    player.press(Key::Space);
    player.wait_until(SHOT_TICKS as usize, |tab| tab.game().is_over());
    player.click("Edit level");
    assert!(!player.tab().game().is_fired());
}

#[test]
fn only_the_last_outcome_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = editing();
    load_boxes(&mut player, &[([10.0, 900.0], [0.8, 0.8])]);
    assert!(says(&player, "do not come to rest") && !says(&player, "Loaded"));
    assert_eq!(level(&player), Level::default());

    name_file(&mut player, &folder.path().join("level.toml"));
    player.click("Save");
    assert!(says(&player, "Saved") && !says(&player, "do not come to rest"));
    player.click_at(on_screen(&player, [2.0, 0.4]));
    player.step();
    assert!(!says(&player, "Saved"));

    player.click("Load");
    assert!(says(&player, "Loaded"));
    player.click("Undo");
    assert!(!says(&player, "Loaded"));
}

#[test]
fn a_loaded_level_has_its_own_goal_and_one_out_of_reach_is_pointed_out() {
    let mut player = editing();
    set_goal(&mut player, 1200.0);
    load(&mut player, Path::new(LOB));
    assert_eq!(goal(&player), "300 points");
    set_goal(&mut player, 601.0);
    assert!(says(&player, "the green boxes are worth 600 points"));
    set_goal(&mut player, 1.0);
    assert_eq!(goal(&player), "1 point");
    assert!(!says(&player, "No shot can win"));
}

#[test]
fn a_name_gets_the_extension_unless_it_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = editing();
    for (typed, saved) in [
        ("mine", "mine.toml"),
        ("take 1.5 ", "take 1.5.toml"),
        ("LOUD.TOML", "LOUD.TOML"),
    ] {
        name_file(&mut player, &folder.path().join(typed));
        player.click("Save");
        assert!(folder.path().join(saved).is_file(), "{saved}");
        load(&mut player, &folder.path().join(typed));
        assert!(
            says(
                &player,
                &format!("Loaded {}", folder.path().join(saved).display())
            ),
            "{typed}"
        );
    }
    name_file(&mut player, &folder.path().join(""));
    player.click("Save");
    assert!(says(&player, "type a file name"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_long_line_gets_a_short_message() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "word ".repeat(20_000)).unwrap();
    let mut player = editing();
    load(&mut player, file.path());
    let message = player.get_by_label_contains("expected `=`");
    assert!(message.rect().height() < 150.0);
}

#[test]
fn each_edit_drag_and_load_is_one_step_of_undo_and_redo() {
    let design = |player: &mut Player<BallTab>| {
        player.step();
        (checksum(player.tab().game()).unwrap(), goal(player))
    };
    let mut player = editing();
    let mut versions = vec![design(&mut player)];
    let [here, there] = [[2.0, 0.4], [6.0, 0.4]].map(|point| on_screen(&player, point));
    let number = player.area("Goal").center();
    for (button, from, to) in [
        (PointerButton::Primary, here, here),
        (PointerButton::Primary, here, there),
        (PointerButton::Primary, there, there),
        (PointerButton::Primary, number, number + vec2(30.0, 0.0)),
        (PointerButton::Secondary, there, there),
    ] {
        player.drag(button, from, to);
        versions.push(design(&mut player));
    }
    load(&mut player, Path::new(LOB));
    versions.push(design(&mut player));
    assert!(versions.array_windows().all(|[one, next]| one != next));

    for version in versions.iter().rev().skip(1) {
        player.press(Key::Z);
        assert_eq!(&design(&mut player), version);
    }
    for version in &versions[1..] {
        player.click("Redo");
        assert_eq!(&design(&mut player), version);
    }
}

#[test]
fn the_undo_key_does_nothing_while_typing_or_dragging() {
    let mut player = editing();
    let [here, there] = [[2.0, 0.4], [6.0, 0.4]].map(|point| on_screen(&player, point));
    player.click_at(here);
    player.click("Level file");
    player.press(Key::Z);
    player.click("Edit level");
    player.button(PointerButton::Primary, here, true);
    player.point(there);
    player.press(Key::Z);
    player.button(PointerButton::Primary, there, false);
    assert_near(places(&player)[12], [6.0, 0.4]);
}

#[test]
fn a_carried_box_outlasts_a_right_click_and_goes_back_when_the_focus_is_lost() {
    let mut player = editing();
    let [here, there] = [[2.0, 0.4], [6.0, 0.4]].map(|point| on_screen(&player, point));
    player.click_at(here);
    player.interrupted_drag(here, there);
    let moved = level(&player);
    assert_eq!(moved.boxes.last().unwrap().centre, [6.0, 0.4]);

    player.button(PointerButton::Primary, there, true);
    player.point(here);
    player.lose_focus();
    assert_eq!(level(&player), moved);
}
