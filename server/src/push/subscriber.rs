//! A subscription that has been checked, and the device that it is for.

use std::time::SystemTime;

use battleship_game::Credentials;
use battleship_protocol::{ErrorCode, Refusal, Status, Subscription};
use hyper::Uri;
use ring::rand::SystemRandom;
use serde::{Deserialize, Serialize};

use super::{
    courier::Parcel,
    encryption::BrowserKeys,
    endpoint::{Endpoint, Service},
    signer::{Claims, Signer},
};

/// Longer than any real one.
const LONGEST_LANGUAGE: usize = 40;
const LONGEST_SITE: usize = 300;

/// As it is stored. Every released form must stay readable.
#[derive(Serialize, Deserialize)]
pub struct Registration {
    pub holder: Credentials,
    pub subscription: Subscription,
}

pub struct Subscriber {
    pub endpoint: Endpoint,
    keys: BrowserKeys,
    language: String,
    /// The origin of the player's page, if that is on HTTPS.
    site: Option<String>,
}

impl Subscriber {
    pub fn check(subscription: &Subscription, services: &[Service]) -> Result<Self, Refusal> {
        let refuse = |reason| Refusal::new(ErrorCode::BadSubscription, reason);
        let endpoint = Endpoint::at_one_of(services, &subscription.endpoint)
            .ok_or_else(|| refuse("the endpoint is not an https URL at one of --push-services"))?;
        let keys = BrowserKeys::read(&subscription.keys)
            .ok_or_else(|| refuse("the keys are not of 65 and 16 bytes, in base64url"))?;
        let language = subscription.language.clone().unwrap_or_default();
        let site = subscription.site.as_deref().unwrap_or_default();
        if language.len() > LONGEST_LANGUAGE || site.len() > LONGEST_SITE {
            return Err(refuse("the language or the site is too long"));
        }
        Ok(Self {
            endpoint,
            keys,
            language,
            site: secure_origin(site),
        })
    }

    /// Words, encrypts and signs how a room stands. `None` if the browser's key is no real one.
    pub fn parcel(&self, status: &Status, signer: &Signer) -> Option<Parcel> {
        let message = battleship_web::notification(status, &self.language);
        let body = self.keys.seal(message.as_bytes(), &SystemRandom::new());
        let service = format!("https://{}", self.endpoint.authority());
        let claims = Claims::new(service, self.site.clone(), SystemTime::now());
        Some(Parcel {
            body: body.ok()?.into(),
            authorization: signer.authorization(claims),
            topic: self.keys.topic(status.code.as_str()),
        })
    }
}

fn secure_origin(url: &str) -> Option<String> {
    let url: Uri = url.parse().ok()?;
    let origin = format!("https://{}", url.authority()?);
    (url.scheme_str() == Some("https")).then_some(origin)
}
