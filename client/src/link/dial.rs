//! Opens one WebSocket, or says why not.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use futures_util::future::select_ok;
use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{CertificateDer, ServerName, pem::PemObject},
};
use tokio::{
    io::{AsyncRead, AsyncWrite, DuplexStream},
    net::{TcpStream, lookup_host},
    time::{sleep, timeout},
};
use tokio_rustls::TlsConnector;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Error, protocol::WebSocketConfig},
};

use crate::{
    fault::{Dial, Fault},
    invitation::Address,
};

const PATIENCE: Duration = Duration::from_secs(8);

/// The head start of each of a name's addresses over the next, so that a dead one costs little.
const STAGGER: Duration = Duration::from_millis(200);

/// The largest real message, an `attached` after a long game, is about 30 KiB.
const MESSAGE_LIMIT: usize = 1024 * 1024;

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

pub type Socket = WebSocketStream<Box<dyn Stream>>;

#[derive(Clone)]
pub enum Route {
    Network {
        server: Address,
        ca_file: Option<PathBuf>,
    },
    #[cfg_attr(
        not(feature = "host"),
        allow(dead_code, reason = "only the embedded server makes one")
    )]
    Embedded(Arc<dyn Fn() -> DuplexStream + Send + Sync>),
}

impl Route {
    pub async fn dial(&self) -> Result<Socket, Fault> {
        match self {
            Self::Embedded(connect) => upgrade("ws://localhost/ws", Box::new(connect()))
                .await
                .map_err(|why| Fault::Embedded(format!("{why:?}"))),
            Self::Network { server, ca_file } => {
                let tls = server
                    .tls
                    .then(|| connector(ca_file.as_deref()))
                    .transpose()?;
                let dialled = timeout(PATIENCE, over_network(server, tls)).await;
                dialled
                    .unwrap_or(Err(Dial::Unreachable))
                    .map_err(|why| Fault::Dial(server.clone(), why))
            }
        }
    }
}

async fn over_network(server: &Address, tls: Option<TlsConnector>) -> Result<Socket, Dial> {
    let addresses = lookup_host((server.host.as_str(), server.port))
        .await
        .map_err(|_| Dial::UnknownHost)?;
    let attempt = async |(place, address)| {
        sleep(STAGGER * place).await;
        TcpStream::connect(address).await
    };
    let attempts: Vec<_> = (0..)
        .zip(addresses)
        .map(|numbered| Box::pin(attempt(numbered)))
        .collect();
    if attempts.is_empty() {
        return Err(Dial::UnknownHost);
    }
    let (tcp, _) = select_ok(attempts).await.map_err(|_| Dial::Unreachable)?;
    let _ = tcp.set_nodelay(true);
    let Some(tls) = tls else {
        return upgrade(&server.url(), Box::new(tcp)).await;
    };

    let name = ServerName::try_from(server.host.clone()).map_err(|_| Dial::UnknownHost)?;
    let secured = tls
        .connect(name, tcp)
        .await
        .map_err(|cause| match cause.downcast() {
            Ok(rustls::Error::InvalidCertificate(_)) => Dial::Certificate,
            _ => Dial::NoTls,
        })?;
    upgrade(&server.url(), Box::new(secured)).await
}

async fn upgrade(url: &str, stream: Box<dyn Stream>) -> Result<Socket, Dial> {
    let limit = Some(MESSAGE_LIMIT);
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .max_message_size(limit)
        .max_frame_size(limit);
    match client_async_with_config(url, stream, Some(config)).await {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) => Err(match response.status().as_u16() {
            426 => Dial::UpgradeDropped,
            300..400 => Dial::Redirected,
            502..=504 => Dial::Unreachable,
            _ => Dial::NotBattleship,
        }),
        Err(Error::Io(_)) => Err(Dial::Unreachable),
        Err(_) => Err(Dial::NotBattleship),
    }
}

fn connector(ca_file: Option<&Path>) -> Result<TlsConnector, Fault> {
    let mut roots = RootCertStore::empty();
    if let Some(file) = ca_file {
        roots.add_parsable_certificates(
            CertificateDer::pem_file_iter(file)
                .into_iter()
                .flatten()
                .map_while(Result::ok),
        );
        if roots.is_empty() {
            return Err(Fault::CaFile(file.to_owned()));
        }
    }
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
    )]
    let versions =
        ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_safe_default_protocol_versions();
    let config = versions
        .expect("ring has the default versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    Ok(Arc::new(config).into())
}
