//! Speech, by the system's own synthesiser.

#[cfg(unix)]
mod dispatcher;
mod program;

use std::{io, time::Duration};

use tokio::{
    sync::{mpsc, watch},
    time::sleep,
};

use self::program::Program;
use super::AudioEvent;
use crate::fault::Fault;

/// The best comes first.
const SYNTHESISERS: &[Synthesiser] = if cfg!(windows) {
    &[Synthesiser::Program(Program::PowerShell)]
} else if cfg!(target_os = "macos") {
    &[Synthesiser::Program(Program::Say)]
} else {
    &[
        Synthesiser::Program(Program::Espeak("espeak-ng")),
        #[cfg(unix)]
        Synthesiser::Dispatcher,
        Synthesiser::Program(Program::Espeak("espeak")),
    ]
};

/// How long a synthesiser may take to start, or wait for a screen reader to finish.
const TIME_TO_BEGIN: Duration = Duration::from_secs(20);

pub struct Utterance {
    pub text: String,
    pub language: &'static str,
    /// macOS knows voices by name, not by language.
    pub mac_voice: String,
    pub words_a_minute: u16,
    /// How many times the player had interrupted when this was queued.
    pub hushes: u64,
}

enum Synthesiser {
    Program(Program),
    #[cfg(unix)]
    Dispatcher,
}

/// Why something was not spoken.
enum Failure {
    NotInstalled,
    /// No other synthesiser would be heard either.
    NoAudioDevice,
    Broken,
}

impl From<io::Error> for Failure {
    fn from(_: io::Error) -> Self {
        Self::Broken
    }
}

/// Why an utterance must end early.
enum Stop {
    Hushed,
    Stuck,
}

impl Stop {
    fn outcome(self) -> Result<(), Failure> {
        match self {
            Self::Hushed => Ok(()),
            Self::Stuck => Err(Failure::Broken),
        }
    }
}

/// Speaks until the queue closes. Each utterance gets a fresh try, so speech outlives a failure.
pub async fn run(
    mut queue: mpsc::Receiver<Utterance>,
    mut hushes: watch::Receiver<u64>,
    events: mpsc::Sender<AudioEvent>,
) {
    while let Some(utterance) = queue.recv().await {
        if let Err(fault) = speak(&utterance, &mut hushes).await {
            let _ = events.try_send(AudioEvent::Trouble(fault));
        }
    }
}

/// By the first synthesiser that can.
async fn speak(utterance: &Utterance, hushes: &mut watch::Receiver<u64>) -> Result<(), Fault> {
    let mut fault = Fault::NoSpeech;
    for synthesiser in SYNTHESISERS {
        if *hushes.borrow() > utterance.hushes {
            return Ok(());
        }
        let stop = async {
            tokio::select! {
                _ = hushes.wait_for(|&count| count > utterance.hushes) => Stop::Hushed,
                () = sleep(patience(utterance)) => Stop::Stuck,
            }
        };
        let outcome = match synthesiser {
            Synthesiser::Program(program) => program.speak(utterance, stop).await,
            #[cfg(unix)]
            Synthesiser::Dispatcher => dispatcher::speak(utterance, stop).await,
        };
        match outcome {
            Ok(()) => return Ok(()),
            Err(Failure::NotInstalled) => {}
            Err(Failure::NoAudioDevice) => return Err(Fault::SpeechUnheard),
            Err(Failure::Broken) => fault = Fault::SpeechFailed,
        }
    }
    Err(fault)
}

/// Longer than an utterance can take: as if each of its characters were a word.
fn patience(utterance: &Utterance) -> Duration {
    let a_word = Duration::from_secs(60) / u32::from(utterance.words_a_minute.max(1));
    TIME_TO_BEGIN + a_word.mul_f32(utterance.text.len() as f32)
}

/// For synthesisers whose rate goes from `-limit` to `limit`, with 0 for normal speech.
fn relative_rate(words_a_minute: u16, limit: i32) -> String {
    let scaled = (i32::from(words_a_minute) - 180) * limit / 200;
    scaled.clamp(-limit, limit).to_string()
}

/// One line, without the synthesisers' markup: `[[phonemes]]` and `<ssml>`.
fn as_data(text: &str) -> String {
    let is_markup = |c: char| c.is_control() || "[]<>&".contains(c);
    text.replace(is_markup, " ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_nick_cannot_become_markup() {
        let data = super::as_data("x\n[[volm 0]] <audio src='a'/> \u{1}9S l'eau");
        assert_eq!(data, "x   volm 0    audio src='a'/   9S l'eau");
    }
}
