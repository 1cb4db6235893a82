//! A certificate that is trusted as it stands, since the user has named it.
//!
//! `openssl req -x509` marks its certificate as an authority's, and puts the host in the subject
//! alone. rustls refuses both from a server, so the checks that still apply are made here.

use rustls::{
    CertificateError, Error,
    client::verify_server_name,
    pki_types::{CertificateDer, ServerName, SubjectPublicKeyInfoDer, UnixTime},
    server::ParsedCertificate,
};
use x509_cert::{
    Certificate, TbsCertificate, Version,
    der::{
        Decode, Encode,
        oid::db::{rfc4519::COMMON_NAME, rfc5280::ID_KP_SERVER_AUTH},
    },
    ext::pkix::{ExtendedKeyUsage, SubjectAltName},
};

#[derive(Debug)]
pub struct SelfSigned {
    bytes: CertificateDer<'static>,
    contents: TbsCertificate,
}

impl SelfSigned {
    /// `None` if someone else issued it.
    pub fn new(bytes: &CertificateDer<'static>) -> Option<Self> {
        let contents = Certificate::from_der(bytes).ok()?.tbs_certificate;
        (contents.issuer == contents.subject).then(|| Self {
            bytes: bytes.clone(),
            contents,
        })
    }

    /// Byte for byte, so its signature needs no check.
    pub fn is(&self, presented: &CertificateDer<'_>) -> bool {
        self.bytes == *presented
    }

    /// It must be in date, and not be meant only for other uses.
    pub fn verify_for_a_server(&self, now: UnixTime) -> Result<(), CertificateError> {
        let validity = self.contents.validity;
        if now.as_secs() < validity.not_before.to_unix_duration().as_secs() {
            return Err(CertificateError::NotValidYet);
        }
        if now.as_secs() > validity.not_after.to_unix_duration().as_secs() {
            return Err(CertificateError::Expired);
        }
        match self.contents.get::<ExtendedKeyUsage>() {
            Ok(None) => Ok(()),
            Ok(Some((_, uses))) if uses.0.contains(&ID_KP_SERVER_AUTH) => Ok(()),
            _ => Err(CertificateError::InvalidPurpose),
        }
    }

    /// The subject's common name counts only if there is no list of names, as for libpq and curl.
    pub fn verify_name(&self, dialled: &ServerName<'_>) -> Result<(), Error> {
        if self.contents.filter::<SubjectAltName>().next().is_some() {
            return verify_server_name(&ParsedCertificate::try_from(&self.bytes)?, dialled);
        }
        let dialled = dialled.to_str();
        let subject = self.contents.subject.0.iter();
        let is_named = subject
            .flat_map(|part| part.0.iter())
            .filter(|attribute| attribute.oid == COMMON_NAME)
            .any(|name| name.value.value().eq_ignore_ascii_case(dialled.as_bytes()));
        if is_named {
            Ok(())
        } else {
            Err(CertificateError::NotValidForName.into())
        }
    }
}

/// The key of a certificate that has no extensions, and which rustls therefore cannot read.
///
/// `openssl` makes such a one when its configuration lists none.
pub fn key_of_version_1(bytes: &CertificateDer<'_>) -> Option<SubjectPublicKeyInfoDer<'static>> {
    let contents = Certificate::from_der(bytes).ok()?.tbs_certificate;
    if contents.version != Version::V1 {
        return None;
    }
    let key = contents.subject_public_key_info.to_der().ok()?;
    Some(key.into())
}
