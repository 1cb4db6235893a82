//! The client's side of TLS: whom to trust, and the configuration that trusts them.

mod self_signed;
#[cfg(test)]
mod tests;
mod verifier;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustls::{
    ClientConfig, ConfigBuilder, RootCertStore, SupportedProtocolVersion,
    client::WantsClientCert,
    crypto::CryptoProvider,
    pki_types::{
        CertificateDer,
        pem::{self, PemObject},
    },
};

use self::{self_signed::SelfSigned, verifier::Verifier};

/// Why a PEM file gives nobody to trust.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum BadCaFile {
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] pem::Error),
    #[error("{} holds no certificate", .0.display())]
    NoCertificate(PathBuf),
}

/// The certificates to trust.
#[derive(Debug)]
pub struct Roots {
    authorities: RootCertStore,
    /// Those that a server may present as its own.
    self_signed: Vec<SelfSigned>,
}

impl Roots {
    /// Trusts nobody.
    pub fn none() -> Self {
        Self {
            authorities: RootCertStore::empty(),
            self_signed: Vec::new(),
        }
    }

    /// Trusts the authorities and the self-signed certificates in a PEM file, which must hold one.
    pub fn from_file(file: &Path) -> Result<Self, BadCaFile> {
        let unreadable = |cause| BadCaFile::Unreadable(file.to_owned(), cause);
        let sections = CertificateDer::pem_file_iter(file).map_err(unreadable)?;
        let certificates: Vec<_> = sections.collect::<Result<_, _>>().map_err(unreadable)?;

        let self_signed = certificates.iter().filter_map(SelfSigned::new).collect();
        let mut authorities = RootCertStore::empty();
        authorities.add_parsable_certificates(certificates);
        if authorities.is_empty() {
            return Err(BadCaFile::NoCertificate(file.to_owned()));
        }
        Ok(Self {
            authorities,
            self_signed,
        })
    }

    /// Also trusts the authorities that the operating system does.
    pub fn with_system(mut self) -> Self {
        let system = rustls_native_certs::load_native_certs();
        self.authorities.add_parsable_certificates(system.certs);
        self
    }

    /// A configuration that verifies every server's certificate, and the name in it.
    pub fn client_config(self) -> ClientConfig {
        Check::IssuerAndName(self)
            .config_builder(rustls::DEFAULT_VERSIONS)
            .expect("ring has the default versions")
            .with_no_client_auth()
    }
}

/// What a server's certificate must show. In every case, the server must hold its key.
#[derive(Debug)]
pub enum Check {
    /// Any certificate will do, so the link is encrypted but the server could be anyone.
    Nothing,
    /// It is in date and comes from these roots, whichever host it names.
    Issuer(Roots),
    /// It also names the host that was dialled.
    IssuerAndName(Roots),
}

impl Check {
    /// Begins a configuration that makes this check. It fails if `versions` is empty.
    pub fn config_builder(
        self,
        versions: &[&'static SupportedProtocolVersion],
    ) -> Result<ConfigBuilder<ClientConfig, WantsClientCert>, rustls::Error> {
        let verifier = Verifier::new(self);
        Ok(ClientConfig::builder_with_provider(Arc::new(provider()))
            .with_protocol_versions(versions)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier)))
    }
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
)]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}
