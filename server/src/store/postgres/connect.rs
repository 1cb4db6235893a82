//! Reaching PostgreSQL: its URL, TLS, and errors that are safe to log.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{CertificateDer, pem::PemObject},
};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::Config;

#[derive(Clone)]
pub struct Target {
    pub settings: tokio_postgres::Config,
    pub tls: MakeRustlsConnect,
}

impl Target {
    pub fn new(config: &Config) -> Result<Self> {
        // `require` verifies the certificate here, so libpq's stricter names mean the same.
        let url = config
            .database
            .to_string_lossy()
            .replace("=verify-full", "=require")
            .replace("=verify-ca", "=require");
        let expected = "expected postgres://USER:PASSWORD@HOST/DATABASE, with special characters percent-encoded";
        // The parser's own message could quote a piece of the password.
        let mut settings: tokio_postgres::Config = url
            .parse()
            .map_err(|_| anyhow!("its URL is malformed: {expected}"))?;
        ensure!(
            url.starts_with("postgres") && url.matches('@').count() <= 1,
            "its URL is malformed: {expected}"
        );
        if let (None, Ok(password)) = (settings.get_password(), std::env::var("PGPASSWORD")) {
            settings.password(password);
        }
        settings
            .application_name("battleship-server")
            .connect_timeout(config.times.store_timeout);

        let mut roots = RootCertStore::empty();
        if let Some(file) = &config.database_ca {
            let certificates = CertificateDer::pem_file_iter(file)
                .and_then(Iterator::collect::<Result<Vec<_>, _>>);
            roots.add_parsable_certificates(
                certificates.with_context(|| format!("cannot read {}", file.display()))?,
            );
            ensure!(!roots.is_empty(), "{} holds no certificate", file.display());
            settings.ssl_mode(SslMode::Require);
        } else if settings.get_ssl_mode() == SslMode::Require {
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        } else {
            // TLS is verified or absent, never opportunistic.
            settings.ssl_mode(SslMode::Disable);
        }
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
        )]
        let tls =
            ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
                .with_safe_default_protocol_versions()?
                .with_root_certificates(roots)
                .with_no_client_auth();
        Ok(Self {
            settings,
            tls: MakeRustlsConnect::new(tls),
        })
    }
}

/// Drops the detail of a database error, which can quote a whole row.
pub fn without_rows(fault: anyhow::Error) -> anyhow::Error {
    match fault
        .chain()
        .find_map(|cause| cause.downcast_ref::<tokio_postgres::error::DbError>())
    {
        Some(refusal) => anyhow!("{}", refusal.message()),
        None => fault,
    }
}
