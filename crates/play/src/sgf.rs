//! A record in a message, as SGF.

use std::borrow::Borrow;

use mnk_rules::Record;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub(crate) fn serialize<S: Serializer>(
    record: &impl Borrow<Record>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&record.borrow().to_sgf())
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: From<Record>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let text = String::deserialize(deserializer)?;
    Record::read(text.as_bytes()).map(T::from).map_err(D::Error::custom)
}
