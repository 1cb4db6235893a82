//! What ties an answer to its request.

use serde::{Deserialize, Serialize};

/// A number chosen by the client, which the answer repeats.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Id(serde_json::Number);

impl From<u64> for Id {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}
