//! The bike scene.
