//! Sound and speech. Both run apart from the keys, and drop what they cannot keep up with.

mod output;
mod sounds;
mod speech;
mod synth;

use std::{collections::HashMap, sync::Arc, time::Duration};

use battleship_words::{Words, say};
use tokio::{
    sync::{mpsc, watch},
    task::{JoinHandle, JoinSet},
    time::{sleep, timeout},
};

use self::{output::Output, speech::Utterance};
use crate::{
    app::{Cue, Sound},
    fault::Fault,
    settings::Settings,
};

/// With whether it is incoming, in about the order that a game needs them.
const EVERY_SOUND: [(Sound, bool); 12] = [
    (Sound::Edge, false),
    (Sound::Turn, false),
    (Sound::Refusal, false),
    (Sound::Miss, false),
    (Sound::Hit, false),
    (Sound::Miss, true),
    (Sound::Hit, true),
    (Sound::Arrival, false),
    (Sound::Sunk, false),
    (Sound::Sunk, true),
    (Sound::Victory, false),
    (Sound::Defeat, false),
];

const SOUNDS_AT_ONCE: usize = 8;

/// How long a spoken error may keep the program from ending.
const LAST_WORDS: Duration = Duration::from_secs(15);

pub enum Heard {
    /// The terminal's bell should stand in for a sound.
    Bell,
    Trouble(Fault),
}

pub struct Audio {
    /// `None` until sound is first wanted.
    cues: Option<mpsc::Sender<(Cue, u16)>>,
    utterances: mpsc::Sender<Utterance>,
    hushes: watch::Sender<u64>,
    speaker: JoinHandle<()>,
    tell: mpsc::Sender<Heard>,
    heard: mpsc::Receiver<Heard>,
}

impl Audio {
    pub fn new(settings: &Settings) -> Self {
        let ((tell, heard), (utterances, queue), (hushes, hushed)) =
            (mpsc::channel(8), mpsc::channel(64), watch::channel(0));
        let speaker = tokio::spawn(speech::run(queue, hushed, tell.clone()));
        let cues = (!settings.mute).then(|| start_playing(tell.clone()));
        Self {
            cues,
            utterances,
            hushes,
            speaker,
            tell,
            heard,
        }
    }

    pub fn play(&mut self, cue: Cue, settings: &Settings) {
        if settings.volume > 0 {
            let _ = self
                .cues
                .get_or_insert_with(|| start_playing(self.tell.clone()))
                .try_send((cue, settings.volume));
        }
    }

    pub fn speak(&self, text: String, words: &Words, settings: &Settings) {
        let (language, mac_voice, hushes) = (
            words.language().code(),
            say!(words, "mac-voice"),
            *self.hushes.borrow(),
        );
        let _ = self.utterances.try_send(Utterance {
            text,
            language,
            mac_voice,
            words_a_minute: settings.speech_rate,
            hushes,
        });
    }

    pub fn hush(&self) {
        self.hushes.send_modify(|count| *count += 1);
    }

    pub async fn next(&mut self) -> Heard {
        self.heard.recv().await.expect("this holds a sender")
    }

    /// With `let_finish`, what is queued is still spoken.
    pub async fn close(self, let_finish: bool) {
        if !let_finish {
            self.hush();
        }
        drop(self.utterances);
        let _ = timeout(LAST_WORDS, self.speaker).await;
    }
}

/// On a thread of its own, so that synthesis never delays a key or the link.
fn start_playing(tell: mpsc::Sender<Heard>) -> mpsc::Sender<(Cue, u16)> {
    let (sender, cues) = mpsc::channel(SOUNDS_AT_ONCE);
    // With a runtime of its own too: the main one stops first, and its timers would then panic.
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        runtime.map(|runtime| runtime.block_on(keep_playing(cues, tell)))
    });
    sender
}

async fn keep_playing(mut cues: mpsc::Receiver<(Cue, u16)>, tell: mpsc::Sender<Heard>) {
    let find = async || {
        let output = Output::find().await;
        let trouble = match output {
            Output::Bell => Some(Fault::NoSoundAtAll),
            // Elsewhere, the system's player is the usual way.
            Output::Player(_) if cfg!(target_os = "linux") => Some(Fault::NoSoundServer),
            _ => None,
        };
        trouble.map(|fault| tell.try_send(Heard::Trouble(fault)));
        output
    };
    let (mut output, mut rendered, mut playing) =
        (find().await, HashMap::new(), JoinSet::<bool>::new());
    let mut unrendered = EVERY_SOUND.into_iter().peekable();
    loop {
        let (cue, volume) = tokio::select! {
            biased;
            cue = cues.recv() => match cue {
                Some(cue) => cue,
                None => return,
            },
            Some(worked) = playing.join_next() => {
                // The sound server may have restarted, or gone.
                if !worked.unwrap_or(false) {
                    playing.shutdown().await;
                    output = find().await;
                }
                continue;
            }
            () = tokio::task::yield_now(), if unrendered.peek().is_some() && !matches!(output, Output::Bell) => {
                rendered.extend(unrendered.next().map(|(sound, incoming)| ((sound, incoming), sounds::render(sound, incoming))));
                continue;
            }
        };
        if matches!(output, Output::Bell) {
            // Every bell sounds the same, so only those that call for attention ring.
            if !matches!(cue.sound, Sound::Miss | Sound::Hit | Sound::Sunk) {
                let _ = tell.try_send(Heard::Bell);
            }
        } else if playing.len() < SOUNDS_AT_ONCE {
            let mono = rendered
                .entry((cue.sound, cue.incoming))
                .or_insert_with(|| sounds::render(cue.sound, cue.incoming));
            let (samples, output): (Arc<[i16]>, _) =
                (sounds::place(mono, cue.pan, volume).into(), output.clone());
            playing.spawn(async move {
                sleep(cue.after).await;
                output.play(samples).await
            });
        }
    }
}
