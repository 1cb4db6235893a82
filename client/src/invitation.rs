//! Server addresses and invitations, read as people pass them on.

use std::{
    fmt,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use battleship_protocol::Code;
use serde::{Deserialize, Serialize};

pub const DEFAULT_PORT: u16 = 7878;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadInvitation {
    Address,
    Code,
    NoServer,
}

impl fmt::Display for BadInvitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// Where a server is. All of it is plain ASCII, and so safe to show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    pub tls: bool,
    /// In lower case, without an IPv6 address's brackets.
    pub host: String,
    pub port: u16,
    /// Empty, or a path with no final slash.
    prefix: String,
}

impl Address {
    pub fn url(&self) -> String {
        format!("{}{}/ws", self.origin(), self.prefix)
    }

    /// The host's address, if it is one or is a name for this machine.
    pub fn ip(&self) -> Option<IpAddr> {
        self.host
            .parse()
            .ok()
            .or_else(|| (self.host == "localhost").then(|| [127, 0, 0, 1].into()))
    }

    fn bracketed(&self) -> String {
        if self.host.contains(':') {
            format!("[{}]", self.host)
        } else {
            self.host.clone()
        }
    }

    fn origin(&self) -> String {
        match (self.tls, self.port) {
            (true, 443) => format!("wss://{}", self.bracketed()),
            (tls, port) => format!(
                "{}://{}:{port}",
                if tls { "wss" } else { "ws" },
                self.bracketed()
            ),
        }
    }
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self {
            tls: false,
            host: socket.ip().to_string(),
            port: socket.port(),
            prefix: String::new(),
        }
    }
}

impl FromStr for Address {
    type Err = BadInvitation;

    fn from_str(text: &str) -> Result<Self, BadInvitation> {
        let text: String = unwrapped(text).split_whitespace().collect();
        let (tls, rest) = match text.split_once("://") {
            None => (None, text.as_str()),
            Some((scheme, rest)) => match scheme.to_ascii_lowercase().as_str() {
                "ws" | "http" => (Some(false), rest),
                "wss" | "https" => (Some(true), rest),
                _ => return Err(BadInvitation::Address),
            },
        };
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let (host, port) =
            host_and_port(&authority.to_ascii_lowercase()).ok_or(BadInvitation::Address)?;

        let mut segments: Vec<&str> = path
            .split('/')
            .filter(|segment| !segment.is_empty())
            .collect();
        while segments
            .pop_if(|last| last.eq_ignore_ascii_case("ws"))
            .is_some()
        {}
        let is_plain = |segment: &&str| is_made_of(segment, "-._~%") && !segment.ends_with('.');
        if !segments.iter().all(is_plain) {
            return Err(BadInvitation::Address);
        }
        let is_domain =
            host.contains('.') && host.parse::<IpAddr>().is_err() && !host.ends_with(".local");
        let (tls, port) = match (tls, port) {
            (Some(tls), port) => (tls, port.unwrap_or(if tls { 443 } else { 80 })),
            (None, Some(port)) => (port == 443, port),
            (None, None) => (is_domain, if is_domain { 443 } else { DEFAULT_PORT }),
        };
        Ok(Self {
            tls,
            host,
            port,
            prefix: segments.iter().flat_map(|segment| ["/", segment]).collect(),
        })
    }
}

fn host_and_port(authority: &str) -> Option<(String, Option<u16>)> {
    let ipv6 = |text: &str| {
        text.parse::<Ipv6Addr>()
            .ok()
            .map(|address| address.to_string())
    };
    if let Some(bare) = ipv6(authority) {
        return Some((bare, None));
    }
    let (host, port) = match authority
        .rsplit_once(':')
        .filter(|_| !authority.ends_with(']'))
    {
        Some((host, port)) => (host, Some(port.parse().ok().filter(|&port| port != 0)?)),
        None => (authority, None),
    };
    let host = match host.strip_prefix('[') {
        Some(inner) => ipv6(inner.strip_suffix(']')?)?,
        None => Some(host.trim_end_matches('.'))
            .filter(|name| is_made_of(name, "-._") && name.len() < 254)?
            .to_owned(),
    };
    Some((host, port))
}

fn is_made_of(text: &str, punctuation: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c))
}

/// Drops what a message puts around a link: quotes, a full stop, a tracking query.
fn unwrapped(text: &str) -> &str {
    let link = text.split(['?', '#']).next().unwrap_or(text);
    link.trim_matches(|c: char| c.is_whitespace() || "<>()\"'`«»“”.,!\u{200B}\u{FEFF}".contains(c))
}

/// The shortest form that reads back the same.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = if self.tls {
            self.bracketed()
        } else {
            format!("{}:{}", self.bracketed(), self.port)
        };
        let short = short + &self.prefix;
        if short.parse().as_ref() == Ok(self) {
            f.write_str(&short)
        } else {
            write!(f, "{}{}", self.origin(), self.prefix)
        }
    }
}

impl TryFrom<String> for Address {
    type Error = BadInvitation;

    fn try_from(text: String) -> Result<Self, BadInvitation> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.to_string()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invitation {
    pub server: Address,
    pub code: Code,
}

impl Invitation {
    /// Reads an invitation, or a bare code for the `usual` server.
    pub fn read(text: &str, usual: Option<&Address>) -> Result<Self, BadInvitation> {
        let text = unwrapped(text).trim_end_matches(['/', ' ']);
        if let Ok(code) = text.parse() {
            return Ok(Self {
                server: usual.ok_or(BadInvitation::NoServer)?.clone(),
                code,
            });
        }
        let splits = [text.rsplit_once('/'), text.split_once(char::is_whitespace)];
        let split = splits
            .into_iter()
            .flatten()
            .find_map(|(server, code)| Some((server, code.parse().ok()?)));
        let (server, code) = split.ok_or(BadInvitation::Code)?;
        Ok(Self {
            server: server.parse()?,
            code,
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.code)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn invitations_are_read_as_people_pass_them_on() {
        for (text, url) in [
            ("192.168.1.20:7878/K7MQ2X", "ws://192.168.1.20:7878/ws"),
            ("  192.168.1.20 / k7m-q2x ", "ws://192.168.1.20:7878/ws"),
            ("192.168.1.20:9 K7M Q2X", "ws://192.168.1.20:9/ws"),
            ("my-pc/K7MQ2X", "ws://my-pc:7878/ws"),
            ("MY-PC.LOCAL/K7MQ2X", "ws://my-pc.local:7878/ws"),
            ("games.example.org/K7MQ2X", "wss://games.example.org/ws"),
            ("games.example.org:443/K7MQ2X", "wss://games.example.org/ws"),
            (
                "games.example.org:8080/K7MQ2X",
                "ws://games.example.org:8080/ws",
            ),
            (
                "<HTTPS://Example.org/sea/K7MQ2X/?utm=1>",
                "wss://example.org/sea/ws",
            ),
            (
                "\"wss://example.org:8443/sea/ws/K7MQ2X\".",
                "wss://example.org:8443/sea/ws",
            ),
            ("http://example.org/K7MQ2X", "ws://example.org:80/ws"),
            ("[2001:DB8::1]:99/K7MQ2X", "ws://[2001:db8::1]:99/ws"),
            ("ws://[::1]:7878/K7MQ2X", "ws://[::1]:7878/ws"),
            ("2001:db8::1/K7MQ2X", "ws://[2001:db8::1]:7878/ws"),
            ("k7m-q2x", "ws://usual:7878/ws"),
        ] {
            let read = Invitation::read(text, Some(&"usual".parse().unwrap()))
                .unwrap_or_else(|_| panic!("{text}"));
            assert_eq!(
                (read.server.url().as_str(), read.code.as_str()),
                (url, "K7MQ2X"),
                "{text}"
            );
        }
    }

    #[test]
    fn each_bad_invitation_names_its_fault() {
        for (text, fault) in [
            ("K7MQ2X", BadInvitation::NoServer),
            ("example.org", BadInvitation::Code),
            ("example.org/K7MQ20", BadInvitation::Code),
            ("ftp://example.org/K7MQ2X", BadInvitation::Address),
            ("example.org:99999/K7MQ2X", BadInvitation::Address),
            ("me@example.org/K7MQ2X", BadInvitation::Address),
            ("\x1b[2J/K7MQ2X", BadInvitation::Address),
            ("/K7MQ2X", BadInvitation::Address),
        ] {
            assert_eq!(Invitation::read(text, None), Err(fault), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(4000))]

        #[test]
        fn whatever_is_read_is_shown_in_plain_ascii_and_reads_back(
            text in r"(wss?://|HTTPS?://)?([a-cW.:\[\]0-9 ]{1,12}|\[::1\]|1\.2\.3\.4|\PC{0,6})(:443|:80|:7878)?(/[wsA.%]{0,3}){0,2}/k7m-?q2x|.{0,30}"
        ) {
            if let Ok(invitation) = Invitation::read(&text, None) {
                let shown = invitation.to_string();
                prop_assert!(shown.chars().all(|c| c.is_ascii_graphic()));
                prop_assert_eq!(Invitation::read(&shown, None), Ok(invitation));
            }
        }
    }
}
