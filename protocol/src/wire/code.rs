use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::json::{schema, string_form};

/// Nothing that reads like something else: no 0, 1, I, L, O or U.
const ALPHABET: &[u8; 30] = b"23456789ABCDEFGHJKMNPQRSTVWXYZ";

/// The six characters that name a room. Read without regard to case, spaces or hyphens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code([u8; 6]);

/// The text is not a game code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a game code is six letters and digits, without 0, 1, I, L, O or U")]
#[non_exhaustive]
pub struct BadCode;

impl Code {
    /// The code that these random bits stand for. They should come from a secure generator.
    pub fn from_random(mut bits: u64) -> Self {
        let base = ALPHABET.len() as u64;
        Self([(); 6].map(|()| {
            let digit = bits % base;
            bits /= base;
            ALPHABET[digit as usize]
        }))
    }

    /// The code in upper case.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the alphabet is ASCII")
    }
}

impl FromStr for Code {
    type Err = BadCode;

    fn from_str(text: &str) -> Result<Self, BadCode> {
        // Messaging apps turn a hyphen into one of the dashes.
        let is_separator =
            |c: char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}');
        let mut symbols = Vec::new();
        for c in text.chars().filter(|&c| !is_separator(c)) {
            match u8::try_from(c.to_ascii_uppercase()) {
                Ok(symbol) if ALPHABET.contains(&symbol) => symbols.push(symbol),
                _ => return Err(BadCode),
            }
        }
        symbols.try_into().map(Self).map_err(|_| BadCode)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

string_form!(Code, { "description": "Six of 23456789ABCDEFGHJKMNPQRSTVWXYZ; case, spaces and hyphens are ignored." });

/// The secret key to a seat: a random UUID. It has no `Display`, and its `Debug` shows nothing.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(Uuid);

impl Token {
    /// The token that these random bytes stand for. They must come from a secure generator.
    pub fn from_random(bytes: [u8; 16]) -> Self {
        Self(uuid::Builder::from_random_bytes(bytes).into_uuid())
    }

    /// The secret itself, to be hashed.
    pub fn as_bytes(&self) -> &[u8; 16] {
        self.0.as_bytes()
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

schema!(Token, { "type": "string", "format": "uuid" });
