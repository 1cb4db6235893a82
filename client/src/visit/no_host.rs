//! Takes the place of `host.rs` in a build without the `host` feature.

use std::{net::SocketAddr, path::PathBuf};

use crate::{
    fault::{Fault, HostFailure},
    link::Dialer,
};

/// It never starts.
pub struct EmbeddedServer {
    pub dialer: Dialer,
    pub address: Option<SocketAddr>,
}

impl EmbeddedServer {
    pub async fn start(_database: PathBuf, _listen: Option<SocketAddr>) -> Result<Self, Fault> {
        Err(Fault::Host(HostFailure::NotBuiltIn))
    }

    pub async fn stop(self) {}
}
