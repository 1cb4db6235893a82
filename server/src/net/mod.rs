//! Everything between a socket and a room.

mod connection;
mod gate;
mod http;
mod page;
mod session;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use socket2::{Domain, Socket, Type};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::sleep,
};
use tokio_util::task::TaskTracker;

use self::gate::{Gate, is_trusted};
use crate::{Config, room::Rooms};

/// Connections past a limit that may be told why at once. Any more are simply closed.
pub const REFUSALS_AT_ONCE: u32 = 64;

const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send + 'static> Stream for S {}

/// What every connection shares.
pub struct Front {
    pub config: Config,
    pub rooms: Arc<Rooms>,
    pub connections: TaskTracker,
    gate: Arc<Gate>,
    refusing: Arc<Semaphore>,
}

impl Front {
    pub fn new(config: Config, rooms: Arc<Rooms>) -> Self {
        let gate = Arc::new(Gate::new(config.limits, rooms.metrics.connections.clone()));
        let refusing = Arc::new(Semaphore::new(REFUSALS_AT_ONCE as usize));
        Self {
            config,
            rooms,
            connections: TaskTracker::new(),
            gate,
            refusing,
        }
    }

    pub fn admit(self: &Arc<Self>, stream: impl Stream, peer: IpAddr) {
        let via_proxy = is_trusted(&self.config.trusted_proxy, peer);
        let pass = self.gate.enter().and_then(|pass| {
            if via_proxy {
                Ok(pass)
            } else {
                pass.charge(peer)
            }
        });
        let Ok(slot) = pass
            .is_err()
            .then(|| self.refusing.clone().try_acquire_owned())
            .transpose()
        else {
            return;
        };
        let front = self.clone();
        self.connections.spawn(async move {
            match http::serve(front.clone(), stream, peer, pass).await {
                Some(refusal) if slot.is_some() => Box::pin(refusal).await,
                // In a new task, which is far smaller than this one.
                Some(connection) => drop(front.connections.spawn(connection)),
                None => {}
            }
        });
    }

    /// Runs until it is dropped.
    pub async fn accept_players(self: &Arc<Self>, listener: &TcpListener) {
        loop {
            let (stream, peer) = accept(listener).await;
            // Without this, half of back-to-back shots wait 40 ms for an acknowledgement.
            let _ = stream.set_nodelay(true);
            self.admit(stream, peer.ip());
        }
    }

    /// Runs until it is dropped.
    pub async fn accept_scrapes(self: &Arc<Self>, listener: &TcpListener) {
        let slots = Arc::new(Semaphore::new(8));
        while let Ok(slot) = slots.clone().acquire_owned().await {
            let scrape = http::serve_metrics(self.clone(), accept(listener).await.0);
            tokio::spawn(async move { (scrape.await, slot) });
        }
    }

    /// Runs until it is dropped.
    pub async fn prune(&self) {
        loop {
            sleep(self.config.times.sweep_every).await;
            self.gate.prune();
        }
    }
}

/// Outlasts any failure, such as running out of file descriptors, without spinning.
async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut reported = false;
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(cause) => {
                if !std::mem::replace(&mut reported, true) {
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
