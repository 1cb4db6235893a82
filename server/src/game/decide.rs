//! What each command changes, or why it is refused.

use battleship_protocol::{Action, ErrorCode, Fleet, Mark, Nick, Phase, Refusal, Seat, ShotError};
use rand::{Rng, RngExt, seq::IteratorRandom};

use super::{Change, Game, Scene, SeatKey};

const TIMEOUTS_TO_FORFEIT: u8 = 3;

/// About 200 games. It bounds what one room can cost to store and to load.
pub(super) const HISTORY_LIMIT: u64 = 20_000;

pub enum Command {
    /// Takes the free seat, unless the key already holds one.
    Sit { nick: Nick, key: SeatKey },
    /// A player's move, meant for the game with this number if one is given.
    Move {
        seat: Seat,
        action: Action,
        game: Option<u32>,
    },
    /// Fires for a player whose time is up.
    CheckClock,
}

impl Game {
    /// The change to store, or `None` if the command is fine but changes nothing.
    pub fn decide(
        &self,
        command: &Command,
        scene: &Scene,
        rng: &mut impl Rng,
    ) -> Result<Option<Change>, Refusal> {
        match command {
            Command::Sit { key, .. } if self.seat_of(*key).is_some() => Ok(None),
            Command::Sit { nick, key } if self.phase() == Phase::Waiting => {
                Ok(Some(Change::Joined {
                    nick: nick.clone(),
                    key: *key,
                }))
            }
            Command::Sit { .. } => Err(Refusal::new(ErrorCode::GameFull, "both seats are taken")),
            Command::Move {
                game: Some(game), ..
            } if *game != self.round.number => Err(Refusal::new(
                ErrorCode::WrongPhase,
                format!("this is game {}", self.round.number),
            )),
            Command::Move { seat, action, .. } => self.decide_move(*seat, action, scene, rng),
            Command::CheckClock => Ok(self.time_out(scene, rng)),
        }
    }

    fn decide_move(
        &self,
        seat: Seat,
        action: &Action,
        scene: &Scene,
        rng: &mut impl Rng,
    ) -> Result<Option<Change>, Refusal> {
        let change = match (action, self.phase()) {
            (Action::Place { ships }, Phase::Waiting | Phase::Placing) => {
                Fleet::new(&self.rules, ships)
                    .map_err(|fault| Refusal::new(ErrorCode::BadFleet, fault))?;
                if self.round.fleet(seat).is_some() {
                    self.check_history()?;
                }
                let first = if rng.random() {
                    Seat::Creator
                } else {
                    Seat::Joiner
                };
                Change::Placed {
                    seat,
                    ships: ships.clone(),
                    first,
                }
            }
            (&Action::Fire { at }, Phase::Battle) => {
                let battle = self.round.battle().ok_or(ShotError::Over);
                battle
                    .and_then(|battle| battle.check(seat, at))
                    .map_err(refuse_shot)?;
                Change::Fired {
                    by: seat,
                    at,
                    timed_out: false,
                }
            }
            (Action::Resign, Phase::Placing | Phase::Battle) => Change::Resigned { seat },
            (Action::Claim, Phase::Placing | Phase::Battle) => {
                match self.claimable_in(seat.other(), scene) {
                    Some(wait) if wait.is_zero() => Change::Claimed { seat },
                    _ => {
                        return Err(Refusal::new(
                            ErrorCode::NotAbsent,
                            "the opponent has not been away long enough",
                        ));
                    }
                }
            }
            (Action::Rematch, Phase::Over) => {
                if self
                    .round
                    .ending
                    .is_some_and(|ending| ending.wants_rematch[seat])
                {
                    return Ok(None);
                }
                self.check_history()?;
                Change::Rematch { seat }
            }
            (Action::Chat { text }, Phase::Placing | Phase::Battle | Phase::Over) => {
                self.check_history()?;
                Change::Chat {
                    seat,
                    text: text.clone(),
                }
            }
            _ => {
                return Err(Refusal::new(
                    ErrorCode::WrongPhase,
                    "that move does not belong to this phase",
                ));
            }
        };
        Ok(Some(change))
    }

    fn check_history(&self) -> Result<(), Refusal> {
        if self.stored < HISTORY_LIMIT {
            return Ok(());
        }
        Err(Refusal::new(
            ErrorCode::RoomExhausted,
            "this room's history is full: create another",
        ))
    }

    fn time_out(&self, scene: &Scene, rng: &mut impl Rng) -> Option<Change> {
        self.turn_left(scene.now).filter(|left| left.is_zero())?;
        let battle = self.round.battle()?;
        let seat = battle.turn()?;
        if self.round.timeouts_in_a_row[seat] + 1 >= TIMEOUTS_TO_FORFEIT {
            return Some(Change::Forfeited { seat });
        }
        let at = battle
            .grid(seat.other())
            .marked(Mark::Untried)
            .choose(rng)?;
        Some(Change::Fired {
            by: seat,
            at,
            timed_out: true,
        })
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
