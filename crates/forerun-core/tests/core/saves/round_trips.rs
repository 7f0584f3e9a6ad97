//! Every shape of data that serde has comes back as it was.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CString;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::net::IpAddr;
use std::num::NonZeroU16;
use std::time::Duration;

use forerun_core::{Rng, load, load_against, save, save_against};
use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::load_lenient;

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let bytes = save(&value).unwrap();
    assert_eq!(load::<T>(&bytes).unwrap(), value);
    assert_eq!(load_lenient::<T>(&bytes).unwrap(), value);
    let base = save(&0).unwrap();
    let bytes = save_against(&base, &value).unwrap();
    assert_eq!(load_against::<T>(&base, &bytes).unwrap(), value);
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Nothing;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Maybe(Option<()>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct NoFields {}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Case {
    Unit,
    Newtype(Option<Nothing>),
    Tuple(u8, i64),
    EmptyTuple(),
    Struct { inner: Option<Box<Case>> },
    EmptyStruct {},
}

fn cases() -> Vec<Case> {
    vec![
        Case::Unit,
        Case::Newtype(None),
        Case::Newtype(Some(Nothing)),
        Case::Tuple(255, i64::MIN),
        Case::Struct {
            inner: Some(Box::new(Case::Unit)),
        },
        Case::EmptyTuple(),
        Case::EmptyStruct {},
    ]
}

#[test]
fn numbers_text_and_bytes() {
    round_trip((u8::MAX, u16::MAX, u32::MAX, u64::MAX, u128::MAX, usize::MAX));
    round_trip((i8::MIN, i16::MIN, i32::MIN, i64::MIN, i128::MIN, 1_u128));
    round_trip((true, '\0', '🎯', String::new(), "é".repeat(40_000)));
    round_trip([0, 255, 256, 70_000].map(|length| CString::new(vec![7; length]).unwrap()));
    round_trip([0, 15, 16, 65_535, 65_536].map(|length| vec![1_u8; length]));
    round_trip((NonZeroU16::MAX, Duration::MAX, 1..5, IpAddr::from([1; 4])));
    round_trip(Rng::new(1));
}

#[test]
fn floats_keep_every_bit() {
    let singles = [0x8000_0000, 1, 0x7f80_0001, 0xffc1_2345, 0x3f80_0000];
    let doubles = [1 << 63, 1, 0x7ff0_0000_0000_0001, u64::MAX];
    let bytes = save(&(singles.map(f32::from_bits), doubles.map(f64::from_bits))).unwrap();
    for load in [load, load_lenient] {
        let (narrow, wide): ([f32; 5], [f64; 4]) = load(&bytes).unwrap();
        assert_eq!(narrow.map(f32::to_bits), singles);
        assert_eq!(wide.map(f64::to_bits), doubles);
    }
}

#[test]
fn options_and_types_with_no_data() {
    round_trip([None, Some(None), Some(Some(None)), Some(Some(Some(())))]);
    round_trip([None, Some(Maybe(None)), Some(Maybe(Some(())))]);
    round_trip((Some(Nothing), Some(NoFields {}), Some(PhantomData::<u8>)));
    round_trip(([0_u8; 0], vec![(); 20]));
    round_trip(());
    round_trip(cases());
}

#[test]
fn maps_with_any_key() {
    round_trip(BTreeMap::from_iter(cases().into_iter().zip(0..)));
    round_trip(BTreeMap::from([(None::<u8>, 1)]));
    round_trip(BTreeMap::from([((), ())]));
    round_trip(BTreeMap::from([(
        (-1, u128::MAX),
        BTreeSet::from([[1, 2]]),
    )]));
}

#[test]
fn a_recursive_type_has_no_limit_to_its_depth() {
    let wrap = |inner, _| Case::Struct {
        inner: Some(Box::new(inner)),
    };
    round_trip((0..200).fold(Case::Unit, wrap));
}

/// What serde reads into a buffer of its own, with no hint of the types.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Awkward {
    options: [Option<Option<()>>; 3],
    empty: (Nothing, NoFields, Vec<u8>, BTreeMap<u8, u8>),
    map: BTreeMap<Option<u8>, char>,
    cases: Vec<Case>,
    number: f32,
}

fn awkward() -> Awkward {
    Awkward {
        options: [None, Some(None), Some(Some(()))],
        empty: (Nothing, NoFields {}, Vec::new(), BTreeMap::new()),
        map: [(None, 'a')].into(),
        cases: cases()[..5].to_vec(),
        number: 0.1,
    }
}

#[test]
fn flattened_fields() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Game {
        score: u128,
        #[serde(flatten)]
        rest: Awkward,
    }
    round_trip(Game {
        score: u128::MAX,
        rest: awkward(),
    });
}

#[test]
fn enums_with_any_tagging() {
    macro_rules! check {
        ($($tagging:tt)+) => {{
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            #[serde($($tagging)+)]
            enum Item {
                Key,
                Chest(Awkward),
                Coins { count: u32 },
            }
            round_trip([Item::Key, Item::Chest(awkward()), Item::Coins { count: 3 }]);
        }};
    }
    check!(tag = "type");
    check!(tag = "type", content = "data");
    check!(untagged);
}

#[test]
fn a_struct_that_carries_its_name_as_a_tag() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type")]
    struct Door {
        is_open: bool,
    }
    round_trip(Door { is_open: true });
}

#[test]
fn fields_that_are_skipped_or_have_aliases() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Player {
        #[serde(skip_serializing_if = "Option::is_none")]
        hat: Option<u8>,
        #[serde(alias = "a", alias = "z")]
        hp: u8,
        #[serde(skip)]
        cache: u8,
        ammo: u8,
    }
    round_trip([None, Some(1)].map(|hat| Player {
        hat,
        hp: 100,
        cache: 0,
        ammo: 7,
    }));
}

/// Writes a struct and bytes, and reads them as lists, which a format with no names allows.
#[derive(Debug, PartialEq, Serialize)]
struct HandWritten {
    #[serde(serialize_with = "as_bytes")]
    data: Vec<u8>,
}

fn as_bytes<S: Serializer>(data: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(data)
}

impl<'de> Deserialize<'de> for HandWritten {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = Self { data: Vec::new() };
        deserializer.deserialize_struct("HandWritten", &["data"], visitor)
    }
}

impl<'de> Visitor<'de> for HandWritten {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let data = fields
            .next_element()?
            .ok_or_else(|| de::Error::missing_field("data"))?;
        Ok(Self { data })
    }
}

#[test]
fn hand_written_code_that_reads_only_lists() {
    round_trip(HandWritten { data: vec![1, 2] });
}

#[test]
fn a_map_that_is_written_as_a_list_of_pairs() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Scores(#[serde(serialize_with = "as_pairs")] BTreeMap<char, u8>);
    fn as_pairs<S: Serializer>(map: &BTreeMap<char, u8>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }
    round_trip(Scores([('a', 1), ('b', 2)].into()));
    super::mismatch(load::<BTreeMap<u8, u8>>(&save(&[[1_u8; 3]]).unwrap()));
}

#[test]
fn a_list_of_pairs_that_is_written_as_a_map() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Scores(#[serde(serialize_with = "as_map")] Vec<(char, u8)>);
    fn as_map<S: Serializer>(pairs: &[(char, u8)], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(pairs.iter().copied())
    }
    round_trip(Scores(vec![('b', 2), ('a', 1)]));
}

#[test]
fn a_type_that_is_written_as_a_struct_and_read_as_a_tuple() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(from = "(u8, u8)")]
    struct Cell {
        row: u8,
        column: u8,
    }
    impl From<(u8, u8)> for Cell {
        fn from((row, column): (u8, u8)) -> Self {
            Self { row, column }
        }
    }
    round_trip(Cell { row: 1, column: 2 });
}
