//! A tournament: its roster, its pairings and their results. Its games are ordinary rooms.
//!
//! Like a room, it is its stored changes, replayed. A [`Session`] decides the next ones, and
//! `standings` is the only way for anything to leave.

mod arena;
mod bracket;
mod gifts;
mod roster;
mod session;
mod standings;
mod step;
#[cfg(test)]
mod tests;

use std::{collections::HashSet, time::Duration};

use battleship_protocol::{
    Code, CreateTournament, EndedBy, ErrorCode, Format, GameScore, PlayerNumber, Refusal, Rules,
    Seat, Setup, TournamentPhase,
};

use self::{
    bracket::Bracket,
    roster::{Roster, Will},
    step::Step,
};
pub use self::{session::Session, step::Batch};
use crate::{Fixture, Moment, SeatKey, unknown_code};

const MOST_MINUTES: u32 = 24 * 60;

/// An arena then ends, however much time it has left.
const MOST_GAMES: usize = 10_000;

/// The players who are connected to a tournament, on any node.
pub type Present = HashSet<PlayerNumber>;

/// A stored change that the tournament could not have made.
#[derive(Debug, thiserror::Error)]
#[error("stored change {0} of a tournament is damaged")]
pub struct BrokenTournament(u64);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Running,
    /// The organiser has stopped it, and its last games are being played.
    Stopped,
    Over,
}

#[derive(Clone, Copy)]
struct Pairing {
    code: Code,
    players: [PlayerNumber; 2],
    /// In a knockout, from 1.
    round: Option<u8>,
    /// How it ended, and whether the winner got a win for it.
    result: Option<(GameScore, bool)>,
}

/// What a key is to a tournament. The organiser may be a player too.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Role {
    pub is_organiser: bool,
    pub player: Option<PlayerNumber>,
}

#[derive(Clone)]
pub struct Tournament {
    code: Code,
    organiser: SeatKey,
    rules: Rules,
    format: Format,
    stage: Stage,
    /// For how long an arena starts games, from `started_at`.
    length: Duration,
    started_at: Moment,
    is_open: bool,
    has_chat: bool,
    roster: Roster,
    games: Vec<Pairing>,
    bracket: Bracket,
    stored: u64,
}

impl Tournament {
    /// The first change of a new tournament. Whether its fleet has room is left to the caller.
    pub fn found(create: &CreateTournament) -> Result<Batch, Refusal> {
        let mut setup = Setup::from(create.rules.clone());
        // Without a clock, one player could stall everybody.
        setup
            .clock_ms
            .get_or_insert(CreateTournament::USUAL_CLOCK_MS);
        let rules = Rules::try_from(setup);
        let founded = Step::Founded {
            organiser: create.token.into(),
            rules: rules.map_err(|fault| Refusal::new(ErrorCode::BadRules, fault))?,
            format: create.format,
            minutes: checked_minutes(create.minutes)?,
        };
        Ok(Batch {
            steps: vec![founded],
        })
    }

    /// Replays a whole history, of which each change is a time and a text.
    pub fn replay(code: Code, history: &[(Moment, String)]) -> Result<Self, BrokenTournament> {
        let (first, rest) = history.split_first().ok_or(BrokenTournament(1))?;
        let batch: Batch = serde_json::from_str(&first.1).map_err(|_| BrokenTournament(1))?;
        let [
            Step::Founded {
                organiser,
                ref rules,
                format,
                minutes,
            },
        ] = batch.steps[..]
        else {
            return Err(BrokenTournament(1));
        };
        let mut tournament = Self {
            code,
            organiser,
            rules: rules.clone(),
            format,
            stage: Stage::Waiting,
            length: in_minutes(minutes),
            started_at: first.0,
            is_open: true,
            has_chat: false,
            roster: Roster::default(),
            games: Vec::new(),
            bracket: Bracket::default(),
            stored: 1,
        };
        tournament.catch_up(rest)?;
        Ok(tournament)
    }

    /// Plays the next stored changes. After an error, this copy must be thrown away.
    pub fn catch_up(&mut self, changes: &[(Moment, String)]) -> Result<(), BrokenTournament> {
        for (at, text) in changes {
            self.stored += 1;
            let number = self.stored;
            let batch: Batch = serde_json::from_str(text).map_err(|_| BrokenTournament(number))?;
            for step in &batch.steps {
                self.apply(step, *at).ok_or(BrokenTournament(number))?;
            }
        }
        Ok(())
    }

    pub fn code(&self) -> Code {
        self.code
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many changes are stored: what the next append expects.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    pub fn phase(&self) -> TournamentPhase {
        match self.stage {
            Stage::Waiting => TournamentPhase::Waiting,
            Stage::Running | Stage::Stopped => TournamentPhase::Running,
            Stage::Over => TournamentPhase::Over,
        }
    }

    /// The refusal for a stranger's key does not show that the code is right.
    pub fn role_of(&self, key: SeatKey) -> Result<Role, Refusal> {
        let role = Role {
            is_organiser: key == self.organiser,
            player: self.roster.holder(key),
        };
        if role != Role::default() {
            Ok(role)
        } else if self.roster.has_known(key) {
            let reason =
                "the organiser has removed this player, or given their place to another token";
            Err(Refusal::new(ErrorCode::Removed, reason))
        } else {
            Err(unknown_code())
        }
    }

    /// The time in which an arena still starts games. `None` for a knockout.
    pub fn time_left(&self, now: Moment) -> Option<Duration> {
        let left = match self.stage {
            Stage::Waiting => self.length,
            Stage::Running => self.started_at.plus(self.length).since(now),
            Stage::Stopped | Stage::Over => Duration::ZERO,
        };
        (self.format == Format::Arena).then_some(left)
    }

    /// The room of every game that has been paired.
    pub fn rooms(&self) -> impl Iterator<Item = Code> {
        self.games.iter().map(|game| game.code)
    }

    /// The room of each game that awaits its result, and what that room must be like.
    pub fn fixtures(&self) -> Vec<(Code, Fixture)> {
        let fixture = |number: usize| {
            let Pairing { code, players, .. } = self.games[number];
            let [one, other] = players.map(|player| self.roster.get(player));
            let members = [one?, other?];
            let is_removed = |&seat: &Seat| members[seat].will == Will::Removed;
            let fixture = Fixture {
                tournament: self.code,
                number,
                version: self.stored,
                nicks: members.map(|member| member.nick.clone()),
                keys: members.map(|member| member.key),
                has_chat: self.has_chat,
                removed: Seat::BOTH.into_iter().find(is_removed),
            };
            Some((code, fixture))
        };
        self.under_way().filter_map(fixture).collect()
    }

    /// The indices of the games that await their results.
    fn under_way(&self) -> impl Iterator<Item = usize> {
        let count = if self.stage == Stage::Over {
            0
        } else {
            self.games.len()
        };
        (0..count).filter(|&index| self.games[index].result.is_none())
    }

    /// Whether it only waits for its last games.
    fn is_ending(&self, now: Moment) -> bool {
        let is_spent = self.time_left(now) == Some(Duration::ZERO)
            || self.games.len() >= MOST_GAMES
            || self.bracket.has_champion();
        self.stage == Stage::Stopped || (self.stage == Stage::Running && is_spent)
    }

    fn takes_newcomers(&self, now: Moment) -> bool {
        let takes_latecomers = self.format == Format::Arena && self.stage == Stage::Running;
        let is_in_time = self.stage == Stage::Waiting || (takes_latecomers && !self.is_ending(now));
        self.is_open && is_in_time
    }

    /// `None`, here and below, means that the step cannot be taken.
    fn apply(&mut self, step: &Step, now: Moment) -> Option<()> {
        match *step {
            Step::Founded { .. } => return None,
            Step::Entered {
                ref nick,
                key,
                pause_ms,
            } => {
                let pause = Duration::from_millis(pause_ms.into());
                self.roster.add(nick, key, pause, now)?;
            }
            Step::Renamed { player, ref nick } => self.roster.rename(player, nick)?,
            Step::Removed { player } => {
                self.roster.get_mut(player)?.will = Will::Removed;
                self.award_walkovers();
            }
            Step::Reissued { player, key } => self.roster.reissue(player, key, self.games.len())?,
            Step::SatOut { player, is_out } => {
                let member = self.roster.get_mut(player)?;
                member.will = if is_out { Will::Resting } else { Will::Keen };
                member.free_at = member.free_at.max(now);
                member.times_sat_out = member.times_sat_out.saturating_add(is_out.into());
            }
            Step::Set { is_open, has_chat } => (self.is_open, self.has_chat) = (is_open, has_chat),
            Step::Started { ref draw } => {
                self.stage = Stage::Running;
                self.started_at = now;
                self.bracket = Bracket::new(draw);
            }
            Step::Extended { minutes } => self.extend(in_minutes(minutes), now)?,
            Step::Stopped => self.stage = Stage::Stopped,
            Step::Finished => self.stage = Stage::Over,
            Step::Paired { code, players } => self.begin_game(code, players)?,
            Step::Moved { game, code } => self.games.get_mut(game)?.code = code,
            Step::Decided {
                game,
                score,
                is_counted,
            } => self.end_game(game, score, is_counted, now)?,
        }
        Some(())
    }

    /// An arena that was ending goes on for the time that is added.
    fn extend(&mut self, added: Duration, now: Moment) -> Option<()> {
        self.length = self.time_left(now)? + added;
        self.started_at = now;
        if self.stage == Stage::Stopped {
            self.stage = Stage::Running;
        }
        Some(())
    }

    fn begin_game(&mut self, code: Code, players: [PlayerNumber; 2]) -> Option<()> {
        for seat in Seat::BOTH {
            let member = self.roster.get_mut(players[seat])?;
            member.game = Some(self.games.len());
            member.last_opponent = Some(players[seat.other()]);
        }
        let place = self.bracket.place_of(players[Seat::Creator]);
        self.games.push(Pairing {
            code,
            players,
            round: place.map(|(round, _)| round as u8 + 1),
            result: None,
        });
        Some(())
    }

    fn end_game(
        &mut self,
        game: usize,
        score: GameScore,
        is_counted: bool,
        now: Moment,
    ) -> Option<()> {
        let pairing = self.games.get_mut(game).filter(|it| it.result.is_none())?;
        pairing.result = Some((score, is_counted));
        let players = pairing.players;
        for seat in Seat::BOTH {
            let member = self.roster.get_mut(players[seat])?;
            member.game = None;
            member.free_at = now.plus(member.pause);
            if is_counted {
                member.hits = member.hits.saturating_add(score.hits[seat]);
            }
        }
        self.roster.get_mut(players[score.winner])?.wins += u32::from(is_counted);
        let loser = self.roster.get_mut(players[score.winner.other()])?;
        loser.losses += 1;
        if matches!(score.ended_by, EndedBy::Clock | EndedBy::Absent) && loser.will == Will::Keen {
            loser.will = Will::TimedOut;
        }
        self.bracket.award(players[score.winner]);
        self.award_walkovers();
        Some(())
    }

    /// Sends on whoever would meet a player who has been removed. A game under way ends in its room.
    fn award_walkovers(&mut self) {
        let roster = &self.roster;
        let walkover = |[one, other]: [PlayerNumber; 2]| match roster.get(one)?.game {
            Some(_) => None,
            None if !roster.is_player(one) => Some(other),
            None => (!roster.is_player(other)).then_some(one),
        };
        loop {
            let Some(winner) = self.bracket.due().find_map(walkover) else {
                return;
            };
            self.bracket.award(winner);
        }
    }
}

fn in_minutes(minutes: u32) -> Duration {
    Duration::from_secs(60 * u64::from(minutes))
}

fn checked_minutes(minutes: u32) -> Result<u32, Refusal> {
    if !(1..=MOST_MINUTES).contains(&minutes) {
        let reason = format!("`minutes` must be from 1 to {MOST_MINUTES}");
        return Err(Refusal::new(ErrorCode::BadRules, reason));
    }
    Ok(minutes)
}
