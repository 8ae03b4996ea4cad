//! How a part stores a count: as a JSON number, or as a string of digits if it exceeds 64 bits.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use dlx_cover::Count;

pub fn serialize<S: Serializer>(count: &Count, to: S) -> Result<S::Ok, S::Error> {
    match count.to_u64() {
        Some(number) => to.serialize_u64(number),
        None => to.collect_str(count),
    }
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Count, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Stored {
        Number(u64),
        Digits(String),
    }
    match Stored::deserialize(from)? {
        Stored::Number(number) => Ok(number.into()),
        Stored::Digits(digits) => digits.parse().map_err(D::Error::custom),
    }
}
