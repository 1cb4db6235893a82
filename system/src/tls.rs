//! The client's side of TLS: whom to trust, and the configuration that trusts them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{
        CertificateDer,
        pem::{self, PemObject},
    },
};

/// Why a PEM file gives nobody to trust.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum BadCaFile {
    #[error("cannot read {}", .0.display())]
    Unreadable(PathBuf, #[source] pem::Error),
    #[error("{} holds no certificate", .0.display())]
    NoCertificate(PathBuf),
}

/// The certificate authorities to trust.
pub struct Roots(RootCertStore);

impl Roots {
    /// Trusts nobody.
    pub fn none() -> Self {
        Self(RootCertStore::empty())
    }

    /// Trusts the authorities in a PEM file, which must hold at least one.
    pub fn from_file(file: &Path) -> Result<Self, BadCaFile> {
        let unreadable = |cause| BadCaFile::Unreadable(file.to_owned(), cause);
        let sections = CertificateDer::pem_file_iter(file).map_err(unreadable)?;
        let certificates: Result<Vec<_>, _> = sections.collect();

        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.map_err(unreadable)?);
        if store.is_empty() {
            return Err(BadCaFile::NoCertificate(file.to_owned()));
        }
        Ok(Self(store))
    }

    /// Also trusts the authorities that the operating system does.
    pub fn with_system(mut self) -> Self {
        let system = rustls_native_certs::load_native_certs();
        self.0.add_parsable_certificates(system.certs);
        self
    }

    /// A configuration that verifies every server against these authorities.
    pub fn client_config(self) -> ClientConfig {
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .expect("ring has the default versions")
            .with_root_certificates(self.0)
            .with_no_client_auth()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
