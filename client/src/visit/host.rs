//! The embedded server, behind `host` and `solo`. No other file names the server crate.

use std::{
    ffi::OsString,
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use battleship_server::{Config, Error, ErrorKind, Server};
use tokio::{net::TcpListener, sync::oneshot, task::JoinHandle};

use crate::{
    fault::{Fault, HostFailure},
    link::Dialer,
};

/// A server in this process, with one game's database.
pub struct EmbeddedServer {
    /// Reaches it without the network.
    pub dialer: Dialer,
    /// Where it listens, if anywhere.
    pub address: Option<SocketAddr>,
    /// Dropping this stops it.
    stop: oneshot::Sender<()>,
    serving: JoinHandle<()>,
}

impl EmbeddedServer {
    /// With no address to listen on, it opens no port at all.
    pub async fn start(database: PathBuf, listen: Option<SocketAddr>) -> Result<Self, Fault> {
        let listener = listen.map(bind).transpose()?;
        let address = listener.as_ref().and_then(|open| open.local_addr().ok());

        let opened = open(&database, listener.is_some()).await;
        let server = opened.map_err(|error| Fault::Host(failure(&error, database)))?;
        let server = Arc::new(server);

        let dialled_server = server.clone();
        let dialer = Dialer::Embedded(Arc::new(move || dialled_server.connect()));
        let (stop, stopped) = oneshot::channel();
        let until_stopped = async { stopped.await.unwrap_or(()) };
        let serving = tokio::spawn(async move { server.serve(listener, until_stopped).await });
        Ok(Self {
            dialer,
            address,
            stop,
            serving,
        })
    }

    /// Returns once the database is closed.
    pub async fn stop(self) {
        drop(self.stop);
        let _ = self.serving.await;
    }
}

/// Started under the name `battleship-server`, this program is the server. So the container image holds it only once.
pub fn serve_if_named_so() -> Option<ExitCode> {
    let program = PathBuf::from(std::env::args_os().next()?);
    (program.file_name()? == "battleship-server").then(battleship_server::main)
}

fn bind(address: SocketAddr) -> Result<TcpListener, Fault> {
    battleship_server::bind(address).map_err(|cause| {
        Fault::Host(match cause.kind() {
            io::ErrorKind::AddrInUse => HostFailure::PortBusy(address.port()),
            _ => HostFailure::CannotListen(address.port()),
        })
    })
}

async fn open(database: &Path, is_listening: bool) -> Result<Server, Error> {
    let mut flags: Vec<OsString> = vec![
        // A rare heartbeat and sweep let a laptop's disk sleep.
        "--heartbeat=30s".into(),
        "--sweep-every=1h".into(),
        "--invitation-only".into(),
        "--database".into(),
        database.into(),
    ];
    if !is_listening {
        flags.push("--no-rate-limits".into());
    }
    Server::open(Config::from_flags(flags)?).await
}

/// The error's own text is in English, so only its kind reaches the player.
fn failure(error: &Error, database: PathBuf) -> HostFailure {
    match error.kind() {
        ErrorKind::InUse => HostFailure::InUse(database),
        ErrorKind::Damaged | ErrorKind::ForeignFile => HostFailure::Damaged(database),
        ErrorKind::NewerFormat => HostFailure::Newer(database),
        ErrorKind::NotWritable => HostFailure::NotWritable(database),
        ErrorKind::DiskFull => HostFailure::DiskFull(database),
        _ => HostFailure::CannotOpen(database),
    }
}
