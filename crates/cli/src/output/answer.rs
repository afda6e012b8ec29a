//! What a command has to say, in both of its forms.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

/// Displays as its text, and serializes as an object with its fields in the order given.
#[derive(Default)]
pub(crate) struct Answer {
    text: String,
    fields: Vec<(&'static str, Box<RawValue>)>,
}

impl Answer {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), fields: Vec::new() }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.fields.push((name, to_raw_value(&value).expect("every field has a JSON form")));
        self
    }

    /// Leaves the field out if it has no value, where [`Self::with`] writes `null`.
    pub(crate) fn with_optional(self, name: &'static str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |answer, value| answer.with(name, value))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields.iter().map(|(name, value)| (name, value)))
    }
}
