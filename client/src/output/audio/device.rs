//! Plays through the default output device: by WASAPI on Windows, and by Core Audio on macOS.

use std::{
    panic::{self, UnwindSafe},
    sync::{
        Arc, Once,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use cpal::{
    Device, ErrorKind,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use tokio::sync::mpsc;

use super::playhead::Playhead;

const TIME_TO_OPEN: Duration = Duration::from_secs(2);

/// Plays interleaved stereo to its end.
///
/// One stream for each sound: the system mixes them, headphones are used as soon as they are plugged
/// in, and no idle stream keeps the computer awake.
///
/// Always call it from the same thread: on Windows, cpal's objects die with the first that used them.
pub async fn play(samples: Arc<[i16]>) -> Result<(), cpal::Error> {
    let device = default_device().ok_or(cpal::Error::new(ErrorKind::DeviceNotAvailable))?;
    // To ask for any other rate would change it for every program on a Mac.
    let config = device.default_output_config()?.config();
    let mut playhead = Playhead::new(samples, config.sample_rate, config.channels);

    let (finished, mut outcome) = mpsc::channel(1);
    let failed = finished.clone();
    let on_demand = move |buffer: &mut [f32], _: &_| {
        playhead.fill(buffer);
        if playhead.has_finished() {
            let _ = finished.try_send(Ok(()));
        }
    };
    let on_error = move |error: cpal::Error| {
        if ends_the_stream(error.kind()) {
            let _ = failed.try_send(Err(error));
        }
    };
    let stream = device.build_output_stream(config, on_demand, on_error, Some(TIME_TO_OPEN))?;
    stream.play()?;
    let vanished = Err(cpal::Error::new(ErrorKind::StreamInvalidated));
    outcome.recv().await.unwrap_or(vanished)
}

fn ends_the_stream(kind: ErrorKind) -> bool {
    !matches!(
        kind,
        ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun
    )
}

fn default_device() -> Option<Device> {
    // cpal panics on a Windows that has no audio system at all.
    catch_quietly(|| cpal::default_host().default_output_device())?
}

/// `None` if it panics. The usual hook is skipped, since that would give the terminal back mid-game.
fn catch_quietly<T>(attempt: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    static IS_CATCHING: AtomicBool = AtomicBool::new(false);
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let sound_thread = thread::current().id();
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let is_expected =
                IS_CATCHING.load(Ordering::Relaxed) && thread::current().id() == sound_thread;
            if !is_expected {
                usual_hook(panic);
            }
        }));
    });
    IS_CATCHING.store(true, Ordering::Relaxed);
    let outcome = panic::catch_unwind(attempt);
    IS_CATCHING.store(false, Ordering::Relaxed);
    outcome.ok()
}
