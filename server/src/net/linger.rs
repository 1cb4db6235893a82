//! Closing a connection whose request was answered before all of it had arrived.
//!
//! Closing a socket with unread bytes resets it, and the peer may lose the answer. A proxy then takes
//! one client's oversized request for a failure of the server.

use std::{future::pending, time::Duration};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, copy, sink},
    time::timeout,
};

use super::Stream;

const LONGEST: Duration = Duration::from_secs(2);

/// Past this, the rest is left unread, so that an endless upload costs nothing more.
const MOST_BYTES: u64 = 4 * 1024 * 1024;

/// Waits a little for the peer to read its answer and hang up.
pub async fn close(mut stream: impl Stream) {
    let wait = async {
        stream.shutdown().await?;
        let discarded = copy(&mut (&mut stream).take(MOST_BYTES), &mut sink()).await?;
        if discarded == MOST_BYTES {
            pending::<()>().await;
        }
        std::io::Result::Ok(())
    };
    let _ = timeout(LONGEST, wait).await;
}
