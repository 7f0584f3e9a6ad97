//! A game with every shape of data that serde has.

use std::collections::BTreeMap;
use std::ffi::CString;

use forerun_core::Simulation;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Game {
    integers: (u8, u16, u32, u64, u128, i8, i16, i32, i64, i128),
    floats: (f32, f64),
    #[serde(alias = "name")]
    text: (char, String, CString),
    #[serde(default, skip_serializing_if = "Option::is_none")]
    maybe: Option<Option<()>>,
    cells: BTreeMap<(bool, u8), Cell>,
    played: Vec<Input>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    Wait,
    Push(f32),
    Move(i8, i8),
    Use { item: Item, on: Option<Target> },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type")]
pub enum Item {
    Key,
    Bag {
        #[serde(flatten)]
        contents: BTreeMap<String, u32>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Target {
    Index(u32),
    Path(Vec<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", content = "data")]
enum Cell {
    Empty,
    Wall { height: u8 },
}

impl Simulation for Game {
    type Input = Input;

    fn advance(&mut self, input: &Input) {
        let (cell, maybe) = match input {
            Input::Wait => (Cell::Empty, Some(None)),
            _ => (Cell::Wall { height: 2 }, None),
        };
        self.cells.insert((true, self.played.len() as u8), cell);
        self.maybe = maybe;
        self.played.push(input.clone());
    }
}

impl Game {
    /// A game that has played one input of each kind.
    pub fn played() -> Self {
        let mut game = Self::default();
        Input::examples()
            .iter()
            .for_each(|input| game.advance(input));
        game
    }
}

impl Input {
    pub fn examples() -> [Self; 5] {
        let contents = [("gold".into(), 3)].into();
        [
            Self::Push(0.5),
            Self::Move(1, -1),
            Self::Use {
                item: Item::Key,
                on: Some(Target::Index(1)),
            },
            Self::Use {
                item: Item::Bag { contents },
                on: Some(Target::Path(vec!["door".into()])),
            },
            Self::Wait,
        ]
    }
}
