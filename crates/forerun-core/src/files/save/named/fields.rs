//! Matching the fields in a save with those that a struct declares.

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeSeed, Visitor};

use super::error::Error;
use super::reader::{IgnoredNames, Matching, Names, Reader};
use super::token::{Token, take_value};

struct Field<'de> {
    name: &'de str,
    value: &'de [u8],
    /// Where its name is among those declared.
    place: Option<usize>,
}

/// The saved fields of one struct.
pub(super) struct Fields<'de> {
    saved: Vec<Field<'de>>,
    /// The struct's names in order, with each field's aliases beside it.
    declared: Names,
    /// How many of `saved` the visitor has had.
    taken: usize,
    matching: Matching,
    levels_left: usize,
    ignored: Option<&'de IgnoredNames>,
}

impl<'de> Fields<'de> {
    pub(super) fn read(
        reader: Reader<'_, 'de>,
        count: usize,
        declared: Names,
    ) -> Result<Self, Error> {
        let mut saved = Vec::with_capacity(count.min(declared.len()));
        for index in 0..count {
            let Token::Text(name) = Token::read(reader.bytes)? else {
                return Err(Error::new("the save has a map in place of a struct"));
            };
            let place = match declared.get(index) {
                Some(&usual) if usual == name => Some(index),
                _ => declared.iter().position(|&known| known == name),
            };
            let value = take_value(reader.bytes)?;
            saved.push(Field { name, value, place });
        }
        Ok(Self {
            saved,
            declared,
            taken: 0,
            matching: reader.matching,
            levels_left: reader.levels_left,
            ignored: reader.ignored,
        })
    }

    /// Refuses a field that the struct called `owner` lacks, if the matching is strict.
    pub(super) fn known_to(mut self, owner: &str) -> Result<Self, Error> {
        // With `#[serde(tag)]`, a struct writes its own name first, and does not declare that.
        // A variant has no `owner`, and never does.
        if !owner.is_empty()
            && let Some(first) = self.saved.first().filter(|field| field.place.is_none())
            && matches!(Token::read(&mut { first.value })?, Token::Text(text) if text == owner)
        {
            self.saved.remove(0);
        }
        for unknown in self.saved.iter().filter(|field| field.place.is_none()) {
            if self.matching == Matching::Strict {
                return Err(only_saved(unknown.name));
            }
            if let Some(ignored) = self.ignored {
                ignored.borrow_mut().insert(unknown.name.to_owned());
            }
        }
        Ok(self)
    }

    /// For a struct that was written with all its fields.
    ///
    /// A visitor that is given names fills in a missing field silently. Given a list, it asks for
    /// one item too many. Some hand-written visitors take only a list, too.
    pub(super) fn visit_as_whole<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let places = self.saved.iter().map(|field| field.place);
        let is_unchanged = places.eq((0..self.declared.len()).map(Some));
        if !is_unchanged {
            if self.matching == Matching::Lenient {
                return self.visit_by_name(visitor);
            }
            self.saved.sort_by_key(|field| field.place);
            let mut neighbours = self.saved.windows(2);
            if neighbours.any(|pair| pair[0].place == pair[1].place) {
                return Err(Error::Malformed);
            }
        }
        self.visit_as_list(visitor)
    }

    pub(super) fn visit_as_list<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match visitor.visit_seq(&mut self) {
            Ok(value) => match self.saved.get(self.taken) {
                None => Ok(value),
                Some(left_over) => Err(only_saved(left_over.name)),
            },
            Err(error) => Err(self.blame_missing(error)),
        }
    }

    pub(super) fn visit_by_name<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(&mut self)
    }

    /// After a missing field, each value goes to the wrong one, and any error may follow. The name
    /// may also be a mere alias, so the error is kept.
    fn blame_missing(&self, error: Error) -> Error {
        let is_saved = |name: &&str| self.saved.iter().any(|field| field.name == *name);
        let missing: Vec<&str> = self
            .declared
            .iter()
            .copied()
            .filter(|name| !is_saved(name))
            .collect();
        match error {
            Error::Refused { reason, .. } if !missing.is_empty() => Error::new(format_args!(
                "the save has no field `{}`, and only a `lenient` load fills in a default: {reason}",
                missing.join("` or `")
            )),
            error => error,
        }
    }

    fn next_value<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Error> {
        let too_few = || Error::new("the type has more fields than the save");
        let field = self.saved.get(self.taken).ok_or_else(too_few)?;
        self.taken += 1;
        let reader = Reader {
            bytes: &mut { field.value },
            matching: self.matching,
            levels_left: self.levels_left,
            ignored: self.ignored,
        };
        let name = field.place.map(|place| self.declared[place]);
        seed.deserialize(reader)
            .map_err(|error| error.in_field(name))
    }
}

fn only_saved(name: &str) -> Error {
    Error::new(format_args!(
        "the save has a field `{name}` that the type lacks"
    ))
}

impl<'de> de::SeqAccess<'de> for Fields<'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        self.next_value(seed).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        let name = |field: &Field<'de>| seed.deserialize(BorrowedStrDeserializer::new(field.name));
        self.saved.get(self.taken).map(name).transpose()
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Error> {
        self.next_value(seed)
    }
}
