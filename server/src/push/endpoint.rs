//! Where a message may be sent. A browser names the place, so this is all that keeps it from naming any.

use std::str::FromStr;

use hyper::{Uri, http::uri::Authority};

/// Those of Chrome and its relatives, of Firefox, of Safari and of Edge.
pub const KNOWN_SERVICES: &str = "fcm.googleapis.com,jmt17.google.com,\
    updates.push.services.mozilla.com,*.push.apple.com,*.notify.windows.com";

const HTTPS_PORT: u16 = 443;

/// Twice the longest that a real service gives.
const LONGEST_URL: usize = 2048;

/// One value of `--push-services`.
#[derive(Debug, Clone)]
pub struct Service {
    /// It stands for the names under `host`, and not for that one.
    is_wildcard: bool,
    host: String,
    port: u16,
}

impl FromStr for Service {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let under = text.strip_prefix("*.");
        let address = under.unwrap_or(text).parse().ok();
        let expected =
            "expected a host such as push.example.org, *.example.org or example.org:8443";
        let (host, port) = address.as_ref().and_then(host_and_port).ok_or(expected)?;
        Ok(Self {
            is_wildcard: under.is_some(),
            host,
            port,
        })
    }
}

impl Service {
    fn is_at(&self, host: &str, port: u16) -> bool {
        let is_its_name = match host.strip_suffix(&self.host) {
            Some(start) if self.is_wildcard => start.len() > 1 && start.ends_with('.'),
            Some(start) => start.is_empty(),
            None => false,
        };
        is_its_name && port == self.port
    }
}

/// A URL at one of the allowed services. Its path is a secret, so it has no `Debug`.
pub struct Endpoint {
    /// The service's index among those that are allowed.
    pub service: usize,
    pub host: String,
    pub port: u16,
    /// With the query.
    pub path: String,
}

impl Endpoint {
    /// `None` unless it is on HTTPS, at one of these services.
    pub fn at_one_of(services: &[Service], url: &str) -> Option<Self> {
        let is_plain = url.len() <= LONGEST_URL && url.is_ascii();
        let url: Uri = url.parse().ok().filter(|_| is_plain)?;
        let (host, port) = host_and_port(url.authority()?)?;
        let service = services.iter().position(|it| it.is_at(&host, port))?;
        let path = url.path_and_query()?.to_string();
        (url.scheme_str() == Some("https")).then_some(Self {
            service,
            host,
            port,
            path,
        })
    }

    /// As the `Host` header has it.
    pub fn authority(&self) -> String {
        match self.port {
            HTTPS_PORT => self.host.clone(),
            port => format!("{}:{port}", self.host),
        }
    }
}

/// `None` if the address is anything but a plain name with an optional port.
fn host_and_port(address: &Authority) -> Option<(String, u16)> {
    let host = address.host();
    let port = match address.as_str().strip_prefix(host)? {
        "" => HTTPS_PORT,
        rest => rest.strip_prefix(':')?.parse().ok()?,
    };
    let is_in_a_name = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '.';
    let is_a_name = !host.is_empty() && host.chars().all(is_in_a_name);
    is_a_name.then(|| (host.to_ascii_lowercase(), port))
}
