//! Where two states first differ.

use std::fmt;

use serde::Serialize;

use super::observe::{ChecksumError, Step, WORLD_STRUCT};
use super::trace::{Token, Trace};
use crate::game::any_world::BodyId;

const WORLD: Token = Token::Struct(WORLD_STRUCT);
/// The struct that a world shows a body as. Its first two numbers are the handle.
const BODY: Token = Token::Struct("forerun::Body");

/// The first value that differs between two states.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The path to the value, such as `score` or `world.bodies[3].linvel[1]`.
    pub path: String,
    /// The value in the first state.
    pub left: String,
    /// The value in the second state.
    pub right: String,
    /// The body, if the value is part of one or only one state has that body.
    pub body: Option<BodyId>,
    /// The tick count of the first state's world, if it has a world.
    pub tick: Option<u64>,
}

/// The first value, in the order of the fields, that differs between two states. It covers what
/// [`level_fingerprint`](crate::level_fingerprint) does, which is more than a checksum. Use it on two
/// peers' saves when either of those disagrees.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::{first_difference, load, save};
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Game { scores: [u32; 2] }
///
/// let ours = save(&Game { scores: [3, 5] })?;
/// let theirs = save(&Game { scores: [3, 6] })?;
/// let difference = first_difference::<Game>(&load(&ours)?, &load(&theirs)?)?;
/// assert_eq!(difference.unwrap().to_string(), "`scores[1]` is 5 against 6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If one of the game's `Serialize` implementations fails.
pub fn first_difference<S: Serialize + ?Sized>(
    left: &S,
    right: &S,
) -> Result<Option<Difference>, ChecksumError> {
    Ok(Difference::between(&Trace::of(left)?, &Trace::of(right)?))
}

impl Difference {
    pub(super) fn between(Trace(left): &Trace, Trace(right): &Trace) -> Option<Self> {
        let at = left.iter().zip(right).position(|(a, b)| a != b)?;
        let open = open_parts(&left[..at]);
        // Where one list of bodies ends, the other has just opened its next item.
        let starts = || open.iter().copied().chain([at]);
        // Bodies are in the order of their handles, so the lower of two is the one that is missing.
        let body = [left, right]
            .into_iter()
            .filter_map(|tokens| starts().find_map(|start| body_in(&tokens[start..])))
            .min();
        let tick = left
            .iter()
            .position(|token| *token == WORLD)
            .and_then(|start| numbers(&left[start..]).next());
        let [left_value, right_value] = match (&left[at], &right[at]) {
            (Token::Length(_), _) | (_, Token::Length(_)) => {
                [left, right].map(|tokens| end_of_list(&tokens[at..]))
            }
            (left, right) => [left, right],
        };
        Some(Self {
            path: path(open.iter().map(|&start| &left[start])),
            left: left_value.to_string(),
            right: right_value.to_string(),
            body,
            tick,
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(tick) = self.tick {
            write!(formatter, "at tick {tick}, ")?;
        }
        match self.path.as_str() {
            "" => formatter.write_str("the state")?,
            path => write!(formatter, "`{path}`")?,
        }
        write!(formatter, " is {} against {}", self.left, self.right)?;
        if let Some(BodyId { slot, generation }) = self.body {
            write!(formatter, " (body {slot}, generation {generation})")?;
        }
        Ok(())
    }
}

/// Where each part that `tokens` enter and do not leave begins, outermost first.
fn open_parts(tokens: &[Token]) -> Vec<usize> {
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::Enter(_) => open.push(at),
            Token::Leave => drop(open.pop()),
            _ => {}
        }
    }
    open
}

fn path<'a>(parts: impl Iterator<Item = &'a Token>) -> String {
    let steps = parts.map(|part| match part {
        Token::Enter(Step::Field(name)) => format!(".{name}"),
        Token::Enter(Step::Index(index)) => format!("[{index}]"),
        _ => String::new(),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}

/// The handle of the body that `part` begins with entering, if it is one.
fn body_in(part: &[Token]) -> Option<BodyId> {
    if !matches!(part, [Token::Enter(_), name, ..] if *name == BODY) {
        return None;
    }
    let mut handle = numbers(part).map(|number| number as u32);
    Some(BodyId {
        slot: handle.next()?,
        generation: handle.next()?,
    })
}

fn numbers(tokens: &[Token]) -> impl Iterator<Item = u64> {
    tokens.iter().filter_map(|token| match token {
        Token::Unsigned(number) => Some(*number as u64),
        _ => None,
    })
}

/// What follows the items that `tokens` begin with: for a list, its length.
fn end_of_list(tokens: &[Token]) -> &Token {
    let mut depth = 0_usize;
    for token in tokens {
        match token {
            Token::Enter(_) => depth += 1,
            _ if depth == 0 => return token,
            Token::Leave => depth -= 1,
            _ => {}
        }
    }
    &Token::Leave
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    fn describe<S: Serialize>(left: S, right: S) -> String {
        let difference = first_difference(&left, &right).unwrap();
        difference.map_or_else(|| "equal".to_owned(), |found| found.to_string())
    }

    #[test]
    fn floats_compare_as_in_a_checksum() {
        assert_eq!(describe(f32::NAN, -f32::NAN), "equal");
        assert_eq!(describe(0.0, -0.0), "the state is 0.0 against -0.0");
        assert_eq!(
            describe([1.0], [1.0_f32.next_up()]),
            "`[0]` is 1.0 against 1.0000001"
        );
    }

    #[test]
    fn a_longer_list_is_named_with_both_lengths() {
        let (short, long) = ([vec![vec![1]]], [vec![vec![1], vec![2, 3], vec![]]]);
        assert_eq!(
            describe(&short, &long),
            "`[0]` is a list of 1 against a list of 3"
        );
        assert_eq!(
            describe(&long, &short),
            "`[0]` is a list of 3 against a list of 1"
        );
    }

    #[test]
    fn variants_and_maps_are_named() {
        assert_eq!(describe([Some(1)], [None]), "`[0]` is Some against None");
        assert_eq!(
            describe(BTreeMap::from([(7, "a")]), BTreeMap::from([(7, "b")])),
            r#"`[0].value` is "a" against "b""#
        );
    }
}
