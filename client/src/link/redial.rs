//! When to dial again, and when to give up.

use std::time::Duration;

use battleship_protocol::ErrorCode;
use tokio::time::sleep;

use super::{
    conversation::{Conversation, Disconnect},
    dial::Dialer,
    state::{LinkEvent, LinkState},
};
use crate::fault::Fault;

const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const LONGEST_BACKOFF: Duration = Duration::from_secs(5);

/// How often the first greeting is tried before the server counts as broken.
const FIRST_TRIES: u32 = 4;

/// The task behind a [`super::Link`].
pub async fn run(mut state: LinkState, dialer: Dialer) {
    let last = keep_dialling(&mut state, &dialer).await;
    let _ = state.events.send(last).await;
}

/// Returns only with what dialling again would not mend.
async fn keep_dialling(state: &mut LinkState, dialer: &Dialer) -> LinkEvent {
    loop {
        if let Disconnect::Fatal(last) = call(state, dialer).await {
            return last;
        }
        let failures = state.note_failure();
        if !state.entrance.has_entered() && failures == FIRST_TRIES {
            return LinkEvent::Failed(Fault::Refused(ErrorCode::Unknown));
        }
        if state.entrance.has_entered() && failures == 1 {
            let _ = state.events.send(LinkEvent::Lost).await;
        }
        sleep(backoff(failures, rand::random())).await;
    }
}

/// Dials once, and talks for as long as that socket lasts.
async fn call(state: &mut LinkState, dialer: &Dialer) -> Disconnect {
    // After any earlier try, the server may have seated us, so it is worth insisting.
    let is_first_try = state.is_first_try();
    match dialer.dial(state.entrance.code()).await {
        Ok(socket) => {
            // These were meant for the last socket, and the game may have moved on.
            while state.requests.try_recv().is_ok() {}
            Conversation::new(socket, state).run().await
        }
        Err(fault) if is_first_try => Disconnect::Fatal(LinkEvent::Failed(fault)),
        Err(_) => Disconnect::Dropped,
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
