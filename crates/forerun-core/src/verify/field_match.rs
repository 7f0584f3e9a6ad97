//! Comparing the fields that a game shares with the version of it that was recorded.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::iter::zip;

use super::field_sums::{FieldSums, UNKNOWN, WORLD};
use super::fingerprint::printable;

/// The first field of a game that differs from a replay's record of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldMismatch {
    /// Its path without the indices of lists, such as `players.health`. A world is one field, and the
    /// game itself has an empty path.
    pub path: String,
    /// A recorded field that the game no longer has, if `path` differs only on the assumption that
    /// this one was renamed or moved.
    pub missing: Option<String>,
}

impl fmt::Display for FieldMismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => formatter.write_str("the state differs")?,
            path => write!(formatter, "`{path}` differs")?,
        }
        if let Some(name) = &self.missing {
            write!(
                formatter,
                ", unless the recorded field `{name}` was dropped: if so, tell the replay with `dropped`"
            )?;
        }
        Ok(())
    }
}

/// Compares `ours` with `recorded`, less the `dropped` fields and those that are new.
pub(crate) fn first_mismatch(
    recorded: &FieldSums,
    ours: &FieldSums,
    dropped: &BTreeSet<String>,
) -> Option<FieldMismatch> {
    if recorded == ours {
        return None;
    }
    let (recorded, ours) = (Tree::of(recorded), Tree::of(ours));
    let roots = (recorded.root, ours.root);
    Comparison {
        recorded,
        ours,
        dropped,
    }
    .mismatch(roots.0, roots.1)
}

#[derive(Clone, Copy, Default)]
struct Field<'a> {
    place: usize,
    sort: char,
    path: &'a str,
    name: &'a str,
    sum: u32,
}

#[derive(Default)]
struct Tree<'a> {
    root: Field<'a>,
    /// By the parent's path and the name.
    fields: BTreeMap<(&'a str, &'a str), Field<'a>>,
}

impl<'a> Tree<'a> {
    fn of(sums: &'a FieldSums) -> Self {
        let mut tree = Self::default();
        for (place, (line, &sum)) in zip(sums.layout.split('\n'), &sums.sums).enumerate() {
            let mut letters = line.chars();
            let (sort, path) = (letters.next().unwrap_or(UNKNOWN), letters.as_str());
            let field = |name| Field {
                place,
                sort,
                path,
                name,
                sum,
            };
            match path.rsplit_once('.') {
                Some((parent, name)) => _ = tree.fields.insert((parent, name), field(name)),
                None => tree.root = field(""),
            }
        }
        tree
    }

    fn child(&self, parent: Field<'a>, name: &'a str) -> Option<Field<'a>> {
        self.fields.get(&(parent.path, name)).copied()
    }

    fn children(&self, parent: Field<'a>) -> Vec<Field<'a>> {
        let from_first = self.fields.range((parent.path, "")..);
        let own = from_first.take_while(|((path, _), _)| *path == parent.path);
        let mut children = Vec::from_iter(own.map(|(_, &field)| field));
        children.sort_unstable_by_key(|field| field.place);
        children
    }

    fn holds_world(&self, field: Field<'a>) -> bool {
        field.sort == WORLD
            || self
                .children(field)
                .into_iter()
                .any(|child| self.holds_world(child))
    }
}

struct Comparison<'a> {
    recorded: Tree<'a>,
    ours: Tree<'a>,
    dropped: &'a BTreeSet<String>,
}

impl<'a> Comparison<'a> {
    fn mismatch(&self, recorded: Field<'a>, ours: Field<'a>) -> Option<FieldMismatch> {
        let here = |missing: Option<Field<'_>>| FieldMismatch {
            path: ours.path.trim_start_matches('.').to_owned(),
            missing: missing.map(|field| printable(field.name)),
        };
        if recorded.sum != ours.sum {
            return Some(here(None));
        }
        let mut new = self.ours.children(ours);
        new.retain(|field| self.recorded.child(recorded, field.name).is_none());
        let (mut unmatched, mut has_match) = (None, false);
        for old in self.recorded.children(recorded) {
            let found = match self.ours.child(ours, old.name) {
                Some(same) => self.mismatch(old, same),
                None if self.dropped.contains(old.name) => continue,
                None if new.iter().any(|field| could_be_one(old, *field)) => {
                    self.mismatch_if_renamed(old, &new)
                }
                None if self.recorded.holds_world(old) => Some(here(Some(old))),
                None => {
                    unmatched = unmatched.or(Some(old));
                    continue;
                }
            };
            if found.is_some() {
                return found;
            }
            has_match = true;
        }
        // Two structs that share nothing are not two versions of one.
        unmatched.filter(|_| !has_match).map(|old| here(Some(old)))
    }

    /// Serde does not tell what a field used to be called, so it must equal one of the `new` ones.
    fn mismatch_if_renamed(&self, old: Field<'a>, new: &[Field<'a>]) -> Option<FieldMismatch> {
        let candidates = new.iter().filter(|field| could_be_one(old, **field));
        let mismatches: Option<Vec<FieldMismatch>> =
            candidates.map(|&field| self.mismatch(old, field)).collect();
        let mut first = mismatches?.into_iter().next()?;
        first.missing = Some(printable(old.name));
        Some(first)
    }
}

fn could_be_one(old: Field<'_>, new: Field<'_>) -> bool {
    old.sort == new.sort || old.sort == UNKNOWN || new.sort == UNKNOWN
}
