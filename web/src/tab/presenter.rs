//! How this page's player wants to be told things.

use std::time::Duration;

use battleship_play::{
    Preferences, Tone, Voice,
    narrate::{for_ear, for_speech},
};
use battleship_protocol::Code;
use battleship_words::Language;

use super::hints;
use crate::channel::{InputMethod, PageSettings, Saying};

#[derive(Clone, Copy)]
pub struct Presenter {
    voice: Voice,
    /// If the page speaks for itself: whether it spells cells.
    speech: Option<bool>,
}

impl Presenter {
    pub fn new(language: Language) -> Self {
        Self {
            voice: Voice {
                words: language.isolating_words(),
                hints: hints::for_buttons,
                // The cursor's cell has a label of its own.
                shows_focus: false,
                may_be_heard: true,
                preferences: Preferences::default(),
            },
            speech: None,
        }
    }

    pub fn voice(&self) -> Voice {
        self.voice
    }

    pub fn apply(&mut self, settings: PageSettings) {
        let pace_ms = settings.pace_ms.min(Preferences::LONGEST_PACE_MS);
        let is_pointing = matches!(
            settings.input_method,
            InputMethod::Pointer | InputMethod::Finger
        );
        self.voice.may_be_heard = settings.speak || settings.input_method != InputMethod::Finger;
        self.voice.preferences = Preferences {
            brief: !settings.jokes,
            mute_chat: !settings.chat,
            pace: Duration::from_millis(pace_ms.into()),
            by_ear: settings.speak || !is_pointing,
            careful: true,
        };
        self.voice.hints = match settings.input_method {
            InputMethod::Keyboard => hints::for_keys,
            InputMethod::Pointer | InputMethod::Finger | InputMethod::Unknown => hints::for_buttons,
        };
        self.speech = settings.speak.then_some(settings.spell_cells);
    }

    /// A text as it is shown, read out and spoken. `None` if it is empty.
    pub fn saying(
        &self,
        text: String,
        heard: Option<String>,
        tone: Option<Tone>,
        code: Option<Code>,
    ) -> Option<Saying> {
        if text.is_empty() {
            return None;
        }
        let mut saying = as_written(text, tone);
        self.word_for_the_ear(&mut saying, heard, code);
        Some(saying)
    }

    fn word_for_the_ear(&self, saying: &mut Saying, heard: Option<String>, code: Option<Code>) {
        let words = self.voice.words;
        let mut heard = for_ear(words, heard.as_ref().unwrap_or(&saying.text));
        if heard.contains('\n') {
            heard = with_full_stops(&heard);
        }
        let speak = |spell_cells| for_speech(words, &heard, code, spell_cells);
        saying.spoken = self.speech.map(speak);
        // A screen reader would take the game's code for a word, too.
        if code.is_some_and(|code| heard.contains(code.as_str())) {
            heard = speak(false);
        }
        saying.heard = (heard != saying.text).then_some(heard);
    }
}

/// With no other wording for the ear.
pub fn as_written(text: String, tone: Option<Tone>) -> Saying {
    Saying {
        text,
        tone: tone.map(tone_name),
        is_postscript: false,
        heard: None,
        spoken: None,
    }
}

/// The end of a line is not heard, so an address would run on into the next sentence.
fn with_full_stops(text: &str) -> String {
    let mut stopped = String::new();
    for line in text.lines() {
        if stopped.ends_with(char::is_alphanumeric) {
            stopped.push('.');
        }
        if !stopped.is_empty() {
            stopped.push('\n');
        }
        stopped += line;
    }
    stopped
}

fn tone_name(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Good => "good",
        Tone::Bad => "bad",
        Tone::Chat => "chat",
    }
}
