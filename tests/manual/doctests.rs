//! The code in the manual, as doctests.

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
        readme: "../../README.md",
        design_tools: "../../docs/design-tools.md",
        determinism: "../../docs/determinism.md",
        from_rapier: "../../docs/from-rapier.md",
        game_feel: "../../docs/game-feel.md",
        jobs: "../../docs/jobs.md",
        motion: "../../docs/motion.md",
        prediction: "../../docs/prediction.md",
        preview: "../../docs/preview.md",
        probes: "../../docs/probes.md",
        replays: "../../docs/replays.md",
        rollback: "../../docs/rollback.md",
        saves: "../../docs/saves.md",
        search: "../../docs/search.md",
        simulation: "../../docs/simulation.md",
        turns: "../../docs/turns.md",
        tutorial: "../../docs/tutorial.md",
        viewer: "../../docs/viewer.md",
        // The demos.
        bike: "../../crates/forerun-scenes/docs/bike.md",
        car: "../../crates/forerun-scenes/docs/car.md",
        posing: "../../crates/forerun-scenes/docs/posing.md",
        runner: "../../crates/forerun-scenes/docs/runner.md",
    }
}
