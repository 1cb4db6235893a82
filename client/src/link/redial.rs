//! What lasts from one socket to the next: when to dial again, and when to give up.

use std::time::Duration;

use battleship_protocol::{
    ClientMessage, Code, ErrorCode, Event, Join, Refusal, Request, ServerMessage,
};
use tokio::{sync::mpsc, time::sleep};

use super::{
    Dialer, LinkEvent,
    conversation::{Conversation, Parting},
};
use crate::fault::Fault;

const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const LONGEST_BACKOFF: Duration = Duration::from_secs(5);

/// How often the first greeting is tried before the server counts as broken.
const FIRST_TRIES: u32 = 4;

/// The task behind a [`super::Link`].
pub struct Redialer {
    /// The message that enters the room.
    pub greeting: ClientMessage,
    pub requests: mpsc::Receiver<Request>,
    pub events: mpsc::Sender<LinkEvent>,
    /// The tries that have failed since the last `attached`.
    failures: u32,
    /// Some socket has entered the room. From then on, the link never gives up for a drop.
    has_entered: bool,
}

impl Redialer {
    pub fn new(
        greeting: ClientMessage,
        requests: mpsc::Receiver<Request>,
        events: mpsc::Sender<LinkEvent>,
    ) -> Self {
        Self {
            greeting,
            requests,
            events,
            failures: 0,
            has_entered: false,
        }
    }

    pub async fn run(mut self, dialer: Dialer) {
        let fault = self.keep_dialling(&dialer).await;
        let _ = self.events.send(LinkEvent::Failed(fault)).await;
    }

    /// Returns only with a fault that dialling again would not mend.
    async fn keep_dialling(&mut self, dialer: &Dialer) -> Fault {
        loop {
            if let Parting::Fatal(fault) = self.call(dialer).await {
                return fault;
            }
            self.failures += 1;
            if !self.has_entered && self.failures == FIRST_TRIES {
                return Fault::Refused(ErrorCode::Unknown);
            }
            if self.has_entered && self.failures == 1 {
                let _ = self.events.send(LinkEvent::Lost).await;
            }
            sleep(backoff(self.failures, rand::random())).await;
        }
    }

    /// Dials once, and talks for as long as that socket lasts.
    async fn call(&mut self, dialer: &Dialer) -> Parting {
        // After any earlier try, the server may have seated us, so it is worth insisting.
        let is_first_try = !self.has_entered && self.failures == 0;
        match dialer.dial().await {
            Ok(socket) => {
                // These were meant for the last socket, and the game may have moved on.
                while self.requests.try_recv().is_ok() {}
                Conversation::new(socket, self).run().await
            }
            Err(fault) if is_first_try => Parting::Fatal(fault),
            Err(_) => Parting::Dropped,
        }
    }

    /// What a message means for the player: an event, nothing, or the end of the link.
    pub fn interpret(&mut self, text: &str) -> Result<Option<LinkEvent>, Fault> {
        let message = ServerMessage::decode(text).map_err(|_| Fault::ImpossibleView)?;
        match message {
            ServerMessage::Update(update) => {
                if matches!(update.event, Event::Attached(_)) {
                    self.entered(update.view.code);
                }
                Ok(self.has_entered.then_some(LinkEvent::Update(update)))
            }
            ServerMessage::Error(refusal) => self.interpret_refusal(refusal),
            _ => Ok(None),
        }
    }

    fn entered(&mut self, code: Code) {
        self.failures = 0;
        self.has_entered = true;
        // The room exists now, so the way back into it is to join.
        if let ClientMessage::Create(create) = &self.greeting {
            let join = Join::new(create.nick.clone(), create.token, code);
            self.greeting = ClientMessage::Join(join);
        }
    }

    fn interpret_refusal(&self, refusal: Refusal) -> Result<Option<LinkEvent>, Fault> {
        use ErrorCode::{
            GameFull, RateLimited, Replaced, ServerFull, UnknownCode, UnsupportedProtocol,
        };
        let fatal = Fault::Refused(refusal.code);
        match refusal.code {
            Replaced | UnknownCode | GameFull | UnsupportedProtocol => Err(fatal),
            // Everybody is coming back at once. The greeting times out, and is tried again.
            RateLimited | ServerFull if self.failures > 0 => Ok(None),
            _ if !self.has_entered => Err(fatal),
            _ => Ok(Some(LinkEvent::Refused(refusal))),
        }
    }
}

/// The pause before a try, which doubles with each failure.
///
/// `jitter`, from 0 to 1, keeps a restarted server's players from returning as one.
pub fn backoff(failures: u32, jitter: f32) -> Duration {
    let doublings = failures.clamp(1, 10) - 1;
    let longest = LONGEST_BACKOFF.min(FIRST_BACKOFF * 2u32.pow(doublings));
    longest.mul_f32(0.5 + jitter / 2.0)
}
