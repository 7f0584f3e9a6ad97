//! The platformer scene.
