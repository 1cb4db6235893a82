//! The authoritative Battleship server, to run as a program or to embed.
//!
//! ```no_run
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! use battleship_server::{Config, Server, bind};
//!
//! let server = Server::open(Config::from_flags(["--database", "games.db"])?).await?;
//! let listener = bind("127.0.0.1:7878".parse()?)?;
//! server.serve(Some(listener), async { tokio::signal::ctrl_c().await.unwrap_or(()) }).await;
//! # Ok(())
//! # }
//! ```
#![warn(missing_docs)]

mod account;
mod blocking;
mod cli;
mod config;
mod error;
mod limit_log;
mod log;
mod metrics;
mod net;
mod operator;
mod password;
mod push;
mod rate;
mod room;
mod server;
mod store;
mod tournament;

pub use self::{
    cli::main,
    config::Config,
    error::{Error, ErrorKind},
    net::bind,
    server::Server,
};
