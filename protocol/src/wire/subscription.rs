//! Asking for Web Push notifications about a seat.

use serde::{Deserialize, Serialize};

use super::{
    code::{Code, Token},
    request::PROTOCOL,
};

/// Says where to notify a seat's player while they are away. It is answered with a `pong`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Subscribe {
    protocol: u32,
    /// The room.
    pub code: Code,
    /// The key to a seat there.
    pub token: Token,
    /// The device, as it gave it when it joined. Only the one that holds the seat is notified.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Token>,
    /// It replaces any that the seat had. With none, the notifications stop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subscription: Option<Subscription>,
    /// With no `subscription`: they stop only if this is where they go.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub endpoint: Option<String>,
}

impl Subscribe {
    /// Sets the subscription of the seat that this token holds, or ends it.
    pub fn new(code: Code, token: Token, subscription: Option<Subscription>) -> Self {
        Self {
            protocol: PROTOCOL,
            code,
            token,
            device: None,
            subscription,
            endpoint: None,
        }
    }
}

/// A browser's `PushSubscription`, and how its player is to be addressed. The server checks it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Subscription {
    /// A URL at the browser's push service.
    pub endpoint: String,
    /// What the messages are encrypted for.
    pub keys: SubscriptionKeys,
    /// Such as `fr`. With none that the server speaks, the messages are in English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// The page's origin, which the push service is given as the sender's. Apple's requires one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
}

/// The keys of RFC 8291, in base64url.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SubscriptionKeys {
    /// The browser's public key.
    pub p256dh: String,
    /// Its authentication secret.
    pub auth: String,
}
