//! The requests that are answered from outside a room. None of them changes where a connection is.

use std::sync::Arc;

use battleship_game::SeatProposal;
use battleship_protocol::{
    AskSeat, Cancel, Code, ErrorCode, Pong, RecordQuery, Refusal, ServerMessage, Status,
    StatusQuery, Subscribe, Token,
};

use super::Gateway;
use crate::{
    account::Account,
    room::{ReplyTo, credentials},
};

/// Each method queues its answer, or gives the refusal to send instead.
pub struct Errands<'a> {
    pub gateway: &'a Gateway,
    pub account: &'a Arc<Account>,
    pub reply_to: ReplyTo<'a>,
}

impl Errands<'_> {
    pub async fn status(&self, query: StatusQuery) -> Result<(), Refusal> {
        let tournaments = &self.gateway.tournaments;
        // Finding out from the store that it is no room would take reading all of it.
        if tournaments.loaded(query.code).is_none() {
            match self.gateway.rooms.status(&query, self.account).await {
                Err(refusal) if refusal.code == ErrorCode::IsTournament => {}
                status => return status.map(|status| self.send_status(status)),
            }
        }
        let venue = tournaments.find(query.code, self.account).await?;
        let mut state = venue.look(query.token.map(Token::into)).await?;
        state.id = self.reply_to.id.clone();
        self.send(ServerMessage::Tournament(Box::new(state)));
        Ok(())
    }

    pub async fn record(&self, query: RecordQuery) -> Result<(), Refusal> {
        let mut game = self.gateway.rooms.record(&query, self.account).await?;
        game.id = self.reply_to.id.clone();
        self.send(ServerMessage::Record(Box::new(game)));
        Ok(())
    }

    pub async fn ask_for_seat(&self, request: AskSeat) -> Result<(), Refusal> {
        self.account.check_storage()?;
        let proposal = SeatProposal::Ask {
            seat: request.seat,
            credentials: credentials(request.token, request.device),
        };
        self.propose(request.code, proposal).await
    }

    pub async fn cancel(&self, request: Cancel) -> Result<(), Refusal> {
        let key = request.token.into();
        self.propose(request.code, SeatProposal::Cancel { key })
            .await
    }

    pub async fn subscribe(&self, request: Subscribe) -> Result<(), Refusal> {
        self.gateway.rooms.subscribe(request, self.account).await?;
        self.send(ServerMessage::Pong(Pong::new(self.reply_to.id.clone())));
        Ok(())
    }

    async fn propose(&self, code: Code, proposal: SeatProposal) -> Result<(), Refusal> {
        let room = self.gateway.rooms.find(code, self.account).await?;
        self.send_status(room.propose(proposal, self.account).await?);
        Ok(())
    }

    fn send_status(&self, mut status: Status) {
        status.id = self.reply_to.id.clone();
        self.send(ServerMessage::Status(Box::new(status)));
    }

    fn send(&self, message: ServerMessage) {
        self.reply_to.outbox.send(message);
    }
}
