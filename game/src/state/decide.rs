//! What each proposal changes, or why it is refused.

use std::time::Duration;

use battleship_protocol::{
    Action, Cell, ChatText, ErrorCode, Fleet, Phase, Refusal, Seat, Ship, ShotError,
};
use rand::Rng;

use super::{
    Change, Circumstances, Fixture, Game, SeatProposal, draft, seating::Seating, unknown_code,
};

/// Something put to a game, which has yet to decide on it.
pub enum Proposal {
    Seat(SeatProposal),
    /// A player's move, meant for the game with this number if one is given.
    Move {
        seat: Seat,
        action: Action,
        game: Option<u32>,
        /// What tells a line of chat that is sent again from a new one.
        nonce: Option<u64>,
    },
    /// The computer's move, chosen in the position `seen`. In any other, it is dropped.
    ComputerMove {
        action: Action,
        seen: Position,
    },
    /// Brings a tournament's room one step nearer to this. Repeat it until nothing changes.
    Rearrange(Box<Fixture>),
    /// Places or fires for a player whose time is up. Drawing a fleet can take long, so one is
    /// brought along while fleets are owed, for a player who has arranged none.
    CheckClock {
        spare_fleet: Option<Fleet>,
    },
}

/// How far a room's play has got, as it bears on the computer's move. Chat and drafts leave it as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    game: u32,
    phase: Phase,
    has_computer_placed: bool,
    shots: usize,
}

impl Game {
    pub fn position(&self) -> Position {
        Position {
            game: self.number(),
            phase: self.phase(),
            has_computer_placed: self.round.fleet(Seat::Joiner).is_some(),
            shots: self.round.shots.len(),
        }
    }

    /// The change to store, or `None` if the proposal is fine but changes nothing.
    pub fn decide(
        &self,
        proposal: &Proposal,
        circumstances: &Circumstances,
        rng: &mut impl Rng,
    ) -> Result<Option<Change>, Refusal> {
        if self.is_cancelled {
            return Err(unknown_code());
        }
        match proposal {
            Proposal::Seat(SeatProposal::Ask { .. }) if self.fixture.is_some() => {
                let reason = "only the tournament's organiser can give a place back";
                Err(Refusal::new(ErrorCode::NotOrganiser, reason))
            }
            Proposal::Rearrange(wanted) => Ok(self.decide_rearranging(wanted)),
            Proposal::Seat(proposal) => {
                let seating = Seating {
                    keys: &self.keys,
                    counts: self.counts,
                    is_open: self.phase() == Phase::Waiting,
                    away_since: circumstances.away_since,
                };
                seating.decide(proposal)
            }
            Proposal::Move {
                seat,
                action: Action::Chat { text },
                game,
                nonce,
            } => {
                self.check_game_number(*game)?;
                self.decide_chat(*seat, text, *nonce)
            }
            Proposal::Move {
                seat, action, game, ..
            } => {
                self.check_game_number(*game)?;
                self.decide_move(*seat, action, circumstances, rng)
            }
            Proposal::ComputerMove { seen, .. } if *seen != self.position() => Ok(None),
            Proposal::ComputerMove { action, .. } => {
                self.decide_move(Seat::Joiner, action, circumstances, rng)
            }
            Proposal::CheckClock { spare_fleet } => {
                let deadlines = self.deadlines();
                Ok(deadlines.time_out(spare_fleet.as_ref(), circumstances.now, rng))
            }
        }
    }

    /// Whether this move would leave the game where it is.
    pub fn is_aside(&self, seat: Seat, action: &Action) -> bool {
        match action {
            Action::Chat { .. } | Action::Draft { .. } => true,
            Action::Place { .. } => self.round.fleet(seat).is_some(),
            _ => false,
        }
    }

    fn decide_chat(
        &self,
        seat: Seat,
        text: &ChatText,
        nonce: Option<u64>,
    ) -> Result<Option<Change>, Refusal> {
        if self.phase() == Phase::Waiting {
            return Err(wrong_phase());
        }
        if self.chat.has_heard(seat, nonce) {
            return Ok(None);
        }
        if self.is_chat_off() {
            let reason = "this tournament has no chat";
            return Err(Refusal::new(ErrorCode::ChatOff, reason));
        }
        self.counts.check_room()?;
        let text = text.clone();
        Ok(Some(Change::Chat { seat, text, nonce }))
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
            (Action::Place { .. } | Action::Draft { .. }, _) if self.hides_own_fleet(seat) => {
                return Err(wrong_phase());
            }
            (Action::Draft { ships }, Waiting | Placing) => self.decide_draft(seat, ships)?,
            (Action::Place { ships }, Waiting | Placing) => {
                self.decide_placing(seat, ships, rng)?
            }
            (&Action::Fire { at }, Battle) => self.decide_shot(seat, at).map_err(refuse_shot)?,
            (Action::Resign, Placing | Battle) => Change::Resigned { seat },
            (Action::Claim, Placing | Battle) => self.decide_claim(seat, circumstances)?,
            (Action::Rematch, _) if self.fixture.is_some() => return Err(wrong_phase()),
            (Action::Rematch, Over) if self.round.wants_rematch(seat) => return Ok(None),
            (Action::Rematch, Over) => {
                self.counts.check_room()?;
                Change::Rematch { seat }
            }
            (Action::GiveSeat | Action::RefuseSeat, _)
                if self.keys.asked_for() == Some(seat.other()) =>
            {
                let given = *action == Action::GiveSeat;
                Change::SeatAnswered { given }
            }
            _ => return Err(wrong_phase()),
        };
        Ok(Some(change))
    }

    fn decide_draft(&self, seat: Seat, ships: &[Ship]) -> Result<Change, Refusal> {
        if let Err(fault) = draft::check(&self.rules, ships) {
            return Err(Refusal::new(ErrorCode::BadFleet, fault));
        }
        self.counts.check_room()?;
        let ships = ships.to_vec();
        Ok(Change::Drafted { seat, ships })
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
            self.counts.check_room()?;
        }
        Ok(Change::placed(seat, ships.to_vec(), false, rng))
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

    /// The next change towards what the tournament wants, if any is needed.
    fn decide_rearranging(&self, wanted: &Fixture) -> Option<Change> {
        let fixture = self.fixture()?;
        if self.phase() == Phase::Over || wanted.version < fixture.version {
            return None;
        }
        if let Some(seat) = wanted.removed {
            return Some(Change::Resigned { seat });
        }
        let mut next = wanted.clone();
        // An event can tell of only one seat that changes hands.
        if next.keys[Seat::Creator] != fixture.keys[Seat::Creator] {
            next.keys[Seat::Joiner] = fixture.keys[Seat::Joiner];
        }
        (!next.has_same_terms(fixture)).then(|| Change::Rearranged(Box::new(next)))
    }

    fn check_game_number(&self, meant_for: Option<u32>) -> Result<(), Refusal> {
        let current = self.round.number;
        if meant_for.is_some_and(|number| number != current) {
            let reason = format!("this is game {current}");
            return Err(Refusal::new(ErrorCode::WrongPhase, reason));
        }
        Ok(())
    }
}

fn wrong_phase() -> Refusal {
    let reason = "that move does not belong to this phase";
    Refusal::new(ErrorCode::WrongPhase, reason)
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
