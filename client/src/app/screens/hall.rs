//! A tournament between its games. It stays behind each of them.

use std::time::{Duration, Instant};

use battleship_play::{Contact, Effect, Hall, Hint, News, Place, Play, narrate::sentences};
use battleship_protocol::{Order, TournamentPhase, TournamentState};
use battleship_words::{Words, say};

use super::controls::{Controls, Transition};
use crate::{
    app::{
        hints::hint,
        io::{AppEffect, Exit, Mode},
        ui::Ui,
    },
    input::{Command, Instruction},
};

/// How many games are offered for watching: one for each digit.
pub const GAMES_OFFERED: usize = 9;

pub struct HallScreen {
    hall: Hall,
    /// The player has been told which key reads the standings.
    has_given_keys: bool,
}

impl HallScreen {
    pub fn open(state: TournamentState, ui: &mut Ui, now: Instant) -> Self {
        ui.spell_code(state.standings.code);
        ui.announcer.clear_screen();
        Self {
            hall: Hall::open(state, None, ui.voice(), now),
            has_given_keys: false,
        }
    }

    pub fn hall(&self) -> &Hall {
        &self.hall
    }

    pub fn hear(&mut self, state: TournamentState, now: Instant) {
        self.hall.hear(state, now);
    }

    pub fn hear_trouble(&mut self, news: &News) {
        self.hall.hear_trouble(news);
    }

    /// Leaves a game that is over, or only watched. Says whether it will.
    pub fn come_back(&mut self) -> bool {
        self.hall.come_back();
        self.hall.may_come_back()
    }

    /// The commands that apply in its games too.
    pub fn lasting_commands(&self) -> Vec<Command> {
        let rest = self.hall.bulletin().can_sit_out().then_some(Command::Rest);
        [Command::Standings].into_iter().chain(rest).collect()
    }

    /// Follows every input. It gives the new place, if the player must leave the last.
    pub fn tick(&mut self, play: Option<&Play>, ui: &mut Ui, now: Instant) -> Option<Place> {
        self.hall.set_voice(ui.voice());
        if let Some(play) = play {
            self.hall.note_play(play, now);
        }
        let place = self.hall.move_on(now);
        if place.is_some() {
            ui.close_dialog();
            ui.announcer.clear_screen();
        }
        for effect in self.hall.take_effects() {
            match effect {
                Effect::Send(request) => ui.request(AppEffect::SendToTournament(*request)),
                Effect::Announce(mut news) if self.hall.place() == Place::Hall => {
                    news.text = sentences([news.text, self.advice(ui.words())]);
                    ui.announcer.tell(news);
                }
                effect => ui.present(effect),
            }
        }
        place
    }

    fn advice(&mut self, words: &Words) -> String {
        let bulletin = self.hall.bulletin();
        if bulletin.is_sitting_out() && bulletin.can_sit_out() {
            say!(words, "press-to-play-again")
        } else if !std::mem::replace(&mut self.has_given_keys, true) {
            say!(words, "press-in-tournament")
        } else {
            String::new()
        }
    }

    pub fn wake_at(&self, mode: Mode, now: Instant) -> Option<Instant> {
        // The full screen counts the seconds down.
        let is_counting = mode == Mode::Screen
            && self.hall.place() == Place::Hall
            && self.hall.is_clock_running();
        let left = self
            .hall
            .time_left(now)
            .filter(|left| is_counting && !left.is_zero());
        let next_second =
            left.map(|left| now + Duration::new(0, left.subsec_nanos()) + Duration::from_millis(1));
        [self.hall.wake_at(), next_second]
            .into_iter()
            .flatten()
            .min()
    }

    /// Says how to get back, if the player has a place in a tournament that goes on.
    pub fn exit(&self, words: &Words) -> Exit {
        let bulletin = self.hall.bulletin();
        if bulletin.me().is_none() || bulletin.standings().phase == TournamentPhase::Over {
            return Exit::Quietly;
        }
        Exit::Saying(say!(words, "how-to-resume-tournament"))
    }

    /// The games under way, each with the number that watches it.
    fn games_report(&self, words: &Words) -> String {
        let bulletin = self.hall.bulletin();
        let games = bulletin.standings().games.iter().take(GAMES_OFFERED);
        let lines: Vec<String> = (1..)
            .zip(games)
            .map(|(number, game)| format!("{number}. {}.", bulletin.pairing(game)))
            .collect();
        let advice = (!lines.is_empty()).then(|| say!(words, "press-to-watch"));
        sentences([bulletin.headline()].into_iter().chain(lines).chain(advice))
    }

    fn watch(&mut self, number: usize, ui: &mut Ui) {
        let games = &self.hall.bulletin().standings().games;
        match number.checked_sub(1).and_then(|index| games.get(index)) {
            Some(game) => self.hall.watch(game.code),
            None => ui.announcer.refuse(say!(ui.words(), "hall-no-such-game")),
        }
    }
}

impl Controls for HallScreen {
    fn commands(&self) -> Vec<Command> {
        let mut commands = self.lasting_commands();
        commands.extend([Command::Turn, Command::Rules, Command::Games]);
        commands
    }

    fn run(&mut self, instruction: Instruction, ui: &mut Ui, now: Instant) -> Transition {
        let bulletin = self.hall.bulletin();
        match instruction {
            Instruction::Do(Command::Quit) => return Transition::Leave,
            Instruction::Do(Command::Standings) => self.hall.report(now),
            Instruction::Do(Command::Rest) if self.hall.contact() != Contact::Fine => {
                ui.announcer.refuse(say!(ui.words(), "link-lost"));
            }
            Instruction::Do(Command::Rest) => {
                let out = !bulletin.is_sitting_out();
                // In a game, nothing else would show that it was taken in.
                if self.hall.place() != Place::Hall {
                    let key = if out {
                        "rest-after-this-game"
                    } else {
                        "rest-cancelled"
                    };
                    ui.announcer.reply(say!(ui.words(), key));
                }
                self.hall.order(Order::SitOut { out });
            }
            Instruction::Do(Command::Turn) => ui.announcer.reply(self.games_report(ui.words())),
            Instruction::Do(Command::Rules) => ui.announcer.reply(sentences(bulletin.rules())),
            Instruction::Number(number) => self.watch(number, ui),
            _ => ui.refuse_for_now(),
        }
        Transition::Stay
    }

    fn help(&self, words: &Words) -> String {
        say!(words, "help-tournament")
    }

    fn describe(&self, command: Command, words: &Words) -> String {
        match command {
            Command::Turn => say!(words, "help-live-games"),
            _ => command.description(words),
        }
    }

    fn read_out(&self, ui: &mut Ui) {
        let text = sentences([
            self.hall.bulletin().headline(),
            hint(Hint::Help, ui.words()),
        ]);
        ui.announcer.aside(text);
    }
}
