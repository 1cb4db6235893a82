//! Opens one WebSocket, or says why not.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use battleship_protocol::{Code, Lane};
use battleship_system::tls::Roots;
use hyper_util::client::proxy::matcher::Matcher;
use rustls::pki_types::ServerName;
use tokio::{
    io::{AsyncRead, AsyncWrite, DuplexStream},
    time::timeout,
};
use tokio_rustls::TlsConnector;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Error, protocol::WebSocketConfig},
};

use super::{
    proxy::{proxy_for, tunnel},
    tcp::connect,
};
use crate::{
    address::Address,
    fault::{DialFailure, Fault, HostFailure},
};

const PATIENCE: Duration = Duration::from_secs(8);

/// The largest real message, an `attached` after a long game, is about 30 KiB.
const MESSAGE_LIMIT: usize = 1024 * 1024;

/// What a WebSocket runs over: TCP, TLS, or a pipe in memory.
pub trait Transport: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Transport for T {}

pub type Socket = WebSocketStream<Box<dyn Transport>>;

/// Opens sockets to one server, as often as it is asked.
#[derive(Clone)]
pub enum Dialer {
    Network {
        server: Address,
        /// An authority or a self-signed certificate to trust, beside the system's.
        ca_file: Option<PathBuf>,
    },
    /// The function gives a new pipe to a server in this process.
    #[cfg_attr(
        not(feature = "host"),
        allow(dead_code, reason = "only the embedded server makes one")
    )]
    Embedded(Arc<dyn Fn() -> DuplexStream + Send + Sync>),
}

impl Dialer {
    /// With a `room`, a proxy is asked for the node where its other players are.
    pub async fn dial(&self, room: Option<Code>) -> Result<Socket, Fault> {
        match self {
            Self::Embedded(connect) => {
                let upgraded = upgrade("ws://localhost/ws", connect()).await;
                upgraded.map_err(|_| Fault::Host(HostFailure::Silent))
            }
            Self::Network { server, ca_file } => {
                let tls = if server.tls {
                    Some(connector(ca_file.as_deref())?)
                } else {
                    None
                };
                let lane = room.map_or_else(|| Lane::from_random(rand::random()), Code::lane);
                let in_time = timeout(PATIENCE, over_network(server, lane, tls)).await;
                let dialled = in_time.unwrap_or(Err(DialFailure::Unreachable));
                dialled.map_err(|failure| Fault::Dial(server.clone(), failure))
            }
        }
    }
}

fn connector(ca_file: Option<&Path>) -> Result<TlsConnector, Fault> {
    let private = match ca_file {
        Some(file) => Roots::from_file(file).map_err(|_| Fault::CaFile(file.to_owned()))?,
        None => Roots::none(),
    };
    let config = private.with_system().client_config();
    Ok(Arc::new(config).into())
}

async fn over_network(
    server: &Address,
    lane: Lane,
    tls: Option<TlsConnector>,
) -> Result<Socket, DialFailure> {
    let url = format!("{}?{}", server.url(), lane.query());
    let tcp = match proxy_for(server, &Matcher::from_env()) {
        Some(proxy) => tunnel(&proxy, server).await?,
        None => connect(&server.host, server.port).await?,
    };
    let Some(tls) = tls else {
        return upgrade(&url, tcp).await;
    };
    let name = ServerName::try_from(server.host.clone()).map_err(|_| DialFailure::UnknownHost)?;
    let secured = tls.connect(name, tcp).await.map_err(tls_failure)?;
    upgrade(&url, secured).await
}

fn tls_failure(cause: io::Error) -> DialFailure {
    use rustls::CertificateError::{
        Expired, ExpiredContext, NotValidForName, NotValidForNameContext, NotValidYet,
        NotValidYetContext,
    };

    let Ok(rustls::Error::InvalidCertificate(refusal)) = cause.downcast() else {
        return DialFailure::NoTls;
    };
    match refusal {
        NotValidForName | NotValidForNameContext { .. } => DialFailure::CertificateForAnotherHost,
        Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
            DialFailure::CertificateOutOfDate
        }
        _ => DialFailure::Certificate,
    }
}

async fn upgrade(url: &str, transport: impl Transport + 'static) -> Result<Socket, DialFailure> {
    let transport: Box<dyn Transport> = Box::new(transport);
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(Some(MESSAGE_LIMIT))
        .max_frame_size(Some(MESSAGE_LIMIT));
    match client_async_with_config(url, transport, Some(config)).await {
        Ok((socket, _response)) => Ok(socket),
        Err(Error::Http(response)) => Err(match response.status().as_u16() {
            426 => DialFailure::UpgradeDropped,
            300..400 => DialFailure::Redirected,
            // A proxy answers for a server that is down. Gateways such as Cloudflare use the 520s.
            502..=504 | 520..=530 => DialFailure::Unreachable,
            _ => DialFailure::NotBattleship,
        }),
        Err(Error::Io(_)) => Err(DialFailure::Unreachable),
        Err(_) => Err(DialFailure::NotBattleship),
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncWriteExt, duplex};

    use super::*;

    #[tokio::test]
    async fn a_gateway_that_answers_for_a_missing_server_is_worth_another_try() {
        for (status, is_passing) in [(502, true), (521, true), (530, true), (404, false)] {
            let (near, mut gateway) = duplex(4096);
            let answer = format!("HTTP/1.1 {status} No\r\nContent-Length: 0\r\n\r\n");
            gateway.write_all(answer.as_bytes()).await.unwrap();
            let outcome = upgrade("ws://sea.test/ws", near).await;
            let is_retried = matches!(outcome, Err(DialFailure::Unreachable));
            assert_eq!(is_retried, is_passing, "{status}");
        }
    }
}
