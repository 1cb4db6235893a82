//! The hidden state of a room. No I/O and no clock: time and randomness are passed in.
//!
//! [`Game::decide`] turns a command into a [`Change`] or a refusal, [`Game::apply`] plays a stored
//! change, and [`Game::view`] is the only way for anything to leave.

mod change;
mod decide;
#[cfg(test)]
pub mod tests;
mod view;

use std::{collections::VecDeque, time::Duration};

use battleship_protocol::{
    Battle, ChatLine, Code, EndedBy, Event, Fleet, Level, Nick, Phase, Rules, Seat, Shot,
};

pub use self::{
    change::{Change, Entry, Moment, SeatKey},
    decide::Command,
};

/// How much chat a returning player is shown.
const CHAT_KEPT: usize = 20;

/// What a game depends on but does not store.
#[derive(Debug, Clone, Copy)]
pub struct Scene {
    pub now: Moment,
    pub away_since: [Option<Moment>; 2],
    pub spectators: u32,
    pub claim_after: Duration,
}

#[derive(Clone)]
enum Identity {
    Person(SeatKey),
    Computer(Level),
}

#[derive(Clone)]
struct Sitter {
    nick: Nick,
    identity: Identity,
    wins: u32,
}

#[derive(Clone)]
enum Stage {
    Placing([Option<Fleet>; 2]),
    Battle(Battle),
}

#[derive(Clone, Copy)]
struct Ending {
    winner: Seat,
    by: EndedBy,
    wants_rematch: [bool; 2],
}

/// One of the games played in a room.
struct Round {
    number: u32,
    stage: Stage,
    shots: Vec<Shot>,
    turn_began: Moment,
    timeouts_in_a_row: [u8; 2],
    ending: Option<Ending>,
}

impl Round {
    fn new(number: u32) -> Self {
        Self {
            number,
            stage: Stage::Placing([None, None]),
            shots: Vec::new(),
            turn_began: Moment::default(),
            timeouts_in_a_row: [0; 2],
            ending: None,
        }
    }

    /// The battle, while shots may be fired.
    fn battle(&self) -> Option<&Battle> {
        match &self.stage {
            Stage::Battle(battle) if self.ending.is_none() => Some(battle),
            _ => None,
        }
    }

    fn fleet(&self, seat: Seat) -> Option<&Fleet> {
        match &self.stage {
            Stage::Placing(fleets) => fleets[seat].as_ref(),
            Stage::Battle(battle) => Some(battle.fleet(seat)),
        }
    }
}

/// A room's stored changes, replayed. It has no `Debug`, so that no log can show a fleet.
pub struct Game {
    code: Code,
    rules: Rules,
    sitters: [Option<Sitter>; 2],
    round: Round,
    stored: u64,
    chat: VecDeque<ChatLine>,
}

/// A stored change that the game could not have made.
#[derive(Debug, thiserror::Error)]
#[error("stored change {0} does not follow from those before it")]
pub struct BrokenHistory(u64);

impl Game {
    /// Replays a room's whole history.
    pub fn replay(code: Code, history: &[Entry]) -> Result<Self, BrokenHistory> {
        let [
            Entry {
                change:
                    Change::Created {
                        rules,
                        nick,
                        key,
                        computer,
                    },
                ..
            },
            rest @ ..,
        ] = history
        else {
            return Err(BrokenHistory(1));
        };
        let creator = Sitter {
            nick: nick.clone(),
            identity: Identity::Person(*key),
            wins: 0,
        };
        let computer = computer.map(|level| Sitter {
            // For programs. A client sees `computer` in the view, and words the name itself.
            nick: "Computer".parse().expect("a plain word is a nick"),
            identity: Identity::Computer(level),
            wins: 0,
        });
        let mut game = Self {
            code,
            rules: rules.clone(),
            sitters: [Some(creator), computer],
            round: Round::new(1),
            stored: 1,
            chat: VecDeque::new(),
        };
        rest.iter()
            .try_for_each(|entry| game.apply(entry).map(drop))?;
        Ok(game)
    }

    /// Plays the next stored change, and says what to tell the room. A broken one changes nothing.
    pub fn apply(&mut self, entry: &Entry) -> Result<Event, BrokenHistory> {
        let event = self.play(entry).ok_or(BrokenHistory(self.stored + 1))?;
        self.stored += 1;
        Ok(event)
    }

    /// The phase that a change would lead to. The store wants it before the change is made.
    pub fn phase_after(&self, entry: &Entry) -> Result<Phase, BrokenHistory> {
        // Most changes are shots that cannot be the last, and those need no trial.
        if let (&Change::Fired { by, at, .. }, Some(battle)) = (&entry.change, self.round.battle())
            && battle.check(by, at).is_ok()
            && battle.grid(by.other()).hits() + 1
                < self.rules.fleet().iter().copied().map(u32::from).sum()
        {
            return Ok(Phase::Battle);
        }
        let round = Round {
            stage: self.round.stage.clone(),
            shots: Vec::new(),
            ..self.round
        };
        let mut trial = Self {
            rules: self.rules.clone(),
            sitters: self.sitters.clone(),
            round,
            chat: VecDeque::new(),
            ..*self
        };
        trial.apply(entry).map(|_| trial.phase())
    }

    fn play(&mut self, Entry { at: now, change }: &Entry) -> Option<Event> {
        let phase = self.phase();
        let round = &mut self.round;
        Some(match (phase, change) {
            (Phase::Waiting, Change::Joined { nick, key }) => {
                let joiner = Sitter {
                    nick: nick.clone(),
                    identity: Identity::Person(*key),
                    wins: 0,
                };
                self.sitters[Seat::Joiner] = Some(joiner);
                Event::Joined { seat: Seat::Joiner }
            }
            (
                Phase::Waiting | Phase::Placing,
                &Change::Placed {
                    seat,
                    ref ships,
                    first,
                },
            ) => {
                let Stage::Placing(fleets) = &mut round.stage else {
                    return None;
                };
                fleets[seat] = Some(Fleet::new(&self.rules, ships).ok()?);
                if let [Some(creator), Some(joiner)] = fleets.clone() {
                    round.stage =
                        Stage::Battle(Battle::new(self.rules.clone(), [creator, joiner], first));
                    round.turn_began = *now;
                }
                Event::Placed { seat }
            }
            (Phase::Battle, &Change::Fired { by, at, timed_out }) => {
                let Stage::Battle(battle) = &mut round.stage else {
                    return None;
                };
                let mut shot = battle.fire(by, at).ok()?;
                shot.timed_out = timed_out;
                round.shots.push(shot);
                round.turn_began = *now;
                round.timeouts_in_a_row[by] = if timed_out {
                    round.timeouts_in_a_row[by] + 1
                } else {
                    0
                };
                if let Some(winner) = battle.winner() {
                    self.end(winner, EndedBy::Sunk);
                }
                Event::Shot(shot)
            }
            (Phase::Placing | Phase::Battle, &Change::Resigned { seat }) => {
                self.end(seat.other(), EndedBy::Resigned);
                Event::Resigned { seat }
            }
            (Phase::Placing | Phase::Battle, &Change::Claimed { seat }) => {
                self.end(seat, EndedBy::Absent);
                Event::Claimed { seat }
            }
            (Phase::Battle, &Change::Forfeited { seat }) => {
                self.end(seat.other(), EndedBy::Clock);
                Event::Forfeited { seat }
            }
            (Phase::Over, &Change::Rematch { seat }) => {
                let wanted = &mut round.ending.as_mut()?.wants_rematch;
                wanted[seat] = true;
                if wanted[seat.other()] {
                    *round = Round::new(round.number + 1);
                }
                Event::Rematch { seat }
            }
            (_, Change::Chat { seat, text }) => {
                let line = ChatLine::new(self.lines_said() + 1, *seat, text.clone());
                if self.chat.len() == CHAT_KEPT {
                    self.chat.pop_front();
                }
                self.chat.push_back(line.clone());
                Event::Chat(line)
            }
            _ => return None,
        })
    }

    fn end(&mut self, winner: Seat, by: EndedBy) {
        self.round.ending = Some(Ending {
            winner,
            by,
            wants_rematch: [false; 2],
        });
        if let Some(sitter) = &mut self.sitters[winner] {
            sitter.wins += 1;
        }
    }

    fn lines_said(&self) -> u32 {
        self.chat.back().map_or(0, |line| line.number)
    }

    /// How many changes are stored: what the next append expects.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    pub fn phase(&self) -> Phase {
        match self.round.stage {
            _ if self.round.ending.is_some() => Phase::Over,
            _ if self.sitters[Seat::Joiner].is_none() => Phase::Waiting,
            Stage::Placing(_) => Phase::Placing,
            Stage::Battle(_) => Phase::Battle,
        }
    }

    /// The seat that this key opens.
    pub fn seat_of(&self, key: SeatKey) -> Option<Seat> {
        Seat::BOTH.into_iter().find(
            |&seat| matches!(self.identity(seat), Some(Identity::Person(held)) if *held == key),
        )
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        matches!(self.identity(seat), Some(Identity::Person(_)))
    }

    fn identity(&self, seat: Seat) -> Option<&Identity> {
        self.sitters[seat].as_ref().map(|sitter| &sitter.identity)
    }

    /// Whether the room is waiting for the computer, which always has the second seat.
    pub fn awaits_computer(&self) -> bool {
        matches!(self.identity(Seat::Joiner), Some(Identity::Computer(_)))
            && match (self.round.ending, self.round.battle()) {
                (Some(ending), _) => ending.wants_rematch[Seat::Creator],
                (None, Some(battle)) => battle.turn() == Some(Seat::Joiner),
                (None, None) => self.round.fleet(Seat::Joiner).is_none(),
            }
    }

    /// The time left for the next shot, if a clock is running.
    pub fn turn_left(&self, now: Moment) -> Option<Duration> {
        let allowed = self.round.battle().and(self.rules.clock())?;
        Some(allowed.saturating_sub(now.since(self.round.turn_began)))
    }

    /// The time until the game may be taken from this player, if they are away from it.
    fn claimable_in(&self, absentee: Seat, scene: &Scene) -> Option<Duration> {
        let at_stake =
            matches!(self.phase(), Phase::Placing | Phase::Battle) && self.is_person(absentee);
        let since = scene.away_since[absentee].filter(|_| at_stake)?;
        Some(scene.claim_after.saturating_sub(scene.now.since(since)))
    }
}
