//! A game that panics once, at a chosen point in any of its code.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use forerun_core::Simulation;
use serde::{Deserialize, Serialize, Serializer};

/// What a fuse panics with.
struct Blown;

/// Counts the calls to the game's code, and panics in one of them. By default it never does.
#[derive(Clone, Debug, Default)]
pub struct Fuse {
    calls: Arc<AtomicUsize>,
    fatal_call: Option<usize>,
}

impl Fuse {
    pub fn burn(&self) {
        if Some(self.calls.fetch_add(1, Relaxed)) == self.fatal_call {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(Blown));
        }
    }

    pub fn game(&self) -> Game {
        Game {
            total: 0,
            fuse: Part(self.clone()),
        }
    }

    pub fn push(&self, force: i32) -> Push {
        Push {
            force,
            fuse: Part(self.clone()),
        }
    }
}

/// Calls `call` once more if the fuse blows in it.
pub fn retried<T>(mut call: impl FnMut() -> T) -> T {
    survived(&mut call).unwrap_or_else(call)
}

/// `None` if the fuse blows in `call`.
pub fn survived<T>(call: impl FnOnce() -> T) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => Some(result),
        Err(payload) if payload.is::<Blown>() => None,
        Err(payload) => resume_unwind(payload),
    }
}

/// Runs `job` with no panic, and then with one in each call to the game's code in turn.
#[track_caller]
pub fn assert_no_panic_matters<T: PartialEq + std::fmt::Debug>(job: impl Fn(&Fuse) -> T) {
    let sound = Fuse::default();
    let expected = job(&sound);
    let calls = sound.calls.load(Relaxed);
    assert!(calls > 0);
    for call in 0..calls {
        let fuse = Fuse {
            fatal_call: Some(call),
            ..Fuse::default()
        };
        assert_eq!(job(&fuse), expected, "after a panic in call {call}");
    }
}

/// Burns its fuse when it is cloned, compared or saved.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "()")]
struct Part(Fuse);

impl From<()> for Part {
    fn from((): ()) -> Self {
        Self::default()
    }
}

impl Clone for Part {
    fn clone(&self) -> Self {
        self.0.burn();
        Self(self.0.clone())
    }
}

impl PartialEq for Part {
    fn eq(&self, _: &Self) -> bool {
        self.0.burn();
        true
    }
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.burn();
        serializer.serialize_unit()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Push {
    fuse: Part,
    pub force: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    fuse: Part,
    /// Depends on every input and on their order.
    pub total: i32,
}

impl Simulation for Game {
    type Input = Push;

    /// A panic comes in mid-tick, and leaves a state that no inputs lead to.
    fn advance(&mut self, push: &Push) {
        self.total = self.total.wrapping_mul(3).wrapping_add(1);
        self.fuse.0.burn();
        self.total = self.total.wrapping_add(push.force);
    }
}
