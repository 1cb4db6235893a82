//! One WebSocket, from its upgrade to its close.

use std::{sync::Arc, time::Duration};

use battleship_protocol::{ErrorCode, Refusal, Request};
use futures_util::{SinkExt, StreamExt};
use tokio::{
    io::AsyncWriteExt,
    time::{Instant, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use super::{
    Front, Stream,
    gate::Pass,
    session::{Session, counted},
};
use crate::{
    rate::{Meter, Rate},
    room::Outgoing,
};

/// Enough for any shot in one read. It grows for a longer message.
const READ_BUFFER: usize = 512;

/// How long a closing connection waits for its peer to take the last frames.
const LINGER: Duration = Duration::from_secs(1);

enum Ending {
    Gone,
    Refused(Refusal),
    ServerStopping,
}

pub async fn run<S: Stream>(
    front: Arc<Front>,
    stream: S,
    early: Vec<u8>,
    pass: Result<Pass, Refusal>,
) {
    let limit = Some(front.config.limits.max_message_bytes.get() as usize);
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .max_message_size(limit)
        .max_frame_size(limit);
    let mut socket = Box::pin(WebSocketStream::from_partially_read(
        stream,
        early,
        Role::Server,
        Some(config),
    ))
    .await;
    let mut session = match pass {
        Ok(pass) => Session::new(front.rooms.clone(), pass),
        Err(refusal) => {
            return Box::pin(close(&front, &mut socket, Ending::Refused(refusal))).await;
        }
    };
    let ending = converse(&front, &mut socket, &mut session).await;
    Box::pin(async { tokio::join!(session.leave(), close(&front, &mut socket, ending)) }).await;
}

async fn converse<S: Stream>(
    front: &Front,
    socket: &mut WebSocketStream<S>,
    session: &mut Session,
) -> Ending {
    let (limits, times) = (&front.config.limits, &front.config.times);
    let rate = Rate::new(limits.messages_per_second, Duration::from_secs(1), limits);
    let (mut meter, mut heard) = (Meter::default(), Instant::now());
    let mut first_message_by = Some(heard + times.first_message_timeout);
    // One timer, moved only when it fires, costs less than one reset for each message.
    let check = sleep_until(heard);
    // Its own token, or every connection would take one lock each time it wakes.
    let stopped = front.rooms.stopped.child_token().cancelled_owned();
    tokio::pin!(check, stopped);
    loop {
        if let Some(ending) = flush(socket, session, times.silence_timeout).await {
            return ending;
        }
        let frame = tokio::select! {
            biased;
            () = session.outbox.filled() => continue,
            () = &mut stopped => return Ending::ServerStopping,
            frame = socket.next() => frame,
            () = &mut check => {
                let (now, half) = (Instant::now(), times.silence_timeout / 2);
                if first_message_by.is_some_and(|deadline| now >= deadline) {
                    return limited("no message came in time");
                }
                let next = if now < heard + half { heard + half } else { heard + times.silence_timeout };
                let alive = now < heard + half
                    || (now < next && matches!(timeout(half, socket.send(Message::Ping(<_>::default()))).await, Ok(Ok(()))));
                if !alive {
                    return Ending::Gone;
                }
                // A pong puts the next ping half a timeout away, so look again by then.
                let next = next.min(now + half);
                check.as_mut().reset(first_message_by.map_or(next, |deadline| next.min(deadline)));
                continue;
            }
        };
        heard = Instant::now();
        let request = match frame {
            Some(Err(Error::Capacity(_))) => return limited("the message is too large"),
            Some(Err(Error::Utf8(_))) => {
                return Ending::Refused(Refusal::new(
                    ErrorCode::BadMessage,
                    "the text is not UTF-8",
                ));
            }
            None | Some(Err(_) | Ok(Message::Close(_))) => return Ending::Gone,
            _ if !meter.try_spend(rate) => return limited("too many messages a second"),
            Some(Ok(Message::Text(text))) => Request::decode(&text),
            Some(Ok(Message::Binary(_))) => Err(Refusal::new(
                ErrorCode::BadMessage,
                "a message is a text frame",
            )),
            Some(Ok(_)) => continue,
        };
        first_message_by = None;
        session.outbox.attend();
        session.handle(request).await;
    }
}

fn limited(reason: &str) -> Ending {
    Ending::Refused(Refusal::new(ErrorCode::RateLimited, reason))
}

/// Writes all that is queued, and says if that ends the connection.
async fn flush<S: Stream>(
    socket: &mut WebSocketStream<S>,
    session: &Session,
    patience: Duration,
) -> Option<Ending> {
    loop {
        let mut next = Some(session.outbox.pop()?);
        let write = async {
            while let Some(outgoing) = next.take() {
                match outgoing {
                    Outgoing::Frame(text) => socket.feed(Message::text(text)).await?,
                    Outgoing::Last(refusal) => return Ok(Some(Ending::Refused(refusal))),
                    Outgoing::Overflow => return Ok(Some(Ending::Gone)),
                }
                next = session.outbox.pop();
            }
            socket.flush().await.map(|()| None)
        };
        // Boxed, and made only if the write has to wait.
        let give_up = async { Box::pin(timeout(patience, session.outbox.overflowed())).await };
        tokio::select! {
            biased;
            written = write => match written {
                Ok(None) => {}
                ended => return ended.unwrap_or(Some(Ending::Gone)),
            },
            _ = give_up => return Some(Ending::Gone),
        }
    }
}

async fn close<S: Stream>(front: &Front, socket: &mut WebSocketStream<S>, ending: Ending) {
    let part = async {
        let code = match ending {
            // This sends the answer to the peer's own close, if there was one.
            Ending::Gone => return socket.flush().await,
            Ending::ServerStopping => CloseCode::Away,
            Ending::Refused(refusal) => {
                socket
                    .feed(Message::text(counted(&front.rooms, refusal).encode()))
                    .await?;
                CloseCode::Policy
            }
        };
        socket
            .close(Some(CloseFrame {
                code,
                reason: "".into(),
            }))
            .await?;
        // Closing with unread input resets the link, and the peer could lose the reason.
        socket.get_mut().shutdown().await?;
        tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await?;
        Ok(())
    };
    let _ = timeout(LINGER, part).await;
}
