//! Plays the app with a pointer and keys, with no window or GPU.

mod ball;
mod bike;
mod car;
mod focus;
mod grenade;
mod layout;
mod platformer;
mod player;
mod pointer;
mod pool;
mod posing;
mod runner;
mod shell;
mod tap;
