//! What a failure means, and what of it is safe to log.

use std::{error::Error, io, iter::successors};

use anyhow::anyhow;
use tokio_postgres::error::{DbError, SqlState};

/// Drops the detail of a database error, which can quote a whole row.
pub fn without_rows(fault: anyhow::Error) -> anyhow::Error {
    match fault
        .chain()
        .find_map(|cause| cause.downcast_ref::<DbError>())
    {
        Some(refusal) => anyhow!("{}", refusal.message()),
        None => fault,
    }
}

/// Says what to do, if it was the server's certificate that was refused.
pub fn with_advice(fault: anyhow::Error) -> anyhow::Error {
    use rustls::CertificateError::{
        Expired, ExpiredContext, NotValidForName, NotValidForNameContext, NotValidYet,
        NotValidYetContext, Other,
    };

    let Some(rustls::Error::InvalidCertificate(refusal)) = tls_failure(fault.as_ref()) else {
        return fault;
    };
    let advice = match refusal {
        NotValidForName | NotValidForNameContext { .. } => {
            "its certificate is for another host: use that name, or name its authority and use \
             sslmode=verify-ca"
        }
        Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
            "its certificate is out of date, or this machine's clock is wrong"
        }
        _ => {
            "its certificate is not trusted: give its authority's file in --database-ca or \
             sslrootcert"
        }
    };
    match refusal {
        // This is what a self-signed certificate gives, and it has no wording for people.
        Other(_) => anyhow!("{advice}"),
        _ => anyhow!("{advice} ({refusal})"),
    }
}

/// The handshake may have failed, or `pg_hba.conf` has no line for TLS. A wrong password is neither.
pub fn may_be_due_to_tls(fault: &tokio_postgres::Error) -> bool {
    fault
        .code()
        .is_none_or(|code| *code == SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
}

fn tls_failure<'a>(fault: &'a (dyn Error + 'static)) -> Option<&'a rustls::Error> {
    let mut causes = successors(Some(fault), |&cause| cause.source());
    causes.find_map(|cause| cause.downcast_ref::<io::Error>()?.get_ref()?.downcast_ref())
}
