//! The benchmark. `docs/performance.md` has its method and its figures.

mod browser;
mod client;
mod cluster;
mod contender;
mod entrants;
mod history;
mod load;
mod neighbours;
mod nuisances;
mod relay;
mod report;
mod school;
mod server;
mod tournament;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};

/// Measures the real release programs, on Linux. It builds them first.
#[derive(Parser)]
struct Cli {
    /// Only CPU and memory, in under 50 seconds
    #[arg(long, conflicts_with = "parts")]
    quick: bool,
    /// What to measure [default: all but page and postgres, which need Chromium, or PostgreSQL and Caddy]
    parts: Vec<Part>,
    /// Be the baseline
    #[arg(long, hide = true)]
    relay: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Cpu,
    Memory,
    Paced,
    Restart,
    Level,
    /// An ordinary game beside costly ones
    Neighbours,
    Client,
    /// A browser player's memory
    Browser,
    /// An arena of 512
    Tournament,
    /// 1,000 pupils at one address
    School,
    /// The page in Chromium
    Page,
    Postgres,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.relay {
        tokio::runtime::Runtime::new()
            .unwrap()
            .block_on(relay::serve());
    } else if cfg!(debug_assertions) || !cfg!(target_os = "linux") {
        eprintln!(
            "The benchmark needs Linux and a release build: cargo run --release -p battleship-tests --bin battleship-bench"
        );
        return ExitCode::FAILURE;
    } else if rlimit::increase_nofile_limit(u64::MAX).is_ok_and(|files| files < 11_000) {
        eprintln!("The benchmark needs 11,000 open files: raise the hard limit (ulimit -Hn).");
        return ExitCode::FAILURE;
    } else {
        eprintln!("Building the programs...");
        battleship_tests::program("battleship-server");
        // One thread, so that the players leave the server a core.
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap()
            .block_on(measure(cli));
    }
    ExitCode::SUCCESS
}

async fn measure(
    Cli {
        quick, mut parts, ..
    }: Cli,
) {
    if quick {
        let server::Ratios { terminal, browser } = server::cpu(3, 10).await;
        let kib = server::memory(1).await;
        return println!(
            "cpu_ratio={terminal:.2} browser_ratio={browser:.2} kib_per_connection={kib:.1}"
        );
    }
    if parts.is_empty() {
        parts = vec![
            Part::Cpu,
            Part::Memory,
            Part::Paced,
            Part::Restart,
            Part::Level,
            Part::Neighbours,
            Part::Client,
            Part::Browser,
            Part::Tournament,
            Part::School,
        ];
    }
    for part in parts {
        match part {
            Part::Cpu => _ = server::cpu(5, 20).await,
            Part::Memory => _ = server::memory(3).await,
            Part::Paced => server::paced().await,
            Part::Restart => history::restart().await,
            Part::Level => history::level().await,
            Part::Neighbours => neighbours::measure().await,
            Part::Client => client::measure().await,
            Part::Browser => browser::memory().await,
            Part::Tournament => tournament::measure().await,
            Part::School => school::measure().await,
            Part::Page => browser::page_side(),
            Part::Postgres => cluster::measure().await,
        }
    }
}
