//! The grenade scene.

#[path = "../support/mod.rs"]
mod support;

mod rules;
