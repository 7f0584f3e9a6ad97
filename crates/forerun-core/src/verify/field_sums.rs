//! A checksum for each field of a game, so that two versions of it can compare those that they share.
//!
//! A field's sum covers that field in every item of the lists on the way to it, but not the fields
//! inside it, which have their own. A world counts as one field.
//!
//! **Replays hold these sums,** so how they are taken is a file format.

use std::sync::Arc;

use serde::Serialize;

use super::checksum::Hasher;
use super::observe::{
    ChecksumError, Detail, Leaf, Observer, Step, WORLD_STRUCT, Walked, observe, walk,
};

/// The sort of a field that holds a world.
pub(super) const WORLD: char = 'w';
/// The sort of a field that has shown no value.
pub(super) const UNKNOWN: char = '?';

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct FieldSums {
    /// A line for each sum: a letter for the field's sort, and its path, as in `i.player.health`.
    /// The first is the game itself, whose path is empty.
    pub(crate) layout: Arc<str>,
    pub(crate) sums: Box<[u32]>,
}

impl FieldSums {
    pub(crate) fn of<S: Serialize>(game: &S, detail: Detail) -> Result<Self, ChecksumError> {
        let mut splitter = Splitter {
            fields: vec![Field::new(String::new(), None, ("", ""))],
            place: Place::default(),
            outer_places: Vec::new(),
            levels_in_world: 0,
        };
        observe(game, detail, &mut splitter)?;
        let fields = &mut splitter.fields;
        let line = |field: &Field| format!("{}{}", field.sort.unwrap_or(UNKNOWN), field.path);
        Ok(Self {
            layout: Vec::from_iter(fields.iter().map(line)).join("\n").into(),
            sums: fields
                .iter_mut()
                .map(|field| field.hasher.digest() as u32)
                .collect(),
        })
    }
}

/// The name of a struct, and of one of its fields.
type Declaration = (&'static str, &'static str);

struct Field {
    path: String,
    parent: Option<usize>,
    declaration: Declaration,
    children: Vec<(&'static str, usize)>,
    sort: Option<char>,
    /// How many values and items it has had, which tells its children whose parts they are.
    count: usize,
    hasher: Box<Hasher>,
}

impl Field {
    fn new(path: String, parent: Option<usize>, declaration: Declaration) -> Self {
        Self {
            path,
            parent,
            declaration,
            children: Vec::new(),
            sort: None,
            count: 0,
            hasher: Box::new(Hasher::new()),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Place {
    field: usize,
    /// The struct whose fields come next, if it has a name.
    owner: &'static str,
}

/// Sends each leaf to the hasher of its field.
struct Splitter {
    fields: Vec<Field>,
    place: Place,
    outer_places: Vec<Place>,
    levels_in_world: usize,
}

impl Splitter {
    fn current(&mut self) -> &mut Field {
        &mut self.fields[self.place.field]
    }

    fn child(&mut self, name: &'static str) -> usize {
        let children = &self.current().children;
        if let Some(&(_, child)) = children.iter().find(|&&(known, _)| known == name) {
            return child;
        }
        let (parent, declaration) = (self.place.field, (self.place.owner, name));
        // A recursive type comes back to its own fields, or they would have no end.
        let ancestor = std::iter::successors(Some(parent), |&at| self.fields[at].parent)
            .find(|&at| self.fields[at].declaration == declaration);
        let child = ancestor.unwrap_or_else(|| {
            let path = format!(
                "{}.{}",
                self.fields[parent].path,
                name.replace(['.', '\n'], "_")
            );
            self.fields
                .push(Field::new(path, Some(parent), declaration));
            self.fields.len() - 1
        });
        self.current().children.push((name, child));
        child
    }
}

impl Observer for Splitter {
    #[inline]
    fn enter(&mut self, step: Step) {
        if self.levels_in_world > 0 {
            self.levels_in_world += 1;
            return;
        }
        self.outer_places.push(self.place);
        match step {
            Step::Index(_) => _ = self.current().sort.get_or_insert('l'),
            Step::Field(name) => {
                let owner_count = self.current().count;
                self.place.field = self.child(name);
                self.current().hasher.leaf(Leaf::Length(owner_count));
            }
        }
        self.place.owner = "";
        self.current().count += 1;
    }

    #[inline]
    fn leave(&mut self) {
        self.levels_in_world = self.levels_in_world.saturating_sub(1);
        if self.levels_in_world == 0 {
            self.place = self.outer_places.pop().unwrap_or_default();
        }
    }

    fn begin_struct(&mut self, name: &'static str) {
        self.place.owner = name;
        if name == WORLD_STRUCT {
            self.levels_in_world = 1;
            self.current().sort = Some(WORLD);
        }
        self.current().sort.get_or_insert('s');
    }

    /// Otherwise a field that is left out would pass for one that the game has dropped.
    fn skip(&mut self, name: &'static str) {
        if self.levels_in_world == 0 {
            self.enter(Step::Field(name));
            self.current().hasher.leaf(Leaf::Bytes(b"skipped"));
            self.leave();
        }
    }

    fn leaf(&mut self, leaf: Leaf<'_>) {
        let (sort, leaf) = match leaf {
            Leaf::Bool(_) => ('b', leaf),
            Leaf::Signed(_) | Leaf::Unsigned(_) => ('i', leaf),
            Leaf::F32(_) | Leaf::F64(_) => ('f', leaf),
            Leaf::Text(_) | Leaf::Bytes(_) => ('t', leaf),
            // By name as in a save, so that an enum may gain a variant anywhere.
            Leaf::Variant { name, .. } => ('v', Leaf::Text(name)),
            Leaf::Length(_) => ('l', leaf),
        };
        self.current().sort.get_or_insert(sort);
        self.current().hasher.leaf(leaf);
    }

    /// A world's many leaves go straight to their hasher, which is several times faster.
    fn walk_part<T: Serialize + ?Sized>(&mut self, part: &T) -> Walked {
        if self.levels_in_world > 0 {
            walk(part, &mut *self.current().hasher)
        } else {
            walk(part, self)
        }
    }
}
