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

/// Listens from now on for Ctrl-C, Ctrl-Break, the closing of the console and a shutdown, and gives a
/// future that ends at the first. After either of the last two, Windows allows only a few seconds.
///
/// It must be called inside a tokio runtime.
#[cfg(windows)]
pub fn stop_signal(_: Hangup) -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let mut interrupt = ctrl_c()?;
    let mut break_key = ctrl_break()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = break_key.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
