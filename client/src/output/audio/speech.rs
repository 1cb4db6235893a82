//! Speech, by the system's own program. Text reaches it on standard input only.

use std::{io, process::Stdio};

use tokio::{
    io::AsyncWriteExt,
    process::Command,
    sync::{mpsc, watch},
};

use super::AudioEvent;
use crate::fault::Fault;

const SAPI: &str = "Add-Type -AssemblyName System.Speech; [Console]::InputEncoding = [Text.Encoding]::UTF8; \
    $voice = New-Object Speech.Synthesis.SpeechSynthesizer; $voice.Rate = [int]$env:BATTLESHIP_RATE; \
    $voice.SelectVoiceByHints('NotSet', 'NotSet', 0, [CultureInfo]$env:BATTLESHIP_VOICE); $voice.Speak([Console]::In.ReadToEnd())";

const PROGRAMS: &[&str] = if cfg!(windows) {
    &["powershell"]
} else if cfg!(target_os = "macos") {
    &["say"]
} else {
    &["espeak-ng", "spd-say", "espeak"]
};

pub struct Utterance {
    pub text: String,
    pub language: &'static str,
    /// macOS knows voices by name, not by language.
    pub mac_voice: String,
    pub words_a_minute: u16,
    /// How many times the player had interrupted when this was queued.
    pub hushes: u64,
}

/// Speaks until the queue closes. A program that fails is never tried again.
pub async fn run(
    mut queue: mpsc::Receiver<Utterance>,
    mut hushes: watch::Receiver<u64>,
    events: mpsc::Sender<AudioEvent>,
) {
    let mut programs = PROGRAMS;
    while let Some(utterance) = queue.recv().await {
        while let [program, others @ ..] = programs {
            let interrupted = async {
                let _ = hushes.wait_for(|&count| count > utterance.hushes).await;
            };
            tokio::select! {
                biased;
                () = interrupted => {
                    silence(program).await;
                    break;
                }
                worked = speak(program, &utterance) => {
                    if worked.unwrap_or(false) {
                        break;
                    }
                    programs = others;
                }
            }
        }
        if programs.is_empty() {
            let _ = events.send(AudioEvent::Trouble(Fault::NoSpeech)).await;
            return;
        }
    }
}

/// Killing the program is enough, except where a server would go on speaking.
async fn silence(program: &str) {
    if program == "spd-say" {
        let _ = quiet(program).arg("--stop").status().await;
    }
}

/// A command that prints nothing, and is killed when it is dropped.
fn quiet(program: &str) -> Command {
    let mut command = Command::new(program);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .kill_on_drop(true);
    command
}

/// Says whether the program succeeded.
async fn speak(program: &str, utterance: &Utterance) -> io::Result<bool> {
    let mut command = quiet(program);
    let language = utterance.language;
    let rate = i32::from(utterance.words_a_minute);
    match program {
        "powershell" => command
            .args(["-NoProfile", "-Command", SAPI])
            .env("BATTLESHIP_RATE", relative_rate(rate, 10))
            .env("BATTLESHIP_VOICE", language),
        "say" => command.args([
            "-v",
            &utterance.mac_voice,
            "-r",
            &rate.to_string(),
            "-f",
            "-",
        ]),
        "spd-say" => command.args([
            "--pipe-mode",
            "--wait",
            "--language",
            language,
            "--rate",
            &relative_rate(rate, 100),
        ]),
        _ => command.args([
            "--stdin",
            "-b",
            "1",
            "-v",
            language,
            "-s",
            &rate.to_string(),
        ]),
    };
    let mut child = command.spawn()?;
    if let Some(mut input) = child.stdin.take() {
        input.write_all(as_data(&utterance.text).as_bytes()).await?;
    }
    Ok(child.wait().await?.success())
}

/// For programs whose rate goes from `-limit` to `limit`, with 0 for normal speech.
fn relative_rate(words_a_minute: i32, limit: i32) -> String {
    let scaled = (words_a_minute - 180) * limit / 200;
    scaled.clamp(-limit, limit).to_string()
}

/// One line, without these programs' markup: `[[phonemes]]`, `<ssml>` and `!-!COMMAND`.
fn as_data(text: &str) -> String {
    let is_markup = |c: char| c.is_control() || "[]<>&".contains(c);
    text.replace(is_markup, " ").replace("!-!", "! ! ") + "\n"
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_nick_cannot_become_markup() {
        let data = super::as_data("!-!SET x\n[[volm 0]] <audio src='a'/> \u{1}9S l'eau");
        assert_eq!(data, "! ! SET x   volm 0    audio src='a'/   9S l'eau\n");
    }
}
