//! The server's life: open, serve, stop.

use std::{net::Ipv4Addr, sync::Arc};

use anyhow::Context;
use tokio::{
    io::DuplexStream,
    net::TcpListener,
    sync::{Mutex, mpsc},
    time::timeout,
};

use crate::{
    Config, Error,
    metrics::Metrics,
    net::{self, Gateway},
    room::Rooms,
    store::{Invalidation, Store},
};

/// A server whose store is open.
pub struct Server {
    gateway: Arc<Gateway>,
    invalidations: Mutex<mpsc::Receiver<Invalidation>>,
    metrics_listener: Option<TcpListener>,
}

impl Server {
    /// Opens the store, creating or migrating it if need be.
    pub async fn open(config: Config) -> Result<Self, Error> {
        let bind = |address| {
            net::bind(address).with_context(|| format!("cannot serve metrics on {address}"))
        };
        let metrics_listener = config.metrics_listen.map(bind).transpose().map_err(Error)?;
        if let Some(Ok(address)) = metrics_listener.as_ref().map(TcpListener::local_addr) {
            tracing::info!(%address, "serving metrics");
        }
        let metrics = Metrics::new();
        let (store, invalidations) = Store::open(&config, &metrics).await.map_err(Error)?;
        if config.create_password.is_some() {
            tracing::info!("starting a game needs the password");
        }
        let rooms = Arc::new(Rooms::new(store, metrics, &config));
        Ok(Self {
            gateway: Arc::new(Gateway::new(config, rooms)),
            invalidations: invalidations.into(),
            metrics_listener,
        })
    }

    /// A connection from this process, with no socket. It speaks HTTP and WebSocket as any other does.
    ///
    /// It must be called inside a tokio runtime.
    pub fn connect(&self) -> DuplexStream {
        let (near, far) = tokio::io::duplex(16 * 1024);
        self.gateway.admit(far, Ipv4Addr::LOCALHOST.into());
        near
    }

    /// Serves until `shutdown` completes, then closes every connection and the store, for good.
    ///
    /// With no listener, only [`Server::connect`] reaches it.
    pub async fn serve(&self, listener: Option<TcpListener>, shutdown: impl Future<Output = ()>) {
        let gateway = &self.gateway;
        let rooms = &gateway.rooms;
        let times = gateway.config.times;
        let players = async move {
            if let Some(listener) = listener {
                gateway.accept_players(&listener).await;
            }
        };
        let scrapes = async {
            if let Some(listener) = &self.metrics_listener {
                gateway.accept_scrapes(listener).await;
            }
        };
        let upkeep = async {
            let mut invalidations = self.invalidations.lock().await;
            let tell_tournaments = |invalidation: &_| gateway.tournaments.invalidate(invalidation);
            rooms
                .upkeep(times, &mut invalidations, tell_tournaments)
                .await;
        };
        tokio::select! {
            _ = async { tokio::join!(players, scrapes, upkeep, gateway.prune()) } => {}
            () = shutdown => {}
        }
        rooms.stopped.cancel();
        gateway.connections.close();
        // Whatever was answered is already stored, so giving up on either wait loses nothing.
        let _ = timeout(times.shutdown_grace, gateway.connections.wait()).await;
        let _ = timeout(times.shutdown_grace, rooms.store.close()).await;
    }
}
