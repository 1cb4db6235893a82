//! What each stored change does to a game.

use std::collections::VecDeque;

use battleship_protocol::{
    Battle, Cell, ChatLine, ChatText, Code, EndedBy, Event, Fleet, Phase, Seat, Ship,
};

use super::{Change, Entry, Game, Moment, Occupant, Round, RoundStage, Verdict};

/// How much chat a returning player is shown.
const CHAT_KEPT: usize = 20;

/// A stored change that the game could not have made.
#[derive(Debug, thiserror::Error)]
#[error("stored change {0} does not follow from those before it")]
pub struct BrokenHistory(u64);

impl Game {
    /// Replays a room's whole history.
    pub fn replay(code: Code, history: &[Entry]) -> Result<Self, BrokenHistory> {
        let (first, rest) = history.split_first().ok_or(BrokenHistory(1))?;
        let Change::Created {
            rules,
            nick,
            key,
            computer,
        } = &first.change
        else {
            return Err(BrokenHistory(1));
        };
        let creator = Occupant::person(nick.clone(), *key);
        let mut game = Self {
            code,
            rules: rules.clone(),
            occupants: [Some(creator), computer.map(Occupant::computer)],
            round: Round::new(1, first.at),
            stored: 1,
            replaced_fleets: 0,
            chat: VecDeque::new(),
        };
        for entry in rest {
            game.apply(entry)?;
        }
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
        if self.is_shot_before_the_last(&entry.change) {
            return Ok(Phase::Battle);
        }
        // The phase does not depend on past shots or chat, so the trial goes without them.
        let round = Round {
            stage: self.round.stage.clone(),
            shots: Vec::new(),
            ..self.round
        };
        let mut trial = Self {
            rules: self.rules.clone(),
            occupants: self.occupants.clone(),
            round,
            chat: VecDeque::new(),
            ..*self
        };
        trial.apply(entry)?;
        Ok(trial.phase())
    }

    /// Whether this is a legal shot that leaves part of the fleet afloat even if it hits.
    fn is_shot_before_the_last(&self, change: &Change) -> bool {
        let &Change::Fired { by, at, .. } = change else {
            return false;
        };
        let Some(battle) = self.round.battle() else {
            return false;
        };
        let fleet_cells: u32 = self.rules.fleet().iter().copied().map(u32::from).sum();
        battle.check(by, at).is_ok() && battle.grid(by.other()).hits() + 1 < fleet_cells
    }

    /// `None`, here and below, means that the change cannot be made.
    fn play(&mut self, entry: &Entry) -> Option<Event> {
        use Phase::{Battle, Over, Placing, Waiting};
        match (self.phase(), &entry.change) {
            (Waiting, Change::Joined { nick, key }) => {
                self.occupants[Seat::Joiner] = Some(Occupant::person(nick.clone(), *key));
                self.round.move_came_due = entry.at;
                Some(Event::Joined { seat: Seat::Joiner })
            }
            (
                Waiting | Placing,
                Change::Placed {
                    seat,
                    ships,
                    first,
                    timed_out,
                },
            ) => {
                let event = self.place(*seat, ships, *first, entry.at)?;
                self.round.placed_by_clock[*seat] = *timed_out;
                Some(event)
            }
            (Battle, &Change::Fired { by, at, timed_out }) => {
                self.fire(by, at, timed_out, entry.at)
            }
            (Placing | Battle, &Change::Resigned { seat }) => {
                self.end(seat.other(), EndedBy::Resigned);
                Some(Event::Resigned { seat })
            }
            (Placing | Battle, &Change::Claimed { seat }) => {
                self.end(seat, EndedBy::Absent);
                Some(Event::Claimed { seat })
            }
            (Battle, &Change::Forfeited { seat }) => {
                self.end(seat.other(), EndedBy::Clock);
                Some(Event::Forfeited { seat })
            }
            (Over, &Change::Rematch { seat }) => self.offer_rematch(seat, entry.at),
            (_, Change::Chat { seat, text }) => Some(self.say(*seat, text.clone())),
            _ => None,
        }
    }

    fn place(&mut self, seat: Seat, ships: &[Ship], first: Seat, now: Moment) -> Option<Event> {
        let RoundStage::Placing(fleets) = &mut self.round.stage else {
            return None;
        };
        let fleet = Fleet::new(&self.rules, ships).ok()?;
        if fleets[seat].replace(fleet).is_some() {
            self.replaced_fleets += 1;
        }
        if let [Some(creator), Some(joiner)] = fleets.clone() {
            let battle = Battle::new(self.rules.clone(), [creator, joiner], first);
            self.round.stage = RoundStage::Battle(battle);
            self.round.move_came_due = now;
        }
        Some(Event::Placed { seat })
    }

    fn fire(&mut self, by: Seat, at: Cell, timed_out: bool, now: Moment) -> Option<Event> {
        let round = &mut self.round;
        let RoundStage::Battle(battle) = &mut round.stage else {
            return None;
        };
        let mut shot = battle.fire(by, at).ok()?;
        shot.timed_out = timed_out;
        round.shots.push(shot);
        round.move_came_due = now;
        if timed_out {
            round.timeouts_in_a_row[by] += 1;
        } else {
            round.timeouts_in_a_row[by] = 0;
        }
        if let Some(winner) = battle.winner() {
            self.end(winner, EndedBy::Sunk);
        }
        Some(Event::Shot(shot))
    }

    fn offer_rematch(&mut self, seat: Seat, now: Moment) -> Option<Event> {
        let verdict = self.round.verdict.as_mut()?;
        verdict.wants_rematch[seat] = true;
        if verdict.wants_rematch[seat.other()] {
            self.round = Round::new(self.round.number + 1, now);
        }
        Some(Event::Rematch { seat })
    }

    fn say(&mut self, seat: Seat, text: ChatText) -> Event {
        let line = ChatLine::new(self.lines_said() + 1, seat, text);
        if self.chat.len() == CHAT_KEPT {
            self.chat.pop_front();
        }
        self.chat.push_back(line.clone());
        Event::Chat(line)
    }

    fn end(&mut self, winner: Seat, by: EndedBy) {
        self.round.verdict = Some(Verdict {
            winner,
            by,
            wants_rematch: [false; 2],
        });
        if let Some(occupant) = &mut self.occupants[winner] {
            occupant.wins += 1;
        }
    }
}
