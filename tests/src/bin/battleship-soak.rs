//! The soak of `kill -9`s. `docs/reliability.md` has its method and its figures.

use std::{process::ExitCode, time::Instant};

use battleship_tests::{
    ServerProcess,
    soak::{Report, TournamentReport, soak, soak_tournaments},
};
use clap::{Parser, value_parser};

/// Kills real servers while games are played on them, and checks that no answered move is lost.
#[derive(Parser)]
struct Cli {
    /// How many in all, besides those during a start
    #[arg(long, default_value = "10000")]
    kills: u32,
    /// How many more, during tournaments
    #[arg(long, default_value = "1000")]
    tournament_kills: u32,
    /// How many servers share them, side by side
    #[arg(long, default_value = "4", value_parser = value_parser!(u32).range(1..))]
    servers: u32,
    #[arg(long, default_value = "1")]
    seed: u32,
}

fn main() -> ExitCode {
    let Cli {
        kills,
        tournament_kills,
        servers,
        seed,
    } = Cli::parse();
    eprintln!("Building the programs...");
    let program = battleship_tests::program("battleship-server");
    eprintln!("Killing {servers} servers {kills} times in all, with seed {seed}...");
    let began = Instant::now();

    let start = |server: u32| {
        // On the same disk as the build, since the usual temporary folder may be in memory.
        let folder = move || tempfile::tempdir_in(program.parent().unwrap()).unwrap();
        let share = move |kills: u32| kills / servers + u32::from(server < kills % servers);
        let own_seed = u64::from(seed) << 32 | u64::from(server);
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().unwrap();
        let both = async move {
            let of_games = soak(folder(), share(kills), own_seed).await;
            let node = ServerProcess::start_in(folder(), &["--no-rate-limits"]).await;
            (
                of_games,
                soak_tournaments(&mut [node], share(tournament_kills), own_seed).await,
            )
        };
        std::thread::spawn(move || runtime.block_on(both))
    };
    let soaking: Vec<_> = (0..servers).map(start).collect();
    // All are waited for, so that a failure leaves no server running.
    let outcomes: Vec<_> = soaking.into_iter().map(|thread| thread.join()).collect();
    let mut total = Report::default();
    let TournamentReport {
        mut kills,
        mut tournaments,
        mut games,
    } = TournamentReport::default();
    for outcome in outcomes {
        let Ok((report, of_tournaments)) = outcome else {
            return ExitCode::FAILURE;
        };
        total.add(report);
        kills += of_tournaments.kills;
        tournaments += of_tournaments.tournaments;
        games += of_tournaments.games;
    }

    println!("{total}");
    println!(
        "{kills} more kills in {tournaments} tournaments, whose {games} games each counted once"
    );
    println!("It took {} s.", began.elapsed().as_secs());
    if !total.covers_every_phase() {
        eprintln!("Some phase had no kill: ask for more.");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
