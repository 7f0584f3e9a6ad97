//! The runner scene.
