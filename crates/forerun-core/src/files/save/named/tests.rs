use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::*;

fn encoded(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_into(&mut bytes, value).unwrap();
    bytes
}

#[test]
fn values_are_plain_messagepack() {
    #[derive(Serialize)]
    struct Shot {
        at: (u8, Option<bool>),
    }
    assert_eq!(
        encoded(&Shot {
            at: (7, Some(true))
        }),
        b"\xde\0\x01\xa2at\x92\xcc\x07\x81\xc0\xc3"
    );
}

#[test]
fn values_in_a_row_are_read_one_at_a_time() {
    let values = [None, Some(None), Some(Some(vec![(); 70_000]))];
    let bytes: Vec<u8> = values.iter().flat_map(encoded).collect();
    let mut rest = &bytes[..];
    for value in values {
        let read: Option<Option<Vec<()>>> = decode_next(&mut rest, Matching::Strict).unwrap();
        assert_eq!(read, value);
    }
    assert!(rest.is_empty());
}

#[test]
fn a_value_that_fails_half_way_leaves_no_bytes() {
    #[derive(Serialize)]
    enum Secret {
        #[serde(skip)]
        Kept,
    }
    let mut bytes = vec![1];
    assert!(encode_into(&mut bytes, &(5, Secret::Kept)).is_err());
    assert_eq!(bytes, [1]);
}

#[test]
fn only_a_lenient_reader_fills_in_a_field() {
    #[derive(Serialize)]
    struct Old {
        push: u8,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct New {
        jump: Option<bool>,
        push: u32,
    }
    let bytes = encoded(&Old { push: 3 });
    let read = |matching| decode_next::<New>(&mut &bytes[..], matching);
    assert!(matches!(
        read(Matching::Strict),
        Err(LoadError::Mismatch(_))
    ));
    let new = read(Matching::Lenient).unwrap();
    assert_eq!((new.jump, new.push), (None, 3));
}

#[test]
fn a_variants_empty_text_is_not_taken_for_a_tag() {
    #[derive(Serialize)]
    enum Old {
        Say { text: String, to: u8 },
    }
    #[derive(Debug, PartialEq, Deserialize)]
    enum New {
        Say { to: u8 },
    }
    let bytes = encoded(&Old::Say {
        text: String::new(),
        to: 3,
    });
    let read = |matching| decode_next::<New>(&mut &bytes[..], matching);
    let error = read(Matching::Strict).unwrap_err();
    assert!(error.to_string().contains("`text`"), "{error}");
    assert_eq!(read(Matching::Lenient).unwrap(), New::Say { to: 3 });
}

#[test]
fn every_cut_and_a_length_with_nothing_behind_it_are_damage() {
    type Value = (BTreeMap<String, Option<u128>>, Result<f32, ()>);
    let value: Value = ([("a".into(), Some(1))].into(), Ok(1.0));
    let bytes = encoded(&value);
    for length in 0..bytes.len() {
        let result = decode_next::<Value>(&mut &bytes[..length], Matching::Strict);
        assert!(matches!(result, Err(LoadError::Damaged)), "{length}");
    }
    let result = decode_next::<Vec<()>>(&mut &b"\xdd\xff\xff\xff\xff"[..], Matching::Strict);
    assert!(matches!(result, Err(LoadError::Damaged)));
}

#[test]
fn data_that_nests_without_end_does_not_overflow_the_stack() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code, reason = "it is only read")]
    struct Tree(Vec<Tree>);
    #[derive(Debug, Deserialize)]
    #[serde(untagged)]
    enum Buffered {
        Nothing,
    }
    let bytes = [vec![0x91; 1_000_000], vec![0x90]].concat();
    let errors = [
        decode_next::<Tree>(&mut &bytes[..], Matching::Lenient).unwrap_err(),
        decode_state::<Buffered>(&bytes, Matching::Strict, None).unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().contains("128 levels deep"), "{error}");
    }
    decode_state::<IgnoredAny>(&bytes, Matching::Lenient, None).unwrap();
}
