//! An app whose clock the test sets, and what it logs.

use std::cell::RefCell;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

/// Frame times in seconds, to repeat. The last has frames with no tick and with several.
pub const FRAME_RATES: [&[f32]; 4] = [
    &[1.0 / 30.0],
    &[1.0 / 60.0],
    &[1.0 / 144.0],
    &[0.001, 0.002, 0.07, 0.016, 0.0, 0.004, 0.035],
];

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Bevy is built with no `multi_threaded` here, so systems log on their test's thread.
struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("bevy_forerun")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

pub fn bare_app() -> App {
    // Only the first test's call takes effect.
    _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    App::new()
}

pub fn headless_app() -> App {
    let mut app = bare_app();
    app.add_plugins((MinimalPlugins, TransformPlugin));
    app
}

pub fn frame(app: &mut App, seconds: f32) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(
        seconds,
    )));
    app.update();
}

/// Frames of one tick each.
pub fn ticks(app: &mut App, count: u32) {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    (0..count).for_each(|_| app.update());
}

/// Panics unless the warnings since the last call have these parts, one each.
#[track_caller]
pub fn assert_warned(parts: &[&str]) {
    let warnings = WARNINGS.take();
    let is_match = warnings.len() == parts.len()
        && warnings
            .iter()
            .zip(parts)
            .all(|(warning, part)| warning.contains(part));
    assert!(is_match, "expected {parts:?}, and got {warnings:#?}");
}

/// What systems and observers have seen.
#[derive(Resource)]
pub struct Seen<T: Send + Sync + 'static>(pub Vec<T>);

pub fn record_messages<M: Message + Clone>(app: &mut App) {
    let record = |mut messages: MessageReader<M>, mut seen: ResMut<Seen<M>>| {
        seen.0.extend(messages.read().cloned());
    };
    app.insert_resource(Seen::<M>(Vec::new()))
        .add_systems(Update, record);
}

pub fn seen<T: Send + Sync + 'static>(app: &App) -> &[T] {
    &app.world().resource::<Seen<T>>().0
}
