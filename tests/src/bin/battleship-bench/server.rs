//! The server under load.

use std::{process::Command, time::Duration};

use battleship_tests::{Postgres, ServerProcess, cpu_time, resident_kib};

use crate::{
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

async fn on_sqlite(games: u64, pause: Duration, span: Duration) -> Measured {
    let server = start(&[]).await;
    play(
        begin_games(&[server.address], games).await,
        Some(pause),
        span,
        || cpu_time(server.pid()),
    )
    .await
}

/// Gives the median of the rounds' ratios.
pub async fn cpu(rounds: u32, turns: u32) -> f64 {
    println!("A stored shot against a relayed one, 200 games in closed loop");
    let [mut stored, mut relayed, mut ratio, mut rate] = [(); 4].map(|()| Samples::default());
    for _ in 0..rounds {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg("--relay");
        let relay = ServerProcess::from_command(command, tempfile::tempdir().unwrap()).await;
        let server = start(&[]).await;
        let mut ours = Contender::warm(begin_games(&[server.address], 200).await, server).await;
        let mut bare = Contender::warm(relay_games(relay.address, 200).await, relay).await;
        for _ in 0..turns {
            ours.take_turn().await;
            bare.take_turn().await;
        }
        stored.push(ours.cpu_us());
        relayed.push(bare.cpu_us());
        ratio.push(ours.cpu_us() / bare.cpu_us());
        rate.push(ours.shots_a_second());
    }
    stored.report("server CPU for a shot", "µs");
    relayed.report("relay CPU for a shot", "µs");
    ratio.report("ratio", "");
    rate.report("stored shots a second", "");
    ratio.median()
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
        many.push(large.cpu_us);
        few.push(small.cpu_us);
        ratio.push(large.cpu_us / small.cpu_us);
    }
    p99.report("shot to both players, 99th percentile", "ms");
    many.report("CPU for a shot, 5,000 games", "µs");
    few.report("CPU for a shot, 500 games", "µs");
    ratio.report("ratio", "");
}

pub async fn postgres() {
    for count in [1, 2] {
        println!("PostgreSQL with {count} node(s); CPU is the nodes' and the database's together");
        let [mut cpu, mut rate, mut paced_cpu, mut p99] = [(); 4].map(|()| Samples::default());
        for _ in 0..3 {
            let database = Postgres::start();
            let url = format!("{}?sslmode=disable", database.url());
            let flags = ["--database", &url];
            let nodes = futures_util::future::join_all((0..count).map(|_| start(&flags))).await;
            let addresses: Vec<_> = nodes.iter().map(|node| node.address).collect();
            let used = || {
                let backends =
                    std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", database.pid()))
                        .unwrap();
                let pids = backends.split_whitespace().map(|pid| pid.parse().unwrap());
                // The main process answers for those that have ended.
                pids.chain([database.pid()])
                    .chain(nodes.iter().map(ServerProcess::pid))
                    .map(cpu_time)
                    .sum()
            };
            let closed = play(
                begin_games(&addresses, 200).await,
                None,
                Duration::from_secs(5),
                used,
            )
            .await;
            let paced = play(
                begin_games(&addresses, 5000).await,
                Some(TWO_SECONDS),
                Duration::from_secs(10),
                used,
            )
            .await;
            cpu.push(closed.cpu_us);
            rate.push(closed.shots_a_second);
            paced_cpu.push(paced.cpu_us);
            p99.push(paced.p99_ms);
        }
        cpu.report("CPU for a shot, 200 games in closed loop", "µs");
        rate.report("stored shots a second", "");
        paced_cpu.report("CPU for a shot, 5,000 paced games", "µs");
        p99.report("shot to both players, 99th percentile", "ms");
    }
}
