//! Being asked to stop.

use std::io;

/// What to do about SIGHUP, which says that the terminal has closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hangup {
    /// It asks the program to stop, as SIGTERM does.
    Stops,
    /// It gets no handler, so it keeps its inherited effect: none, under `nohup`.
    LeftAlone,
}

/// Listens from now on for SIGTERM and SIGINT, and gives a future that ends at the first.
///
/// It must be called inside a tokio runtime.
#[cfg(unix)]
pub fn stop_signal(hangup: Hangup) -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let hangups = match hangup {
        Hangup::Stops => Some(signal(SignalKind::hangup())?),
        Hangup::LeftAlone => None,
    };
    let hung_up = async move {
        match hangups {
            Some(mut hangups) => hangups.recv().await,
            None => std::future::pending().await,
        }
    };
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            _ = hung_up => {}
        }
    })
}

/// Gives a future that ends at Ctrl-C.
#[cfg(not(unix))]
pub fn stop_signal(_: Hangup) -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
