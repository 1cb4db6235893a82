//! Makes a [`Check`] during a handshake.

use rustls::{
    DigitallySignedStruct, Error, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::ParsedCertificate,
};

use super::{Check, provider, self_signed::key_of_version_1};

#[derive(Debug)]
pub struct Verifier {
    check: Check,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    pub fn new(check: Check) -> Self {
        Self {
            check,
            algorithms: provider().signature_verification_algorithms,
        }
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        dialled: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let (roots, name) = match &self.check {
            Check::Nothing => return Ok(ServerCertVerified::assertion()),
            Check::Issuer(roots) => (roots, None),
            Check::IssuerAndName(roots) => (roots, Some(dialled)),
        };
        if let Some(known) = roots.self_signed.iter().find(|known| known.is(presented)) {
            known.verify_for_a_server(now)?;
            if let Some(name) = name {
                known.verify_name(name)?;
            }
            return Ok(ServerCertVerified::assertion());
        }

        let presented = ParsedCertificate::try_from(presented)?;
        verify_server_cert_signed_by_trust_anchor(
            &presented,
            &roots.authorities,
            intermediates,
            now,
            self.algorithms.all,
        )?;
        if let Some(name) = name {
            verify_server_name(&presented, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        presented: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, presented, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        presented: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let algorithms = &self.algorithms;
        match key_of_version_1(presented) {
            Some(key) => {
                crypto::verify_tls13_signature_with_raw_key(message, &key, signature, algorithms)
            }
            None => crypto::verify_tls13_signature(message, presented, signature, algorithms),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
