//! One visit to a room or a tournament: its saved seat, its embedded server if it has one, and its link.

#[cfg_attr(not(feature = "host"), path = "no_host.rs")]
mod host;
mod password;
mod plan;
mod seat_saver;
mod seating;

use std::path::PathBuf;

use battleship_play::{Entrance, EntranceNews, Place, Record, Rejection, SavedSeat};
use battleship_protocol::Attached;

#[cfg(feature = "host")]
pub use self::host::serve_if_named_so;
use self::{host::EmbeddedServer, seat_saver::SeatSaver, seating::Seating};
pub use self::{
    password::PasswordChoice,
    plan::{IfSeatedElsewhere, VisitPlan, on_every_address},
    seat_saver::Progress,
    seating::{NoVisit, Visitor},
};
use crate::{
    address::{Address, Invitation},
    fault::Fault,
    files::{GameServer, Home},
    link::{Dialer, Link, LinkEvent},
};

/// The address to give a friend.
#[derive(Debug, Clone, PartialEq)]
pub struct SharedAddress {
    pub address: Address,
    /// The same server, on this computer's other networks.
    pub others: Vec<Address>,
    /// The server is the embedded one, which stops when the player leaves.
    pub is_hosted_here: bool,
}

pub struct Visit {
    pub link: Link,
    /// It is saved with the seat when the visit closes.
    pub progress: Option<Progress>,
    server: GameServer,
    dialer: Dialer,
    /// `None` for a spectator, and in a tournament's game.
    saver: Option<SeatSaver>,
    embedded: Option<EmbeddedServer>,
}

impl Visit {
    /// Finds the seat, starts its server if that is the embedded one, and begins to dial.
    pub async fn open(
        plan: VisitPlan,
        visitor: Visitor<'_>,
        ca_file: Option<PathBuf>,
    ) -> Result<Self, NoVisit> {
        let seating = match plan {
            VisitPlan::Watch(invitation) => return Ok(Self::watch(invitation, ca_file)),
            VisitPlan::Create {
                server,
                rules,
                computer,
                ..
            } => visitor.create(server, rules, computer)?,
            VisitPlan::Resume { code, nick } => visitor.resume(code, nick.as_ref())?,
            VisitPlan::Join(invitation, if_elsewhere) => visitor.join(invitation, if_elsewhere)?,
            VisitPlan::AskForSeat(invitation, lost) => visitor.ask_for_seat(invitation, lost)?,
        };
        Ok(Self::take_seat(seating, ca_file).await?)
    }

    fn watch(invitation: Invitation, ca_file: Option<PathBuf>) -> Self {
        let dialer = Dialer::Network {
            server: invitation.server.clone(),
            ca_file,
        };
        Self {
            link: Link::open(dialer.clone(), Entrance::to_watch(invitation.code)),
            dialer,
            progress: None,
            server: GameServer::Remote(invitation.server),
            saver: None,
            embedded: None,
        }
    }

    async fn take_seat(seating: Seating, ca_file: Option<PathBuf>) -> Result<Self, Fault> {
        let database = seating.seat.database();
        let saver = SeatSaver::new(seating.seat, seating.is_new);
        let listen = match &seating.server {
            GameServer::Solo => None,
            GameServer::Hosted(address) => Some(*address),
            GameServer::Remote(address) => {
                let dialer = Dialer::Network {
                    server: address.clone(),
                    ca_file,
                };
                return Ok(Self {
                    link: Link::open(dialer.clone(), seating.entrance),
                    dialer,
                    progress: None,
                    server: seating.server,
                    saver: Some(saver),
                    embedded: None,
                });
            }
        };
        let embedded = match EmbeddedServer::start(database, listen).await {
            Ok(embedded) => embedded,
            Err(fault) => {
                saver.close(true);
                return Err(fault);
            }
        };
        Ok(Self {
            link: Link::open(embedded.dialer.clone(), seating.entrance),
            dialer: embedded.dialer.clone(),
            progress: None,
            // Port 0 has become a real one.
            server: embedded.address.map_or(seating.server, GameServer::Hosted),
            saver: Some(saver),
            embedded: Some(embedded),
        })
    }

    /// From a visit to a tournament: one to the game at this place, on a link of its own.
    pub fn go_to(&self, place: Place) -> Option<Self> {
        let entrance = Entrance::to_place(place, self.seat())?;
        Some(Self {
            link: Link::open(self.dialer.clone(), entrance),
            progress: None,
            server: self.server.clone(),
            dialer: self.dialer.clone(),
            saver: None,
            embedded: None,
        })
    }

    /// Where a friend finds this game. A solo game has no address.
    pub fn shared_address(&self, attached: &Attached) -> Option<SharedAddress> {
        let known = match &self.server {
            GameServer::Solo => return None,
            GameServer::Hosted(socket) => Address::from(*socket),
            GameServer::Remote(dialled) => {
                let public_url = attached.public_url.as_ref();
                let public = public_url.and_then(|url| url.parse::<Address>().ok());
                public.unwrap_or_else(|| dialled.clone())
            }
        };
        let stays_as_it_is = match &self.server {
            GameServer::Hosted(socket) => socket.ip().is_loopback(),
            // A certificate holds for the name that was used, and for no other.
            _ => known.tls,
        };
        let on_the_network = if stays_as_it_is {
            Vec::new()
        } else {
            known.on_the_network()
        };
        let mut addresses = on_the_network.into_iter();
        Some(SharedAddress {
            address: addresses.next().unwrap_or(known.dialable()),
            others: addresses.collect(),
            is_hosted_here: self.embedded.is_some(),
        })
    }

    /// Saves any record, and brings the saved seat up to date. Call it before the player hears of the event.
    pub fn note(&mut self, event: &LinkEvent, home: &Home) -> Result<(), Fault> {
        // A record that cannot be saved must not count as kept.
        if let LinkEvent::News(EntranceNews::Record { record, .. }) = event {
            home.records.save(*record.clone())?;
        }
        let Some(saver) = &mut self.saver else {
            return Ok(());
        };
        let (request, saved) = saver.note(event, &self.server);
        if let Some(request) = request {
            self.link.send(request);
        }
        saved
    }

    /// The record of the game that has just ended is saved.
    pub fn note_record(&mut self, record: &Record) {
        if let Some(saver) = &mut self.saver {
            saver.note_record(record);
        }
    }

    /// Only the server that has had a room can have lost it.
    pub fn explain(&self, why: Rejection) -> Fault {
        let saver = self.saver.as_ref();
        let is_elsewhere = saver.is_some_and(|saver| !saver.is_saved_at(&self.server));
        match why {
            Rejection::Refused(code) => Fault::Refused(code),
            _ if is_elsewhere => Fault::Refused(why.code()),
            _ => Fault::Rejected(why),
        }
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<&SavedSeat> {
        self.saver.as_ref().map(SeatSaver::seat)
    }

    /// Saves how far the player has got, so that even after a crash a game that went back shows.
    /// An embedded server is never restored, so needs less of that.
    pub fn note_progress(&mut self, progress: Progress) {
        if let Some(saver) = &mut self.saver {
            saver.note_progress(progress, self.embedded.is_none());
        }
    }

    /// Hangs up, and stops the embedded server. With `failed`, a seat never used is forgotten.
    pub async fn close(mut self, failed: bool) {
        if let (Some(saver), Some(progress)) = (&mut self.saver, self.progress) {
            saver.note_leaving(progress);
        }
        drop(self.link);
        if let Some(embedded) = self.embedded {
            embedded.stop().await;
        }
        if let Some(saver) = self.saver {
            saver.close(failed);
        }
    }
}
