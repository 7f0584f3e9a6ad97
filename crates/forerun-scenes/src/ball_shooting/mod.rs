//! The ball_shooting scene.
