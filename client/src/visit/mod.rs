//! One visit to a room: its saved seat, its embedded server if it has one, and its link.

#[cfg_attr(not(feature = "host"), path = "no_host.rs")]
mod host;
mod keeper;
mod password;
mod plan;
mod seating;

use std::path::PathBuf;

use battleship_play::Bookmark;
use battleship_protocol::{Attached, ClientMessage, ErrorCode, Watch};

use self::{host::EmbeddedServer, keeper::SeatKeeper, seating::Seating};
pub use self::{
    password::PasswordChoice,
    plan::{IfSeatedElsewhere, MovedSeat, VisitPlan, on_every_address},
    seating::Visitor,
};
use crate::{
    address::{Address, Invitation},
    fault::Fault,
    files::{GameServer, LastVisit},
    link::{Dialer, Link, LinkEvent},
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
    /// How far the player has got. It is saved with the seat when the visit closes.
    pub so_far: Option<LastVisit>,
    server: GameServer,
    /// `None` for a spectator.
    keeper: Option<SeatKeeper>,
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
            } => visitor.create(server, rules, computer)?,
            VisitPlan::Resume { code, nick } => visitor.resume(code, nick.as_ref())?,
            VisitPlan::Join(invitation, if_elsewhere) => visitor.join(invitation, if_elsewhere)?,
        };
        Ok(Self::sit(seating, ca_file).await?)
    }

    fn watch(invitation: Invitation, ca_file: Option<PathBuf>) -> Self {
        let dialer = Dialer::Network {
            server: invitation.server.clone(),
            ca_file,
        };
        let greeting = ClientMessage::Watch(Watch::new(invitation.code));
        Self {
            link: Link::open(dialer, greeting),
            so_far: None,
            server: GameServer::Remote(invitation.server),
            keeper: None,
            embedded: None,
        }
    }

    async fn sit(seating: Seating, ca_file: Option<PathBuf>) -> Result<Self, Fault> {
        let database = seating.seat.database();
        let keeper = SeatKeeper::new(seating.seat, seating.is_new);
        let listen = match &seating.server {
            GameServer::Solo => None,
            GameServer::Hosted(address) => Some(*address),
            GameServer::Remote(address) => {
                let dialer = Dialer::Network {
                    server: address.clone(),
                    ca_file,
                };
                return Ok(Self {
                    link: Link::open(dialer, seating.greeting),
                    so_far: None,
                    server: seating.server,
                    keeper: Some(keeper),
                    embedded: None,
                });
            }
        };
        let embedded = match EmbeddedServer::start(database, listen).await {
            Ok(embedded) => embedded,
            Err(fault) => {
                keeper.forget_if_unproven();
                return Err(fault);
            }
        };
        Ok(Self {
            link: Link::open(embedded.dialer.clone(), seating.greeting),
            so_far: None,
            // Port 0 has become a real one.
            server: embedded.address.map_or(seating.server, GameServer::Hosted),
            keeper: Some(keeper),
            embedded: Some(embedded),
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

    /// Brings the saved seat up to date. Call it before the player hears of the event.
    pub fn note(&mut self, event: &LinkEvent) -> Result<(), Fault> {
        match &mut self.keeper {
            Some(keeper) => keeper.note(event, &self.server),
            None => Ok(()),
        }
    }

    /// A code that has let the player in before is not a wrong one: its room has gone.
    pub fn explain(&self, fault: Fault) -> Fault {
        let keeper = self.keeper.as_ref();
        let has_visited = keeper.is_some_and(|keeper| keeper.has_visited(&self.server));
        match fault {
            Fault::Refused(ErrorCode::UnknownCode) if has_visited => Fault::RoomGone,
            fault => fault,
        }
    }

    /// How far the player had got at their last visit to this room.
    pub fn bookmark(&self) -> Option<Bookmark> {
        self.keeper.as_ref()?.bookmark()
    }

    /// Saves how far the player has got. An embedded server is never restored, so needs none of it.
    pub fn note_progress(&mut self, bookmark: Bookmark) {
        if let (Some(keeper), None) = (&mut self.keeper, &self.embedded) {
            keeper.note_progress(bookmark);
        }
    }

    /// Hangs up, and stops the embedded server. With `failed`, a seat never used is forgotten.
    pub async fn close(mut self, failed: bool) {
        if let (Some(keeper), Some(so_far)) = (&mut self.keeper, self.so_far) {
            keeper.note_leaving(so_far);
        }
        drop(self.link);
        if let Some(embedded) = self.embedded {
            embedded.stop().await;
        }
        if failed && let Some(keeper) = self.keeper {
            keeper.forget_if_unproven();
        }
    }
}
