use eframe::egui::{Key, Modifiers, PointerButton, vec2};
use forerun::checksum;
use forerun::prelude::*;
use forerun_playground::tabs::posing::PosingTab;
use forerun_scenes::posing::{Fall, GOAL_TICKS, Outcome, Part, Preset};

use crate::player::{PATIENCE_FRAMES, Player};

fn foreseen_end(player: &mut Player<PosingTab>) -> Fall {
    player.wait_until(PATIENCE_FRAMES, |tab| tab.forecast().is_some());
    player.tab().forecast().unwrap().end().clone()
}

fn tick(player: &Player<PosingTab>) -> u64 {
    player.tab().game().now().world().tick()
}

#[test]
fn doing_nothing_hits_the_head_as_foreseen() {
    let mut player = Player::<PosingTab>::new();
    player.click("Check determinism");
    let foreseen = foreseen_end(&mut player);
    assert!(matches!(foreseen.outcome(), Some(Outcome::HeadHit(_))));
    assert_eq!(tick(&player), 0);

    player.hold(Key::Space, GOAL_TICKS as usize);
    assert_eq!(
        checksum(player.tab().game().now()).unwrap(),
        checksum(&foreseen).unwrap()
    );
    player.assert_deterministic();
}

#[test]
fn a_dragged_hand_follows_the_pointer_and_changes_the_future() {
    let mut player = Player::<PosingTab>::new();
    let before = foreseen_end(&mut player);
    let hand = |player: &Player<PosingTab>| {
        let (rig, pose) = (player.tab().rig(), player.tab().game().target());
        rig.dot(player.area("Rig"), pose, Part::RightHand).unwrap()
    };
    let from = hand(&player);
    let to = from + vec2(50.0, -70.0);
    player.drag(PointerButton::Primary, from, to);

    assert!(hand(&player).distance(to) < 1.0);
    let pose = player.tab().game().target();
    assert_eq!(
        pose.angles(Part::LeftUpperArm),
        pose.angles(Part::RightUpperArm)
    );
    assert_ne!(
        checksum(&foreseen_end(&mut player)).unwrap(),
        checksum(&before).unwrap()
    );
}

#[test]
fn each_turn_is_undone_with_its_pose() {
    let mut player = Player::<PosingTab>::new();
    player.hold(Key::Space, 10);
    player.click("Tuck");
    player.click("Advance");
    player.run_steps(30);
    player.click("Star");
    assert_eq!(tick(&player), 25);

    player.click("Undo");
    assert_eq!(tick(&player), 10);
    assert_eq!(*player.tab().game().target(), Preset::Tuck.pose());
    player.press(Key::Z);
    assert_eq!(tick(&player), 0);
    foreseen_end(&mut player);
    assert_eq!(player.tab().forecast().unwrap().start_tick(), 0);
}

fn show_me(player: &mut Player<PosingTab>) -> Fall {
    player.click("Show me");
    player.wait_until(PATIENCE_FRAMES, |tab| tab.rescue().is_some());
    foreseen_end(player)
}

#[test]
fn show_me_saves_the_figure_from_the_start_as_foreseen_and_again_after_undo() {
    let mut player = Player::<PosingTab>::new();
    let foreseen = show_me(&mut player);
    assert_eq!(
        (tick(&player), foreseen.outcome()),
        (0, Some(Outcome::Saved))
    );

    player.click("Off");
    for undos in [0, 2] {
        (0..undos).for_each(|_| player.press(Key::Z));
        assert_eq!(player.tab().game().now().outcome(), None);
        player.key_down(Key::Space);
        player.wait_until(GOAL_TICKS as usize, |tab| {
            tab.game().now().outcome().is_some()
        });
        player.key_up(Key::Space);
        assert_eq!(
            checksum(player.tab().game().now()).unwrap(),
            checksum(&foreseen).unwrap()
        );
    }
}

#[test]
fn turning_the_prediction_off_ends_the_search() {
    let mut player = Player::<PosingTab>::new();
    player.click("Show me");
    assert!(player.says("Looking for"));
    player.quick_tap(PointerButton::Primary, player.area("Off").center());
    assert!(!player.says("Looking for"));
}

#[test]
fn control_z_undoes_a_turn() {
    let mut player = Player::<PosingTab>::blind();
    player.hold(Key::Space, 3);
    player.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    player.step();
    assert_eq!(tick(&player), 0);
}

#[test]
fn show_me_starts_from_the_present_and_gives_way_to_the_player() {
    let mut player = Player::<PosingTab>::new();
    player.hold(Key::Space, 10);
    assert_eq!(show_me(&mut player).outcome(), Some(Outcome::Saved));
    let (from, shown) = player.tab().rescue().unwrap().steps().next().unwrap();
    assert_eq!((from, *player.tab().game().target()), (10, shown.pose()));

    let other = Preset::ALL.into_iter().find(|&preset| preset != shown);
    player.click(other.unwrap().name());
    assert_eq!(player.tab().rescue(), None);

    show_me(&mut player);
    player.click("Undo");
    assert_eq!((tick(&player), player.tab().rescue()), (0, None));
}
