//! The game's sounds, as WAV files. The page pans them and sets their volume.

use std::{io::Cursor, sync::OnceLock};

use battleship_play::{
    Sound,
    sound::{EVERY_SOUND, RATE, render},
};
use bytes::Bytes;
use http::{Response, header};

use super::{not_found, set};

/// A sound's file name, without `.wav`.
pub fn sound_name(sound: Sound, incoming: bool) -> &'static str {
    match (sound, incoming) {
        (Sound::Miss, false) => "miss",
        (Sound::Miss, true) => "incoming_miss",
        (Sound::Hit, false) => "hit",
        (Sound::Hit, true) => "incoming_hit",
        (Sound::Sunk, false) => "sunk",
        (Sound::Sunk, true) => "incoming_sunk",
        (Sound::Turn, _) => "turn",
        (Sound::Edge, _) => "edge",
        (Sound::Refusal, _) => "refusal",
        (Sound::Arrival, _) => "arrival",
        (Sound::Victory, _) => "victory",
        (Sound::Defeat, _) => "defeat",
    }
}

/// Every sound's name, in about the order that a game needs them.
pub fn names() -> [&'static str; EVERY_SOUND.len()] {
    EVERY_SOUND.map(|(sound, incoming)| sound_name(sound, incoming))
}

pub fn respond(file: &str) -> Response<Bytes> {
    /// Each is made when it is first asked for, which takes some milliseconds once.
    static MADE: [OnceLock<Bytes>; EVERY_SOUND.len()] = [const { OnceLock::new() }; _];
    let name = file.strip_suffix(".wav");
    let Some(index) = names().into_iter().position(|known| Some(known) == name) else {
        return not_found();
    };
    let (sound, incoming) = EVERY_SOUND[index];
    let make = || wav(&render(sound, incoming)).expect("a vector takes any write");
    let mut response = Response::new(MADE[index].get_or_init(make).clone());
    set(&mut response, header::CONTENT_TYPE, "audio/wav");
    // The build's hash does not cover the sounds, so they are not cached for good.
    set(&mut response, header::CACHE_CONTROL, "max-age=604800");
    response
}

fn wav(samples: &[f32]) -> hound::Result<Bytes> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format)?;
    for sample in samples {
        writer.write_sample((sample * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner().into())
}
