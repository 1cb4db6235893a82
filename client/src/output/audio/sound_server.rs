//! Plays through PulseAudio, or through PipeWire, which speaks the same protocol.

use std::{
    fs,
    io::{Cursor, Read},
    os::unix::net::UnixStream,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

use battleship_play::sound::RATE;
use pulseaudio::{AsPlaybackSource, Client, ClientError, protocol};
use tokio::task::spawn_blocking;

/// PipeWire ignores what a cookie holds, but refuses one of any other length.
const COOKIE_LENGTH: usize = 256;

/// In bytes of 16-bit stereo.
const MILLISECOND: u32 = RATE * 4 / 1000;

#[derive(Clone)]
pub struct SoundServer {
    client: Client,
    streams_opened: Arc<AtomicU32>,
}

impl SoundServer {
    pub async fn connect() -> Option<Self> {
        Some(Self {
            client: spawn_blocking(shake_hands).await.ok()??,
            streams_opened: Arc::default(),
        })
    }

    /// One stream for each sound: the server mixes them, and nothing runs between sounds.
    pub async fn play(&self, samples: &[i16]) -> Result<(), ClientError> {
        let bytes: Vec<u8> = samples.iter().flat_map(|it| it.to_le_bytes()).collect();
        let mut bytes = Cursor::new(bytes);
        let read = move |buffer: &mut [u8]| bytes.read(buffer).unwrap_or(0);
        let source = read.as_playback_source();
        let params = self.next_stream();
        let stream = self.client.create_playback_stream(params, source).await?;
        stream.play_all().await
    }

    fn next_stream(&self) -> protocol::PlaybackStreamParams {
        let mut params = protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format: protocol::SampleFormat::S16Le,
                channels: 2,
                sample_rate: RATE,
            },
            channel_map: protocol::ChannelMap::stereo(),
            // Streams that share this number are tied together, and silence each other.
            sync_id: self.streams_opened.fetch_add(1, Ordering::Relaxed),
            ..Default::default()
        };
        // The whole sound is handed over at once, so it cannot run dry. Asking for it in small pieces
        // keeps the device's own buffer short.
        params.buffer_attr.target_length = 2000 * MILLISECOND;
        params.buffer_attr.pre_buffering = 20 * MILLISECOND;
        params.buffer_attr.minimum_request_length = 20 * MILLISECOND;
        params.flags.early_requests = true;
        params
    }
}

fn shake_hands() -> Option<Client> {
    let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?;
    let saved = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    let mut cookie = saved.unwrap_or_default();
    cookie.resize(COOKIE_LENGTH, 0);
    Client::new_unix(c"Battleship", socket, Some(cookie)).ok()
}
