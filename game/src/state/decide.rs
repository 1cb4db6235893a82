//! What each proposal changes, or why it is refused.

use std::time::Duration;

use battleship_protocol::{
    Action, Cell, ErrorCode, Fleet, Mark, Nick, Phase, Refusal, Seat, Ship, ShotError,
};
use rand::{Rng, RngExt, seq::IteratorRandom};

use super::{Change, Circumstances, Game, SeatKey};

const TIMEOUTS_TO_FORFEIT: u8 = 3;

/// About 200 games. A replaced fleet does not count, or one player could use the room up for both.
pub(super) const HISTORY_LIMIT: u64 = 20_000;

/// Something put to a game, which has yet to decide on it.
pub enum Proposal {
    /// Takes the free seat, unless the key already holds one.
    Sit { nick: Nick, key: SeatKey },
    /// A player's move, meant for the game with this number if one is given.
    Move {
        seat: Seat,
        action: Action,
        game: Option<u32>,
    },
    /// The computer's move, chosen when `seen` changes were stored. After any more, it is dropped.
    ComputerMove { action: Action, seen: u64 },
    /// Places or fires for a player whose time is up. Drawing a fleet can take long, so one is
    /// brought along while fleets are owed.
    CheckClock { spare_fleet: Option<Fleet> },
}

impl Game {
    /// The change to store, or `None` if the proposal is fine but changes nothing.
    pub fn decide(
        &self,
        proposal: &Proposal,
        circumstances: &Circumstances,
        rng: &mut impl Rng,
    ) -> Result<Option<Change>, Refusal> {
        match proposal {
            Proposal::Sit { nick, key } => self.decide_seat(nick, *key),
            Proposal::Move { seat, action, game } => {
                self.check_game_number(*game)?;
                self.decide_move(*seat, action, circumstances, rng)
            }
            Proposal::ComputerMove { seen, .. } if *seen != self.stored => Ok(None),
            Proposal::ComputerMove { action, .. } => {
                self.decide_move(Seat::Joiner, action, circumstances, rng)
            }
            Proposal::CheckClock { spare_fleet } => {
                Ok(self.time_out(spare_fleet.as_ref(), circumstances, rng))
            }
        }
    }

    /// Whether this move would leave the game where it is.
    pub fn is_aside(&self, seat: Seat, action: &Action) -> bool {
        match action {
            Action::Chat { .. } => true,
            Action::Place { .. } => self.round.fleet(seat).is_some(),
            _ => false,
        }
    }

    fn decide_seat(&self, nick: &Nick, key: SeatKey) -> Result<Option<Change>, Refusal> {
        if self.seat_of(key).is_some() {
            return Ok(None);
        }
        if self.phase() != Phase::Waiting {
            return Err(Refusal::new(ErrorCode::GameFull, "both seats are taken"));
        }
        let nick = nick.clone();
        Ok(Some(Change::Joined { nick, key }))
    }

    fn decide_move(
        &self,
        seat: Seat,
        action: &Action,
        circumstances: &Circumstances,
        rng: &mut impl Rng,
    ) -> Result<Option<Change>, Refusal> {
        use Phase::{Battle, Over, Placing, Waiting};
        let change = match (action, self.phase()) {
            (Action::Place { ships }, Waiting | Placing) => {
                self.decide_placing(seat, ships, rng)?
            }
            (&Action::Fire { at }, Battle) => self.decide_shot(seat, at).map_err(refuse_shot)?,
            (Action::Resign, Placing | Battle) => Change::Resigned { seat },
            (Action::Claim, Placing | Battle) => self.decide_claim(seat, circumstances)?,
            (Action::Rematch, Over) if self.round.wants_rematch(seat) => return Ok(None),
            (Action::Rematch, Over) => {
                self.check_history()?;
                Change::Rematch { seat }
            }
            (Action::Chat { text }, Placing | Battle | Over) => {
                self.check_history()?;
                let text = text.clone();
                Change::Chat { seat, text }
            }
            _ => {
                let reason = "that move does not belong to this phase";
                return Err(Refusal::new(ErrorCode::WrongPhase, reason));
            }
        };
        Ok(Some(change))
    }

    fn decide_placing(
        &self,
        seat: Seat,
        ships: &[Ship],
        rng: &mut impl Rng,
    ) -> Result<Change, Refusal> {
        if let Err(fault) = Fleet::new(&self.rules, ships) {
            return Err(Refusal::new(ErrorCode::BadFleet, fault));
        }
        // Only a first fleet is needed to finish the game.
        if self.round.fleet(seat).is_some() {
            self.check_history()?;
        }
        Ok(Change::Placed {
            seat,
            ships: ships.to_vec(),
            first: draw_first_shot(rng),
            timed_out: false,
        })
    }

    fn decide_shot(&self, by: Seat, at: Cell) -> Result<Change, ShotError> {
        let battle = self.round.battle().ok_or(ShotError::Over)?;
        battle.check(by, at)?;
        Ok(Change::Fired {
            by,
            at,
            timed_out: false,
        })
    }

    fn decide_claim(&self, seat: Seat, circumstances: &Circumstances) -> Result<Change, Refusal> {
        if self.claimable_in(seat.other(), circumstances) != Some(Duration::ZERO) {
            let reason = "the opponent has not been away long enough while owing a move";
            return Err(Refusal::new(ErrorCode::NotAbsent, reason));
        }
        Ok(Change::Claimed { seat })
    }

    fn check_game_number(&self, meant_for: Option<u32>) -> Result<(), Refusal> {
        let current = self.round.number;
        if meant_for.is_some_and(|number| number != current) {
            let reason = format!("this is game {current}");
            return Err(Refusal::new(ErrorCode::WrongPhase, reason));
        }
        Ok(())
    }

    fn check_history(&self) -> Result<(), Refusal> {
        if self.stored.saturating_sub(self.replaced_fleets) < HISTORY_LIMIT {
            return Ok(());
        }
        Err(Refusal::new(
            ErrorCode::RoomExhausted,
            "this room's history is full: create another",
        ))
    }

    fn time_out(
        &self,
        spare_fleet: Option<&Fleet>,
        circumstances: &Circumstances,
        rng: &mut impl Rng,
    ) -> Option<Change> {
        if self.time_left(circumstances.now) != Some(Duration::ZERO) {
            return None;
        }
        let late = Seat::BOTH.into_iter().find(|&seat| self.owes_move(seat))?;
        match self.phase() {
            Phase::Placing => Some(Change::Placed {
                seat: late,
                ships: spare_fleet?.ships().to_vec(),
                first: draw_first_shot(rng),
                timed_out: true,
            }),
            _ => self.fire_for(late, rng),
        }
    }

    fn fire_for(&self, seat: Seat, rng: &mut impl Rng) -> Option<Change> {
        let battle = self.round.battle()?;
        if self.round.timeouts_in_a_row[seat] + 1 >= TIMEOUTS_TO_FORFEIT {
            return Some(Change::Forfeited { seat });
        }
        let untried = battle.grid(seat.other()).marked(Mark::Untried);
        let at = untried.choose(rng)?;
        Some(Change::Fired {
            by: seat,
            at,
            timed_out: true,
        })
    }
}

fn draw_first_shot(rng: &mut impl Rng) -> Seat {
    if rng.random() {
        Seat::Creator
    } else {
        Seat::Joiner
    }
}

fn refuse_shot(fault: ShotError) -> Refusal {
    let code = match fault {
        ShotError::NotYourTurn => ErrorCode::NotYourTurn,
        ShotError::OffGrid => ErrorCode::OffGrid,
        ShotError::AlreadyFired => ErrorCode::AlreadyFired,
        _ => ErrorCode::WrongPhase,
    };
    Refusal::new(code, fault)
}
