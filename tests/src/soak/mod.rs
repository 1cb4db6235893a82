//! Killing a server over and over while games are played on it, to show that it loses no answered move.
//!
//! The seed fixes how many moves come before each kill, and which starts are killed too. What each
//! game is doing at that moment is up to the scheduler. A lost move is a panic.

mod ledger;
mod player;
mod table;
mod tournament;

use std::{collections::HashMap, fmt, sync::Arc, time::Duration};

use battleship_protocol::Phase;
use futures_util::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tempfile::TempDir;
use tokio::{sync::watch, time::timeout};

pub use self::tournament::{TournamentReport, soak_tournaments};
use self::{
    player::FrontEnd::{self, Browser, Terminal},
    table::{Length, Table},
};
use crate::{PATIENCE, ServerProcess, page_build};

const PHASES: [Phase; 4] = [Phase::Waiting, Phase::Placing, Phase::Battle, Phase::Over];

const TABLES: [([FrontEnd; 2], Length); 6] = [
    ([Terminal, Terminal], Length::Short),
    ([Terminal, Browser], Length::Short),
    ([Browser, Terminal], Length::Short),
    ([Browser, Browser], Length::Short),
    ([Terminal, Browser], Length::Long),
    ([Browser, Terminal], Length::Long),
];

/// A kill comes after at most this many answered moves.
const MOST_MOVES: u32 = 60;

/// How often a kill is followed by another, while the server starts and recovers.
const KILLED_START_CHANCE: f64 = 0.1;

/// What a soak went through.
#[derive(Default)]
pub struct Report {
    pub kills: u32,
    /// Kills besides those, of a server that was still starting or had only just started.
    pub killed_starts: u32,
    pub answered: u64,
    /// Moves that a kill caught between their commit and their answer.
    pub stored_unanswered: u64,
    /// Moves that a kill caught in flight, by who made them and the phase that their room was in.
    in_flight: HashMap<(FrontEnd, Phase), u32>,
}

impl Report {
    pub fn add(&mut self, other: Self) {
        self.kills += other.kills;
        self.killed_starts += other.killed_starts;
        self.answered += other.answered;
        self.stored_unanswered += other.stored_unanswered;
        for (moment, count) in other.in_flight {
            *self.in_flight.entry(moment).or_default() += count;
        }
    }

    /// Whether kills caught both a terminal's move and a browser's in each phase.
    pub fn covers_every_phase(&self) -> bool {
        self.in_flight.len() == 2 * PHASES.len()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            kills,
            killed_starts,
            answered,
            stored_unanswered,
            in_flight,
        } = self;
        writeln!(
            f,
            "{kills} kills in play, and {killed_starts} more during a start"
        )?;
        writeln!(
            f,
            "{answered} moves answered, none lost and none stored twice"
        )?;
        writeln!(
            f,
            "{stored_unanswered} moves stored but not yet answered at a kill"
        )?;
        write!(f, "Moves in flight at a kill:")?;
        for phase in PHASES {
            let count = |front_end| in_flight.get(&(front_end, phase)).unwrap_or(&0);
            let (terminal, browser) = (count(Terminal), count(Browser));
            write!(
                f,
                "\n  {phase:?}: {terminal} from a terminal, {browser} from a browser"
            )?;
        }
        Ok(())
    }
}

/// Soaks one server, whose database goes in this folder.
pub async fn soak(folder: TempDir, kills: u32, seed: u64) -> Report {
    let mut server = ServerProcess::start_in(folder, &["--no-rate-limits"]).await;
    let build = page_build(server.address).await;
    let mut tables = Vec::from(TABLES.map(|(players, length)| Table::new(players, length, &build)));
    let mut rng = StdRng::seed_from_u64(seed);
    let mut report = Report::default();
    let mut start_took = Duration::ZERO;
    for _ in 0..kills {
        tables = play_and_kill(&mut server, tables, rng.random_range(1..=MOST_MOVES)).await;
        report.kills += 1;
        if rng.random_bool(KILLED_START_CHANCE) {
            server
                .kill_while_starting(start_took.mul_f64(rng.random()))
                .await;
            report.killed_starts += 1;
        }
        let began = std::time::Instant::now();
        server.restart().await;
        start_took = began.elapsed();
    }
    for table in tables {
        report.add(table.close(server.address).await);
    }
    report
}

/// Lets everyone play until so many moves are answered, and then kills the server.
async fn play_and_kill(server: &mut ServerProcess, tables: Vec<Table>, moves: u32) -> Vec<Table> {
    let answered = Arc::new(watch::Sender::new(0));
    let mut playing = Vec::new();
    for mut table in tables {
        let address = server.address;
        let answered = answered.clone();
        playing.push(tokio::spawn(async move {
            table.play(address, &answered).await;
            table
        }));
    }
    let mut count = answered.subscribe();
    let enough = count.wait_for(|&count| count >= moves);
    let was_reached = timeout(PATIENCE, enough).await.is_ok();
    let has_stopped_early = playing.iter().any(|table| table.is_finished());
    server.kill();
    // A table's own failure says more than the wait that it caused.
    let tables = try_join_all(playing).await.unwrap();
    let log = server.log.end().await;
    assert!(was_reached && !has_stopped_early, "a game stalled:\n{log}");
    assert!(!log.contains("ERROR") && !log.contains("panicked"), "{log}");
    tables
}
