//! One value of each of serde's types in format 2. Neither `data.save` nor [`Data`] may change.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::path::PathBuf;

use forerun::load_file;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Data {
    unsigned: (u8, u16, u32, u64, u128),
    signed: (i8, i16, i32, i64, i128),
    floats: (f32, f64),
    text: (char, String, CString),
    options: [Option<Option<()>>; 3],
    map: BTreeMap<Option<bool>, Vec<u8>>,
    variants: Vec<Variant>,
    tagged: [Tagged; 2],
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Variant {
    Unit,
    Newtype(u8),
    Tuple(u8, u8),
    Struct {
        #[serde(skip_serializing_if = "Option::is_none")]
        skipped: Option<u8>,
    },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", content = "data")]
enum Tagged {
    Empty,
    Full {
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    },
}

fn data() -> Data {
    let rest = [("gold".into(), 19)].into();
    Data {
        unsigned: (1, 2, 3, 4, 5 << 100),
        signed: (-6, -7, -8, -9, -10 << 100),
        floats: (0.11, 0.12),
        text: ('é', "thirteen".into(), c"fourteen".into()),
        options: [None, Some(None), Some(Some(()))],
        map: [(None, vec![]), (Some(true), vec![15; 20])].into(),
        variants: vec![
            Variant::Unit,
            Variant::Newtype(16),
            Variant::Tuple(17, 18),
            Variant::Struct { skipped: None },
            Variant::Struct { skipped: Some(0) },
        ],
        tagged: [Tagged::Empty, Tagged::Full { rest }],
    }
}

fn fixture() -> PathBuf {
    crate::path_of("format-2/data.save")
}

#[test]
fn the_saved_data_has_its_values() {
    assert_eq!(load_file::<Data>(fixture()).unwrap(), data());
}
