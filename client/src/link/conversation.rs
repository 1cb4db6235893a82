//! The life of one socket: greeting, passing messages both ways, and noticing that it is dead.

use std::{future::pending, time::Duration};

use battleship_play::{EntranceNews, News};
use battleship_protocol::{ErrorCode, Event, Request, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::{Error, Message};

use super::{
    dial::Socket,
    state::{LinkEvent, LinkState},
};
use crate::fault::Fault;

/// The silence after which the server is pinged.
const PING_AFTER: Duration = Duration::from_secs(5);

/// The silence, or the wait for an answer, after which the socket counts as dead.
const DEAD_AFTER: Duration = Duration::from_secs(12);

const WRITE_PATIENCE: Duration = Duration::from_secs(5);

/// Why a conversation is over.
pub enum Disconnect {
    /// Another socket may do better.
    Dropped,
    /// No reconnecting would mend it. This is the link's last event.
    Fatal(LinkEvent),
}

pub struct Conversation<'a> {
    socket: Socket,
    state: &'a mut LinkState,
    /// When any frame last came.
    heard_at: Instant,
    /// A ping has gone since `heard_at`.
    has_pinged: bool,
    /// When an answer is overdue. Pongs show that the link works, but not that the server answers.
    answer_by: Option<Instant>,
    /// The latest greeting has been answered with `attached`.
    is_seated: bool,
}

impl<'a> Conversation<'a> {
    pub fn new(socket: Socket, state: &'a mut LinkState) -> Self {
        Self {
            socket,
            state,
            heard_at: Instant::now(),
            has_pinged: false,
            answer_by: None,
            is_seated: false,
        }
    }

    pub async fn run(mut self) -> Disconnect {
        let mut outcome = self.greet().await;
        loop {
            if let Err(disconnect) = outcome {
                return disconnect;
            }
            outcome = self.step().await;
        }
    }

    /// Waits for one thing to happen, and deals with it.
    async fn step(&mut self) -> Result<(), Disconnect> {
        let silence_allowed = if self.has_pinged {
            DEAD_AFTER
        } else {
            PING_AFTER
        };
        let greet_at = self.state.entrance.greet_at().map(Instant::from_std);
        tokio::select! {
            () = at(greet_at) => self.greet().await,
            () = at(self.answer_by) => Err(Disconnect::Dropped),
            () = sleep_until(self.heard_at + silence_allowed) => self.ping_or_give_up().await,
            request = self.state.requests.recv() => {
                self.ask(request.ok_or(Disconnect::Dropped)?).await
            }
            frame = self.socket.next() => self.hear(frame.ok_or(Disconnect::Dropped)?).await,
        }
    }

    async fn greet(&mut self) -> Result<(), Disconnect> {
        self.is_seated = false;
        let greeting = self.state.entrance.greet();
        self.ask(greeting).await
    }

    async fn ask(&mut self, request: Request) -> Result<(), Disconnect> {
        self.answer_by.get_or_insert(Instant::now() + DEAD_AFTER);
        self.write(Message::text(request.encode())).await
    }

    /// Pings a silent server once, and gives up on it the next time.
    async fn ping_or_give_up(&mut self) -> Result<(), Disconnect> {
        if self.has_pinged {
            return Err(Disconnect::Dropped);
        }
        self.has_pinged = true;
        self.write(Message::Ping(Vec::new().into())).await
    }

    async fn write(&mut self, message: Message) -> Result<(), Disconnect> {
        match timeout(WRITE_PATIENCE, self.socket.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(Disconnect::Dropped),
        }
    }

    async fn hear(&mut self, frame: Result<Message, Error>) -> Result<(), Disconnect> {
        self.heard_at = Instant::now();
        self.has_pinged = false;
        let impossible = || Disconnect::Fatal(LinkEvent::Failed(Fault::ImpossibleView));
        let text = match frame {
            Ok(Message::Text(text)) => text,
            Err(Error::Capacity(_)) => return Err(impossible()),
            Ok(Message::Close(_)) | Err(_) => return Err(Disconnect::Dropped),
            Ok(_) => return Ok(()),
        };
        let message = ServerMessage::decode(&text).map_err(|_| impossible())?;
        match self.state.entrance.hear(message, self.heard_at.into_std()) {
            Some(news) => self.pass_on(news).await,
            None => Ok(()),
        }
    }

    async fn pass_on(&mut self, news: EntranceNews) -> Result<(), Disconnect> {
        self.answer_by = None;
        match &news {
            EntranceNews::Room(News::Update(update))
                if matches!(update.event, Event::Attached(_)) =>
            {
                self.is_seated = true;
                self.state.note_success();
            }
            EntranceNews::Tournament(_) => {
                self.is_seated = true;
                self.state.note_success();
            }
            // A server that cannot even read the room is no use, and another node may be.
            EntranceNews::Room(News::Refused(refusal))
                if refusal.code == ErrorCode::Unavailable && !self.is_seated =>
            {
                return Err(Disconnect::Dropped);
            }
            EntranceNews::Waiting => self.state.note_success(),
            EntranceNews::TurnedAway(why) if self.state.may_pass(why.code()) => {
                return Err(Disconnect::Dropped);
            }
            EntranceNews::TurnedAway(_) | EntranceNews::Full(_) => {
                return Err(Disconnect::Fatal(LinkEvent::News(news)));
            }
            _ => {}
        }
        let passed_on = self.state.events.send(LinkEvent::News(news)).await;
        passed_on.map_err(|_| Disconnect::Dropped)
    }
}

/// Waits for a moment, or for ever if there is none.
async fn at(moment: Option<Instant>) {
    match moment {
        Some(moment) => sleep_until(moment).await,
        None => pending().await,
    }
}
