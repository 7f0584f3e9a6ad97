//! The car scene.
