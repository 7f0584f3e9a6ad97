//! What must be equal on two machines before they can play the same game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::checksum::hash;
use super::difference::Difference;
use super::observe::{ChecksumError, Detail, Leaf, Observer, observe};

/// The name of the part that holds forerun's version.
const RELEASE: &str = "forerun";

/// What a program's physics depends on: versions, features, the maths library, and the results of a
/// few small fixed simulations.
///
/// Peers send theirs to each other, in any serde format, and [`check`](Self::check) them before they
/// play. It knows nothing of your own rules, so send your game's version with it.
///
/// | Part | Differs with |
/// |---|---|
/// | `forerun`, `rapier` | Their versions |
/// | `portable-math` | That feature |
/// | `maths library` | The platform's `sin`, `exp`, `powf` and similar functions |
/// | `solver settings` | Rapier's feature `fem`, which any crate in the build can turn on |
/// | `contacts` | Rapier's feature `block-solver`, as shown by stacked boxes |
/// | `inertia` | The maths library and the version of glam, as shown by rocks made of several hulls |
/// | `joints` | The maths library, as shown by a chain with uneven limits, motors and multibody links |
/// | `soft bodies` | The maths library, as shown by a soft ball |
///
/// The simulations run for each dimension that the game has. A game with no world has only the
/// `forerun` part.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::BuildFingerprint;
///
/// # let game = 0;
/// let ours = BuildFingerprint::of(&game)?;
/// # let theirs = ours.clone();
/// ours.check(&theirs)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Files hold this map. A later release may add names to it, but cannot change its type.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BuildFingerprint(BTreeMap<String, String>);

/// Two programs that may play the same inputs differently.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the builds differ: {}", Vec::from_iter(differences.iter().map(Difference::to_string)).join("; "))]
#[non_exhaustive]
pub struct BuildMismatch {
    /// Each part that differs, by its name in `path`. Ours is `left`, and theirs `right`.
    pub differences: Vec<Difference>,
}

impl BuildFingerprint {
    /// The fingerprint of this program, for the kinds of world that `game` holds. The worlds'
    /// contents do not matter, so before there is a game you can pass a `World::new()`.
    ///
    /// The simulations run on the first call only.
    ///
    /// # Errors
    /// If one of the game's `Serialize` implementations fails.
    pub fn of<S: Serialize + ?Sized>(game: &S) -> Result<Self, ChecksumError> {
        let mut collector = Collector::default();
        observe(game, Detail::Build, &mut collector)?;
        let mut parts = collector.parts;
        parts.insert(RELEASE.into(), env!("CARGO_PKG_VERSION").into());
        Ok(Self(parts))
    }

    /// Compares this fingerprint with a peer's or a file's.
    ///
    /// # Errors
    /// If any part differs. The error names each one.
    pub fn check(&self, theirs: &Self) -> Result<(), BuildMismatch> {
        if self == theirs {
            return Ok(());
        }
        let names: BTreeSet<&String> = self.0.keys().chain(theirs.0.keys()).collect();
        let differences = names
            .into_iter()
            .filter(|&name| self.0.get(name) != theirs.0.get(name))
            .map(|name| Difference {
                path: printable(name),
                left: self.describe(name),
                right: theirs.describe(name),
                body: None,
                tick: None,
            })
            .collect();
        Err(BuildMismatch { differences })
    }

    /// As [`check`](Self::check), for a file that must outlive an update of forerun: without the
    /// release, and the parts that only one of the two releases has.
    pub(crate) fn check_physics(&self, theirs: &Self) -> Result<(), BuildMismatch> {
        let shared = |own: &Self, other: &Self| {
            let mut parts = own.0.clone();
            parts.retain(|name, _| name != RELEASE && other.0.contains_key(name));
            Self(parts)
        };
        shared(self, theirs).check(&shared(theirs, self))
    }

    fn describe(&self, name: &str) -> String {
        printable(self.0.get(name).map_or("absent", String::as_str))
    }
}

/// One part on each line, for a log or a bug report.
impl fmt::Display for BuildFingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(name, value): (&String, &String)| {
            format!("{}: {}", printable(name), printable(value))
        };
        formatter.write_str(&Vec::from_iter(self.0.iter().map(line)).join("\n"))
    }
}

/// A peer's text ends up in logs and terminals.
pub(crate) fn printable(text: &str) -> String {
    text.escape_debug().collect()
}

/// A hash of a game's start state, for peers to compare before they play.
///
/// It covers what [`checksum`](crate::checksum) does, and what that leaves out: the contents of
/// every shape, and the rarer settings of bodies, multibodies and soft bodies. So it reads every
/// triangle, and is too slow for each tick. Equal states have equal values on every platform, and in
/// later releases.
///
/// # Errors
/// If one of the game's `Serialize` implementations fails.
pub fn level_fingerprint<S: Serialize + ?Sized>(game: &S) -> Result<u64, ChecksumError> {
    hash(game, Detail::Deep)
}

/// What a world shows of itself at [`Detail::Build`], as a list.
#[derive(Clone, Debug, Serialize)]
#[serde(rename = "forerun::BuildPart")]
pub struct BuildPart {
    /// It starts with the dimension, unless it is the same in both.
    pub name: String,
    /// A version, a feature's state or a hash.
    pub value: String,
}

/// Picks the [`BuildPart`]s out of a game's fields.
#[derive(Default)]
struct Collector {
    parts: BTreeMap<String, String>,
    is_in_part: bool,
    name: Option<String>,
}

impl Observer for Collector {
    fn begin_struct(&mut self, name: &'static str) {
        self.is_in_part = name == "forerun::BuildPart";
    }

    #[inline]
    fn leaf(&mut self, leaf: Leaf<'_>) {
        if let (true, Leaf::Text(text)) = (self.is_in_part, leaf) {
            match self.name.take() {
                None => self.name = Some(text.into()),
                Some(name) => {
                    self.parts.insert(name, text.into());
                    self.is_in_part = false;
                }
            }
        }
    }
}
