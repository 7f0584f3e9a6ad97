//! Plays the app with a pointer and keys, with no window or GPU.

mod platformer;
mod player;
mod shell;
