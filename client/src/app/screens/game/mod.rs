//! A game as a screen: news goes in to `play`, and its effects reach the player.

mod commands;
mod controls;
mod cursor_help;
mod invitation;
mod typing;

use std::{
    mem,
    time::{Duration, Instant},
};

use battleship_play::{
    Contact, Effect, FirstLayout, Intent, News, Opening, Play, Tally, narrate::sentences,
};
use battleship_protocol::{Cell, Phase, Seat};
use battleship_words::{Words, say};

pub use self::commands::report_for;
use self::{
    cursor_help::CursorHelp,
    typing::{BeforeLetter, TypedCell},
};
use crate::{
    app::{
        dialog::{Confirmation, Dialog},
        io::{Arrival, Exit, Mode},
        ui::Ui,
    },
    input::{Command, Instruction},
    visit::Progress,
};

pub struct GameScreen {
    play: Play,
    /// Its server stops when the player leaves.
    is_hosted_here: bool,
    /// The invitation at this computer's other addresses.
    other_links: Vec<String>,
    /// By the latest update, which the player may not have been told of yet.
    is_over: bool,
    /// A review is in front of it.
    is_hidden: bool,
    cursor_help: CursorHelp,
    /// Chat that the server did not take. The next line begins with it.
    unsent_chat: String,
    typed_cell: TypedCell,
    before_letter: BeforeLetter,
    /// The game's number and phase when a key was last taken.
    stage_at_last_key: Option<(u32, Phase)>,
    /// The cell that was clicked last, and whose grid it is in.
    last_click: Option<(Seat, Cell)>,
}

impl GameScreen {
    pub fn open(arrival: Arrival, ui: &mut Ui, now: Instant) -> Self {
        let code = arrival.update.view.code;
        let is_over = arrival.update.view.phase == Phase::Over;
        let is_hosted_here = arrival.address.as_ref().is_some_and(|it| it.is_hosted_here);
        let others = arrival.address.iter().flat_map(|shared| &shared.others);
        let other_links = others
            .map(|server| invitation::link(server, code))
            .collect();
        let opening = Opening {
            is_shared: false,
            voice: ui.voice(),
            invite: arrival
                .address
                .map(|address| invitation::invite(address, code)),
            first_layout: FirstLayout::Empty,
            seed: arrival.seed,
        };
        let last_visit = arrival
            .seat
            .as_ref()
            .and_then(|seat| seat.bookmark.as_ref());
        let (mut play, mut effects) = Play::resume(arrival.update, opening, last_visit, now);
        for pending in arrival.seat.into_iter().flat_map(|seat| seat.unanswered) {
            effects.extend(play.make(pending, now));
        }
        ui.spell_code(code);
        invitation::add_to_greeting(&play, &mut effects, ui);
        let mut game = Self {
            play,
            is_hosted_here,
            other_links,
            is_over,
            is_hidden: false,
            cursor_help: CursorHelp::default(),
            unsent_chat: String::new(),
            typed_cell: TypedCell::default(),
            before_letter: BeforeLetter::default(),
            stage_at_last_key: None,
            last_click: None,
        };
        game.present(effects, ui);
        game
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub(super) fn hide(&mut self) {
        self.is_hidden = true;
    }

    pub(super) fn show(&mut self) {
        self.is_hidden = false;
    }

    pub fn intend(&mut self, intent: Intent, ui: &mut Ui, now: Instant) {
        let effects = self.play.intend(intent, now);
        self.present(effects, ui);
    }

    pub fn receive(&mut self, news: News, ui: &mut Ui, now: Instant) {
        if let News::Update(update) = &news {
            self.is_over = update.view.phase == Phase::Over;
        }
        let effects = self.play.receive(news, now);
        self.present(effects, ui);
    }

    /// Tells of the tally that ends with the game with this number.
    pub fn add_tally(&mut self, game: u32, tally: Tally, ui: &mut Ui) {
        let effects = self.play.add_postscript(game, tally);
        self.present(effects, ui);
    }

    /// Does what is due, and closes a question that the game has overtaken.
    pub fn tick(&mut self, ui: &mut Ui, now: Instant) {
        self.play.set_voice(ui.voice());
        let effects = self.play.tick(now);
        // A rematch comes to the front.
        if self.play.view().phase != Phase::Over {
            self.show();
        }
        if let Some(Dialog::Confirmation { about, .. }) = ui.dialog()
            && let Confirmation::Move(question) = about
            && !self.play.can(question.needs())
        {
            ui.close_dialog();
        }
        self.present(effects, ui);
        self.cursor_help.give(&self.play, ui);
    }

    fn present(&mut self, effects: Vec<Effect>, ui: &mut Ui) {
        for effect in effects {
            match effect {
                Effect::Clear if !self.is_hidden => ui.announcer.clear_news(),
                // A script cannot go back to a line, so it only gets the refusal.
                Effect::Unsaid(text) if ui.mode() != Mode::Lines => {
                    self.unsent_chat = sentences([mem::take(&mut self.unsent_chat), text]);
                    ui.announcer
                        .add_to_latest(say!(ui.words(), "press-to-say-again"));
                }
                effect => ui.present(effect),
            }
        }
    }

    /// When it next needs a tick.
    pub fn wake_at(&self, mode: Mode, now: Instant) -> Option<Instant> {
        let due = [self.play.wake_at(), self.next_clock_change(mode, now)];
        due.into_iter().flatten().min()
    }

    /// The full screen counts the seconds down.
    fn next_clock_change(&self, mode: Mode, now: Instant) -> Option<Instant> {
        let left = self.play.turn_left(now)?;
        if mode != Mode::Screen || left.is_zero() {
            return None;
        }
        let rest_of_second = Duration::new(0, left.subsec_nanos());
        Some(now + rest_of_second + Duration::from_millis(1))
    }

    /// A script cannot see the game, so its lines wait for each answer and for the computer.
    pub fn is_ready_for(&self, line: Option<&str>, ui: &Ui) -> bool {
        let is_settled = !self.play.expects_news();
        let Some(line) = line.filter(|_| self.play.contact() != Contact::Fine) else {
            return is_settled;
        };
        // Without a link, a move waits for it. The player can still ask what is wrong, or leave.
        match Instruction::read(line, ui.words(), &[]) {
            Some(Instruction::Do(
                Command::Quit | Command::Turn | Command::Info | Command::Help,
            )) => true,
            _ => is_settled && (line.trim().is_empty() || ui.dialog().is_some()),
        }
    }

    pub fn progress(&self, now: Instant) -> Progress {
        Progress {
            bookmark: self.play.bookmark(),
            unanswered: self.play.unanswered().to_vec(),
            status: self.play.room_status(now),
        }
    }

    /// Whether leaving would keep a person waiting, with no other question to say so.
    pub fn would_keep_someone_waiting(&self) -> bool {
        self.is_playing() && !self.play.against_computer() && !self.is_hosted_here
    }

    /// Whether leaving would stop a server that someone may still want.
    fn would_stop_hosting(&self) -> bool {
        let view = self.play.view();
        let has_gone = view.opponent().is_some_and(|opponent| !opponent.online);
        self.is_hosted_here && (view.phase != Phase::Over || !has_gone)
    }

    /// Says how to get back into the game, if it is unfinished.
    pub fn exit(&self, words: &Words) -> Exit {
        if !self.is_playing() {
            Exit::Quietly
        } else if self.is_hosted_here {
            Exit::Saying(say!(words, "how-to-resume-host"))
        } else {
            Exit::Saying(say!(words, "how-to-resume"))
        }
    }

    fn is_playing(&self) -> bool {
        self.play.view().seat.is_some() && !self.is_over
    }
}
