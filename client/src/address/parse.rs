//! Reads `[scheme://]host[:port][/prefix]`, forgiving what a chat message does to it.

use std::{
    net::{IpAddr, Ipv6Addr},
    str::FromStr,
};

use battleship_protocol::DEFAULT_PORT;

use super::{Address, BadInvitation};

const LONGEST_HOST_NAME: usize = 253;

/// What people and programs put around a link.
const WRAPPING: &str = "<>()\"'`«»“”.,!\u{200B}\u{FEFF}";

impl FromStr for Address {
    type Err = BadInvitation;

    fn from_str(text: &str) -> Result<Self, BadInvitation> {
        let text: String = unwrapped(text).split_whitespace().collect();
        read_address(&text).ok_or(BadInvitation::Address)
    }
}

/// Drops what a message puts around a link: quotes, a full stop, a tracking query.
fn unwrapped(text: &str) -> &str {
    let link = text.split(['?', '#']).next().unwrap_or(text);
    link.trim_matches(|c: char| c.is_whitespace() || WRAPPING.contains(c))
}

fn read_address(text: &str) -> Option<Address> {
    let (tls, rest) = match text.split_once("://") {
        Some((scheme, rest)) => (Some(is_secure(scheme)?), rest),
        None => (None, text),
    };
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (host, port) = read_authority(&authority.to_ascii_lowercase())?;
    let (tls, port) = match (tls, port) {
        (Some(true), port) => (true, port.unwrap_or(443)),
        (Some(false), port) => (false, port.unwrap_or(80)),
        (None, Some(port)) => (port == 443, port),
        (None, None) if is_public_domain(&host) => (true, 443),
        (None, None) => (false, DEFAULT_PORT),
    };
    Some(Address {
        tls,
        host,
        port,
        prefix: read_prefix(path)?,
    })
}

/// `None` for a scheme that no server speaks.
fn is_secure(scheme: &str) -> Option<bool> {
    match scheme.to_ascii_lowercase().as_str() {
        "ws" | "http" => Some(false),
        "wss" | "https" => Some(true),
        _ => None,
    }
}

fn is_public_domain(host: &str) -> bool {
    host.contains('.') && host.parse::<IpAddr>().is_err() && !host.ends_with(".local")
}

/// The host, and the port if one is given.
fn read_authority(authority: &str) -> Option<(String, Option<u16>)> {
    if let Ok(bare) = authority.parse::<Ipv6Addr>() {
        return Some((bare.to_string(), None));
    }
    match authority.rsplit_once(':') {
        Some((host, port)) if !authority.ends_with(']') => {
            let port = port.parse().ok().filter(|&port| port != 0)?;
            Some((read_host(host)?, Some(port)))
        }
        _ => Some((read_host(authority)?, None)),
    }
}

fn read_host(host: &str) -> Option<String> {
    if let Some(bracketed) = host.strip_prefix('[') {
        let address: Ipv6Addr = bracketed.strip_suffix(']')?.parse().ok()?;
        return Some(address.to_string());
    }
    let name = host.trim_end_matches('.');
    let is_valid = is_made_of(name, "-._") && name.len() <= LONGEST_HOST_NAME;
    is_valid.then(|| name.to_owned())
}

/// The path, without the `/ws` that someone may have copied with it.
fn read_prefix(path: &str) -> Option<String> {
    let mut segments: Vec<&str> = path.split('/').collect();
    segments.retain(|segment| !segment.is_empty());
    while let [.., last] = segments[..]
        && last.eq_ignore_ascii_case("ws")
    {
        segments.pop();
    }
    let mut prefix = String::new();
    for segment in segments {
        if !is_made_of(segment, "-._~%") || segment.ends_with('.') {
            return None;
        }
        prefix.push('/');
        prefix.push_str(segment);
    }
    Some(prefix)
}

fn is_made_of(text: &str, punctuation: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || punctuation.contains(c);
    !text.is_empty() && text.chars().all(is_allowed)
}
