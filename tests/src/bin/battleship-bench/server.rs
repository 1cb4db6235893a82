//! The server under load.

use std::{process::Command, time::Duration};

use battleship_tests::{ServerProcess, cpu_time, resident_kib};

use crate::{
    browser::begin_page_games,
    contender::Contender,
    load::{Measured, begin_games, play, relay_games},
    report::Samples,
};

const TWO_SECONDS: Duration = Duration::from_secs(2);

/// A place for a database, on the same disk as the build.
pub fn folder() -> tempfile::TempDir {
    tempfile::tempdir_in(std::env::current_exe().unwrap().parent().unwrap()).unwrap()
}

/// The release server with its default durability.
pub async fn start(flags: &[&str]) -> ServerProcess {
    ServerProcess::start_in(folder(), &[&["--no-rate-limits"], flags].concat()).await
}

async fn on_sqlite(games: u64, pause: Duration, span: Duration) -> Measured<1> {
    let server = start(&[]).await;
    play(
        begin_games(&[server.address], games).await,
        Some(pause),
        span,
        || [cpu_time(server.pid())],
    )
    .await
}

/// What a shot costs the server, over what it costs the relay. Each is the median of the rounds'.
pub struct Ratios {
    pub terminal: f64,
    pub browser: f64,
}

pub async fn cpu(rounds: u32, turns: u32) -> Ratios {
    println!("A stored shot against a relayed one, 200 games in closed loop");
    let [mut relayed, mut terminal, mut browser] = [(); 3].map(|()| Samples::default());
    let [mut terminal_ratio, mut browser_ratio, mut rate] = [(); 3].map(|()| Samples::default());
    for _ in 0..rounds {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("--relay");
        let relay = ServerProcess::from_command(command, tempfile::tempdir().unwrap()).await;
        let [one, other] = [start(&[]).await, start(&[]).await];
        let mut peers = Contender::warm(begin_games(&[one.address], 200).await, one).await;
        let mut pages = Contender::warm(begin_page_games(other.address, 200).await, other).await;
        let mut bare = Contender::warm(relay_games(relay.address, 200).await, relay).await;
        for _ in 0..turns {
            peers.take_turn().await;
            pages.take_turn().await;
            bare.take_turn().await;
        }
        relayed.push(bare.cpu_us());
        terminal.push(peers.cpu_us());
        browser.push(pages.cpu_us());
        terminal_ratio.push(peers.cpu_us() / bare.cpu_us());
        browser_ratio.push(pages.cpu_us() / bare.cpu_us());
        rate.push(peers.shots_a_second());
    }
    relayed.report("relay CPU for a shot", "µs");
    terminal.report("server CPU for a terminal's shot", "µs");
    terminal_ratio.report("ratio", "");
    rate.report("stored shots a second", "");
    browser.report("server CPU for a browser's shot", "µs");
    browser_ratio.report("ratio", "");
    Ratios {
        terminal: terminal_ratio.median(),
        browser: browser_ratio.median(),
    }
}

pub async fn memory(rounds: u32) -> f64 {
    println!("Memory at 10,000 connections, in 5,000 battles");
    let mut each = Samples::default();
    for _ in 0..rounds {
        let server = start(&[]).await;
        let mut games = begin_games(&[server.address], 5000).await;
        for _ in 0..4 {
            futures_util::future::join_all(games.iter_mut().map(|game| game.shot())).await;
        }
        each.push(resident_kib(server.pid()) as f64 / 10_000.0);
    }
    each.report("all resident memory, for each connection", "KiB");
    each.median()
}

pub async fn paced() {
    println!("2,500 shots a second, from 5,000 games and from 500");
    let [mut p99, mut many, mut few, mut ratio] = [(); 4].map(|()| Samples::default());
    for _ in 0..3 {
        let span = Duration::from_secs(16);
        let large = on_sqlite(5000, TWO_SECONDS, span).await;
        let small = on_sqlite(500, TWO_SECONDS / 10, span).await;
        p99.push(large.p99_ms);
        many.push(large.cpu_us[0]);
        few.push(small.cpu_us[0]);
        ratio.push(large.cpu_us[0] / small.cpu_us[0]);
    }
    p99.report("shot to both players, 99th percentile", "ms");
    many.report("CPU for a shot, 5,000 games", "µs");
    few.report("CPU for a shot, 500 games", "µs");
    ratio.report("ratio", "");
}
