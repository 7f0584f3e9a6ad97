//! Faults that users of other engines have reported.

mod forks;
mod saves;

use super::*;
