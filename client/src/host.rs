//! The embedded server, behind `host` and `solo`. No other file names the server crate.

#[cfg(not(feature = "host"))]
pub use self::absent::Embedded;
#[cfg(feature = "host")]
pub use self::present::Embedded;

#[cfg(feature = "host")]
mod present {
    use std::{ffi::OsString, io, net::SocketAddr, path::PathBuf, sync::Arc};

    use battleship_server::{Config, Server};
    use tokio::{sync::oneshot, task::JoinHandle};

    use crate::{fault::Fault, link::Route};

    pub struct Embedded {
        pub route: Route,
        pub address: Option<SocketAddr>,
        stop: oneshot::Sender<()>,
        serving: JoinHandle<()>,
    }

    impl Embedded {
        /// With no address to listen on, it opens no port at all.
        pub async fn start(database: PathBuf, listen: Option<SocketAddr>) -> Result<Self, Fault> {
            let bind = |address: SocketAddr| {
                let fault = |cause: io::Error| Fault::Listen {
                    port: address.port(),
                    busy: cause.kind() == io::ErrorKind::AddrInUse,
                };
                battleship_server::bind(address).map_err(fault)
            };
            let listener = listen.map(bind).transpose()?;
            let address = listener
                .as_ref()
                .and_then(|listener| listener.local_addr().ok());

            // A rare heartbeat and sweep let a laptop's disk sleep.
            let mut flags: Vec<OsString> = ["--heartbeat=30s", "--sweep-every=1h", "--database"]
                .map(Into::into)
                .into();
            flags.push(database.into());
            flags.extend(listen.is_none().then(|| "--no-rate-limits".into()));
            let opened = async { Server::open(Config::from_flags(flags)?).await };
            let server = Arc::new(
                opened
                    .await
                    .map_err(|cause| Fault::Embedded(cause.to_string()))?,
            );

            let (stop, stopped) = oneshot::channel();
            let for_link = server.clone();
            let serving = tokio::spawn(async move {
                server
                    .serve(listener, async { stopped.await.unwrap_or(()) })
                    .await
            });
            Ok(Self {
                route: Route::Embedded(Arc::new(move || for_link.connect())),
                address,
                stop,
                serving,
            })
        }

        pub async fn stop(self) {
            drop(self.stop);
            let _ = self.serving.await;
        }
    }
}

#[cfg(not(feature = "host"))]
mod absent {
    use std::{net::SocketAddr, path::PathBuf};

    use crate::{fault::Fault, link::Route};

    pub struct Embedded {
        pub route: Route,
        pub address: Option<SocketAddr>,
    }

    impl Embedded {
        pub async fn start(_: PathBuf, _: Option<SocketAddr>) -> Result<Self, Fault> {
            Err(Fault::Embedded("--no-default-features".to_owned()))
        }

        pub async fn stop(self) {}
    }
}
