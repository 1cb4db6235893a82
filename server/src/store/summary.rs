//! What an operator may know of a room or a tournament, from its whole history.

use std::time::Duration;

use battleship_game::{
    Change, Circumstances, Game, Moment,
    tournament::{Present, Tournament},
};
use battleship_protocol::{Code, Level, Nick, Phase, Seat, Standings};

use super::rows::{StoredChange, is_tournament, parse_changes};

pub struct ListedRoom {
    /// As it is stored, which in a damaged file can be any text.
    pub code: String,
    /// `None` if the room is damaged.
    pub summary: Option<Summary>,
}

/// Its times are spans of the service clock.
pub struct Summary {
    pub age: Duration,
    /// Since the latest change that was not chat.
    pub idle: Duration,
    pub subject: Subject,
}

pub enum Subject {
    Game(GameSummary),
    Tournament(TournamentSummary),
}

pub struct GameSummary {
    pub phase: Phase,
    pub creator: Nick,
    pub opponent: Opponent,
    /// Of the room's latest game, if that is over.
    pub winner: Option<Seat>,
    /// By seat: the games won in this room.
    pub score: [u32; 2],
    pub tournament: Option<Code>,
}

pub enum Opponent {
    Awaited,
    Person(Nick),
    Computer(Level),
}

pub struct TournamentSummary {
    pub standings: Standings,
    /// Those of its games.
    pub rooms: Vec<Code>,
}

impl Summary {
    /// `None` if a server could not load it.
    pub(super) fn of(code: &str, history: &[StoredChange], now: Moment) -> Option<Self> {
        let code = code.parse().ok()?;
        let (subject, moved_at) = if is_tournament(history) {
            let tournament = Tournament::replay(code, history).ok()?;
            let summary = TournamentSummary {
                standings: tournament.standings(&Present::new(), |_| true, now),
                rooms: tournament.rooms().collect(),
            };
            (Subject::Tournament(summary), history.last()?.0)
        } else {
            let entries = parse_changes(history).ok()?;
            let game = Game::replay(code, &entries).ok()?;
            let latest = entries
                .iter()
                .rfind(|it| !matches!(it.change, Change::Chat { .. }));
            (Subject::Game(GameSummary::of(&game, now)?), latest?.at)
        };
        Some(Self {
            age: now.since(history.first()?.0),
            idle: now.since(moved_at),
            subject,
        })
    }
}

impl GameSummary {
    fn of(game: &Game, now: Moment) -> Option<Self> {
        let circumstances = Circumstances {
            now,
            away_since: [None; 2],
            spectators: 0,
            claim_after: Duration::ZERO,
        };
        let view = game.view(None, &circumstances);
        let opponent = match view.player(Seat::Joiner) {
            None => Opponent::Awaited,
            Some(player) => player
                .computer
                .map_or(Opponent::Person(player.nick.clone()), Opponent::Computer),
        };
        Some(Self {
            phase: view.phase,
            creator: view.player(Seat::Creator)?.nick.clone(),
            opponent,
            winner: view.winner,
            score: Seat::BOTH.map(|seat| view.player(seat).map_or(0, |player| player.wins)),
            tournament: view.tournament,
        })
    }
}
