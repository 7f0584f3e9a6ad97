//! The posing scene.
