//! How every screen reaches the player: announcements, dialogs and effects, as the mode and the
//! settings call for.

use std::{mem, time::Duration};

use battleship_play::{
    Effect, Hint, Preferences, Sound, Voice,
    narrate::{for_ear, for_speech, sentences},
    read_text,
};
use battleship_protocol::{Code, Nick};
use battleship_words::{Words, say};

use super::{
    announcer::{Announcer, Output},
    dialog::{Confirmation, Dialog, Page, Prompt},
    hints::hint,
    io::{AppEffect, Exit, Mode},
};
use crate::{
    address::Address,
    fault::Fault,
    settings::{Setting, Settings},
};

/// It knows no screen. A setting changes only through a method that also has it saved.
pub struct Ui {
    pub announcer: Announcer,
    settings: Settings,
    mode: Mode,
    /// While there is one, it gets the keys.
    dialog: Option<Dialog>,
    /// The latest game's code, which speech spells out.
    last_code: Option<Code>,
    /// What the input that is being handled has asked for so far.
    effects: Vec<AppEffect>,
}

impl Ui {
    pub fn new(settings: Settings, mode: Mode) -> Self {
        let mut announcer = Announcer::default();
        match mode {
            Mode::Screen => {}
            Mode::Plain => announcer.aside(say!(settings.words(), "plain-keys")),
            Mode::Lines => announcer.aside(say!(settings.words(), "plain-lines")),
        }
        Self {
            announcer,
            settings,
            mode,
            dialog: None,
            last_code: None,
            effects: Vec::new(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    #[cfg(test)]
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    pub fn words(&self) -> &'static Words {
        self.settings.words()
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether the player listens, to a screen reader or to the game's own speech.
    pub fn is_by_ear(&self) -> bool {
        self.mode == Mode::Plain || self.settings.speak
    }

    /// How `play` is to speak to this player.
    pub fn voice(&self) -> Voice {
        let preferences = Preferences {
            brief: self.settings.brief,
            mute_chat: self.settings.mute_chat,
            pace: Duration::from_millis(self.settings.pace_ms.into()),
            by_ear: self.is_by_ear(),
            // A script cannot see a question, and its next line would be taken for the answer.
            careful: self.mode != Mode::Lines,
        };
        Voice {
            shows_focus: true,
            may_be_heard: true,
            words: self.words(),
            hints: hint,
            preferences,
        }
    }

    /// The player's nick, or else their language's usual one.
    pub fn nick(&self) -> Nick {
        if let Some(nick) = &self.settings.nick {
            return nick.clone();
        }
        let usual = say!(self.words(), "default-nick");
        usual.parse().expect("a test checks it in each language")
    }

    pub fn set_nick(&mut self, typed: &str) -> Result<(), Fault> {
        self.settings.nick = Some(read_text(typed).map_err(Fault::Text)?);
        self.request(AppEffect::Remember(Setting::NICK));
        Ok(())
    }

    pub fn set_server(&mut self, server: Address) {
        self.settings.server = Some(server);
        self.request(AppEffect::Remember(Setting::SERVER));
    }

    /// Moves a setting up or down.
    pub fn change_setting(&mut self, setting: Setting, by: i8) {
        if !self.settings.change(setting, by) {
            return;
        }
        if setting == Setting::VOLUME || setting == Setting::MUTE {
            // So that the player hears how loud it is now.
            self.announcer.sound(Sound::Turn);
        }
        self.request(AppEffect::Remember(setting));
    }

    pub fn toggle_sound(&mut self) {
        self.change_setting(Setting::MUTE, 1);
        let key = if self.settings.mute {
            "sound-off"
        } else {
            "sound-on"
        };
        self.announcer.remark(say!(self.words(), key));
    }

    pub fn toggle_chat(&mut self) {
        self.change_setting(Setting::MUTE_CHAT, 1);
        let key = if self.settings.mute_chat {
            "chat-off"
        } else {
            "chat-on"
        };
        self.announcer.remark(say!(self.words(), key));
    }

    /// Goes between the full screen and plain mode, at once and for the runs to come.
    pub fn switch_mode(&mut self) {
        self.settings.plain = self.mode == Mode::Screen;
        self.request(AppEffect::Remember(Setting::PLAIN));
        if !self.settings.plain {
            self.mode = Mode::Screen;
            return;
        }
        self.mode = Mode::Plain;
        self.close_page();
        self.announcer.aside(say!(self.words(), "plain-chosen"));
    }

    /// From now on, speech spells this code out.
    pub fn spell_code(&mut self, code: Code) {
        self.last_code = Some(code);
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn close_dialog(&mut self) -> Option<Dialog> {
        self.dialog.take()
    }

    /// Puts back a dialog that the player has already been told of.
    pub fn reopen(&mut self, dialog: Dialog) {
        self.dialog = Some(dialog);
    }

    pub fn close_page(&mut self) {
        self.dialog.take_if(|it| matches!(it, Dialog::Page(_)));
    }

    pub fn confirm(&mut self, about: Confirmation) {
        let text = about.text(self.mode, self.words());
        let heard = about.heard(&text, self.words());
        self.announcer.aside_as(text.clone(), heard);
        self.dialog = Some(Dialog::Confirmation { about, text });
    }

    pub fn prompt(&mut self, prompt: Prompt) {
        let label = prompt.label(self.words());
        // With keys, the console shows the line as it is typed.
        if self.mode == Mode::Lines {
            self.announcer.aside(label);
        } else {
            self.announcer.speak(format!("{label} {}", prompt.text()));
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    /// Only a prompt takes pasted text.
    pub fn paste(&mut self, text: &str) {
        let words = self.words();
        if let Some(Dialog::Prompt(prompt)) = &mut self.dialog {
            let heard = prompt.paste(text, words);
            self.announcer.speak(heard);
        } else {
            self.announcer.refuse(say!(words, "paste-refused"));
        }
    }

    pub fn show_page(&mut self, page: Page) {
        let words = self.words();
        self.announcer
            .aside_as(page.written(words), Some(page.heard(words)));
        if self.mode == Mode::Screen {
            self.dialog = Some(Dialog::Page(page));
        }
    }

    /// Tells of a fault that the program outlives.
    pub fn report(&mut self, fault: &Fault) {
        self.announcer.refuse(fault.text(self.words()));
    }

    /// Refuses an instruction that means nothing on this screen.
    pub fn refuse_for_now(&mut self) {
        let words = self.words();
        let text = sentences([say!(words, "does-not-apply"), hint(Hint::Help, words)]);
        self.announcer.refuse(text);
    }

    /// Carries out what a game or a review asks for.
    pub fn present(&mut self, effect: Effect) {
        match effect {
            Effect::Announce(it) => self.announcer.tell(it),
            Effect::Postscript(text) => self.announcer.add_to_latest(text),
            Effect::Describe(text) => self.announcer.describe(text),
            Effect::Aside(text) => self.announcer.aside(text),
            Effect::Point(text) => self.announcer.point(text),
            Effect::Focus(text) => self.announcer.set_focus(text),
            Effect::Clear => self.announcer.clear_screen(),
            Effect::Sound(cue) => self.announcer.sound(cue),
            Effect::Ask(question) => self.confirm(Confirmation::Move(question)),
            Effect::Send(request) => self.request(AppEffect::Send(*request)),
            Effect::Keep(record) => self.request(AppEffect::SaveRecord(record)),
            // The terminal animates nothing. A game keeps its own moves and unsent chat.
            Effect::Land(_) | Effect::Settled(_) | Effect::Unsaid(_) => {}
        }
    }

    /// Asks the event loop to do something.
    pub fn request(&mut self, effect: AppEffect) {
        self.effects.push(effect);
    }

    pub fn quit(&mut self, exit: Exit) {
        let exit = match exit {
            Exit::Saying(text) if self.mode == Mode::Plain => {
                Exit::Saying(for_ear(self.words(), &text))
            }
            exit => exit,
        };
        self.request(AppEffect::Quit(exit));
    }

    /// What has been requested since the last call, and then what there is to print, speak and play.
    pub fn take_effects(&mut self) -> Vec<AppEffect> {
        for output in self.announcer.take_outputs() {
            self.deliver(output);
        }
        mem::take(&mut self.effects)
    }

    fn deliver(&mut self, output: Output) {
        match output {
            Output::Text { written, heard } => {
                let is_silent = heard.as_deref() == Some("");
                let heard = for_ear(self.words(), heard.as_ref().unwrap_or(&written));
                if !is_silent {
                    self.speak(&heard);
                }
                match self.mode {
                    Mode::Screen => {}
                    Mode::Plain if is_silent => {}
                    Mode::Plain => self.effects.push(AppEffect::Print(heard)),
                    // Scripts match these lines, so they stay as they are written.
                    Mode::Lines => self.effects.push(AppEffect::Print(written)),
                }
            }
            Output::SpeechOnly(text) => self.speak(&text),
            Output::Sound(_) if self.settings.mute => {}
            Output::Sound(cue) => self.effects.push(AppEffect::Sound(cue)),
        }
    }

    fn speak(&mut self, text: &str) {
        if self.settings.speak {
            let spoken = for_speech(
                self.words(),
                text,
                self.last_code,
                self.settings.spell_cells,
            );
            self.effects.push(AppEffect::Speak(spoken));
        }
    }
}
