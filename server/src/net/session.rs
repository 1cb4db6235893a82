//! What one connection's messages mean.

use std::sync::Arc;

use battleship_protocol::{Action, ClientMessage, ErrorCode, Refusal, Request, ServerMessage};
use tokio::time::Instant;

use super::gate::Pass;
use crate::room::{Asker, Outbox, Room, Rooms, not_in_game};

pub struct Session {
    pub outbox: Arc<Outbox>,
    rooms: Arc<Rooms>,
    room: Option<Arc<Room>>,
    pass: Pass,
}

impl Session {
    pub fn new(rooms: Arc<Rooms>, pass: Pass) -> Self {
        Self {
            outbox: Arc::default(),
            rooms,
            room: None,
            pass,
        }
    }

    /// Queues exactly one answer to a message.
    pub async fn handle(&mut self, request: Result<Request, Refusal>) {
        let Request {
            message, id, game, ..
        } = match request {
            Ok(request) => request,
            Err(refusal) => return self.refuse(refusal),
        };
        let outbox = self.outbox.clone();
        let asker = Asker {
            outbox: &outbox,
            id: &id,
        };
        let is_chat = matches!(message, ClientMessage::Action(Action::Chat { .. }));
        let outcome = match message {
            ClientMessage::Action(action) => self.act(action, game, asker).await,
            // Boxed: entering is rare, and its future would enlarge every connection.
            entering => Box::pin(self.enter(entering, asker)).await,
        };
        match outcome.map_err(|refusal| refusal.answering(id)) {
            Ok(()) => {}
            // A child who holds Enter down must not be thrown out of the game.
            Err(refusal) if is_chat => self.send(refusal),
            Err(refusal) => self.refuse(refusal),
        }
    }

    async fn act(
        &self,
        action: Action,
        game: Option<u32>,
        asker: Asker<'_>,
    ) -> Result<(), Refusal> {
        let began = matches!(action, Action::Fire { .. }).then(Instant::now);
        self.room
            .as_ref()
            .ok_or_else(not_in_game)?
            .act(action, game, asker)
            .await?;
        if let Some(began) = began {
            self.rooms
                .metrics
                .shot_seconds
                .observe(began.elapsed().as_secs_f64());
        }
        Ok(())
    }

    async fn enter(&mut self, message: ClientMessage, asker: Asker<'_>) -> Result<(), Refusal> {
        let limited = |what| {
            Refusal::new(
                ErrorCode::RateLimited,
                format!("too many {what} from this address"),
            )
        };
        // Past the limit, a right code and a wrong one get the same answer. Players can still return.
        let may_guess = self.pass.may_guess();
        let entered = async {
            match message {
                ClientMessage::Create(_) if !self.pass.may_create() => Err(limited("new rooms")),
                ClientMessage::Create(create) => self.rooms.create(create, asker).await,
                ClientMessage::Join(join) => {
                    let room = self.rooms.find(join.code).await?;
                    room.join(join, may_guess, asker).await.map(|()| room)
                }
                ClientMessage::Watch(_) if !may_guess => Err(limited("wrong codes")),
                ClientMessage::Watch(watch) => {
                    let room = self.rooms.find(watch.code).await?;
                    room.watch(asker).await.map(|()| room)
                }
                _ => Err(Refusal::new(
                    ErrorCode::BadMessage,
                    "this server does not know that message",
                )),
            }
        };
        match entered.await {
            Ok(room) => {
                if !self
                    .room
                    .as_ref()
                    .is_some_and(|current| Arc::ptr_eq(current, &room))
                {
                    self.leave().await;
                }
                self.room = Some(room);
                Ok(())
            }
            Err(refusal) if refusal.code == ErrorCode::UnknownCode => {
                self.pass.guessed_wrong();
                Err(if may_guess {
                    refusal
                } else {
                    limited("wrong codes")
                })
            }
            Err(refusal) => Err(refusal),
        }
    }

    pub async fn leave(&mut self) {
        if let Some(room) = self.room.take() {
            room.leave(&self.outbox).await;
        }
    }

    fn refuse(&self, refusal: Refusal) {
        use ErrorCode::{RateLimited, ServerFull, TooManySpectators, UnsupportedProtocol};
        match refusal.code {
            UnsupportedProtocol | RateLimited | ServerFull | TooManySpectators => {
                self.outbox.close(refusal)
            }
            _ => self.send(refusal),
        }
    }

    fn send(&self, refusal: Refusal) {
        self.outbox.send(&counted(&self.rooms, refusal));
    }
}

/// Logs only the code of a refusal: its message can quote whatever the peer sent.
pub fn counted(rooms: &Rooms, refusal: Refusal) -> ServerMessage {
    tracing::debug!(code = ?refusal.code, "refused");
    rooms.metrics.refused(refusal.code);
    ServerMessage::Error(refusal)
}
