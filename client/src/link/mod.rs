//! The connection to a server, and its reconnecting.

mod dial;
#[cfg(test)]
mod tests;

use std::time::Duration;

use battleship_protocol::{ClientMessage, ErrorCode, Event, Join, Request, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, sleep_until, timeout},
};
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_util::task::AbortOnDropHandle;

pub use self::dial::Route;
use self::dial::Socket;
use crate::{app::News, fault::Fault};

const PING_AFTER: Duration = Duration::from_secs(5);
const DEAD_AFTER: Duration = Duration::from_secs(12);
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const LONGEST_BACKOFF: Duration = Duration::from_secs(5);
const REJOIN_AFTER: Duration = Duration::from_secs(1);

/// How often the first greeting is tried before the server counts as broken.
const FIRST_TRIES: u32 = 4;

pub struct Link {
    requests: mpsc::Sender<Request>,
    news: mpsc::Receiver<News>,
    _task: AbortOnDropHandle<()>,
}

impl Link {
    /// Connects, and enters a room with `greeting`. It does so again whenever the link drops.
    pub fn open(route: Route, greeting: ClientMessage) -> Self {
        let ((requests, outgoing), (incoming, news)) = (mpsc::channel(32), mpsc::channel(32));
        let line = Line {
            greeting,
            outgoing,
            incoming,
            drops: 0,
            has_attached: false,
        };
        Self {
            requests,
            news,
            _task: AbortOnDropHandle::new(tokio::spawn(line.run(route))),
        }
    }

    /// A request may be lost. The app sends it again after the next `attached`, if it still should.
    pub fn send(&self, request: Request) {
        let _ = self.requests.try_send(request);
    }

    pub async fn next(&mut self) -> News {
        match self.news.recv().await {
            Some(news) => news,
            None => std::future::pending().await,
        }
    }
}

struct Line {
    greeting: ClientMessage,
    outgoing: mpsc::Receiver<Request>,
    incoming: mpsc::Sender<News>,
    /// Since the last `attached`.
    drops: u32,
    has_attached: bool,
}

impl Line {
    async fn run(mut self, route: Route) {
        let fault = loop {
            match route.dial().await {
                Ok(socket) => {
                    if let Some(fault) = self.converse(socket).await {
                        break fault;
                    }
                }
                // After a drop, the server may already have seated us.
                Err(fault) if !self.has_attached && self.drops == 0 => break fault,
                Err(_) => {}
            }
            self.drops += 1;
            if !self.has_attached && self.drops == FIRST_TRIES {
                break Fault::Refused(ErrorCode::Unknown);
            }
            if self.has_attached && self.drops == 1 {
                let _ = self.incoming.send(News::Lost).await;
            }
            sleep(backoff(self.drops, rand::random())).await;
        };
        let _ = self.incoming.send(News::Failed(fault)).await;
    }

    /// Runs until the link drops, or gives the fault that no reconnecting would mend.
    async fn converse(&mut self, mut socket: Socket) -> Option<Fault> {
        while self.outgoing.try_recv().is_ok() {}
        let (mut heard, mut pinged) = (Instant::now(), false);
        let (mut greet_at, mut is_seated) = (Some(heard), false);
        // Pongs show that the link works, but not that the server answers.
        let mut asked_at = None;
        loop {
            let alarm = heard + if pinged { DEAD_AFTER } else { PING_AFTER };
            let message = tokio::select! {
                () = sleep_until(greet_at.unwrap_or(alarm)), if greet_at.is_some() => {
                    (greet_at, is_seated) = (None, false);
                    Message::text(Request::new(self.greeting.clone()).encode())
                }
                () = sleep_until(asked_at.unwrap_or(heard) + DEAD_AFTER), if asked_at.is_some() => return None,
                () = sleep_until(alarm) => match std::mem::replace(&mut pinged, true) {
                    true => return None,
                    false => Message::Ping(<_>::default()),
                },
                request = self.outgoing.recv() => Message::text(request?.encode()),
                frame = socket.next() => {
                    (heard, pinged) = (Instant::now(), false);
                    let text = match frame? {
                        Ok(Message::Text(text)) => text,
                        Err(Error::Capacity(_)) => return Some(Fault::ImpossibleView),
                        Ok(Message::Close(_)) | Err(_) => return None,
                        Ok(_) => continue,
                    };
                    let news = match self.read(&text) {
                        Ok(Some(news)) => news,
                        Ok(None) => continue,
                        Err(fault) => return Some(fault),
                    };
                    asked_at = None;
                    match &news {
                        News::Update(update) => is_seated |= matches!(update.event, Event::Attached(_)),
                        // A server that cannot even read the room is no use, and another node may be.
                        News::Refused(refusal) if refusal.code == ErrorCode::Unavailable && !is_seated => return None,
                        News::Refused(refusal) if refusal.code == ErrorCode::Unavailable => greet_at = Some(heard + REJOIN_AFTER),
                        _ => {}
                    }
                    self.incoming.send(news).await.ok()?;
                    continue;
                }
            };
            if message.is_text() {
                asked_at.get_or_insert(Instant::now());
            }
            timeout(PING_AFTER, socket.send(message)).await.ok()?.ok()?;
        }
    }

    fn read(&mut self, text: &str) -> Result<Option<News>, Fault> {
        use ErrorCode::{
            GameFull, RateLimited, Replaced, ServerFull, UnknownCode, UnsupportedProtocol,
        };
        match ServerMessage::decode(text).map_err(|_| Fault::ImpossibleView)? {
            ServerMessage::Update(update) if matches!(update.event, Event::Attached(_)) => {
                (self.drops, self.has_attached) = (0, true);
                if let ClientMessage::Create(create) = &self.greeting {
                    self.greeting = ClientMessage::Join(Join::new(
                        create.nick.clone(),
                        create.token,
                        update.view.code,
                    ));
                }
                Ok(Some(News::Update(update)))
            }
            ServerMessage::Update(update) if self.has_attached => Ok(Some(News::Update(update))),
            ServerMessage::Error(refusal) => match refusal.code {
                Replaced | UnknownCode | GameFull | UnsupportedProtocol => {
                    Err(Fault::Refused(refusal.code))
                }
                RateLimited | ServerFull if self.drops > 0 => Ok(None),
                code if !self.has_attached => Err(Fault::Refused(code)),
                _ => Ok(Some(News::Refused(refusal))),
            },
            _ => Ok(None),
        }
    }
}

/// Doubles with each drop. `jitter`, from 0 to 1, keeps a restarted server's players from returning as one.
fn backoff(drops: u32, jitter: f32) -> Duration {
    (FIRST_BACKOFF * 2u32.pow(drops.clamp(1, 10) - 1))
        .min(LONGEST_BACKOFF)
        .mul_f32(0.5 + jitter / 2.0)
}
