//! The examples of RFC 8291, section 5, and RFC 8292, section 2.4, and the places that are refused.

use std::time::{Duration, SystemTime};

use data_encoding::BASE64URL_NOPAD;
use ring::signature::{ECDSA_P256_SHA256_FIXED, UnparsedPublicKey};
use serde_json::json;

use super::{
    KNOWN_SERVICES, Service,
    encryption::BrowserKeys,
    endpoint::Endpoint,
    signer::{Claims, Signer},
};

const BROWSER_KEY: &str =
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
const BROWSER_SECRET: &str = "BTBZMqHH6r4Tts7J_aSIgg";

fn bytes(base64url: &str) -> Vec<u8> {
    BASE64URL_NOPAD.decode(base64url.as_bytes()).unwrap()
}

fn browser(p256dh: &str, auth: &str) -> Option<BrowserKeys> {
    BrowserKeys::read(&serde_json::from_value(json!({"p256dh": p256dh, "auth": auth})).unwrap())
}

#[test]
#[allow(deprecated, reason = "ring has no other way to fix an ephemeral key")]
fn the_example_of_rfc_8291_is_encrypted_byte_for_byte() {
    let private_key = bytes("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw");
    let salt = bytes("DGv6ra1nlYgDCS1FRnbzlw");
    let random = ring::test::rand::FixedSliceSequenceRandom {
        bytes: &[&private_key, &salt],
        current: 0.into(),
    };
    let keys = browser(BROWSER_KEY, BROWSER_SECRET).unwrap();
    let body = keys.seal(b"When I grow up, I want to be a watermelon", &random);
    assert_eq!(
        BASE64URL_NOPAD.encode(&body.unwrap()),
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS\
        6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qu\
        lcy4a-fN"
    );
}

#[test]
fn malformed_keys_are_refused() {
    assert!(browser(&BROWSER_KEY[4..], BROWSER_SECRET).is_none());
    assert!(browser(BROWSER_KEY, "").is_none());
    assert!(browser(BROWSER_KEY, "not base64 at all, no!").is_none());
    let off_the_curve = browser(&BROWSER_KEY.replace('x', "y"), BROWSER_SECRET).unwrap();
    let random = ring::rand::SystemRandom::new();
    assert!(off_the_curve.seal(b"", &random).is_err());
}

/// What a push service checks. It gives the part of the token that is signed.
fn verified(authorization: &str) -> Option<&str> {
    let (token, key) = authorization.strip_prefix("vapid t=")?.split_once(", k=")?;
    let (signed, signature) = token.rsplit_once('.')?;
    let key = UnparsedPublicKey::new(&ECDSA_P256_SHA256_FIXED, bytes(key));
    key.verify(signed.as_bytes(), &bytes(signature)).ok()?;
    Some(signed)
}

#[test]
fn the_claims_of_rfc_8292_are_written_and_signed_as_in_its_example() {
    let example = "vapid t=eyJ0eXAiOiJKV1QiLCJhbGciOiJFUzI1NiJ9.eyJhdWQiOiJodHRwczovL3B1c2guZXhhbXBsZ\
        S5uZXQiLCJleHAiOjE0NTM1MjM3NjgsInN1YiI6Im1haWx0bzpwdXNoQGV4YW1wbGUuY29tIn0.i3CYb7t4xfxCDquptF\
        OepC9GAu_HLGkMlMuCGSK2rpiUfnK9ojFwDXb1JrErtmysazNjjvW2L9OkSSHzvoD1oA, k=BA1Hxzyi1RUM1b5wjxsn7\
        nGxAszw2u61m164i3MrAIxHF6YK5h4SDYic-dRuU_RCPCfA5aq9ojSwk5Y2EmClBPs";
    let claims = Claims {
        aud: "https://push.example.net".into(),
        exp: 1_453_523_768,
        sub: Some("mailto:push@example.com".into()),
    };
    let ours = Signer::with_key(&Signer::new_key())
        .unwrap()
        .authorization(claims);
    assert_eq!(verified(&ours).unwrap(), verified(example).unwrap());
    assert_eq!(verified(&example.replace(".eyJhdWQi", ".eyJhdWRi")), None);
}

#[test]
fn a_token_is_renewed_once_an_hour_and_lasts_under_a_day() {
    let signer = Signer::with_key(&Signer::new_key()).unwrap();
    let at = |seconds| {
        let now = SystemTime::UNIX_EPOCH + Duration::from_secs(seconds);
        let claims = Claims::new("https://push.example.net".into(), None, now);
        assert!((seconds + 3600..seconds + 86_400).contains(&claims.exp));
        signer.authorization(claims)
    };
    assert_eq!(at(7200), at(10_799));
    assert_ne!(at(7200), at(10_800));
}

fn is_allowed(url: &str) -> bool {
    let services: Result<Vec<Service>, _> = KNOWN_SERVICES.split(',').map(str::parse).collect();
    Endpoint::at_one_of(&services.unwrap(), url).is_some()
}

#[test]
fn only_the_browsers_services_are_allowed_and_only_over_https() {
    for url in [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://FCM.googleapis.com:443/wp/a",
        "https://jmt17.google.com/fcm/send/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
    ] {
        assert!(is_allowed(url), "{url}");
    }
    for url in [
        "",
        "/a",
        "fcm.googleapis.com",
        "http://fcm.googleapis.com/a",
        "http://fcm.googleapis.com:443/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com:99999/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://notfcm.googleapis.com/a",
        "https://a.fcm.googleapis.com/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://fcm.googleapis.com:443@example.org/a",
        "https://a@fcm.googleapis.com/a",
        "https://example.org\\.push.apple.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://example.org/.push.apple.com",
        "https://example.org%2f.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://.push.apple.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://localhost/a",
        "https://127.0.0.1/a",
        "https://[::1]/a",
        &format!("https://fcm.googleapis.com/{}", "a".repeat(2048)),
    ] {
        assert!(!is_allowed(url), "{url}");
    }
}

#[test]
fn a_service_is_named_by_its_host_alone() {
    for text in [
        "",
        "*",
        "*.",
        "https://example.org",
        "example.org/a",
        "a.*.org",
    ] {
        assert!(text.parse::<Service>().is_err(), "{text}");
    }
}
