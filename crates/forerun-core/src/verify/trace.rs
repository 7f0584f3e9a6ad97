//! A copy of what one walk over a state saw.

use std::fmt;

use serde::Serialize;

use super::observe::{ChecksumError, Detail, Leaf, Observer, Step, observe};

/// One move of the walk. Tokens are equal where checksums are: floats by their bits, NaNs all alike.
#[derive(Debug, PartialEq)]
pub(super) enum Token {
    Enter(Step),
    Leave,
    Struct(&'static str),
    Bool(bool),
    Signed(i128),
    Unsigned(u128),
    F32(u32),
    F64(u64),
    NaN,
    Text(Box<str>),
    Variant(&'static str),
    Length(usize),
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Enter(Step::Field(name)) => write!(formatter, "the field `{name}`"),
            Self::Enter(Step::Index(index)) => write!(formatter, "item {index}"),
            Self::Leave => formatter.write_str("nothing"),
            Self::Struct(name) | Self::Variant(name) => formatter.write_str(name),
            Self::Bool(value) => write!(formatter, "{value}"),
            Self::Signed(value) => write!(formatter, "{value}"),
            Self::Unsigned(value) => write!(formatter, "{value}"),
            // `Debug` prints enough digits to tell any two floats apart.
            Self::F32(bits) => write!(formatter, "{:?}", f32::from_bits(*bits)),
            Self::F64(bits) => write!(formatter, "{:?}", f64::from_bits(*bits)),
            Self::NaN => formatter.write_str("NaN"),
            Self::Text(text) => write!(formatter, "{text:?}"),
            Self::Length(length) => write!(formatter, "a list of {length}"),
        }
    }
}

/// The observable state at one moment. Unlike a clone, it shares nothing with the game.
#[derive(Debug, PartialEq)]
pub(super) struct Trace(pub(super) Vec<Token>);

impl Trace {
    pub(super) fn of<S: Serialize + ?Sized>(state: &S) -> Result<Self, ChecksumError> {
        let mut trace = Self(Vec::new());
        observe(state, Detail::Deep, &mut trace)?;
        // With an end mark, neither of two traces can be the start of the other.
        trace.leave();
        Ok(trace)
    }
}

impl Observer for Trace {
    fn enter(&mut self, step: Step) {
        self.0.push(Token::Enter(step));
    }

    fn leave(&mut self) {
        self.0.push(Token::Leave);
    }

    fn begin_struct(&mut self, name: &'static str) {
        self.0.push(Token::Struct(name));
    }

    fn leaf(&mut self, leaf: Leaf<'_>) {
        let token = match leaf {
            Leaf::Bool(value) => Token::Bool(value),
            Leaf::Signed(value) => Token::Signed(value),
            Leaf::Unsigned(value) => Token::Unsigned(value),
            Leaf::F32(value) if value.is_nan() => Token::NaN,
            Leaf::F64(value) if value.is_nan() => Token::NaN,
            Leaf::F32(value) => Token::F32(value.to_bits()),
            Leaf::F64(value) => Token::F64(value.to_bits()),
            Leaf::Text(text) => Token::Text(text.into()),
            Leaf::Bytes(bytes) => {
                for (index, &byte) in bytes.iter().enumerate() {
                    self.enter(Step::Index(index));
                    self.leaf(Leaf::Unsigned(byte.into()));
                    self.leave();
                }
                Token::Length(bytes.len())
            }
            Leaf::Variant { name, .. } => Token::Variant(name),
            Leaf::Length(length) => Token::Length(length),
        };
        self.0.push(token);
    }
}
