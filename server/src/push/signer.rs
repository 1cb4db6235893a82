//! Proving to a push service that a message is this server's, as RFC 8292 says.

use std::{
    collections::HashMap,
    time::{Duration, SystemTime},
};

use data_encoding::BASE64URL_NOPAD;
use parking_lot::Mutex;
use ring::{
    rand::SystemRandom,
    signature::{ECDSA_P256_SHA256_FIXED_SIGNING as ES256, EcdsaKeyPair, KeyPair},
};
use serde::Serialize;

const HOUR: Duration = Duration::from_secs(3600);

/// A service takes a token that lasts up to a day. The rest is for a clock that is wrong.
const LIFETIME: Duration = HOUR.saturating_mul(12);

const TOKENS_KEPT: usize = 256;

pub struct Signer {
    key: EcdsaKeyPair,
    /// By their claims. Apple asks that a token be renewed no more than once an hour.
    tokens: Mutex<HashMap<Claims, String>>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Claims {
    /// The push service's origin.
    pub aud: String,
    /// In seconds since 1970.
    pub exp: u64,
    /// Where the sender can be found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub: Option<String>,
}

impl Claims {
    /// They stay the same until the next full hour.
    pub fn new(service: String, sender: Option<String>, now: SystemTime) -> Self {
        let seconds = now.duration_since(SystemTime::UNIX_EPOCH);
        let seconds = seconds.unwrap_or_default().as_secs();
        Self {
            aud: service,
            exp: seconds - seconds % HOUR.as_secs() + LIFETIME.as_secs(),
            sub: sender,
        }
    }
}

impl Signer {
    /// In PKCS #8.
    pub fn new_key() -> Vec<u8> {
        let key = EcdsaKeyPair::generate_pkcs8(&ES256, &SystemRandom::new());
        key.expect("the system has randomness").as_ref().to_vec()
    }

    /// `None` if the key is damaged.
    pub fn with_key(pkcs8: &[u8]) -> Option<Self> {
        Some(Self {
            key: EcdsaKeyPair::from_pkcs8(&ES256, pkcs8, &SystemRandom::new()).ok()?,
            tokens: Mutex::default(),
        })
    }

    /// What a browser subscribes with, in base64url.
    pub fn public_key(&self) -> String {
        BASE64URL_NOPAD.encode(self.key.public_key().as_ref())
    }

    /// The value of the `Authorization` header.
    pub fn authorization(&self, claims: Claims) -> String {
        let mut tokens = self.tokens.lock();
        if tokens.len() >= TOKENS_KEPT {
            tokens.clear();
        }
        let token = tokens.entry(claims).or_insert_with_key(|it| self.sign(it));
        format!("vapid t={token}, k={}", self.public_key())
    }

    fn sign(&self, claims: &Claims) -> String {
        let header = BASE64URL_NOPAD.encode(br#"{"typ":"JWT","alg":"ES256"}"#);
        let claims = serde_json::to_vec(claims).expect("claims have only string keys");
        let signed = format!("{header}.{}", BASE64URL_NOPAD.encode(&claims));
        let signature = self.key.sign(&SystemRandom::new(), signed.as_bytes());
        let signature = signature.expect("the system has randomness");
        format!("{signed}.{}", BASE64URL_NOPAD.encode(signature.as_ref()))
    }
}
