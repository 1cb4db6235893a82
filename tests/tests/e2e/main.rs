//! The real programs together. One test binary, so that it is linked once.

mod absence;
mod admiral;
mod bad_input;
mod both_stores;
mod bots;
mod browser_channel;
mod coming_back;
mod compose;
#[cfg(target_os = "linux")]
mod containers;
mod copies;
mod crashes;
mod database;
#[cfg(unix)]
mod database_files;
mod environment;
mod failover;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod flush;
mod full_screen;
mod installing;
mod invitations;
#[cfg(unix)]
mod keyboard;
mod layering;
mod limits;
mod links;
mod lost_seats;
mod manners;
mod manual;
mod neighbours;
mod nodes;
mod nothing_lost;
mod operating;
mod origins;
mod oversized;
mod pacing;
mod password;
mod paused;
mod plain;
mod poolers;
mod postgres_urls;
mod proxies;
mod released;
mod restoring;
mod rooms;
mod schools;
#[cfg(target_os = "linux")]
mod screen_reader;
mod seats;
mod site;
mod slow_games;
#[cfg(target_os = "linux")]
mod sound;
#[cfg(unix)]
mod stalled_log;
mod status;
mod stopping;
mod timers;
mod tournaments;
#[cfg(target_os = "linux")]
mod wine;

use battleship_protocol::Rules;
use battleship_tests::{Match, ServerProcess};

/// A short game: one ship of two cells, and a miss or a hit passes the turn.
fn tiny() -> Rules {
    battleship_tests::rules(r#"{"size":8,"fleet":[2],"turn":"alternate"}"#)
}

async fn begin(server: &ServerProcess, rules: Rules) -> Match {
    Match::begin([server.peer("Ada").await, server.peer("Bob").await], rules).await
}

fn fixture(name: &str) -> std::path::PathBuf {
    battleship_tests::root().join("tests/fixtures").join(name)
}
