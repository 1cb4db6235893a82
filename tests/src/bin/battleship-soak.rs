//! The soak of `kill -9`s. `docs/reliability.md` has its method and its figures.

use std::{process::ExitCode, time::Instant};

use battleship_tests::soak::{Report, soak};
use clap::{Parser, value_parser};

/// Kills real servers while games are played on them, and checks that no answered move is lost.
#[derive(Parser)]
struct Cli {
    /// How many in all, besides those during a start
    #[arg(long, default_value = "10000")]
    kills: u32,
    /// How many servers share them, side by side
    #[arg(long, default_value = "4", value_parser = value_parser!(u32).range(1..))]
    servers: u32,
    #[arg(long, default_value = "1")]
    seed: u32,
}

fn main() -> ExitCode {
    let Cli {
        kills,
        servers,
        seed,
    } = Cli::parse();
    eprintln!("Building the programs...");
    let program = battleship_tests::program("battleship-server");
    eprintln!("Killing {servers} servers {kills} times in all, with seed {seed}...");
    let began = Instant::now();

    let start = |server: u32| {
        // On the same disk as the build, since the usual temporary folder may be in memory.
        let folder = tempfile::tempdir_in(program.parent().unwrap()).unwrap();
        let share = kills / servers + u32::from(server < kills % servers);
        let own_seed = u64::from(seed) << 32 | u64::from(server);
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().unwrap();
        std::thread::spawn(move || runtime.block_on(soak(folder, share, own_seed)))
    };
    let soaking: Vec<_> = (0..servers).map(start).collect();
    // All are waited for, so that a failure leaves no server running.
    let outcomes: Vec<_> = soaking.into_iter().map(|thread| thread.join()).collect();
    let mut total = Report::default();
    for outcome in outcomes {
        let Ok(report) = outcome else {
            return ExitCode::FAILURE;
        };
        total.add(report);
    }

    println!("{total}\nIt took {} s.", began.elapsed().as_secs());
    if !total.covers_every_phase() {
        eprintln!("Some phase had no kill: ask for more.");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
