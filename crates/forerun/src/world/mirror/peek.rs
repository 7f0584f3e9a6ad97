//! Reading one private field of a rapier type, at no cost for the rest of it.

use forerun_reuse::seek::{Finder, Step, seek};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{decode, encode};

/// What is at `path` inside `whole`, or `None` if there is no such thing.
pub fn peek<T: DeserializeOwned>(whole: &impl Serialize, path: &[Step]) -> Option<T> {
    let mut bytes = Bytes(None);
    seek(whole, path, &mut bytes);
    decode(&bytes.0?)
}

struct Bytes(Option<Vec<u8>>);

impl Finder for Bytes {
    fn find<T: Serialize + ?Sized>(&mut self, part: &T) {
        self.0 = encode(&part);
    }
}
