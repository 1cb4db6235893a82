//! One WebSocket, from its upgrade to its close: its limits, its liveness and its writes.
//!
//! It knows nothing of what a message means. Its owner calls [`Connection::flush`] and
//! [`Connection::receive`] in turn until either gives a [`CloseReason`], and then closes it.
//! Work that may wait in a queue goes through [`Connection::read_during`].

use std::{
    collections::VecDeque,
    convert::Infallible,
    future::pending,
    mem,
    pin::{Pin, pin},
    sync::Arc,
    time::Duration,
};

use battleship_protocol::{ErrorCode, Limit, Refusal};
use futures_util::{
    FutureExt, SinkExt, StreamExt,
    future::{Either, select},
};
use tokio::{
    io::AsyncWriteExt,
    task::yield_now,
    time::{Instant, Sleep, sleep, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message, Utf8Bytes,
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};
use tokio_util::sync::WaitForCancellationFutureOwned;

use super::{
    Gateway, Stream,
    close_reason::CloseReason,
    crowd::Dismissal,
    doorbell::Doorbell,
    framing::gather,
    liveness::{Liveness, Pulse},
};
use crate::{
    account::Bill,
    rate::{Meter, Rate},
};

/// Enough for any shot in one read. It grows for a longer message.
const READ_BUFFER: usize = 512;

/// How long a closing connection waits for its peer to take the last frames.
const LINGER: Duration = Duration::from_secs(1);

/// How long the owner may be busy before the connection is read ahead. Nearly all work ends sooner.
const READ_AHEAD_AFTER: Duration = Duration::from_millis(50);

/// The most frames that are kept for a busy owner. Pings count, since they are yet to be paid for.
const READ_AHEAD_LIMIT: usize = 16;

/// Gives the frame, if any, that tells a message's sender at once that the link works.
pub type InterimAnswer = fn(&str) -> Option<&'static str>;

/// What a wait on a connection ended with.
pub enum Received {
    Text(Utf8Bytes),
    /// Its bytes are dropped: no channel speaks in binary.
    Binary,
    /// A ping or a pong, which the socket deals with.
    Control,
    /// No frame, but there may be something to write.
    Nothing,
}

impl Received {
    pub fn add_to(&self, bill: &mut Bill) {
        match self {
            Self::Text(text) => bill.add_frame(text.len()),
            Self::Binary | Self::Control => bill.add_frame(0),
            Self::Nothing => {}
        }
    }
}

pub struct Connection<S> {
    socket: WebSocketStream<S>,
    /// The socket may be part of the way through a ping, a pong or an interim answer.
    may_have_unsent: bool,
    /// What was read while the owner was busy, oldest first.
    read_ahead: VecDeque<Result<Received, CloseReason>>,
    read_rate: Rate,
    reads: Meter,
    /// Nothing is read before then, because the address has asked for too much.
    held_until: Option<Instant>,
    liveness: Liveness,
    /// One timer, moved only when it fires, costs less than one reset for each message.
    pulse_timer: Pin<Box<Sleep>>,
    dismissal: Arc<Dismissal>,
    dismissed: Pin<Box<WaitForCancellationFutureOwned>>,
    /// For reading the socket.
    frames: Doorbell,
    /// For the pulse timer and the dismissal, which are rare.
    alarms: Doorbell,
}

impl<S: Stream> Connection<S> {
    /// Takes over an upgraded stream. `early` is what was read from it beyond the handshake.
    ///
    /// A message may be `extra_bytes` longer than the operator's limit.
    pub async fn open(
        gateway: &Gateway,
        dismissal: Arc<Dismissal>,
        stream: S,
        early: Vec<u8>,
        extra_bytes: usize,
    ) -> Self {
        let limits = &gateway.config.limits;
        let size_limit = Some(limits.max_message_bytes.get() as usize + extra_bytes);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_message_size(size_limit)
            .max_frame_size(size_limit);
        let socket =
            WebSocketStream::from_partially_read(stream, early, Role::Server, Some(config)).await;

        let times = &gateway.config.times;
        let now = Instant::now();
        let liveness = Liveness::new(now, times.first_message_timeout, times.silence_timeout);
        Self {
            socket,
            read_ahead: VecDeque::new(),
            may_have_unsent: false,
            read_rate: limits.rate(limits.messages_per_second, Duration::from_secs(1)),
            reads: Meter::default(),
            held_until: None,
            pulse_timer: Box::pin(sleep_until(liveness.next_check(now))),
            dismissed: Box::pin(dismissal.token.clone().cancelled_owned()),
            frames: Doorbell::new(),
            alarms: Doorbell::new(),
            dismissal,
            liveness,
        }
    }

    /// Reads nothing before this time, if there is one. Writes go on.
    pub fn hold(&mut self, until: Option<Instant>) {
        self.held_until = self.held_until.max(until);
    }

    /// Waits for the peer's next frame, or for `wake`, which says that the owner has other work.
    pub async fn receive(
        &mut self,
        wake: impl Future<Output = ()>,
    ) -> Result<Received, CloseReason> {
        if self.held_until.is_none()
            && let Some(received) = self.read_ahead.pop_front()
        {
            return received;
        }
        self.read(wake).await
    }

    /// Waits for the owner's work, and keeps the link alive meanwhile.
    ///
    /// WebSocket pings are answered. Every message is kept for [`Self::receive`], even one that gets
    /// an interim answer.
    pub async fn read_during<T>(
        &mut self,
        work: Pin<&mut impl Future<Output = T>>,
        answer: InterimAnswer,
    ) -> T {
        let read_ahead = async {
            sleep(READ_AHEAD_AFTER).await;
            // Boxed: it is rare, and its future would enlarge every connection.
            Box::pin(self.keep_reading(answer)).await
        };
        tokio::select! {
            biased;
            done = work => done,
            never = read_ahead => match never {},
        }
    }

    async fn keep_reading(&mut self, answer: InterimAnswer) -> Infallible {
        while self.can_read_ahead() {
            match self.read_and_answer(answer).await {
                Ok(Received::Nothing) => {}
                outcome => self.read_ahead.push_back(outcome),
            }
        }
        pending().await
    }

    fn can_read_ahead(&self) -> bool {
        let has_ended = matches!(self.read_ahead.back(), Some(Err(_)));
        !has_ended && self.read_ahead.len() < READ_AHEAD_LIMIT
    }

    async fn read_and_answer(&mut self, answer: InterimAnswer) -> Result<Received, CloseReason> {
        let received = self.read(pending()).await?;
        if let Received::Text(text) = &received
            && let Some(reply) = answer(text)
        {
            self.may_have_unsent = true;
            let sent = self.socket.send(Message::text(reply)).await;
            sent.map_err(|_| CloseReason::Gone)?;
        }
        Ok(received)
    }

    async fn read(&mut self, wake: impl Future<Output = ()>) -> Result<Received, CloseReason> {
        if let Some(until) = self.held_until {
            // Boxed: it is rare, and its future would enlarge every connection.
            return Box::pin(self.wait_out_hold(until, wake)).await;
        }
        let alarms = select(&mut self.dismissed, &mut self.pulse_timer);
        let is_dismissed = tokio::select! {
            biased;
            () = wake => return Ok(Received::Nothing),
            alarm = self.alarms.wait_for(alarms) => matches!(alarm, Either::Left(_)),
            frame = self.frames.wait_for(self.socket.next()) => return self.accept(frame),
        };
        if is_dismissed {
            return Err(CloseReason::of(&self.dismissal));
        }
        // A frame that is waiting, after our own delay, shows that the peer is there.
        if let Some(frame) = self.frames.wait_for(self.socket.next()).now_or_never() {
            return self.accept(frame);
        }
        // Boxed: it is rare, and its future would enlarge every connection.
        Box::pin(self.take_pulse()).await?;
        Ok(Received::Nothing)
    }

    async fn wait_out_hold(
        &mut self,
        until: Instant,
        wake: impl Future<Output = ()>,
    ) -> Result<Received, CloseReason> {
        tokio::select! {
            biased;
            () = self.dismissal.token.cancelled() => return Err(CloseReason::of(&self.dismissal)),
            () = sleep_until(until) => self.held_until = None,
            () = wake => {}
        }
        // The silence has been ours, not the peer's.
        self.liveness.heard_frame(Instant::now());
        Ok(Received::Nothing)
    }

    /// Holds a frame to the limits on size and rate.
    fn accept(&mut self, frame: Option<Result<Message, Error>>) -> Result<Received, CloseReason> {
        let message = match frame {
            Some(Err(Error::Capacity(_))) => return Err(CloseReason::TooLarge),
            Some(Err(Error::Utf8(_))) => return Err(CloseReason::NotUtf8),
            None | Some(Err(_) | Ok(Message::Close(_))) => return Err(CloseReason::Gone),
            Some(Ok(message)) => message,
        };
        self.liveness.heard_frame(Instant::now());
        self.charge(1)?;
        let received = match message {
            Message::Text(text) => Received::Text(text),
            Message::Binary(_) => Received::Binary,
            _ping_or_pong => {
                self.may_have_unsent = true;
                return Ok(Received::Control);
            }
        };
        self.liveness.heard_message();
        Ok(received)
    }

    /// Counts this many messages against the limit on their rate.
    pub fn charge(&mut self, messages: u32) -> Result<(), CloseReason> {
        for _ in 0..messages {
            if !self.reads.try_spend(self.read_rate) {
                return Err(CloseReason::past(
                    Limit::MessagesPerSecond,
                    "too many messages a second",
                ));
            }
        }
        Ok(())
    }

    async fn take_pulse(&mut self) -> Result<(), CloseReason> {
        let now = Instant::now();
        match self.liveness.pulse(now) {
            Pulse::Lively => {}
            Pulse::Quiet => self.ping().await?,
            Pulse::Dead => return Err(CloseReason::Gone),
            Pulse::NeverSpoke => {
                return Err(CloseReason::refused(
                    ErrorCode::RateLimited,
                    "no message came in time",
                ));
            }
        }
        let next_check = self.liveness.next_check(now);
        self.pulse_timer.as_mut().reset(next_check);
        Ok(())
    }

    async fn ping(&mut self) -> Result<(), CloseReason> {
        let patience = self.liveness.silence_timeout() / 2;
        self.may_have_unsent = true;
        let sending = self.socket.send(Message::Ping(Default::default()));
        match timeout(patience, sending).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(CloseReason::Gone),
        }
    }

    /// Writes the frames that `next_frame` gives, until it has no more or says to close.
    ///
    /// A peer that keeps a write waiting is given up after the silence timeout, or as soon as
    /// `overflowed` says that too much has queued behind it.
    pub async fn flush(
        &mut self,
        mut next_frame: impl FnMut() -> Result<Option<String>, CloseReason>,
        overflowed: impl Future<Output = ()>,
    ) -> Result<(), CloseReason> {
        let patience = self.liveness.silence_timeout();
        // Boxed, and made only if a write has to wait.
        let mut give_up = pin!(async { Box::pin(timeout(patience, overflowed)).await });
        // Frames can be queued while a write waits, so look again after each.
        loop {
            let mut bytes = Vec::new();
            let gathered = gather(&mut next_frame, &mut bytes);
            if bytes.is_empty() || matches!(gathered, Err(CloseReason::Gone)) {
                return gathered;
            }
            // A busy server then words many messages, and then sends many. Taking turns with the
            // kernel for each would leave both with cold caches.
            yield_now().await;
            tokio::select! {
                biased;
                written = self.write(&bytes) => written.map_err(|_| CloseReason::Gone)?,
                _ = &mut give_up => return Err(CloseReason::Gone),
            }
            gathered?;
        }
    }

    /// Goes past the socket's own buffer, which would stay as large as the longest message for good.
    async fn write(&mut self, frames: &[u8]) -> Result<(), Error> {
        if mem::take(&mut self.may_have_unsent) {
            self.socket.flush().await?;
        }
        Ok(self.socket.get_mut().write_all(frames).await?)
    }

    /// Ends the connection. If it is for a refusal, `last_frame` writes the text that says so.
    pub async fn close(&mut self, reason: CloseReason, last_frame: impl FnOnce(Refusal) -> String) {
        let socket = &mut self.socket;
        let part = async {
            let (refusal, code) = match reason {
                // This sends the answer to the peer's own close, if there was one.
                CloseReason::Gone => return socket.flush().await,
                CloseReason::ServerStopping => (None, CloseCode::Away),
                CloseReason::Refused(refusal) => (Some(*refusal), CloseCode::Policy),
                CloseReason::TooLarge => {
                    let refusal = Refusal::past(Limit::MaxMessageBytes, "the message is too large");
                    (Some(refusal), CloseCode::Size)
                }
                CloseReason::NotUtf8 => {
                    let refusal = Refusal::new(ErrorCode::BadMessage, "the text is not UTF-8");
                    (Some(refusal), CloseCode::Invalid)
                }
            };
            if let Some(refusal) = refusal {
                socket.feed(Message::text(last_frame(refusal))).await?;
            }
            let reason = Utf8Bytes::default();
            socket.close(Some(CloseFrame { code, reason })).await?;
            // Closing with unread input resets the link, and the peer could lose the reason.
            socket.get_mut().shutdown().await?;
            tokio::io::copy(socket.get_mut(), &mut tokio::io::sink()).await?;
            Ok(())
        };
        let _ = timeout(LINGER, part).await;
    }
}
