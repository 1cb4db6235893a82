//! Everything between a socket and a room.

mod address;
mod browser_channel;
mod close_reason;
mod connection;
mod crowd;
mod door;
mod doorbell;
mod errands;
mod framing;
mod handler;
mod http;
mod limiter;
mod linger;
mod liveness;
mod origin;
mod public_channel;
mod tab_runner;
#[cfg(test)]
mod tests;
mod whereabouts;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, OnceLock},
    time::Duration,
};

use battleship_web::Website;
use socket2::{Domain, Socket, Type};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::sleep,
};
use tokio_util::task::TaskTracker;

use self::{address::Proxies, limiter::Limiter, origin::OriginCheck};
pub use self::{limiter::SPARE_CONNECTIONS, origin::AllowedOrigin, whereabouts::log_way_in};
use crate::{Config, room::Rooms, tournament::Tournaments};

const SCRAPES_AT_ONCE: usize = 8;

const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// The way in: it admits connections, and holds what they all share.
pub struct Gateway {
    pub config: Config,
    pub rooms: Arc<Rooms>,
    pub tournaments: Arc<Tournaments>,
    pub connections: TaskTracker,
    site: Website,
    origins: OriginCheck,
    proxies: Proxies,
    limiter: Arc<Limiter>,
    /// Set if the server listens on every interface, and those are the machine's own.
    open_address: OnceLock<SocketAddr>,
}

impl Gateway {
    pub fn new(config: Config, rooms: Arc<Rooms>) -> Self {
        let limiter = Arc::new(Limiter::new(
            config.limits,
            rooms.metrics.connections.clone(),
            rooms.stopped.clone(),
        ));
        let site = Website {
            public_url: config.public_url().map(str::to_owned),
            may_create: !config.invitation_only,
            has_lanes: rooms.store.is_shared(),
        };
        let origins = OriginCheck::new(&config);
        Self {
            proxies: Proxies::new(config.trusted_proxy.clone()),
            open_address: OnceLock::new(),
            config,
            tournaments: Arc::new(Tournaments::new(rooms.clone())),
            rooms,
            site,
            origins,
            connections: TaskTracker::new(),
            limiter,
        }
    }

    /// Serves a new connection in a task of its own.
    pub fn admit(self: &Arc<Self>, stream: impl Stream, peer: IpAddr) {
        // A proxy's connection is charged later, once its request names the client.
        let is_from_proxy = self.proxies.is_trusted(peer);
        let permit = self.limiter.enter((!is_from_proxy).then_some(peer));
        self.connections
            .spawn(http::serve(self.clone(), stream, peer, permit));
    }

    /// Runs until it is dropped.
    pub async fn accept_players(self: &Arc<Self>, listener: &TcpListener) {
        if let Ok(address) = listener.local_addr()
            && address.ip().is_unspecified()
            && !self.config.in_container
        {
            self.open_address.get_or_init(|| address);
        }
        loop {
            let (stream, peer) = accept(listener).await;
            // Without this, half of back-to-back shots wait 40 ms for an acknowledgement.
            let _ = stream.set_nodelay(true);
            self.admit(stream, peer.ip());
        }
    }

    /// Runs until it is dropped.
    pub async fn accept_scrapes(self: &Arc<Self>, listener: &TcpListener) {
        let slots = Arc::new(Semaphore::new(SCRAPES_AT_ONCE));
        while let Ok(slot) = slots.clone().acquire_owned().await {
            let (stream, _) = accept(listener).await;
            let scrape = http::serve_metrics(self.clone(), stream);
            tokio::spawn(async move {
                scrape.await;
                drop(slot);
            });
        }
    }

    /// Runs until it is dropped.
    pub async fn prune(&self) {
        loop {
            sleep(self.config.times.sweep_every).await;
            self.limiter.prune();
            self.rooms.chat_limit.prune();
        }
    }
}

/// Outlasts any failure, such as running out of file descriptors, without spinning.
async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut reported = false;
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            // Whoever it was has left already. Windows calls that a reset.
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionReset => {}
            Err(cause) => {
                if !reported {
                    reported = true;
                    tracing::warn!(%cause, "cannot accept connections for now");
                }
                sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
            }
        }
    }
}

/// Listens on `address`. `[::]` means all interfaces: IPv4 too, and IPv4 alone where there is no IPv6.
///
/// It must be called inside a tokio runtime.
pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let listen = |address: SocketAddr| {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // On Windows this would let two servers share a port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        // Every player comes back at once after a restart.
        socket.listen(4096)?;
        TcpListener::from_std(socket.into())
    };
    listen(address).or_else(|cause| {
        let may_lack_ipv6 =
            address.ip() == Ipv6Addr::UNSPECIFIED && cause.kind() != io::ErrorKind::AddrInUse;
        if may_lack_ipv6 {
            listen((Ipv4Addr::UNSPECIFIED, address.port()).into())
        } else {
            Err(cause)
        }
    })
}
