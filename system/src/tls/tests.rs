use std::time::Duration;

use rustls::{
    CertificateError, Error,
    client::danger::ServerCertVerifier,
    pki_types::{ServerName, UnixTime},
};
use x509_cert::{Certificate, der::Decode};

use super::*;

/// `samples/make` shows what each one holds. They last for 30 days.
fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("src/tls/samples/{name}.pem"))
}

fn roots(name: &str) -> Roots {
    Roots::from_file(&sample(name)).unwrap()
}

/// The verdict on a sample, so many days after it was made.
fn verify_on_day(day: i64, check: Check, presented: &str, host: &str) -> Result<(), Error> {
    let presented = CertificateDer::from_pem_file(sample(presented)).unwrap();
    let contents = Certificate::from_der(&presented).unwrap().tbs_certificate;
    let made = contents.validity.not_before.to_unix_duration().as_secs();
    let now = Duration::from_secs(made.saturating_add_signed(day * 86_400));
    let now = UnixTime::since_unix_epoch(now);
    let host = ServerName::try_from(host).unwrap();
    let verdict = Verifier::new(check).verify_server_cert(&presented, &[], &host, &[], now);
    verdict.map(drop)
}

fn is_accepted(check: Check, presented: &str, host: &str) -> bool {
    verify_on_day(1, check, presented, host).is_ok()
}

#[test]
fn a_trusted_certificate_holds_for_its_own_names_unless_names_are_not_checked() {
    for (trusted, presented, host, is_named) in [
        ("bare", "bare", "sea.test", true),
        ("bare", "bare", "SEA.test", true),
        ("bare", "bare", "lake.test", false),
        ("bare", "bare", "deep.sea.test", false),
        ("listed", "listed", "sea.test", true),
        ("listed", "listed", "192.0.2.1", true),
        ("listed", "listed", "192.0.2.2", false),
        ("listed", "listed", "subject.test", false),
        ("authority", "issued", "sea.test", true),
        ("authority", "issued", "subject.test", false),
    ] {
        let full = is_accepted(Check::IssuerAndName(roots(trusted)), presented, host);
        assert_eq!(full, is_named, "{presented} for {host}");
        assert!(is_accepted(Check::Issuer(roots(trusted)), presented, host));
    }
}

#[test]
fn no_other_certificate_is_accepted_though_it_has_the_right_name() {
    for (trusted, presented) in [
        ("bare", "twin"),
        ("bare", "issued"),
        ("authority", "bare"),
        ("issued", "issued"),
        ("for-clients", "for-clients"),
    ] {
        for check in [Check::Issuer, Check::IssuerAndName] {
            let is_accepted = is_accepted(check(roots(trusted)), presented, "sea.test");
            assert!(!is_accepted, "{presented}, trusting {trusted}");
        }
    }
}

#[test]
fn a_certificate_is_refused_before_and_after_its_dates() {
    for check in [Check::Issuer, Check::IssuerAndName] {
        let on_day = |day| verify_on_day(day, check(roots("bare")), "bare", "sea.test");
        assert_eq!(on_day(-1), Err(CertificateError::NotValidYet.into()));
        assert_eq!(on_day(29), Ok(()));
        assert_eq!(on_day(31), Err(CertificateError::Expired.into()));
        assert!(verify_on_day(31, check(roots("authority")), "issued", "sea.test").is_err());
    }
}

#[test]
fn a_file_that_gives_nobody_to_trust_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ca.pem");
    let missing = Roots::from_file(&file);
    assert!(matches!(missing, Err(BadCaFile::Unreadable(..))));

    std::fs::write(&file, "a shopping list").unwrap();
    let empty = Roots::from_file(&file);
    assert!(matches!(empty, Err(BadCaFile::NoCertificate(_))));
}
