//! What one viewer may know of a game.

use serde::{Deserialize, Serialize};

use super::{code::Code, request::Level, text::Nick};
use crate::rules::{
    battle::{Battle, Outcome, Seat, Shot},
    cell::Cell,
    grid::{Grid, Mark},
    odds::Odds,
    options::Rules,
    ship::Ship,
};

/// How far a game has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The second seat is free. The creator may already place.
    Waiting,
    /// A fleet is still missing.
    Placing,
    /// Shots are being fired.
    Battle,
    /// There is a winner.
    Over,
}

impl Phase {
    /// Checks that this phase has so many players, and that the viewer is one of them if seated.
    pub(super) fn check_seats(
        self,
        players: usize,
        viewer: Option<Seat>,
    ) -> Result<(), ImpossibleView> {
        let expected = if self == Self::Waiting { 1 } else { 2 };
        if players != expected || viewer.is_some_and(|seat| seat.index() >= players) {
            return Err(ImpossibleView("the wrong number of players"));
        }
        Ok(())
    }

    /// Checks that there is a turn just in battle, and a winner just when the game is over.
    pub(super) fn check_progress(
        self,
        turn: Option<Seat>,
        winner: Option<Seat>,
    ) -> Result<(), ImpossibleView> {
        if turn.is_some() != (self == Self::Battle) {
            return Err(ImpossibleView("a turn that does not match the phase"));
        }
        if winner.is_some() != (self == Self::Over) {
            return Err(ImpossibleView("a winner that does not match the phase"));
        }
        Ok(())
    }
}

/// How a game was won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EndedBy {
    /// The loser's whole fleet was sunk.
    Sunk,
    /// The loser gave up.
    Resigned,
    /// The loser was away, and the winner claimed the game.
    Absent,
    /// The loser was late for three shots in a row.
    Clock,
    /// A way newer than this crate.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// What a viewer may know of one player.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Player {
    /// Their name. Both players may have the same.
    pub nick: Nick,
    /// Whether they are connected.
    pub online: bool,
    /// Whether they have placed their fleet.
    pub placed: bool,
    /// The shots that they have received.
    pub grid: Grid,
    /// One entry for each ship of the rules: null unless it is the viewer's, or sunk, or the game is over.
    pub ships: Vec<Option<Ship>>,
    /// The games that they have won in this room.
    #[serde(default)]
    pub wins: u32,
    /// Whether they have offered another game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wants_rematch: bool,
    /// The level, if this is the computer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Level>,
    /// Whether the server placed their fleet, because their time ran out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub placed_by_clock: bool,
    /// While they are away and owe a move: the time until their opponent may claim the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claimable_in_ms: Option<u64>,
    /// Whether somebody is asking for their seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub asked_for: bool,
}

impl Player {
    /// A person who has just sat down.
    pub fn new(nick: Nick, rules: &Rules) -> Self {
        Self {
            nick,
            online: true,
            placed: false,
            grid: Grid::new(rules),
            ships: vec![None; rules.fleet().len()],
            wins: 0,
            wants_rematch: false,
            computer: None,
            placed_by_clock: false,
            claimable_in_ms: None,
            asked_for: false,
        }
    }

    /// Whether the ship with this index is sunk.
    pub fn has_lost(&self, ship: usize) -> bool {
        matches!(self.ships.get(ship), Some(Some(ship)) if self.grid.mark(ship.at) == Mark::Sunk)
    }

    /// The index of the visible ship that lies on a cell.
    pub fn ship_at(&self, rules: &Rules, cell: Cell) -> Option<usize> {
        let mut ships = self.ships.iter().zip(rules.fleet());
        ships.position(|(ship, &length)| ship.is_some_and(|ship| ship.covers(length, cell)))
    }

    /// The lengths of the ships that are not sunk.
    pub fn afloat<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = u8> + 'a {
        rules
            .fleet()
            .iter()
            .enumerate()
            .filter(|&(ship, _)| !self.has_lost(ship))
            .map(|(_, &length)| length)
    }

    /// Where this player's remaining ships are likely to be, as their opponent sees it.
    pub fn odds(&self, rules: &Rules) -> Odds {
        Odds::new(rules, &self.grid, self.afloat(rules))
    }

    fn agrees_with(&self, rules: &Rules) -> bool {
        let mut ships = self.ships.iter().zip(rules.fleet());
        self.grid.size() == rules.size()
            && self.ships.len() == rules.fleet().len()
            && ships.all(|(ship, &length)| ship.is_none_or(|ship| ship.fits(length, rules.size())))
    }
}

/// Everything that one viewer may know: enough to draw the game with no earlier message.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// The room.
    pub code: Code,
    /// 1 for the room's first game, and one more for each rematch.
    pub game: u32,
    /// How far this game has got.
    pub phase: Phase,
    /// The viewer's seat; null for a spectator.
    pub seat: Option<Seat>,
    /// Who fires next; null outside the battle.
    pub turn: Option<Seat>,
    /// The shots left in this turn; 0 outside the battle.
    #[serde(default)]
    pub shots_left: u8,
    /// Who won; null until the game is over.
    pub winner: Option<Seat>,
    /// How they won.
    pub ended_by: Option<EndedBy>,
    /// This game's latest shot.
    pub last_shot: Option<Shot>,
    /// What is being played.
    pub rules: Rules,
    /// By seat: one player while waiting, then two.
    pub players: Vec<Player>,
    /// How many people are watching.
    #[serde(default)]
    pub spectators: u32,
    /// In a battle with a clock: the time left for this shot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn_left_ms: Option<u64>,
    /// While placing with a clock: the time until the server places the fleets that are missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub placing_left_ms: Option<u64>,
    /// When the game ended, in milliseconds since 1970, if the server knows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended_at_ms: Option<i64>,
    /// The tournament that this game is part of. It then has no rematch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Code>,
    /// Whether that tournament forbids chat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chat_off: bool,
}

/// The server sent something that no game could produce.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the server sent {0}")]
pub struct ImpossibleView(pub(super) &'static str);

impl View {
    /// A spectator's view of a room that is waiting for its first game.
    pub fn new(code: Code, rules: Rules, players: Vec<Player>) -> Self {
        Self {
            code,
            game: 1,
            phase: Phase::Waiting,
            seat: None,
            turn: None,
            shots_left: 0,
            winner: None,
            ended_by: None,
            last_shot: None,
            rules,
            players,
            spectators: 0,
            turn_left_ms: None,
            placing_left_ms: None,
            ended_at_ms: None,
            tournament: None,
            chat_off: false,
        }
    }

    /// The player at a seat, unless it is still free.
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.get(seat.index())
    }

    /// The viewer, unless they are a spectator.
    pub fn me(&self) -> Option<&Player> {
        self.player(self.seat?)
    }

    /// The viewer's opponent, once there is one.
    pub fn opponent(&self) -> Option<&Player> {
        self.player(self.seat?.other())
    }

    /// Whether the viewer fires next.
    pub fn is_my_turn(&self) -> bool {
        self.turn.is_some() && self.turn == self.seat
    }

    /// Shows a battle as this view's viewer may see it. Set `seat`, `winner` and both players first.
    ///
    /// It sets each player's `placed`, `grid` and `ships`, and `turn` and `shots_left`. A ship is
    /// shown if it is the viewer's, or sunk, or there is a winner.
    pub fn show_battle(&mut self, battle: &Battle) {
        let is_over = self.winner.is_some();
        for (seat, player) in Seat::BOTH.into_iter().zip(&mut self.players) {
            let grid = battle.grid(seat);
            let shows_all = is_over || self.seat == Some(seat);
            player.placed = true;
            player.grid = *grid;
            player.ships.clear();
            for &ship in battle.fleet(seat).ships() {
                let is_shown = shows_all || grid.mark(ship.at) == Mark::Sunk;
                player.ships.push(is_shown.then_some(ship));
            }
        }
        self.turn = if is_over { None } else { battle.turn() };
        self.shots_left = if is_over { 0 } else { battle.shots_left() };
    }

    pub(super) fn check(&self) -> Result<(), ImpossibleView> {
        self.phase.check_seats(self.players.len(), self.seat)?;
        self.phase.check_progress(self.turn, self.winner)?;
        let follows_rules = |player: &Player| player.agrees_with(&self.rules);
        if !self.players.iter().all(follows_rules) {
            return Err(ImpossibleView(
                "a grid or a fleet that does not match the rules",
            ));
        }
        if self.last_shot.is_some_and(|shot| !self.shows(&shot)) {
            return Err(ImpossibleView("a last shot that the grid does not show"));
        }
        Ok(())
    }

    /// Whether the target's grid and ships bear this shot out.
    pub(super) fn shows(&self, shot: &Shot) -> bool {
        let Some(target) = self.player(shot.by.other()) else {
            return false;
        };
        let is_marked = target.grid.mark(shot.at) != Mark::Untried;
        let ship_agrees = match shot.ship {
            Some(ship) => shot.result == Outcome::Sunk && target.has_lost(ship.into()),
            None => shot.result != Outcome::Sunk,
        };
        is_marked && ship_agrees
    }
}
