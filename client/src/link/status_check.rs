//! Asks servers how the player's games stand, without entering any.

use std::{future::pending, path::PathBuf, time::Duration};

use battleship_play::{Inquiry, Record, SavedSeat, SeatRow};
use battleship_protocol::{Request, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};
use tokio_tungstenite::tungstenite::Message;

use super::dial::{Dialer, Socket};
use crate::address::Address;

/// For each answer.
const PATIENCE: Duration = Duration::from_secs(10);

/// The least time between two questions, which keeps within a server's limit on messages.
const APART: Duration = Duration::from_millis(6);

/// What came of one inquiry.
pub struct SeatReport {
    /// The seat as it was saved. If it has changed since, the row is out of date.
    pub before: SavedSeat,
    pub row: SeatRow,
    pub records: Vec<Record>,
}

/// Every server is asked at once, on one connection each. Dropping it hangs up.
#[derive(Default)]
pub struct StatusCheck(JoinSet<Vec<SeatReport>>);

impl StatusCheck {
    /// Each seat comes with the server that its token is saved with.
    pub fn begin(mut seats: Vec<(Address, SavedSeat)>, ca_file: Option<&PathBuf>) -> Self {
        let mut tasks = JoinSet::new();
        while let Some((server, _)) = seats.first().cloned() {
            let its_own = seats.extract_if(.., |(other, _)| *other == server);
            let inquiries = its_own.map(|(_, seat)| Inquiry::new(seat, None)).collect();
            let ca_file = ca_file.cloned();
            tasks.spawn(ask_server(Dialer::Network { server, ca_file }, inquiries));
        }
        Self(tasks)
    }

    /// What the next server to finish has answered. After the last it waits for ever. It is safe to cancel.
    pub async fn next(&mut self) -> Vec<SeatReport> {
        match self.0.join_next().await {
            Some(answered) => answered.unwrap_or_default(),
            None => pending().await,
        }
    }
}

/// Gives what was found before anything went wrong.
pub async fn ask_server(dialer: Dialer, inquiries: Vec<Inquiry>) -> Vec<SeatReport> {
    let mut reports = Vec::new();
    let Ok(mut socket) = dialer.dial(None).await else {
        return reports;
    };
    for mut inquiry in inquiries {
        let before = inquiry.row.seat.clone();
        let mut records = Vec::new();
        while let Some(request) = inquiry.request() {
            let Ok(Some(answer)) = timeout(PATIENCE, ask(&mut socket, request)).await else {
                return reports;
            };
            records.extend(inquiry.hear(answer));
        }
        let row = inquiry.row;
        reports.push(SeatReport {
            before,
            row,
            records,
        });
    }
    reports
}

/// `None` if the link fails.
async fn ask(socket: &mut Socket, request: Request) -> Option<ServerMessage> {
    socket.send(Message::text(request.encode())).await.ok()?;
    sleep(APART).await;
    loop {
        if let Message::Text(text) = socket.next().await?.ok()? {
            return ServerMessage::decode(&text).ok();
        }
    }
}
