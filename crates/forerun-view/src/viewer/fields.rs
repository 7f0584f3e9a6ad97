//! A game's own fields, as text.

use std::collections::BTreeMap;

use forerun::ChecksumError;
use forerun::internal::{Detail, Leaf, Observer, Step, observe};
use serde::Serialize;

use crate::limits::{MAX_FIELDS, MAX_LIST_FIELDS, MAX_TEXT_CHARS};

/// What rapier's handles serialize as: a struct with an `index` and a `generation`.
const HANDLE_STRUCT: &str = "Index";

/// Every value in a game but its world.
#[derive(Debug, Default)]
pub(super) struct Fields {
    /// By path, such as `players[1].fouls`.
    pub texts: BTreeMap<String, String>,
    /// Whether some were past the limits.
    pub is_partial: bool,
}

impl Fields {
    pub fn of<S: Serialize>(game: &S) -> Result<Self, ChecksumError> {
        let mut reader = Reader::default();
        observe(game, Detail::Nothing, &mut reader)?;
        Ok(reader.fields)
    }
}

/// At most [`MAX_TEXT_CHARS`] of it.
pub(super) fn shortened(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(MAX_TEXT_CHARS) {
        text.replace_range(end.., "…");
    }
    text
}

#[derive(Default)]
struct Reader {
    fields: Fields,
    steps: Vec<Step>,
    /// How many fields there were when the outermost open list began.
    before_list: usize,
    /// How many steps lead to the open struct, if it may be a handle.
    handle_depth: Option<usize>,
}

impl Reader {
    fn is_in_list(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Index(_)))
    }

    fn is_full(&self) -> bool {
        let count = self.fields.texts.len();
        count >= MAX_FIELDS || count - self.before_list >= MAX_LIST_FIELDS && self.is_in_list()
    }

    /// A variant's name and what it holds have one path, as have the two numbers of a handle.
    fn append(&mut self, depth: usize, text: &str) {
        let path = path(&self.steps[..depth]);
        if self.is_full() && !self.fields.texts.contains_key(&path) {
            self.fields.is_partial = true;
            return;
        }
        let whole = self.fields.texts.entry(path).or_default();
        *whole = shortened(match whole.as_str() {
            "" | "Some" => text.to_owned(),
            start => format!("{start} {text}"),
        });
    }
}

impl Observer for Reader {
    fn enter(&mut self, step: Step) {
        if step == Step::Index(0) && !self.is_in_list() {
            self.before_list = self.fields.texts.len();
        }
        self.steps.push(step);
    }

    fn leave(&mut self) {
        self.handle_depth
            .take_if(|depth| *depth == self.steps.len());
        self.steps.pop();
    }

    fn begin_struct(&mut self, name: &'static str) {
        self.handle_depth = (name == HANDLE_STRUCT).then_some(self.steps.len());
    }

    fn leaf(&mut self, leaf: Leaf<'_>) {
        // The rest of a long list costs no text.
        if self.fields.is_partial && self.handle_depth.is_none() && self.is_full() {
            return;
        }
        let in_handle = self.handle_depth.map(|depth| (depth, &self.steps[depth..]));
        match (in_handle, leaf) {
            (Some((depth, [Step::Field("index")])), Leaf::Unsigned(slot)) => {
                self.append(depth, &format!("handle {slot}"));
            }
            (Some((_, [Step::Field("generation")])), Leaf::Unsigned(0)) => {}
            (Some((depth, [Step::Field("generation")])), Leaf::Unsigned(generation)) => {
                self.append(depth, &format!("(generation {generation})"));
            }
            _ => self.append(self.steps.len(), &text_of(leaf)),
        }
    }
}

fn path(steps: &[Step]) -> String {
    let steps = steps.iter().map(|step| match step {
        Step::Field(name) => format!(".{name}"),
        Step::Index(index) => format!("[{index}]"),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}

fn text_of(leaf: Leaf<'_>) -> String {
    match leaf {
        Leaf::Bool(value) => value.to_string(),
        Leaf::Signed(value) => value.to_string(),
        Leaf::Unsigned(value) => value.to_string(),
        Leaf::F32(value) => format!("{value:?}"),
        Leaf::F64(value) => format!("{value:?}"),
        Leaf::Text(text) | Leaf::Variant { name: text, .. } => text.to_owned(),
        Leaf::Bytes(bytes) => format!("{:?}", &bytes[..bytes.len().min(MAX_TEXT_CHARS)]),
        Leaf::Length(length) => format!("a list of {length}"),
    }
}
