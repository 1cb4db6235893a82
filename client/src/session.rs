//! One visit to a room: its saved seat, its embedded server if it has one, and its link.

use std::path::PathBuf;

use battleship_protocol::{
    ClientMessage, Create, ErrorCode, Event, Join, Nick, Phase, Update, Watch,
};

use crate::{
    app::{News, Plan, Venue},
    fault::Fault,
    files::{HeldSeat, Home, Place, SavedSeat},
    host::Embedded,
    invitation::{Address, Invitation},
    link::{Link, Route},
    reach::{Reach, for_a_friend},
};

pub struct Session {
    pub link: Link,
    place: Place,
    seat: Option<HeldSeat>,
    /// The seat is new, and no server has accepted it yet.
    unproven: bool,
    embedded: Option<Embedded>,
}

pub struct Visitor<'a> {
    pub home: &'a Home,
    pub nick: Nick,
    /// The nick, if it was given on the command line: then no seat under another is taken back.
    pub insisted: Option<&'a Nick>,
    pub ca_file: Option<PathBuf>,
}

impl Session {
    pub async fn open(plan: Plan, visitor: Visitor<'_>) -> Result<Self, Fault> {
        let Visitor {
            home,
            nick,
            insisted,
            ca_file,
        } = visitor;
        let mut moved = None;
        let (seat, unproven, creation) = match plan {
            Plan::Watch(Invitation { server, code }) => {
                let link = Link::open(
                    Route::Network {
                        server: server.clone(),
                        ca_file,
                    },
                    ClientMessage::Watch(Watch::new(code)),
                );
                return Ok(Self {
                    link,
                    place: Place::Server(server),
                    seat: None,
                    unproven: false,
                    embedded: None,
                });
            }
            Plan::Create {
                place,
                rules,
                computer,
            } => (
                home.new_seat(nick, place, None)?,
                true,
                Some((rules, computer)),
            ),
            Plan::Resume { code, nick } => {
                let wanted = |saved: &SavedSeat| {
                    code.map_or(!saved.finished, |code| saved.code == Some(code))
                };
                (
                    saved_seat(home, nick.as_ref().or(insisted), wanted)
                        .ok_or(Fault::NothingToResume)?,
                    false,
                    None,
                )
            }
            Plan::Join(Invitation { server, code }) => {
                match saved_seat(home, insisted, |saved| saved.code == Some(code)) {
                    Some(seat) => {
                        // A token goes to another address only from one home network to another.
                        moved = Some(Place::Server(server))
                            .filter(|new| may_move(new) && may_move(&seat.saved.place));
                        (seat, false, None)
                    }
                    None => (
                        home.new_seat(nick, Place::Server(server), Some(code))?,
                        true,
                        None,
                    ),
                }
            }
        };

        let mut place = moved.unwrap_or_else(|| seat.saved.place.clone());
        let started = match &place {
            Place::Server(server) => Ok((
                Route::Network {
                    server: server.clone(),
                    ca_file,
                },
                None,
            )),
            place => {
                let listen = if let Place::Hosted(address) = place {
                    Some(*address)
                } else {
                    None
                };
                Embedded::start(seat.database(), listen)
                    .await
                    .map(|embedded| (embedded.route.clone(), Some(embedded)))
            }
        };
        let (route, embedded) = match started {
            Ok(started) => started,
            Err(fault) => {
                if unproven {
                    seat.delete();
                }
                return Err(fault);
            }
        };
        if let Some(address) = embedded.as_ref().and_then(|embedded| embedded.address) {
            place = Place::Hosted(address);
        }
        let SavedSeat {
            nick, token, code, ..
        } = seat.saved.clone();
        let greeting = match (creation, code) {
            (Some((rules, computer)), _) => {
                let mut create = Create::new(nick, token, rules);
                create.computer = computer;
                ClientMessage::Create(create)
            }
            (None, code) => {
                ClientMessage::Join(Join::new(nick, token, code.ok_or(Fault::NothingToResume)?))
            }
        };
        Ok(Self {
            link: Link::open(route, greeting),
            place,
            seat: Some(seat),
            unproven,
            embedded,
        })
    }

    /// Where the game is, as a friend would be told. Only an `attached` update says.
    pub fn venue(&self, update: &Update) -> Option<Venue> {
        let Event::Attached(attached) = &update.event else {
            return None;
        };
        let public = attached
            .public_url
            .as_ref()
            .and_then(|url| url.parse::<Address>().ok());
        Some(match &self.place {
            Place::Solo => Venue::Solo,
            Place::Hosted(address) if address.ip().is_loopback() => {
                Venue::Hosted((*address).into())
            }
            Place::Hosted(address) => Venue::Hosted(for_a_friend((*address).into())),
            // A certificate holds for the name that was used, and for no other.
            Place::Server(server) if server.tls => {
                Venue::Server(public.unwrap_or_else(|| server.clone()))
            }
            Place::Server(server) => {
                Venue::Server(for_a_friend(public.unwrap_or_else(|| server.clone())))
            }
        })
    }

    /// Brings the saved seat up to date, before the player hears the news.
    pub fn note(&mut self, news: &News) -> Result<(), Fault> {
        let Some(seat) = &mut self.seat else {
            return Ok(());
        };
        let before = seat.saved.clone();
        let mut attached = false;
        match news {
            News::Update(update) => {
                attached = matches!(update.event, Event::Attached(_));
                seat.saved.code = Some(update.view.code);
                seat.saved.opponent = update.view.opponent().map(|opponent| opponent.nick.clone());
                seat.saved.finished = update.view.phase == Phase::Over;
                (seat.saved.place, seat.saved.missing, self.unproven) =
                    (self.place.clone(), false, false);
            }
            // The host may be running another game just now, and come back to this one.
            News::Failed(Fault::Refused(ErrorCode::UnknownCode | ErrorCode::GameFull))
                if may_move(&self.place) =>
            {
                seat.saved.missing = true
            }
            News::Failed(Fault::Refused(ErrorCode::UnknownCode | ErrorCode::GameFull)) => {
                seat.saved.finished = true
            }
            // The server may have seated us before the link failed, so the token is worth keeping.
            News::Failed(
                Fault::Refused(ErrorCode::Unavailable | ErrorCode::Unknown) | Fault::ImpossibleView,
            ) => {
                self.unproven &= seat.saved.code.is_none();
            }
            _ => {}
        }
        if attached || seat.saved != before {
            seat.save()
        } else {
            Ok(())
        }
    }

    /// With `failed`, a seat that never got into a game is forgotten.
    pub async fn close(self, failed: bool) {
        drop(self.link);
        if let Some(embedded) = self.embedded {
            embedded.stop().await;
        }
        if let Some(seat) = self.seat.filter(|_| failed && self.unproven) {
            seat.delete();
        }
    }
}

/// Whether this is likely a friend's own computer, whose address changes and whose server comes and goes.
fn may_move(place: &Place) -> bool {
    matches!(place, Place::Server(server) if !server.tls && Reach::of(server) != Reach::Anyone)
}

/// The newest free seat that is wanted. Of two in one room, the host's comes first: the other needs it.
fn saved_seat(
    home: &Home,
    nick: Option<&Nick>,
    wanted: impl Fn(&SavedSeat) -> bool,
) -> Option<HeldSeat> {
    let suits = |saved: &SavedSeat| {
        saved.code.is_some() && wanted(saved) && nick.is_none_or(|nick| *nick == saved.nick)
    };
    let mut seats: Vec<_> = home
        .free_seats()
        .flatten()
        .filter(|seat| suits(&seat.saved))
        .collect();
    seats.sort_by_key(|seat| seat.saved.missing);
    let mut seats = seats.into_iter();
    let newest = seats.next()?;
    let hosts_it = |seat: &HeldSeat| {
        seat.saved.code == newest.saved.code && matches!(seat.saved.place, Place::Hosted(_))
    };
    Some(seats.find(hosts_it).unwrap_or(newest))
}
