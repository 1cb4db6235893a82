//! Real servers and real clients, driven as their users drive them.

mod caddy;
mod client;
mod follower;
mod page;
mod peer;
mod postgres;
mod program;
mod proxy;
mod screen_reader;
mod server;
pub mod soak;
mod terminal;
mod usage;

pub use self::{
    caddy::Caddy,
    client::{Account, Piped},
    follower::Follower,
    page::{PageDouble, page_build},
    peer::{Match, Peer, rules, top_rows},
    postgres::{Postgres, free_port},
    program::{
        Output, PATIENCE, cargo, eventually, program, root, run, without_our_cargo_variables,
    },
    proxy::{Mishap, Proxy},
    screen_reader::ScreenReader,
    server::{ServerProcess, get},
    terminal::{DOWN, ENTER, LEFT, RIGHT, Terminal, UP},
    usage::{cpu_time, resident_kib},
};
