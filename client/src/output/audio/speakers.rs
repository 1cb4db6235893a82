//! Gets samples to the speakers: by the sound server or the device, else by the system's player.

use std::{io, process::Stdio, sync::Arc, time::Duration};

use battleship_play::sound::RATE;
use tokio::{process::Command, time::timeout};

#[cfg(target_os = "linux")]
use super::sound_server::SoundServer;

/// Longer than any sound. A player that takes this long is stuck.
const PATIENCE: Duration = Duration::from_secs(4);

/// Each takes the name of a WAV file last.
const PLAYERS: &[&[&str]] = if cfg!(windows) {
    &[]
} else if cfg!(target_os = "macos") {
    &[&["afplay"]]
} else {
    &[&["pw-play"], &["paplay"], &["aplay", "-q"], &["play", "-q"]]
};

#[derive(Clone)]
pub enum Speakers {
    #[cfg(target_os = "linux")]
    Server(SoundServer),
    #[cfg(any(windows, target_os = "macos"))]
    Device,
    /// A program, and its arguments.
    Player(&'static [&'static str]),
    /// Nothing can play samples.
    Bell,
}

impl Speakers {
    /// The best way that can really play a moment of silence.
    pub async fn find() -> Self {
        #[cfg(target_os = "linux")]
        if let Ok(Some(server)) = timeout(PATIENCE, SoundServer::connect()).await {
            return Self::Server(server);
        }
        #[cfg(any(windows, target_os = "macos"))]
        if Self::Device.works().await {
            return Self::Device;
        }
        for player in PLAYERS.iter().copied().map(Self::Player) {
            if player.works().await {
                return player;
            }
        }
        Self::Bell
    }

    async fn works(&self) -> bool {
        self.play(vec![0; 64].into()).await
    }

    /// Plays interleaved stereo to its end, and says whether that worked.
    pub async fn play(&self, samples: Arc<[i16]>) -> bool {
        let playing = async {
            match self {
                #[cfg(target_os = "linux")]
                Self::Server(server) => server.play(&samples).await.is_ok(),
                #[cfg(any(windows, target_os = "macos"))]
                Self::Device => super::device::play(samples).await.is_ok(),
                Self::Player(command) => by_player(command, &samples).await.unwrap_or(false),
                Self::Bell => false,
            }
        };
        timeout(PATIENCE, playing).await.unwrap_or(false)
    }
}

/// Says whether the player succeeded.
async fn by_player(command: &[&str], samples: &[i16]) -> Result<bool, hound::Error> {
    let mut file = tempfile::Builder::new()
        .prefix("battleship")
        .suffix(".wav")
        .tempfile()?;
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(io::BufWriter::new(&mut file), format)?;
    for &sample in samples {
        writer.write_sample(sample)?;
    }
    writer.finalize()?;

    let path = file.into_temp_path();
    let mut player = Command::new(command[0]);
    player
        .args(&command[1..])
        .arg(&path)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .kill_on_drop(true);
    Ok(player.status().await?.success())
}
