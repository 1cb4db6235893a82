//! The connections that follow a tournament on this node, and when each is told of it.

use std::{collections::HashMap, sync::Arc, time::Duration};

use battleship_game::{
    Moment, SeatKey,
    tournament::{Present, Role, Tournament},
};
use battleship_protocol::{
    Code, ErrorCode, Grid, PlayerNumber, Refusal, ServerMessage, Standings, Token, TournamentState,
};
use tokio::time::Instant;

use crate::{account::Account, room::Outbox};

/// The least time between two states that a connection has not asked for.
const APART: Duration = Duration::from_secs(1);

/// So many are told at a time, so that other games get their turn between.
const AT_ONCE: usize = 16;

/// A key always gets in, so its connections need a limit of their own. The oldest makes way.
const MOST_FOR_A_KEY: usize = 4;

/// How a tournament stood after one of its director's rounds.
pub struct Snapshot {
    pub tournament: Arc<Tournament>,
    pub standings: Arc<Standings>,
    /// For those who watch.
    pub grids: Vec<[Grid; 2]>,
    /// The room of each player who has a game.
    due: HashMap<PlayerNumber, Code>,
}

impl Snapshot {
    pub fn new(tournament: Arc<Tournament>, standings: Standings, grids: Vec<[Grid; 2]>) -> Self {
        let games = standings.games.iter();
        let due = games.flat_map(|game| game.players.map(|player| (player, game.code)));
        Self {
            tournament,
            due: due.collect(),
            standings: Arc::new(standings),
            grids,
        }
    }

    /// The state for the holder of this key, or for anybody.
    pub fn state_for(&self, key: Option<SeatKey>, now: Moment) -> Result<TournamentState, Refusal> {
        let role = self.role_of(key)?;
        let mut state = TournamentState::new(self.standings.clone());
        state.organiser = role.is_organiser;
        state.you = role.player;
        state.game = self.game_of(role);
        state.left_ms = self
            .tournament
            .time_left(now)
            .map(|left| left.as_millis() as u64);
        if let Some(player) = role.player {
            state.played = self.tournament.played_by(player);
            state.sitting_out = self.tournament.is_sitting_out(player);
            state.win_withheld = self.tournament.is_win_withheld(player);
        }
        if key.is_none() {
            state.grids.clone_from(&self.grids);
        }
        Ok(state)
    }

    fn role_of(&self, key: Option<SeatKey>) -> Result<Role, Refusal> {
        key.map_or(Ok(Role::default()), |key| self.tournament.role_of(key))
    }

    fn game_of(&self, role: Role) -> Option<Code> {
        self.due.get(&role.player?).copied()
    }
}

/// A connection that wants to follow a tournament.
pub struct Follower {
    /// `None` for one who only watches.
    pub key: Option<SeatKey>,
    pub device: Option<Token>,
    pub outbox: Arc<Outbox>,
    pub account: Arc<Account>,
    /// It is told of a new game at once, even within a second of the last state.
    pub is_prompt: bool,
}

struct Listener {
    ticket: u64,
    follower: Follower,
    /// `None` until its request to follow has been answered.
    told: Option<Told>,
}

#[derive(Clone, Copy)]
struct Told {
    at: Instant,
    game: Option<Code>,
    is_outdated: bool,
}

#[derive(Default)]
pub struct Audience {
    /// `None` until the director's first round.
    snapshot: Option<Arc<Snapshot>>,
    /// Oldest first.
    listeners: Vec<Listener>,
    last_ticket: u64,
}

impl Audience {
    pub fn snapshot(&self) -> Option<&Arc<Snapshot>> {
        self.snapshot.as_ref()
    }

    /// Counts a follower as present, and gives its ticket. It is told nothing until [`Self::note_answer`].
    pub fn add(&mut self, follower: Follower) -> u64 {
        self.last_ticket += 1;
        let ticket = self.last_ticket;
        self.listeners.push(Listener {
            ticket,
            follower,
            told: None,
        });
        ticket
    }

    pub fn remove(&mut self, ticket: u64) {
        self.listeners.retain(|listener| listener.ticket != ticket);
    }

    /// A follower has been sent the present snapshot, as an answer.
    pub fn note_answer(&mut self, ticket: u64, game: Option<Code>) {
        let Some(listener) = self.listeners.iter_mut().find(|it| it.ticket == ticket) else {
            return;
        };
        listener.told = Some(Told::now(game));
        let key = listener.follower.key;
        let has_the_key = |it: &&Listener| key.is_some() && it.follower.key == key;
        if let Some(oldest) = self
            .listeners
            .iter()
            .filter(has_the_key)
            .nth_back(MOST_FOR_A_KEY)
        {
            oldest.follower.outbox.close(replaced());
            self.remove(oldest.ticket);
        }
    }

    pub fn watchers(&self) -> usize {
        self.listeners
            .iter()
            .filter(|it| it.follower.key.is_none())
            .count()
    }

    /// Whether anybody from this account's address has been let in.
    pub fn knows(&self, account: &Arc<Account>) -> bool {
        let mut admitted = self.listeners.iter().filter(|it| it.told.is_some());
        admitted.any(|it| Arc::ptr_eq(&it.follower.account, account))
    }

    pub fn players(&self, tournament: &Tournament) -> Present {
        let keys = self.listeners.iter().filter_map(|it| it.follower.key);
        keys.filter_map(|key| tournament.role_of(key).ok()?.player)
            .collect()
    }

    /// Takes a later snapshot, and notes who must be told of it.
    pub fn show(&mut self, snapshot: Snapshot) {
        let before = self.snapshot.as_deref();
        let is_news = before.is_none_or(|before| {
            before.tournament.stored() != snapshot.tournament.stored()
                || before.standings != snapshot.standings
        });
        let have_grids_changed = before.is_none_or(|before| before.grids != snapshot.grids);
        if !is_news && !have_grids_changed {
            return;
        }
        for Listener { follower, told, .. } in &mut self.listeners {
            if let Some(told) = told {
                told.is_outdated |= is_news || follower.key.is_none();
            }
        }
        self.snapshot = Some(Arc::new(snapshot));
    }

    /// Closes the connections whose keys the tournament no longer knows. Of a player's devices it
    /// keeps the latest, since each would go into their games and put the other out.
    pub fn send_away_unwanted(&mut self, tournament: &Tournament) {
        let mut seated = Present::new();
        let mut unwanted = Vec::new();
        for listener in self.listeners.iter().rev().filter(|it| it.told.is_some()) {
            let Follower {
                key,
                device,
                outbox,
                ..
            } = &listener.follower;
            let reason = match key.map(|key| tournament.role_of(key)) {
                Some(Err(refusal)) => refusal,
                Some(Ok(Role {
                    player: Some(player),
                    ..
                })) if device.is_some() && !seated.insert(player) => replaced(),
                _ => continue,
            };
            outbox.close(reason);
            unwanted.push(listener.ticket);
        }
        self.listeners.retain(|it| !unwanted.contains(&it.ticket));
    }

    /// Refuses a device that comes back by itself to a player's place, which another now follows.
    pub fn check_resuming(&self, key: SeatKey, device: Token) -> Result<(), Refusal> {
        let role = self.snapshot.as_ref().map(|it| it.role_of(Some(key)));
        let is_player = role.is_some_and(|role| role.is_ok_and(|it| it.player.is_some()));
        let is_rival = |Listener { follower, told, .. }: &Listener| {
            told.is_some()
                && follower.key == Some(key)
                && follower.device.is_some_and(|it| it != device)
        };
        if is_player && self.listeners.iter().any(is_rival) {
            return Err(replaced());
        }
        Ok(())
    }

    /// Makes a follower count as the latest to have come.
    pub fn note_activity(&mut self, ticket: u64) {
        self.listeners.sort_by_key(|it| it.ticket == ticket);
    }

    /// Tells a few of those who are due, with a new game first. It gives when the next one is due.
    pub fn tell_some(&mut self, now: Moment, public_url: Option<&str>) -> Option<Instant> {
        let snapshot = self.snapshot.as_ref()?;
        let mut waiting = Vec::new();
        for listener in &mut self.listeners {
            let Some(told) = listener.told.filter(|told| told.is_outdated) else {
                continue;
            };
            let role = snapshot.role_of(listener.follower.key).unwrap_or_default();
            let has_new_game = snapshot
                .game_of(role)
                .is_some_and(|game| Some(game) != told.game);
            let wait = if has_new_game && listener.follower.is_prompt {
                Duration::ZERO
            } else {
                APART
            };
            waiting.push((told.at + wait, has_new_game, listener));
        }
        let instant = Instant::now();
        waiting.sort_by_key(|&(due, has_new_game, _)| (due.max(instant), !has_new_game));
        for (count, (due, _, listener)) in waiting.into_iter().enumerate() {
            if count == AT_ONCE || due > instant {
                return Some(due);
            }
            let mut state = snapshot.state_for(listener.follower.key, now).ok()?;
            state.public_url = public_url.map(str::to_owned);
            listener.told = Some(Told::now(state.game));
            listener
                .follower
                .outbox
                .send(ServerMessage::Tournament(Box::new(state)));
        }
        None
    }

    pub fn close_all(&mut self, reason: &Refusal) {
        for listener in self.listeners.drain(..) {
            listener.follower.outbox.close(reason.clone());
        }
    }
}

fn replaced() -> Refusal {
    Refusal::new(ErrorCode::Replaced, "a newer connection has this token")
}

impl Told {
    fn now(game: Option<Code>) -> Self {
        Self {
            at: Instant::now(),
            game,
            is_outdated: false,
        }
    }
}
