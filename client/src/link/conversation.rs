//! The life of one socket: greeting, passing messages both ways, and noticing that it is dead.

use std::{future::pending, time::Duration};

use battleship_protocol::{ErrorCode, Event, Request};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{LinkEvent, dial::Socket, redial::Redialer};
use crate::fault::Fault;

/// The silence after which the server is pinged.
const PING_AFTER: Duration = Duration::from_secs(5);

/// The silence, or the wait for an answer, after which the socket counts as dead.
const DEAD_AFTER: Duration = Duration::from_secs(12);

const WRITE_PATIENCE: Duration = Duration::from_secs(5);

/// The pause before greeting again a server that could not store a move.
const REJOIN_AFTER: Duration = Duration::from_secs(1);

/// Why a conversation is over.
pub enum Parting {
    /// Another socket may do better.
    Dropped,
    /// No reconnecting would mend it.
    Fatal(Fault),
}

pub struct Conversation<'a> {
    socket: Socket,
    redialer: &'a mut Redialer,
    /// When any frame last came.
    heard_at: Instant,
    /// A ping has gone since `heard_at`.
    has_pinged: bool,
    /// When to send the greeting, if it is still to be sent.
    greet_at: Option<Instant>,
    /// When an answer is overdue. Pongs show that the link works, but not that the server answers.
    answer_by: Option<Instant>,
    /// The latest greeting has been answered with `attached`.
    is_seated: bool,
}

impl<'a> Conversation<'a> {
    pub fn new(socket: Socket, redialer: &'a mut Redialer) -> Self {
        let now = Instant::now();
        Self {
            socket,
            redialer,
            heard_at: now,
            has_pinged: false,
            greet_at: Some(now),
            answer_by: None,
            is_seated: false,
        }
    }

    pub async fn run(mut self) -> Parting {
        loop {
            if let Err(parting) = self.step().await {
                return parting;
            }
        }
    }

    /// Waits for one thing to happen, and deals with it.
    async fn step(&mut self) -> Result<(), Parting> {
        let silence_allowed = if self.has_pinged {
            DEAD_AFTER
        } else {
            PING_AFTER
        };
        tokio::select! {
            () = at(self.greet_at) => self.greet().await,
            () = at(self.answer_by) => Err(Parting::Dropped),
            () = sleep_until(self.heard_at + silence_allowed) => self.break_silence().await,
            request = self.redialer.requests.recv() => {
                self.ask(request.ok_or(Parting::Dropped)?).await
            }
            frame = self.socket.next() => self.hear(frame.ok_or(Parting::Dropped)?).await,
        }
    }

    async fn greet(&mut self) -> Result<(), Parting> {
        self.greet_at = None;
        self.is_seated = false;
        self.ask(Request::new(self.redialer.greeting.clone())).await
    }

    async fn ask(&mut self, request: Request) -> Result<(), Parting> {
        self.answer_by.get_or_insert(Instant::now() + DEAD_AFTER);
        self.write(Message::text(request.encode())).await
    }

    /// Pings a silent server once, and gives up on it the next time.
    async fn break_silence(&mut self) -> Result<(), Parting> {
        if self.has_pinged {
            return Err(Parting::Dropped);
        }
        self.has_pinged = true;
        self.write(Message::Ping(Vec::new().into())).await
    }

    async fn write(&mut self, message: Message) -> Result<(), Parting> {
        match timeout(WRITE_PATIENCE, self.socket.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(Parting::Dropped),
        }
    }

    async fn hear(&mut self, frame: Result<Message, Error>) -> Result<(), Parting> {
        self.heard_at = Instant::now();
        self.has_pinged = false;
        let text = match frame {
            Ok(Message::Text(text)) => text,
            Err(Error::Capacity(_)) => return Err(Parting::Fatal(Fault::ImpossibleView)),
            Ok(Message::Close(_)) | Err(_) => return Err(Parting::Dropped),
            Ok(_) => return Ok(()),
        };
        match self.redialer.interpret(&text).map_err(Parting::Fatal)? {
            Some(event) => self.pass_on(event).await,
            None => Ok(()),
        }
    }

    async fn pass_on(&mut self, event: LinkEvent) -> Result<(), Parting> {
        self.answer_by = None;
        match &event {
            LinkEvent::Update(update) if matches!(update.event, Event::Attached(_)) => {
                self.is_seated = true;
            }
            LinkEvent::Refused(refusal) if refusal.code == ErrorCode::Unavailable => {
                if !self.is_seated {
                    // A server that cannot even read the room is no use, and another node may be.
                    return Err(Parting::Dropped);
                }
                self.greet_at = Some(self.heard_at + REJOIN_AFTER);
            }
            _ => {}
        }
        let passed_on = self.redialer.events.send(event).await;
        passed_on.map_err(|_| Parting::Dropped)
    }
}

/// Waits for a moment, or for ever if there is none.
async fn at(moment: Option<Instant>) {
    match moment {
        Some(moment) => sleep_until(moment).await,
        None => pending().await,
    }
}
