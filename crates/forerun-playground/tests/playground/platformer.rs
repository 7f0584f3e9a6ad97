use forerun_playground::tabs::platformer::PlatformerTab;

use crate::player::Player;

#[test]
fn time_passes() {
    let mut player = Player::<PlatformerTab>::new();
    player.wait_until(30, |tab| tab.game().tick() >= 30);
}
