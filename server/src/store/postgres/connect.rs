//! Reaching PostgreSQL: its URL, TLS, and errors that are safe to log.

use anyhow::{Result, anyhow, ensure};
use battleship_system::tls::Roots;
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::Config;

#[derive(Clone)]
pub struct Endpoint {
    pub settings: tokio_postgres::Config,
    pub tls: MakeRustlsConnect,
}

impl Endpoint {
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

        let roots = if let Some(file) = &config.database_ca {
            settings.ssl_mode(SslMode::Require);
            Roots::from_file(file)?
        } else if settings.get_ssl_mode() == SslMode::Require {
            Roots::none().with_system()
        } else {
            // TLS is verified or absent, never opportunistic.
            settings.ssl_mode(SslMode::Disable);
            Roots::none()
        };
        Ok(Self {
            settings,
            tls: MakeRustlsConnect::new(roots.client_config()),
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
