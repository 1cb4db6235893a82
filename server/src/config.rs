//! The server's settings. Each is a flag and a `BATTLESHIP_*` variable.

use std::{ffi::OsString, net::SocketAddr, num::NonZeroU32, path::PathBuf, time::Duration};

use clap::{Args, Command, FromArgMatches, ValueEnum, builder::BoolishValueParser};
use ipnet::IpNet;

use crate::{
    Error,
    net::AllowedOrigin,
    password::{Fingerprint, PasswordParser},
    push::{KNOWN_SERVICES, Service},
    rate::Rate,
};

/// The server's settings.
#[derive(Clone, Args)]
#[command(about = None, long_about = None)]
pub struct Config {
    /// Where to listen [default: all interfaces, port 7878]
    #[arg(long, global = true, value_name = "ADDRESS:PORT")]
    pub(crate) listen: Option<SocketAddr>,
    /// An SQLite file, or a postgres:// URL to share the games with other nodes
    #[arg(
        long,
        global = true,
        value_name = "FILE|URL",
        default_value = "battleship.db",
        hide_env_values = true
    )]
    pub(crate) database: OsString,
    /// Require TLS to PostgreSQL, and trust the authority or the self-signed certificate in this PEM file
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) database_ca: Option<PathBuf>,
    /// The address that invitations show, such as https://games.example.org
    #[arg(long, value_name = "URL", value_parser = public_url)]
    public_url: Option<String>,
    /// Show none of this system's own addresses, since they are a container's
    #[arg(long, value_parser = BoolishValueParser::new())]
    pub(crate) in_container: bool,
    /// Let the page join and watch games, but start none
    #[arg(long, value_parser = BoolishValueParser::new())]
    pub(crate) invitation_only: bool,
    /// Ask for this password to start a game. Joining and watching need none
    #[arg(
        long,
        value_name = "PASSWORD",
        value_parser = PasswordParser,
        allow_hyphen_values = true,
        hide_env_values = true
    )]
    pub(crate) create_password: Option<Fingerprint>,
    /// Let pages of these other sites connect, such as https://example.org, or * for any
    #[arg(long, value_name = "ORIGIN,...", value_delimiter = ',')]
    pub(crate) allow_origin: Vec<AllowedOrigin>,
    /// Believe X-Forwarded-For from these addresses or networks
    #[arg(long, value_name = "NETWORK,...", value_delimiter = ',', value_parser = network)]
    pub(crate) trusted_proxy: Vec<IpNet>,
    /// Send no notifications, and offer none
    #[arg(long, value_parser = BoolishValueParser::new())]
    pub(crate) no_push: bool,
    /// The only hosts that notifications are sent to
    #[arg(long, value_name = "HOST,...", value_delimiter = ',', default_value = KNOWN_SERVICES)]
    pub(crate) push_services: Vec<Service>,
    /// Serve Prometheus metrics on this address
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub(crate) metrics_listen: Option<SocketAddr>,
    /// How logs are written to standard error
    #[arg(
        long,
        value_name = "FORMAT",
        default_value = "text",
        ignore_case = true
    )]
    pub(crate) log_format: LogFormat,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub(crate) log_level: tracing::Level,
    #[command(flatten)]
    pub(crate) limits: Limits,
    #[command(flatten)]
    pub(crate) times: Times,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Lift the limits on each address and each connection, for benchmarks
    #[arg(long, value_parser = BoolishValueParser::new())]
    pub no_rate_limits: bool,
    /// The largest message
    #[arg(long, value_name = "BYTES", default_value = "8192")]
    pub max_message_bytes: NonZeroU32,
    /// Messages from one connection
    #[arg(long, value_name = "N", default_value = "200")]
    pub messages_per_second: NonZeroU32,
    /// Lines of chat from one player
    #[arg(long, value_name = "N", default_value = "20")]
    pub chat_per_minute: NonZeroU32,
    /// Connections open at once from one address. A browser opens up to seven while it loads
    #[arg(long, value_name = "N", default_value = "8000")]
    pub connections_per_address: u32,
    /// New rooms from one address
    #[arg(long, value_name = "N", default_value = "1000")]
    pub rooms_per_hour: NonZeroU32,
    /// Wrong game codes from one address
    #[arg(long, value_name = "N", default_value = "600")]
    pub wrong_codes_per_hour: NonZeroU32,
    /// Wrong passwords from one address
    #[arg(long, value_name = "N", default_value = "120")]
    pub wrong_passwords_per_hour: NonZeroU32,
    /// Work for one address, past which it waits. A message in or out counts as one
    #[arg(long, value_name = "N", default_value = "4000")]
    pub work_per_second: NonZeroU32,
    /// What one address may store. Past it, games can be finished but not begun
    #[arg(long, value_name = "BYTES", default_value = "32000000")]
    pub stored_bytes_per_day: NonZeroU32,
    /// Connections to this node in all
    #[arg(long, value_name = "N", default_value = "100000")]
    pub max_connections: u32,
    /// Stored rooms in all
    #[arg(long, value_name = "N", default_value = "1000000")]
    pub max_rooms: u32,
    /// Spectators in one room. A tournament takes ten times as many
    #[arg(long, value_name = "N", default_value = "50")]
    pub max_spectators: u32,
}

#[derive(Clone, Copy, Args)]
#[command(next_help_heading = "Times, such as 500ms, 90s, 2m or 7d")]
pub(crate) struct Times {
    /// How long a player must be away, owing a move, before the opponent may claim the win
    #[arg(long, value_name = "TIME", default_value = "2m", value_parser = span)]
    pub claim_after: Duration,
    /// How long a connected page has to show that its player is looking, before they are notified
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = span)]
    pub push_after: Duration,
    /// When a room that nobody joined is deleted
    #[arg(long, value_name = "TIME", default_value = "14d", value_parser = span)]
    pub expire_unjoined: Duration,
    /// When an unfinished game with no move is deleted
    #[arg(long, value_name = "TIME", default_value = "90d", value_parser = span)]
    pub expire_idle: Duration,
    /// When a finished game is deleted
    #[arg(long, value_name = "TIME", default_value = "30d", value_parser = span)]
    pub expire_finished: Duration,
    /// How often to look for rooms to delete
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = span)]
    pub sweep_every: Duration,
    /// The time allowed for the WebSocket handshake
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = span)]
    pub handshake_timeout: Duration,
    /// The time allowed for the first message
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = span)]
    pub first_message_timeout: Duration,
    /// When a silent connection is dropped. It is pinged half way
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = span)]
    pub silence_timeout: Duration,
    /// How long the store may take before a move is answered with `unavailable`
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = span)]
    pub store_timeout: Duration,
    /// The shortest time between commits while many games are moving at once
    #[arg(long, value_name = "TIME", default_value = "2ms", value_parser = span)]
    pub commit_window: Duration,
    /// How often the service clock is stored. A node that misses five counts as dead
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = span)]
    pub heartbeat: Duration,
    /// How long connections get to close when the server stops
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = span)]
    pub shutdown_grace: Duration,
}

impl Limits {
    /// So many in a period, unless the rate limits are lifted.
    pub fn rate(&self, count: NonZeroU32, period: Duration) -> Rate {
        if self.no_rate_limits {
            Rate::UNLIMITED
        } else {
            Rate::new(count, period)
        }
    }
}

impl Times {
    /// How long a node may go without a heartbeat before it counts as dead.
    pub fn lease(&self) -> Duration {
        self.heartbeat * 5
    }
}

impl Config {
    /// Reads the flags that `battleship-server` takes, without a program name. Variables are not read.
    pub fn from_flags(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let command = Self::augment_args(Command::new("battleship-server").no_binary_name(true));
        let matches = command.try_get_matches_from(flags.into_iter().map(Into::into));
        matches
            .and_then(|matches| Self::from_arg_matches(&matches))
            .map_err(|fault| Error(fault.into()))
    }

    pub(crate) fn public_url(&self) -> Option<&str> {
        self.public_url.as_deref().filter(|url| !url.is_empty())
    }
}

/// An empty text means none.
fn public_url(text: &str) -> Result<String, &'static str> {
    let url = text.trim().trim_end_matches('/');
    let is_plain = |uri: hyper::Uri| {
        matches!(uri.scheme_str(), Some("http" | "https" | "ws" | "wss"))
            && !url.contains(['?', '#', '@'])
    };
    if !url.is_empty() && !url.parse().is_ok_and(is_plain) {
        return Err("expected a URL such as https://games.example.org");
    }
    match url.strip_suffix("/ws") {
        // In `http://ws`, that is the host and not the route.
        Some(base) if !base.ends_with('/') => Ok(base.to_owned()),
        _ => Ok(url.to_owned()),
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = || text.parse::<std::net::IpAddr>().map(IpNet::from);
    text.parse()
        .or_else(|_| single())
        .map_err(|_| "expected an address or a network, such as 10.0.0.0/8")
}

fn span(text: &str) -> Result<Duration, String> {
    const CENTURY: Duration = Duration::from_secs(36_525 * 86_400);
    match humantime::parse_duration(text) {
        Ok(span) if (Duration::from_millis(1)..=CENTURY).contains(&span) => Ok(span),
        Ok(_) => Err("expected a time from 1ms to 100years".to_owned()),
        Err(fault) => Err(fault.to_string()),
    }
}
