//! What simulation and prediction cost a frame in each tab, with the input changing on every frame.
//!
//! It drives the whole app without a window. A prediction that does not fit its slice of a frame is
//! finished in the next, so the last column says how often that happens.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/playground/player.rs"]
mod player;

use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use forerun_playground::shell::{FrameCost, PREDICTION_BUDGET, Tab};
use forerun_playground::tabs::ball::BallTab;
use forerun_playground::tabs::bike::{AssistedBikeTab, BikeTab};
use forerun_playground::tabs::car::CarTab;
use forerun_playground::tabs::grenade::GrenadeTab;
use forerun_playground::tabs::pool::PoolTab;
use forerun_playground::tabs::posing::PosingTab;
use forerun_playground::tabs::runner::{TimelineTab, TurnBasedTab};
use forerun_scenes::posing::Part;
use forerun_scenes::runner::TIMELINE_TICKS;
use player::{Player, key_event};

const FRAMES: usize = 1000;
const TARGET: Duration = Duration::from_millis(8);

fn main() -> std::process::ExitCode {
    println!("Milliseconds of simulation and prediction in {FRAMES} frames");
    println!(
        "{:18} median    p99    max  p99 with heatmap  slices used up",
        ""
    );
    let slowest = [
        pool(),
        ball(),
        posing(),
        turn_based(),
        timeline(),
        car(),
        bike(),
        assisted_bike(),
        grenade(),
    ];
    let slowest = slowest.into_iter().max().unwrap_or_default();
    println!("The slowest p99 is {slowest:.2?}, and the target is {TARGET:?}");
    u8::from(slowest > TARGET).into()
}

/// Swings the aim of the break round the table.
fn pool() -> Duration {
    let mut player = Player::<PoolTab>::new();
    let view = player.area("Game");
    player.button(PointerButton::Primary, view.center(), true);
    let target = |frame| view.lerp_inside([0.7, wave(frame, 0.5, 0.3, 197.0)]);
    measure(
        &mut player,
        |_| false,
        |frame| vec![Event::PointerMoved(target(frame))],
    )
}

fn ball() -> Duration {
    let mut player = Player::<BallTab>::new();
    let map = player.area("Heatmap of shots");
    measure(
        &mut player,
        |_| false,
        |frame| {
            vec![Event::PointerMoved(map.lerp_inside([
                wave(frame, 0.5, 0.45, 97.0),
                wave(frame, 0.5, 0.45, 41.0),
            ]))]
        },
    )
}

fn posing() -> Duration {
    let mut player = Player::<PosingTab>::new();
    let (rig, pose) = (player.area("Rig"), player.tab().game().target());
    let hand = player.tab().rig().dot(rig, pose, Part::RightHand);
    player.button(PointerButton::Primary, hand.expect("it is in view"), true);
    measure(
        &mut player,
        |tab| tab.game().now().outcome().is_some(),
        |frame| {
            let at = rig.lerp_inside([wave(frame, 0.6, 0.1, 53.0), wave(frame, 0.3, 0.15, 31.0)]);
            vec![Event::PointerMoved(at), key_event(Key::Space, true)]
        },
    )
}

fn turn_based() -> Duration {
    let mut player = Player::<TurnBasedTab>::new();
    measure(
        &mut player,
        |tab| tab.game().runner().outcome().is_some(),
        |frame| {
            let is_even = frame % 2 == 0;
            vec![
                key_event(Key::Q, is_even),
                key_event(Key::W, !is_even),
                key_event(Key::Space, true),
            ]
        },
    )
}

/// Paints one more tick on each frame, then erases them likewise.
fn timeline() -> Duration {
    const STROKE_FRAMES: usize = FRAMES / 2;
    let mut player = Player::<TimelineTab>::new();
    let tracks = player.area("Tracks");
    let events = |frame: usize| {
        let tick = frame % STROKE_FRAMES;
        let pos = tracks.lerp_inside([(tick as f32 + 0.5) / TIMELINE_TICKS as f32, 0.1]);
        let click = Event::PointerButton {
            pos,
            button: [PointerButton::Primary, PointerButton::Secondary][frame / STROKE_FRAMES],
            pressed: tick == 0,
            modifiers: Modifiers::NONE,
        };
        let click = (tick == 0 || tick == STROKE_FRAMES - 1).then_some(click);
        [Event::PointerMoved(pos)]
            .into_iter()
            .chain(click)
            .collect()
    };
    measure(&mut player, |_| false, events)
}

fn car() -> Duration {
    let mut player = Player::<CarTab>::new();
    let view = player.area("Game");
    measure(
        &mut player,
        |tab| tab.game().outcome().is_some(),
        |frame| {
            let at = view.lerp_inside([wave(frame, 0.5, 0.02, 13.0), 0.5]);
            vec![
                Event::PointerMoved(at),
                key_event(Key::W, true),
                key_event(Key::A, true),
            ]
        },
    )
}

fn bike() -> Duration {
    let mut player = Player::<BikeTab>::new();
    let view = player.area("Game");
    player.button(PointerButton::Primary, view.center(), true);
    measure(
        &mut player,
        |tab| tab.game().fell_at().is_some(),
        |frame| {
            vec![Event::PointerMoved(
                view.lerp_inside([wave(frame, 0.5, 0.004, 13.0), 0.5]),
            )]
        },
    )
}

/// Drags the target from side to side.
fn assisted_bike() -> Duration {
    let mut player = Player::<AssistedBikeTab>::new();
    let view = player.area("Game");
    player.button(PointerButton::Primary, view.center(), true);
    let target = |frame| view.lerp_inside([wave(frame, 0.5, 0.1, 197.0), 0.3]);
    measure(
        &mut player,
        |tab| tab.game().bike().fell_at().is_some(),
        |frame| vec![Event::PointerMoved(target(frame))],
    )
}

/// Walks to and fro in the large level, and throws every two seconds.
fn grenade() -> Duration {
    let mut player = Player::<GrenadeTab>::new();
    player.click("Large");
    let view = player.area("Game");
    measure(
        &mut player,
        |_| false,
        |frame| {
            let at = view.lerp_inside([wave(frame, 0.5, 0.4, 97.0), wave(frame, 0.4, 0.2, 41.0)]);
            vec![
                Event::PointerMoved(at),
                key_event(Key::A, frame % 400 < 200),
                key_event(Key::D, frame % 400 >= 200),
                key_event(Key::Space, frame % 120 == 0),
            ]
        },
    )
}

/// Plays `events` on each frame, restarting a game that `is_over`. Returns the 99th percentile.
fn measure<T: Tab>(
    player: &mut Player<T>,
    is_over: impl Fn(&T) -> bool,
    events: impl Fn(usize) -> Vec<Event>,
) -> Duration {
    let mut costs = Vec::new();
    for frame in 0..FRAMES {
        let restart = key_event(Key::R, is_over(player.tab()));
        let input = &mut player.input_mut().events;
        input.extend(events(frame).into_iter().chain([restart]));
        player.step();
        costs.push(player.state().last_cost());
    }
    let percentile = |percent: usize, part: fn(&FrameCost) -> Duration| {
        let mut sorted: Vec<Duration> = costs.iter().map(part).collect();
        sorted.sort();
        sorted[(FRAMES * percent).div_ceil(100) - 1]
    };
    let played =
        [50, 99, 100].map(|percent| percentile(percent, |cost| cost.simulation + cost.prediction));
    let with_work = percentile(99, |cost| cost.simulation + cost.prediction + cost.work);
    print!("{:18}", player.tab().about().title);
    for (cost, width) in played.into_iter().chain([with_work]).zip([7, 7, 7, 18]) {
        print!("{:width$.2}", cost.as_secs_f64() * 1e3);
    }
    let used_up = costs
        .iter()
        .filter(|cost| cost.prediction >= PREDICTION_BUDGET);
    println!("{:15}%", used_up.count() * 100 / FRAMES);
    played[1]
}

fn wave(frame: usize, middle: f32, amplitude: f32, period_frames: f32) -> f32 {
    middle + amplitude * (frame as f32 / period_frames * std::f32::consts::TAU).sin()
}
