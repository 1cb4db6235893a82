//! What the server knows of the address at which others can open it.

use std::net::{IpAddr, SocketAddr};

use battleship_system::network::likeliest_own_ip;

use crate::Config;

/// Tells the operator where a player should point a browser.
pub fn log_way_in(config: &Config, listening: SocketAddr) {
    let is_behind_proxy = listening.ip().is_loopback() && !config.trusted_proxy.is_empty();
    if let Some(url) = config.public_url() {
        let url = match url.strip_prefix("ws") {
            Some(rest) => format!("http{rest}/"),
            None => format!("{url}/"),
        };
        tracing::info!(%url, "to play, open this address in a browser");
    } else if is_behind_proxy {
        tracing::info!("to play, open the address of your tunnel or proxy in a browser");
    } else if listening.ip().is_unspecified() && config.in_container {
        tracing::info!(
            "to play, open http://ADDRESS:{}/ in a browser, with this machine's ADDRESS from its \
            network settings, which a container cannot see. If you have published another port, or \
            use a tunnel or a domain, open that instead",
            listening.port()
        );
    } else {
        let loopback = SocketAddr::from(([127, 0, 0, 1], listening.port()));
        let address = match listening.ip().is_unspecified() {
            true => on_the_network(listening).unwrap_or(loopback),
            false => listening,
        };
        let url = format!("http://{address}/");
        tracing::info!(%url, "to play, open this address in a browser");
    }
}

/// Where other devices reach a server that listens on every interface. Asking the system takes a moment.
pub fn on_the_network(listening: SocketAddr) -> Option<SocketAddr> {
    let is_served = |own: &IpAddr| own.is_ipv4() || listening.is_ipv6();
    let own = likeliest_own_ip().filter(is_served)?;
    Some(SocketAddr::new(own, listening.port()))
}
