//! The ball-shooting scene and its level files.

mod level_file;
mod rules;

use forerun_scenes::ball_shooting::{Level, LevelError};

const LEVEL: &str = r#"name = "Café"
launcher = [2.0, 1.0]
speed = [5.0, 20.0]
angle = [0.0, 90.0]

[[box]]
colour = "green"
centre = [6.0, 1.0]
size = [1.0, 2.0]

[[box]]
colour = "grey"
centre = [30.0, 5.0]
size = [1.0, 1.0]
"#;

fn parse(text: &str) -> Result<Level, LevelError> {
    Level::from_bytes(text.as_bytes())
}
