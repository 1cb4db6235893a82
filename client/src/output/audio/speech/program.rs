//! Speech by a program that lasts for one utterance. Text reaches it on standard input only.

use std::{io, process::Stdio};

use tokio::{io::AsyncWriteExt, process::Command};

use super::{Failure, Stop, Utterance, as_data, relative_rate};

const SAPI: &str = "Add-Type -AssemblyName System.Speech; [Console]::InputEncoding = [Text.Encoding]::UTF8; \
    $voice = New-Object Speech.Synthesis.SpeechSynthesizer; $voice.Rate = [int]$env:BATTLESHIP_RATE; \
    $voice.SelectVoiceByHints('NotSet', 'NotSet', 0, [CultureInfo]$env:BATTLESHIP_VOICE); $voice.Speak([Console]::In.ReadToEnd())";

/// Keeps PowerShell off the game's console, whose modes and code page it would change.
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub enum Program {
    /// With the name that it is installed under.
    Espeak(&'static str),
    Say,
    PowerShell,
}

impl Program {
    /// Speaks to the end, or until `stop`, which kills the program.
    pub(super) async fn speak(
        &self,
        utterance: &Utterance,
        stop: impl Future<Output = Stop>,
    ) -> Result<(), Failure> {
        tokio::select! {
            outcome = self.run(utterance) => outcome,
            stop = stop => stop.outcome(),
        }
    }

    async fn run(&self, utterance: &Utterance) -> Result<(), Failure> {
        let mut command = self.command(utterance);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        #[cfg(windows)]
        command.creation_flags(CREATE_NO_WINDOW);
        let mut child = command.spawn().map_err(not_started)?;
        if let Some(mut input) = child.stdin.take() {
            let line = as_data(&utterance.text) + "\n";
            input.write_all(line.as_bytes()).await?;
        }
        let ending = child.wait_with_output().await?;
        if !ending.status.success() {
            return Err(Failure::Broken);
        }
        // When espeak cannot open the audio device, it says so and then exits with 0.
        let complaints = String::from_utf8_lossy(&ending.stderr);
        if complaints.lines().any(|line| line.starts_with("error: ")) {
            return Err(Failure::NoAudioDevice);
        }
        Ok(())
    }

    fn command(&self, utterance: &Utterance) -> Command {
        let rate = utterance.words_a_minute;
        let mut command = Command::new(self.name());
        match self {
            Self::Espeak(_) => command
                .args(["--stdin", "-b", "1"])
                .args(["-v", utterance.language])
                .args(["-s", &rate.to_string()]),
            Self::Say => command
                .args(["-v", &utterance.mac_voice])
                .args(["-r", &rate.to_string()])
                .args(["-f", "-"]),
            Self::PowerShell => command
                .args(["-NoProfile", "-Command", SAPI])
                .env("BATTLESHIP_RATE", relative_rate(rate, 10))
                .env("BATTLESHIP_VOICE", utterance.language),
        };
        command
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Espeak(name) => name,
            Self::Say => "say",
            Self::PowerShell => "powershell",
        }
    }
}

pub(super) fn not_started(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::NotFound => Failure::NotInstalled,
        _ => Failure::Broken,
    }
}
