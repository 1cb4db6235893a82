//! Every connection option of libpq 18, its variable, and what becomes of it here.

use Support::{Honoured, Ignored, Only, Refused};

pub struct Keyword {
    pub name: &'static str,
    /// What gives its value if the URL does not.
    pub variable: Option<&'static str>,
    pub support: Support,
}

#[derive(Clone, Copy)]
pub enum Support {
    Honoured,
    /// No value of it can make a difference to this server.
    Ignored,
    /// These values ask for what happens anyway, and any other is refused.
    Only(&'static [&'static str]),
    Refused,
}

pub fn find(name: &str) -> Option<&'static Keyword> {
    ALL.iter().find(|keyword| keyword.name == name)
}

pub fn is_secret(name: &str) -> bool {
    name.contains("password") || name.ends_with("_secret") || name.ends_with("_key")
}

const fn keyword(name: &'static str, variable: &'static str, support: Support) -> Keyword {
    Keyword {
        name,
        variable: if variable.is_empty() {
            None
        } else {
            Some(variable)
        },
        support,
    }
}

#[rustfmt::skip]
pub const ALL: &[Keyword] = &[
    // Where to go.
    keyword("host", "PGHOST", Honoured),
    keyword("hostaddr", "PGHOSTADDR", Honoured),
    keyword("port", "PGPORT", Honoured),
    keyword("dbname", "PGDATABASE", Honoured),
    keyword("target_session_attrs", "PGTARGETSESSIONATTRS", Honoured),
    keyword("load_balance_hosts", "PGLOADBALANCEHOSTS", Honoured),
    keyword("service", "PGSERVICE", Refused),
    // Logging in.
    keyword("user", "PGUSER", Honoured),
    keyword("password", "PGPASSWORD", Honoured),
    keyword("passfile", "PGPASSFILE", Honoured),
    keyword("channel_binding", "PGCHANNELBINDING", Honoured),
    keyword("require_auth", "PGREQUIREAUTH", Refused),
    keyword("requirepeer", "PGREQUIREPEER", Refused),
    keyword("scram_client_key", "", Refused),
    keyword("scram_server_key", "", Refused),
    keyword("oauth_issuer", "", Refused),
    keyword("oauth_client_id", "", Refused),
    keyword("oauth_client_secret", "", Refused),
    keyword("oauth_scope", "", Refused),
    keyword("krbsrvname", "PGKRBSRVNAME", Ignored),
    keyword("gsslib", "PGGSSLIB", Ignored),
    keyword("gssdelegation", "PGGSSDELEGATION", Ignored),
    // Encryption.
    keyword("sslmode", "PGSSLMODE", Honoured),
    keyword("sslrootcert", "PGSSLROOTCERT", Honoured),
    keyword("sslcert", "PGSSLCERT", Honoured),
    keyword("sslkey", "PGSSLKEY", Honoured),
    keyword("sslcertmode", "PGSSLCERTMODE", Honoured),
    keyword("sslnegotiation", "PGSSLNEGOTIATION", Honoured),
    keyword("sslsni", "PGSSLSNI", Honoured),
    keyword("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", Honoured),
    keyword("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", Honoured),
    keyword("sslcompression", "PGSSLCOMPRESSION", Ignored),
    keyword("sslpassword", "", Refused),
    keyword("sslcrl", "PGSSLCRL", Refused),
    keyword("sslcrldir", "PGSSLCRLDIR", Refused),
    keyword("sslkeylogfile", "", Refused),
    keyword("gssencmode", "PGGSSENCMODE", Only(&["disable", "prefer"])),
    // The socket.
    keyword("connect_timeout", "PGCONNECT_TIMEOUT", Honoured),
    keyword("keepalives", "", Honoured),
    keyword("keepalives_idle", "", Honoured),
    keyword("keepalives_interval", "", Honoured),
    keyword("keepalives_count", "", Honoured),
    keyword("tcp_user_timeout", "", Honoured),
    // The session.
    keyword("options", "PGOPTIONS", Honoured),
    keyword("application_name", "PGAPPNAME", Honoured),
    keyword("fallback_application_name", "", Honoured),
    keyword("client_encoding", "PGCLIENTENCODING", Ignored),
    keyword("replication", "", Only(&["false", "off", "no", "0"])),
    keyword("min_protocol_version", "PGMINPROTOCOLVERSION", Only(&["3.0"])),
    keyword("max_protocol_version", "PGMAXPROTOCOLVERSION", Ignored),
];
