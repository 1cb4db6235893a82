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

    /// Its first two characters.
    pub fn lane(self) -> Lane {
        Lane([self.0[0], self.0[1]])
    }

    /// The same code, with a lane's characters in the place of its first two.
    pub fn in_lane(mut self, lane: Lane) -> Self {
        self.0[..2].copy_from_slice(&lane.0);
        self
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

/// How a code begins. A proxy sends every connection that names one lane to the same node.
///
/// A creator has no code yet. They name a random lane, and are given a code in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lane([u8; 2]);

impl Lane {
    /// The lane that these random bits stand for. They should come from a secure generator.
    pub fn from_random(bits: u64) -> Self {
        Code::from_random(bits).lane()
    }

    /// The lane that a URL's query names, as in `lane=K7`.
    pub fn in_query(query: &str) -> Option<Self> {
        let text = query.split('&').find_map(|it| it.strip_prefix("lane="))?;
        let symbols: [u8; 2] = text.as_bytes().try_into().ok()?;
        let is_known = |symbol| ALPHABET.contains(symbol);
        symbols.iter().all(is_known).then_some(Self(symbols))
    }

    /// The query that names it.
    pub fn query(self) -> String {
        let [first, second] = self.0.map(char::from);
        format!("lane={first}{second}")
    }
}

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
