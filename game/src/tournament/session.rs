//! Deciding a tournament's next steps, all at one moment, to be stored together.

use std::sync::Arc;

use battleship_protocol::{
    Code, ErrorCode, Format, GameScore, JoinTournament, Nick, Order, PlayerNumber, Refusal,
    Standings,
};
use rand::{Rng, RngExt, seq::SliceRandom};

use super::{Batch, Present, Stage, Step, Tournament, Will, arena, checked_minutes, gifts};
use crate::{Moment, SeatKey};

/// Past so many stored changes, the organiser can only start and end it. Loading replays them all.
const HISTORY_LIMIT: u64 = 50_000;

/// For each player, so that none can fill the history for the rest.
const MOST_SITTINGS_OUT: u16 = 50;

/// Each decision sees those before it. None counts until its batch is stored.
pub struct Session {
    tournament: Arc<Tournament>,
    steps: Vec<Step>,
    now: Moment,
}

impl Session {
    pub fn new(tournament: Arc<Tournament>, now: Moment) -> Self {
        let steps = Vec::new();
        Self {
            tournament,
            steps,
            now,
        }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.tournament
    }

    /// The change to store, and the tournament as it will then be. `None` if nothing was decided.
    pub fn close(mut self) -> Option<(Batch, Arc<Tournament>)> {
        if self.steps.is_empty() {
            return None;
        }
        Arc::make_mut(&mut self.tournament).stored += 1;
        Some((Batch { steps: self.steps }, self.tournament))
    }

    fn take(&mut self, step: Step) {
        let taken = Arc::make_mut(&mut self.tournament).apply(&step, self.now);
        // One that cannot be replayed must never be stored.
        self.steps.extend(taken.map(|()| step));
    }

    /// Lets a player in, or back in. With `newcomers` false, only a key that is known already.
    pub fn join(&mut self, join: &JoinTournament, newcomers: bool) -> Result<(), Refusal> {
        let key = join.token.into();
        match self.tournament.role_of(key) {
            Ok(role) => {
                if let Some(player) = role.player.filter(|_| !join.resume) {
                    self.end_time_out(player);
                }
                Ok(())
            }
            Err(refusal) if refusal.code == ErrorCode::UnknownCode && newcomers => {
                if !self.tournament.takes_newcomers(self.now) {
                    return Err(closed());
                }
                let reason = "a new player needs a `nick`";
                let nick = join.nick.clone();
                let nick = nick.ok_or_else(|| Refusal::new(ErrorCode::BadNick, reason))?;
                self.enter(nick, key, join.pause_ms)
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// Carries out an order from the holder of this key, or from somebody who only watches.
    pub fn obey(
        &mut self,
        order: &Order,
        by: Option<SeatKey>,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        let role = by.map(|key| self.tournament.role_of(key));
        let role = role.transpose()?.unwrap_or_default();
        let Tournament {
            stage,
            format,
            is_open,
            has_chat,
            organiser,
            ..
        } = *self.tournament;
        let is_arena = format == Format::Arena;
        let step = match (order, stage) {
            (&Order::SitOut { out }, _) => return self.sit_out(role.player, out),
            _ if !role.is_organiser => {
                let reason = "only the organiser may do that";
                return Err(Refusal::new(ErrorCode::NotOrganiser, reason));
            }
            (Order::StartTournament, Stage::Waiting) => Step::Started {
                draw: self.draw(rng)?,
            },
            (Order::EndTournament { now: false }, Stage::Running) => Step::Stopped,
            // A second press, or a repeat after a lost answer, changes nothing.
            (Order::StartTournament, Stage::Running)
            | (Order::EndTournament { now: false }, Stage::Stopped)
            | (Order::EndTournament { .. }, Stage::Over)
            | (Order::TournamentResults, _) => return Ok(()),
            (Order::EndTournament { .. }, _) => Step::Finished,
            _ if self.tournament.stored >= HISTORY_LIMIT => return Err(exhausted()),
            (&Order::ExtendTournament { minutes }, _) if is_arena && stage != Stage::Over => {
                Step::Extended {
                    minutes: checked_minutes(minutes)?,
                }
            }
            (&Order::SetTournament { open, chat }, _) => Step::Set {
                is_open: open.unwrap_or(is_open),
                has_chat: chat.unwrap_or(has_chat),
            },
            (&Order::RenamePlayer { player, ref nick }, _) => Step::Renamed {
                player: self.known(player)?,
                nick: self.free_nick(nick.clone(), Some(player))?,
            },
            (&Order::RemovePlayer { player }, _) => Step::Removed {
                player: self.known(player)?,
            },
            (&Order::ReissuePlace { player, token }, _) => {
                return self.reissue(self.known(player)?, token.into());
            }
            (Order::PlayToo { .. }, _) if role.player.is_some() => return Ok(()),
            (&Order::PlayToo { ref nick, pause_ms }, _) => {
                if stage == Stage::Over || (stage != Stage::Waiting && !is_arena) {
                    return Err(closed());
                }
                return self.enter(nick.clone(), organiser, pause_ms);
            }
            _ => return Err(wrong_phase()),
        };
        self.take(step);
        Ok(())
    }

    /// Fills in the result of the game in this room, unless it has one.
    pub fn record(&mut self, room: Code, score: GameScore, present: &Present) {
        let Some(game) = self.game_in(room) else {
            return;
        };
        let pairing = self.tournament.games[game];
        let is_counted = !gifts::is_one_too_many(&self.tournament, &pairing, &score);
        self.take(Step::Decided {
            game,
            score,
            is_counted,
        });
        // Being away keeps them out already, and their return will show that they want to play.
        let loser = pairing.players[score.winner.other()];
        if !present.contains(&loser) {
            self.end_time_out(loser);
        }
    }

    fn end_time_out(&mut self, player: PlayerNumber) {
        if self.will_of(player) == Some(Will::TimedOut) {
            let is_out = false;
            self.take(Step::SatOut { player, is_out });
        }
    }

    /// Gives the game that was to be in this room another.
    pub fn relocate(&mut self, room: Code, rng: &mut impl Rng) {
        if let Some(game) = self.game_in(room) {
            let code = Code::from_random(rng.random());
            self.take(Step::Moved { game, code });
        }
    }

    /// Begins every game that is due, or ends the tournament if none is left to play.
    pub fn advance(&mut self, present: &Present, rng: &mut impl Rng) {
        let tournament = &self.tournament;
        if tournament.is_ending(self.now) {
            if tournament.under_way().next().is_none() {
                self.take(Step::Finished);
            }
            return;
        }
        let pairs = match (tournament.stage, tournament.format) {
            (Stage::Running, Format::Arena) => self.arena_pairs(present),
            (Stage::Running, Format::Knockout) => {
                let are_free = |pair: &[PlayerNumber; 2]| pair.iter().all(|&it| self.is_free(it));
                tournament.bracket.due().filter(are_free).collect()
            }
            _ => Vec::new(),
        };
        for players in pairs {
            let code = Code::from_random(rng.random());
            self.take(Step::Paired { code, players });
        }
    }

    fn arena_pairs(&self, present: &Present) -> Vec<[PlayerNumber; 2]> {
        let players = self.tournament.roster.players();
        let keen = players.filter(|(number, it)| it.will == Will::Keen && present.contains(number));
        let (free, busy): (Vec<_>, Vec<_>) = keen.partition(|&(number, _)| self.is_free(number));
        arena::pair(free, !busy.is_empty(), self.now)
    }

    fn is_free(&self, player: PlayerNumber) -> bool {
        let member = self.tournament.roster.get(player);
        member.is_some_and(|it| it.game.is_none() && it.free_at <= self.now)
    }

    fn will_of(&self, player: PlayerNumber) -> Option<Will> {
        Some(self.tournament.roster.get(player)?.will)
    }

    fn game_in(&self, room: Code) -> Option<usize> {
        let games = &self.tournament.games;
        self.tournament
            .under_way()
            .find(|&index| games[index].code == room)
    }

    fn enter(&mut self, nick: Nick, key: SeatKey, pause_ms: u16) -> Result<(), Refusal> {
        if self.tournament.roster.is_full() {
            let reason = format!(
                "a tournament holds at most {} players",
                Standings::MOST_PLAYERS
            );
            return Err(Refusal::new(ErrorCode::TournamentFull, reason));
        }
        let nick = self.free_nick(nick, None)?;
        self.take(Step::Entered {
            nick,
            key,
            pause_ms,
        });
        Ok(())
    }

    fn sit_out(&mut self, player: Option<PlayerNumber>, is_out: bool) -> Result<(), Refusal> {
        let reason = "only a player can sit out";
        let player = player.ok_or_else(|| Refusal::new(ErrorCode::NotInGame, reason))?;
        if self.tournament.format != Format::Arena || self.tournament.stage == Stage::Over {
            return Err(wrong_phase());
        }
        let wanted = if is_out { Will::Resting } else { Will::Keen };
        let member = self.tournament.roster.get(player);
        let Some(member) = member.filter(|member| member.will != wanted) else {
            return Ok(());
        };
        if is_out && member.times_sat_out >= MOST_SITTINGS_OUT {
            return Err(exhausted());
        }
        self.take(Step::SatOut { player, is_out });
        Ok(())
    }

    fn reissue(&mut self, player: PlayerNumber, key: SeatKey) -> Result<(), Refusal> {
        let Tournament {
            roster, organiser, ..
        } = &*self.tournament;
        if roster.holder(key) == Some(player) {
            return Ok(());
        }
        if roster.has_known(key) || key == *organiser {
            let reason = "that token has been used here: give a new one";
            return Err(Refusal::new(ErrorCode::BadMessage, reason));
        }
        self.take(Step::Reissued { player, key });
        Ok(())
    }

    fn draw(&self, rng: &mut impl Rng) -> Result<Vec<PlayerNumber>, Refusal> {
        if self.tournament.format == Format::Arena {
            return Ok(Vec::new());
        }
        let players = self.tournament.roster.players();
        let mut draw: Vec<_> = players.map(|(number, _)| number).collect();
        if draw.len() < 2 {
            let reason = "a knockout needs at least two players";
            return Err(Refusal::new(ErrorCode::TooFewPlayers, reason));
        }
        draw.shuffle(rng);
        Ok(draw)
    }

    fn known(&self, player: PlayerNumber) -> Result<PlayerNumber, Refusal> {
        if !self.tournament.roster.is_player(player) {
            return Err(Refusal::new(
                ErrorCode::NotInGame,
                "no player has that number",
            ));
        }
        Ok(player)
    }

    /// The nick, unless a player other than its `owner` has it.
    fn free_nick(&self, nick: Nick, owner: Option<PlayerNumber>) -> Result<Nick, Refusal> {
        let namesake = self.tournament.roster.namesake(&nick);
        if namesake.is_some() && namesake != owner {
            let reason = "another player has that nick";
            return Err(Refusal::new(ErrorCode::NickTaken, reason));
        }
        Ok(nick)
    }
}

fn closed() -> Refusal {
    let reason = "this tournament takes no more players";
    Refusal::new(ErrorCode::TournamentClosed, reason)
}

fn wrong_phase() -> Refusal {
    let reason = "that does not apply to this tournament now";
    Refusal::new(ErrorCode::WrongPhase, reason)
}

fn exhausted() -> Refusal {
    let reason = "this tournament has stored all of those that it can";
    Refusal::new(ErrorCode::RoomExhausted, reason)
}
