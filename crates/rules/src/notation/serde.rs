//! With serde, whatever has a notation is a string in it, so the parser checks all that is read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Cell, Choice, Game, Opening, OpeningRule, Position, Rule, Rules};

macro_rules! as_notation {
    ($($Type:ty),*) => {$(
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_notation!(Cell, Rule, Rules, Position, Game, OpeningRule, Choice, Opening);
