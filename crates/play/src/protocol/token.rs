//! A word that cannot be guessed.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// 12 to 32 small letters and digits, so it is safe in a link and as a file's name. `{:?}` does not show it.
#[derive(Clone, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    /// Takes five bits from each of these random bytes.
    pub fn new<const LENGTH: usize>(random: [u8; LENGTH]) -> Self {
        const { assert!(12 <= LENGTH && LENGTH <= 32) };
        Self(random.iter().map(|&byte| char::from(LETTERS[usize::from(byte % 32)])).collect())
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The time that this takes does not tell how much of a guess is right.
impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        let difference = self.0.bytes().zip(other.0.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        self.0.len() == other.0.len() && std::hint::black_box(difference) == 0
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = text.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
        let token = (is_plain && (12..=32).contains(&text.len())).then_some(Self(text));
        token.ok_or("a token has 12 to 32 small letters and digits")
    }
}

impl FromStr for Token {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}
