//! Asks servers how the player's games stand, without entering any.

use std::{future::pending, path::PathBuf, time::Duration};

use battleship_protocol::{ClientMessage, ErrorCode, Request, ServerMessage, StatusQuery, Token};
use futures_util::{SinkExt, StreamExt};
use tokio::{task::JoinSet, time::timeout};
use tokio_tungstenite::tungstenite::Message;

use super::dial::{Dialer, Socket};
use crate::{
    address::Address,
    files::{GameServer, HeldSeat, ListedSeat, RoomNews},
};

/// For each answer. Nobody waits for it.
const PATIENCE: Duration = Duration::from_secs(10);

/// One game to ask about, and then its answer.
pub struct Enquiry {
    /// The one that the token is saved with.
    pub server: Address,
    pub token: Token,
    pub seat: ListedSeat,
}

impl Enquiry {
    /// `None` unless the seat is in an unfinished game that only a server can tell of.
    pub fn about(held: &HeldSeat) -> Option<Self> {
        let GameServer::Remote(server) = &held.saved.server else {
            return None;
        };
        Some(Self {
            server: server.clone(),
            token: held.saved.token,
            seat: held.listing().filter(|seat| seat.news == RoomNews::None)?,
        })
    }
}

/// Every server is asked at once, on one connection each. Dropping it hangs up.
#[derive(Default)]
pub struct Survey(JoinSet<Vec<Enquiry>>);

impl Survey {
    pub fn begin(mut enquiries: Vec<Enquiry>, ca_file: Option<&PathBuf>) -> Self {
        let mut tasks = JoinSet::new();
        while let Some(server) = enquiries.first().map(|first| first.server.clone()) {
            let its_own = enquiries.extract_if(.., |it| it.server == server).collect();
            let ca_file = ca_file.cloned();
            tasks.spawn(ask_all(Dialer::Network { server, ca_file }, its_own));
        }
        Self(tasks)
    }

    /// What the next server to finish has answered. After the last it waits for ever. It is safe to cancel.
    pub async fn next(&mut self) -> Vec<Enquiry> {
        match self.0.join_next().await {
            Some(answered) => answered.unwrap_or_default(),
            None => pending().await,
        }
    }
}

/// Gives those that were answered before anything went wrong.
async fn ask_all(dialer: Dialer, enquiries: Vec<Enquiry>) -> Vec<Enquiry> {
    let mut answered = Vec::new();
    let Ok(mut socket) = dialer.dial().await else {
        return answered;
    };
    for mut enquiry in enquiries {
        let Ok(Some(news)) = timeout(PATIENCE, ask(&mut socket, &enquiry)).await else {
            break;
        };
        enquiry.seat.news = news;
        answered.push(enquiry);
    }
    answered
}

/// `None` if the link fails, or the server cannot say. One older than `status` cannot.
async fn ask(socket: &mut Socket, enquiry: &Enquiry) -> Option<RoomNews> {
    let query = StatusQuery::new(enquiry.seat.code, Some(enquiry.token));
    let request = Request::new(ClientMessage::Status(query));
    socket.send(Message::text(request.encode())).await.ok()?;
    loop {
        let Message::Text(text) = socket.next().await?.ok()? else {
            continue;
        };
        match ServerMessage::decode(&text).ok()? {
            ServerMessage::Status(status) => return Some(RoomNews::Known(status)),
            ServerMessage::Error(refusal) => {
                return (refusal.code == ErrorCode::UnknownCode).then_some(RoomNews::Missing);
            }
            _ => {}
        }
    }
}
