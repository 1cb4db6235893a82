use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::json::schema;

/// What a server may ask of whoever opens a room. It has no `Display`, and its `Debug` shows nothing.
///
/// The default is the empty one, which asks whether a password is needed and is not a guess.
#[derive(Clone, Default, PartialEq, Eq, Serialize)]
pub struct Password(String);

impl Password {
    /// Any text will do: only the server can say whether it is right.
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// The secret itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

impl<'de> Deserialize<'de> for Password {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Serde's own complaint would quote a password that was sent as a number.
        let unquoted = |_| D::Error::custom("a password is a string");
        String::deserialize(deserializer)
            .map(Self)
            .map_err(unquoted)
    }
}

schema!(Password, { "type": "string" });
