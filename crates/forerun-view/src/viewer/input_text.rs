//! A recorded input as one line of text. A replay names each field, so the input's type is not needed.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

pub(super) struct InputText(pub String);

impl<'de> Deserialize<'de> for InputText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Printer).map(Self)
    }
}

struct Printer;

macro_rules! debug_print {
    ($($method:ident($type:ty)),+) => {$(
        fn $method<E: Error>(self, value: $type) -> Result<String, E> {
            Ok(format!("{value:?}"))
        }
    )+};
}

impl<'de> Visitor<'de> for Printer {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    debug_print! {
        visit_bool(bool), visit_i64(i64), visit_i128(i128), visit_u64(u64), visit_u128(u128),
        visit_f32(f32), visit_f64(f64), visit_bytes(&[u8])
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }

    fn visit_unit<E: Error>(self) -> Result<String, E> {
        Ok("()".to_owned())
    }

    fn visit_none<E: Error>(self) -> Result<String, E> {
        Ok("None".to_owned())
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<String, A::Error> {
        let mut items = Vec::new();
        while let Some(InputText(item)) = list.next_element()? {
            items.push(item);
        }
        Ok(format!("[{}]", items.join(", ")))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<String, A::Error> {
        let mut entries = Vec::new();
        while let Some((InputText(key), InputText(value))) = map.next_entry()? {
            entries.push(format!("{key}: {value}"));
        }
        Ok(format!("{{ {} }}", entries.join(", ")))
    }
}
