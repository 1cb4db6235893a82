//! Takes a `postgres://` URL apart into libpq's options.
//!
//! No error here quotes the URL: in one that is badly encoded, any part could be the password's.

use anyhow::{Result, anyhow, bail, ensure};
use percent_encoding::percent_decode_str;

use super::keywords;

/// An option's keyword, and its decoded value. A password need not be text.
pub type Setting = (&'static str, Vec<u8>);

const MALFORMED: &str = "its URL is malformed: expected postgres://USER:PASSWORD@HOST/DATABASE, \
    with special characters percent-encoded";

/// Options that providers add for other drivers. No password has one of these by chance.
const OF_OTHER_DRIVERS: [&str; 5] = [
    "connection_limit",
    "currentSchema",
    "pgbouncer",
    "pool_timeout",
    "schema",
];

/// Where a keyword comes twice, the later one counts.
pub fn settings(url: &str) -> Result<Vec<Setting>> {
    let schemes = ["postgres://", "postgresql://"];
    let Some(rest) = schemes.iter().find_map(|scheme| url.strip_prefix(scheme)) else {
        bail!(MALFORMED);
    };
    let (credentials, rest) = match rest.split_once('@') {
        Some((before, after)) if !has_an_option(before) => (before, after),
        _ => ("", rest),
    };
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
    ensure!(!place.contains('@'), MALFORMED);
    let (servers, database) = place.split_once('/').unwrap_or((place, ""));
    let (hosts, ports) = hosts_and_ports(servers).ok_or_else(|| anyhow!(MALFORMED))?;

    let mut settings = vec![
        ("user", decoded(user)),
        ("password", decoded(password)),
        ("host", decoded(&hosts)),
        ("port", decoded(&ports)),
        ("dbname", decoded(database)),
    ];
    settings.extend(query_settings(query)?);
    Ok(settings)
}

/// Tells the `@` in `host/db?user=me@home` from the one that ends a password with `/` or `?` in it.
fn has_an_option(text: &str) -> bool {
    let query = text.split_once('?').map_or("", |(_, query)| query);
    let mut pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    pairs.any(|(name, _)| keywords::find(name).is_some())
}

/// `a:1,[::1]` gives `a,::1` and `1,`.
fn hosts_and_ports(servers: &str) -> Option<(String, String)> {
    let mut hosts = Vec::new();
    let mut ports = Vec::new();
    for server in servers.split(',') {
        let (host, port) = match server.strip_prefix('[') {
            Some(bracketed) => match bracketed.split_once(']')? {
                (address, "") => (address, ""),
                (address, rest) => (address, rest.strip_prefix(':')?),
            },
            None => server.split_once(':').unwrap_or((server, "")),
        };
        if !decoded(port).iter().all(u8::is_ascii_digit) {
            return None;
        }
        hosts.push(host);
        ports.push(port);
    }
    Some((hosts.join(","), ports.join(",")))
}

fn query_settings(query: &str) -> Result<Vec<Setting>> {
    let mut settings: Vec<Setting> = Vec::new();
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').ok_or_else(|| anyhow!(MALFORMED))?;
        let name = percent_decode_str(name).decode_utf8_lossy();
        let (name, value) = match (name.as_ref(), value) {
            ("ssl", "true") | ("requiressl", "1") => ("sslmode", "require"),
            ("requiressl", "0") => continue,
            ("ssl" | "requiressl", _) => bail!("its URL should have sslmode instead of {name}"),
            ("keepalives_retries", _) => ("keepalives_count", value),
            other => other,
        };
        let Some(keyword) = keywords::find(name) else {
            let follows_a_secret = settings.iter().any(|(name, _)| keywords::is_secret(name));
            let could_be_secret =
                (follows_a_secret || query.contains('@')) && !OF_OTHER_DRIVERS.contains(&name);
            return Err(unknown_option(name, could_be_secret));
        };
        let is_a_list = ["host", "hostaddr", "port"].contains(&keyword.name);
        match settings.iter_mut().find(|(name, _)| *name == keyword.name) {
            Some((_, list)) if is_a_list => {
                list.push(b',');
                list.extend(decoded(value));
            }
            _ => settings.push((keyword.name, decoded(value))),
        }
    }
    Ok(settings)
}

fn unknown_option(name: &str, could_be_secret: bool) -> anyhow::Error {
    if could_be_secret {
        return anyhow!(
            "its URL has an unknown option, which is not shown since it could be part of the \
             password: percent-encode any & or @ in that"
        );
    }
    anyhow!("its URL has the option {name:?}, which PostgreSQL does not know: remove it")
}

fn decoded(text: &str) -> Vec<u8> {
    percent_decode_str(text).collect()
}
