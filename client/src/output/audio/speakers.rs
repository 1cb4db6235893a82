//! Gets samples to the speakers: by the sound server, else by the system's player.

use std::{io, process::Stdio, sync::Arc, time::Duration};

use battleship_play::sound::RATE;
use tokio::{process::Command, time::timeout};

/// Longer than any sound. A player that takes this long is stuck.
const PATIENCE: Duration = Duration::from_secs(4);

/// Each takes the name of a WAV file last. PowerShell gets it in a variable, not in its script.
const PLAYERS: &[&[&str]] = if cfg!(windows) {
    &[&[
        "powershell",
        "-NoProfile",
        "-Command",
        "(New-Object Media.SoundPlayer $env:BATTLESHIP_SOUND).PlaySync()",
    ]]
} else if cfg!(target_os = "macos") {
    &[&["afplay"]]
} else {
    &[&["pw-play"], &["paplay"], &["aplay", "-q"], &["play", "-q"]]
};

#[derive(Clone)]
pub enum Speakers {
    #[cfg(target_os = "linux")]
    Server(pulseaudio::Client),
    /// A program, and its arguments.
    Player(&'static [&'static str]),
    /// Nothing can play samples.
    Bell,
}

impl Speakers {
    /// The best way that can really play a moment of silence.
    pub async fn find() -> Self {
        #[cfg(target_os = "linux")]
        if let Some(client) = sound_server().await {
            return Self::Server(client);
        }
        for player in PLAYERS.iter().copied().map(Self::Player) {
            if player.play(vec![0; 64].into()).await {
                return player;
            }
        }
        Self::Bell
    }

    /// Plays interleaved stereo to its end, and says whether that worked.
    pub async fn play(&self, samples: Arc<[i16]>) -> bool {
        let playing = async {
            match self {
                #[cfg(target_os = "linux")]
                Self::Server(client) => by_server(client, &samples).await.is_ok(),
                Self::Player(command) => by_player(command, &samples).await.unwrap_or(false),
                Self::Bell => false,
            }
        };
        timeout(PATIENCE, playing).await.unwrap_or(false)
    }
}

#[cfg(target_os = "linux")]
async fn sound_server() -> Option<pulseaudio::Client> {
    let connecting = tokio::task::spawn_blocking(|| pulseaudio::Client::from_env(c"Battleship"));
    let in_time = timeout(PATIENCE, connecting).await.ok()?;
    let connected = in_time.ok()?;
    connected.ok()
}

/// One stream for each sound: the server mixes them, and nothing runs between sounds.
#[cfg(target_os = "linux")]
async fn by_server(
    client: &pulseaudio::Client,
    samples: &[i16],
) -> Result<(), pulseaudio::ClientError> {
    use pulseaudio::{AsPlaybackSource, protocol};

    let mut params = protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::S16Le,
            channels: 2,
            sample_rate: RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        ..Default::default()
    };
    // The whole sound is handed over at once, so it cannot run dry. Asking for it in small pieces
    // keeps the device's own buffer short.
    const MILLISECOND: u32 = RATE * 4 / 1000;
    params.buffer_attr.target_length = 2000 * MILLISECOND;
    params.buffer_attr.pre_buffering = 20 * MILLISECOND;
    params.buffer_attr.minimum_request_length = 20 * MILLISECOND;
    params.flags.early_requests = true;

    let bytes: Vec<u8> = samples.iter().flat_map(|it| it.to_le_bytes()).collect();
    let mut bytes = io::Cursor::new(bytes);
    let read = move |buffer: &mut [u8]| io::Read::read(&mut bytes, buffer).unwrap_or(0);
    let source = read.as_playback_source();
    let stream = client.create_playback_stream(params, source).await?;
    stream.play_all().await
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
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .kill_on_drop(true);
    if cfg!(windows) {
        player.env("BATTLESHIP_SOUND", &*path)
    } else {
        player.arg(&path)
    };
    Ok(player.status().await?.success())
}
