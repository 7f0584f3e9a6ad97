//! Drawing shared by the examples: labelled plots written as PNG, with no display or system font.

mod canvas;
mod flight_picture;
mod plot;
mod shot_picture;

pub use canvas::{Anchor, Canvas, Colour, palette};
pub use flight_picture::flight_picture;
pub use plot::Plot;
pub use shot_picture::{heatmap_picture, shot_picture};

/// Has `cargo test` compile and run the code in the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)+) => {$(
            #[doc = include_str!($path)]
            mod $name {}
        )+};
    }

    pages! {
        readme: "../README.md",
        bike: "../docs/bike.md",
        car: "../docs/car.md",
        design_tools: "../docs/design-tools.md",
        desync: "../docs/desync.md",
        events: "../docs/events.md",
        from_rapier: "../docs/from-rapier.md",
        game_feel: "../docs/game-feel.md",
        heatmaps: "../docs/heatmaps.md",
        input_replays: "../docs/input-replays.md",
        jobs: "../docs/jobs.md",
        lookahead: "../docs/lookahead.md",
        posing: "../docs/posing.md",
        prediction: "../docs/prediction.md",
        preview: "../docs/preview.md",
        probes: "../docs/probes.md",
        rollback: "../docs/rollback.md",
        runner: "../docs/runner.md",
        saves: "../docs/saves.md",
        search: "../docs/search.md",
        simulation: "../docs/simulation.md",
        turns: "../docs/turns.md",
    }
}
