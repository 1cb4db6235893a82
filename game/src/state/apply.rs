//! What each stored change does to a game.

use battleship_protocol::{Battle, Cell, Code, EndedBy, Event, Level, Nick, Phase, Seat, Ship};

use super::{
    Change, Chat, Counts, Credentials, Entry, Fixture, Game, Keys, Moment, Occupant, Round, Secrets,
};

/// A stored change that the game could not have made.
#[derive(Debug, thiserror::Error)]
#[error("stored change {0} does not follow from those before it")]
pub struct BrokenHistory(u64);

impl Game {
    /// Replays a room's whole history.
    pub fn replay(code: Code, history: &[Entry]) -> Result<Self, BrokenHistory> {
        Self::replay_until(code, history, |_| false)
    }

    /// Replays a room's history as far as the end of the game with this number, or else all of it.
    pub fn replay_game(code: Code, history: &[Entry], number: u32) -> Result<Self, BrokenHistory> {
        let has_ended = |game: &Self| game.number() == number && game.phase() == Phase::Over;
        Self::replay_until(code, history, has_ended)
    }

    fn replay_until(
        code: Code,
        history: &[Entry],
        is_far_enough: impl Fn(&Self) -> bool,
    ) -> Result<Self, BrokenHistory> {
        let (first, rest) = history.split_first().ok_or(BrokenHistory(1))?;
        let mut game = Self::open(code, first).ok_or(BrokenHistory(1))?;
        for entry in rest {
            if is_far_enough(&game) {
                break;
            }
            game.apply(entry)?;
        }
        Ok(game)
    }

    /// The game that a room's first change makes.
    fn open(code: Code, first: &Entry) -> Option<Self> {
        let (Change::Created { rules, .. } | Change::Arranged { rules, .. }) = &first.change else {
            return None;
        };
        let mut game = Self {
            code,
            rules: rules.clone(),
            occupants: [None, None],
            keys: Keys::default(),
            round: Round::new(1, first.at),
            chat: Chat::default(),
            counts: Counts {
                all: 1,
                ..Counts::default()
            },
            changed_at: first.at,
            is_cancelled: false,
            fixture: None,
        };
        match first.change {
            Change::Created {
                ref nick,
                key,
                computer,
                ref history,
                device,
                ..
            } => {
                game.seat_person(Seat::Creator, nick, Credentials { key, device });
                game.occupants[Seat::Joiner] =
                    computer.map(|level| Occupant::computer(level, history.clone()));
            }
            Change::Arranged { ref fixture, .. } => {
                for seat in Seat::BOTH {
                    let key = fixture.keys[seat];
                    game.seat_person(
                        seat,
                        &fixture.nicks[seat],
                        Credentials { key, device: None },
                    );
                }
                game.fixture = Some(fixture.clone());
            }
            _ => return None,
        }
        Some(game)
    }

    fn seat_person(&mut self, seat: Seat, nick: &Nick, credentials: Credentials) {
        self.occupants[seat] = Some(Occupant::person(nick.clone()));
        self.keys.reserve(seat, credentials);
    }

    /// Plays the next stored change, and says what to tell the room. A broken one changes nothing.
    pub fn apply(&mut self, entry: &Entry) -> Result<Event, BrokenHistory> {
        let played = self.play(&entry.change, entry.at);
        let event = played.ok_or(BrokenHistory(self.counts.all + 1))?;
        self.counts.all += 1;
        self.changed_at = entry.at;
        Ok(event)
    }

    /// The phase that a change would lead to. The store wants it before the change is made.
    pub fn phase_after(&self, entry: &Entry) -> Result<Phase, BrokenHistory> {
        // Most changes are shots that cannot be the last, and those need no trial.
        if self.is_shot_before_the_last(&entry.change) {
            return Ok(Phase::Battle);
        }
        // The phase does not depend on chat, so the trial goes without it.
        let mut trial = Self {
            rules: self.rules.clone(),
            occupants: self.occupants.clone(),
            keys: self.keys.clone(),
            round: self.round.for_trial(),
            chat: Chat::default(),
            fixture: self.fixture.clone(),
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
    fn play(&mut self, change: &Change, now: Moment) -> Option<Event> {
        use Phase::{Battle, Over, Placing, Waiting};
        match (self.phase(), change) {
            (
                Waiting,
                &Change::Joined {
                    ref nick,
                    key,
                    device,
                },
            ) => {
                self.seat_person(Seat::Joiner, nick, Credentials { key, device });
                self.round.move_came_due = now;
                Some(Event::Joined { seat: Seat::Joiner })
            }
            (Placing | Battle, Change::Rearranged(next)) => self.rearrange(next),
            (Waiting, Change::Cancelled) => {
                self.is_cancelled = true;
                // There is nobody to tell: a cancelled room sends everyone away.
                Some(Event::Unknown)
            }
            (Waiting | Placing, Change::Drafted { seat, ships }) => self.keep_draft(*seat, ships),
            (
                Waiting | Placing,
                &Change::Placed {
                    seat,
                    ref ships,
                    first,
                    timed_out,
                },
            ) => {
                let had_placed = self.round.fleet(seat).is_some();
                self.round.place(&self.rules, seat, ships, first, now)?;
                self.round.placed_by_clock[seat] = timed_out;
                self.counts.repeatable += u64::from(had_placed);
                Some(Event::Placed { seat })
            }
            (Battle, &Change::Fired { by, at, timed_out }) => self.fire(by, at, timed_out, now),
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
            (Over, &Change::Rematch { seat }) => self.offer_rematch(seat, now),
            (
                _,
                &Change::Chat {
                    seat,
                    ref text,
                    nonce,
                },
            ) => Some(Event::Chat(self.chat.say(seat, text.clone(), nonce))),
            (_, &Change::Returned { key, device }) => self.bring_back(Credentials { key, device }),
            (_, &Change::SeatAsked { seat, key, device }) => {
                self.keys.ask(seat, Credentials { key, device });
                Some(Event::SeatAsked { seat })
            }
            (_, &Change::SeatAnswered { given }) => self.answer_request(given),
            (Placing | Battle, Change::Ending { unix_ms, change }) => {
                let event = self.play(change, now)?;
                if let Some(verdict) = &mut self.round.verdict {
                    verdict.unix_ms = Some(*unix_ms);
                }
                Some(event)
            }
            _ => None,
        }
    }

    fn offer_rematch(&mut self, seat: Seat, now: Moment) -> Option<Event> {
        let begins_a_game = self.round.wants_rematch(seat.other());
        if let Some(joiner) = &mut self.occupants[Seat::Joiner]
            && joiner.computer == Some(Level::Admiral)
            && begins_a_game
            && let Some(played) = self.round.as_played_by(Seat::Creator, &self.rules)
        {
            joiner.memory.add(played);
        }
        self.round.offer_rematch(seat, now)?;
        Some(Event::Rematch { seat })
    }

    fn bring_back(&mut self, credentials: Credentials) -> Option<Event> {
        let (seat, was_given_away) = self.keys.bring_back(credentials)?;
        self.counts.repeatable += 1;
        if was_given_away {
            return Some(Event::SeatTakenBack { seat });
        }
        Some(Event::Returned { seat })
    }

    fn answer_request(&mut self, given: bool) -> Option<Event> {
        let seat = self.keys.asked_for()?;
        if !given {
            self.keys.refuse();
            return Some(Event::SeatRefused { seat });
        }
        self.keys.give(Secrets {
            game: self.round.number,
            has_fleet: self.round.fleet(seat).is_some(),
            lines_said: self.chat.lines_said(),
        });
        self.round.drafts[seat].clear();
        Some(Event::SeatGiven { seat })
    }

    fn rearrange(&mut self, next: &Fixture) -> Option<Event> {
        let fixture = self.fixture.as_mut()?;
        let mut event = Event::Rearranged;
        for seat in Seat::BOTH {
            self.occupants[seat].as_mut()?.nick = next.nicks[seat].clone();
            let key = next.keys[seat];
            if key != fixture.keys[seat] {
                self.keys.reserve(seat, Credentials { key, device: None });
                event = Event::SeatGiven { seat };
            }
        }
        **fixture = next.clone();
        Some(event)
    }

    fn keep_draft(&mut self, seat: Seat, ships: &[Ship]) -> Option<Event> {
        let had_placed = self.round.fleet(seat).is_some();
        self.round.keep_draft(&self.rules, seat, ships)?;
        if had_placed {
            // The placing that this undoes was repeatable too.
            self.counts.repeatable += 2;
            return Some(Event::Withdrew { seat });
        }
        self.counts.repeatable += 1;
        self.counts.private += 1;
        Some(Event::Drafted { seat })
    }

    fn fire(&mut self, by: Seat, at: Cell, timed_out: bool, now: Moment) -> Option<Event> {
        let shot = self.round.fire(by, at, timed_out, now)?;
        if let Some(winner) = self.round.battle().and_then(Battle::winner) {
            self.end(winner, EndedBy::Sunk);
        }
        Some(Event::Shot(shot))
    }

    fn end(&mut self, winner: Seat, by: EndedBy) {
        self.round.end(winner, by);
        if let Some(occupant) = &mut self.occupants[winner] {
            occupant.wins += 1;
        }
    }
}
