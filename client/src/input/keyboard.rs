//! Reads the terminal, or a pipe, on a thread of its own.

use std::{
    future::pending,
    io::{self, BufRead, Read},
    thread,
};

use ratatui::layout::Position;
use tokio::sync::mpsc;

use super::{Gesture, Key, terminal::TerminalInput};

/// In bytes. The rest of a longer line is skipped.
const LONGEST_LINE: u64 = 4096;

#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix suspends a program"))]
pub enum KeyboardEvent {
    Key(Key),
    /// From a pipe, trimmed.
    Line(String),
    Paste(String),
    Mouse(Gesture, Position),
    Resize,
    /// Ctrl-Z.
    Suspend,
    /// The program runs again, after a stop in which the shell had the terminal.
    Continued,
    /// Nothing more will come.
    End,
}

pub struct Keyboard {
    source: InputSource,
    /// An event that came before the app was ready for it.
    held: Option<KeyboardEvent>,
}

enum InputSource {
    Terminal(TerminalInput),
    Pipe(mpsc::Receiver<KeyboardEvent>),
}

impl Keyboard {
    /// Reads a terminal that is in raw mode.
    pub fn by_keys() -> io::Result<Self> {
        let source = InputSource::Terminal(TerminalInput::open()?);
        Ok(Self { source, held: None })
    }

    pub fn by_lines() -> Self {
        let source = InputSource::Pipe(read_on_a_thread(read_line));
        Self { source, held: None }
    }

    /// Waits for the next event. One that is not `wanted` yet is held, and the wait never ends:
    /// cancel it, and call again when something has changed.
    ///
    /// With `guesses_pastes`, a word that comes all at once is taken for a paste.
    pub async fn next(
        &mut self,
        guesses_pastes: bool,
        wanted: impl Fn(&KeyboardEvent) -> bool,
    ) -> KeyboardEvent {
        let event = match (self.held.take(), &mut self.source) {
            (Some(held), _) => Some(held),
            (None, InputSource::Terminal(terminal)) => terminal.next(guesses_pastes).await,
            (None, InputSource::Pipe(lines)) => lines.recv().await,
        };
        let event = event.unwrap_or(KeyboardEvent::End);
        if wanted(&event) {
            return event;
        }
        self.held = Some(event);
        pending().await
    }
}

/// Passes on what a blocking function gives, until it gives `None`.
pub(super) fn read_on_a_thread<T: Send + 'static>(read: fn() -> Option<T>) -> mpsc::Receiver<T> {
    let (sender, receiver) = mpsc::channel(64);
    thread::spawn(move || {
        while let Some(item) = read() {
            if sender.blocking_send(item).is_err() {
                break;
            }
        }
    });
    receiver
}

/// `None` at the end of the input.
fn read_line() -> Option<KeyboardEvent> {
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    let mut limited = input.by_ref().take(LONGEST_LINE);
    let length = limited.read_until(b'\n', &mut bytes).ok()?;
    if length == 0 {
        return None;
    }
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    let text = String::from_utf8_lossy(&bytes);
    let line = text.trim_start_matches('\u{FEFF}').trim();
    Some(KeyboardEvent::Line(line.to_owned()))
}
