//! Tests that run in both dimensions.

mod random_play;

use super::dimension::*;
