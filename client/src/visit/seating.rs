//! Which seat a visit takes, and at which server.
//!
//! A saved token goes only to the server that it is saved with, unless the player has agreed.

use battleship_play::{Entrance, LostSeat, SavedSeat, SeatState};
use battleship_protocol::{Code, Create, Level, Nick, Password, Rules, Token};

use super::plan::IfSeatedElsewhere;
use crate::{
    address::{Address, Invitation, MovedSeat},
    fault::Fault,
    files::{GameServer, HeldSeat, RecordFolder, SeatFolder},
};

/// Why a visit did not begin.
pub enum NoVisit {
    Failed(Fault),
    /// Nothing was sent, and the player must decide.
    MustAsk(Box<MovedSeat>),
}

impl From<Fault> for NoVisit {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

/// Who is looking for a seat.
pub struct Visitor<'a> {
    pub seats: &'a SeatFolder,
    pub records: &'a RecordFolder,
    /// The nick for a new seat.
    pub nick: Nick,
    /// The nick, if it was given on the command line: then no seat under another is taken back.
    pub required_nick: Option<&'a Nick>,
    /// For a new game on someone's server.
    pub password: Option<Password>,
}

/// A seat, and how to take it.
pub struct Seating {
    pub seat: HeldSeat,
    /// The server to go to. It is saved with the seat once it has accepted the token.
    pub server: GameServer,
    pub entrance: Entrance,
    /// The seat was made for this visit.
    pub is_new: bool,
}

impl Visitor<'_> {
    pub fn create(
        self,
        server: GameServer,
        rules: Rules,
        computer: Option<Level>,
    ) -> Result<Seating, Fault> {
        let fresh = fresh_seat(None, self.nick, None, SeatState::New);
        let mut create = Create::new(fresh.nick.clone(), fresh.token, rules);
        create.device = fresh.device;
        let seat = self.seats.new_seat(fresh, server.clone())?;
        create.computer = computer;
        if computer == Some(Level::Admiral) {
            create.history = self.records.history(create.rules.size());
        }
        create.password = self.password;
        Ok(Seating {
            seat,
            server,
            entrance: Entrance::to_create(create),
            is_new: true,
        })
    }

    /// The seat with that code, or else the latest that is listed.
    pub fn resume(self, code: Option<Code>, nick: Option<&Nick>) -> Result<Seating, Fault> {
        let is_wanted = |saved: &SavedSeat| match code {
            Some(code) => saved.code == Some(code),
            None => saved.is_listed(),
        };
        let mut seats = self.saved_seats(nick, is_wanted);
        let newest_code = seats.first().and_then(|seat| seat.saved.seat.code);
        let code = newest_code.ok_or(Fault::NothingToResume)?;
        seats.retain(|seat| seat.saved.seat.code == Some(code));
        let seat = best_match(seats, None).ok_or(Fault::NothingToResume)?;
        Ok(Seating::by_joining(seat, code))
    }

    pub fn ask_for_seat(self, invitation: Invitation, lost: LostSeat) -> Result<Seating, Fault> {
        let code = invitation.code;
        let fresh = fresh_seat(None, lost.nick, Some(code), SeatState::Asking(lost.seat));
        let seat = self
            .seats
            .new_seat(fresh, GameServer::Remote(invitation.server))?;
        Ok(Seating {
            is_new: true,
            ..Seating::by_joining(seat, code)
        })
    }

    /// The saved seat for an invitation's code, or else a new one.
    pub fn join(
        self,
        invitation: Invitation,
        if_elsewhere: IfSeatedElsewhere,
    ) -> Result<Seating, NoVisit> {
        let code = invitation.code;
        let invited_to = GameServer::Remote(invitation.server.clone());
        let has_the_token = |saved: &SavedSeat| invitation.seat.is_none_or(|it| it == saved.token);
        let seats = self.saved_seats(None, |saved| {
            saved.code == Some(code)
                && has_the_token(saved)
                && saved.life.state != SeatState::Denied
        });
        let Some(seat) = best_match(seats, Some(&invitation.server)) else {
            let state = match invitation.seat {
                Some(_) => SeatState::Moving,
                None => SeatState::New,
            };
            let fresh = fresh_seat(invitation.seat, self.nick, Some(code), state);
            let seat = self.seats.new_seat(fresh, invited_to)?;
            return Ok(Seating {
                is_new: true,
                ..Seating::by_joining(seat, code)
            });
        };

        let mut seating = Seating::by_joining(seat, code);
        // A game that this client hosts has its database here, whatever address friends use.
        if let GameServer::Remote(saved_at) = &seating.server
            && !saved_at.is_same_server(&invitation.server)
        {
            match if_elsewhere {
                IfSeatedElsewhere::GoToTheSeat => {}
                IfSeatedElsewhere::MoveTheSeat => seating.server = invited_to,
                IfSeatedElsewhere::Ask => {
                    return Err(NoVisit::MustAsk(Box::new(MovedSeat {
                        saved_at: saved_at.clone(),
                        invitation,
                    })));
                }
            }
        }
        Ok(seating)
    }

    /// The free seats that are wanted: newest first, but those whose game is lost last.
    fn saved_seats(
        &self,
        nick: Option<&Nick>,
        is_wanted: impl Fn(&SavedSeat) -> bool,
    ) -> Vec<HeldSeat> {
        let nick = nick.or(self.required_nick);
        let mut seats = Vec::new();
        for seat in self.seats.free_seats().flatten() {
            let has_the_nick = nick.is_none_or(|nick| *nick == seat.saved.seat.nick);
            if has_the_nick && is_wanted(&seat.saved.seat) {
                seats.push(seat);
            }
        }
        seats.sort_by_key(|seat| {
            matches!(
                seat.saved.seat.life.state,
                SeatState::Gone | SeatState::Denied
            )
        });
        seats
    }
}

/// Chooses among seats with one code. Of equals, the first wins.
fn best_match(seats: Vec<HeldSeat>, invited_to: Option<&Address>) -> Option<HeldSeat> {
    let is_invited_to = |server: &Address| invited_to.is_some_and(|to| to.is_same_server(server));
    let rank = |seat: &HeldSeat| match &seat.saved.server {
        // The room's other seat needs this one's server.
        GameServer::Hosted(_) => 0,
        GameServer::Remote(server) if is_invited_to(server) => 1,
        _ => 2,
    };
    seats.into_iter().min_by_key(rank)
}

fn random_token() -> Token {
    Token::from_random(rand::random())
}

/// Its token is new, unless one is given.
fn fresh_seat(token: Option<Token>, nick: Nick, code: Option<Code>, state: SeatState) -> SavedSeat {
    let mut seat = SavedSeat::new(token.unwrap_or_else(random_token), nick, code, state);
    seat.device = Some(random_token());
    seat
}

impl Seating {
    /// A saved seat, at the server that it is saved with. The player has asked for it just now.
    fn by_joining(mut seat: HeldSeat, code: Code) -> Self {
        // It is saved on entering. A device that is forgotten before that costs nothing: the next
        // visit takes the seat just the same.
        seat.saved.seat.device.get_or_insert_with(random_token);
        Self {
            server: seat.saved.server.clone(),
            entrance: Entrance::to_seat(&seat.saved.seat, code, true),
            is_new: false,
            seat,
        }
    }
}
