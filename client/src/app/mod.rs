//! The client's state, and what each input does to it. No I/O and no clock: it returns effects.

mod command;
mod dialog;
mod game;
mod input;
mod io;
mod menu;
mod narrate;
mod out;
mod replay;
#[cfg(test)]
pub mod tests;

use std::time::Instant;

use battleship_protocol::{Nick, Phase};
use battleship_words::{Words, say};

pub use self::{
    command::Command,
    dialog::{Dialog, Page},
    game::{Contact, Game},
    io::*,
    menu::Menu,
    narrate::{Narrator, Sight, ship_name},
    out::{Out, Tone},
    replay::{Replay, Review, rounded_percent},
};
use self::{
    command::Order,
    dialog::{Purpose, Question},
    menu::{Choice, Kind},
};
use crate::{
    fault::Fault,
    files::Place,
    record::Story,
    settings::{Setting, Settings},
};

enum Visit {
    None,
    Connecting(Plan),
    Playing(Box<Game>),
}

/// What is in front, apart from any [`Dialog`].
#[derive(Clone, Copy)]
pub enum Screen<'a> {
    Menu(&'a Menu),
    Connecting,
    Game(&'a Game),
    Replay(&'a Replay),
}

pub struct App {
    pub out: Out,
    pub dialog: Option<Dialog>,
    menu: Menu,
    visit: Visit,
    replay: Option<Replay>,
    /// The menu that the program began with. Leaving that, or a game begun without one, ends it.
    first_menu: Option<Kind>,
    /// Offered again, so that a typing mistake is mended and not retyped.
    last_invitation: String,
}

impl App {
    pub fn new(words: Words, settings: Settings, mode: Mode, seed: u64) -> Self {
        let mut out = Out::new(words, settings, mode, seed);
        if mode != Mode::Screen {
            out.aside(say!(
                out.words,
                if mode == Mode::Plain {
                    "plain-keys"
                } else {
                    "plain-lines"
                }
            ));
        }
        Self {
            out,
            dialog: None,
            menu: Menu::default(),
            visit: Visit::None,
            replay: None,
            first_menu: None,
            last_invitation: String::new(),
        }
    }

    pub fn screen(&self) -> Screen<'_> {
        match (&self.replay, &self.visit) {
            (Some(replay), _) => Screen::Replay(replay),
            (None, Visit::Playing(game)) => Screen::Game(game),
            (None, Visit::Connecting(_)) => Screen::Connecting,
            (None, Visit::None) => Screen::Menu(&self.menu),
        }
    }

    pub fn handle(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        match input {
            Input::Start(start) => self.start(start),
            Input::Key(key) => self.key(key),
            Input::Line(line) => self.line(&line),
            Input::Paste(text) => self.paste(&text),
            Input::Click(owner, cell) => {
                if let (Visit::Playing(game), None, None) =
                    (&mut self.visit, &self.replay, &self.dialog)
                {
                    game.aim(owner, cell, &mut self.out);
                }
            }
            Input::News(news, venue) => self.news(news, venue, now),
            Input::Tick => {}
            Input::Seats(seats) => self.menu.show_main(seats, &mut self.out),
            Input::Records(records) if records.is_empty() => match self.first_menu {
                Some(Kind::Records) => self.quit(Ok(Some(say!(self.out.words, "record-none")))),
                _ => self.out.reply(say!(self.out.words, "record-none")),
            },
            Input::Records(records) => self.menu.show_records(records, &mut self.out),
            Input::Story(story) => self.review(story.map(|story| *story)),
            Input::Warning(fault) => self.out.announce(fault.words(&self.out.words), Tone::Bad),
        }
        if let Visit::Playing(game) = &mut self.visit {
            game.tick(now, &mut self.out);
            // The rematch has begun, and must not wait behind the last game's review.
            if game.view.phase != Phase::Over {
                self.replay = None;
            } else if self.dialog == Some(Dialog::Question(Question::Resign)) {
                self.dialog = None;
            }
        }
        std::mem::take(&mut self.out.effects)
    }

    /// When [`Input::Tick`] is next needed. While nothing is due, the program sleeps.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        let Visit::Playing(game) = &self.visit else {
            return None;
        };
        game.wake_at(now, &self.out)
    }

    /// Whether a piped line, or the end of the input, can be acted on yet.
    pub fn is_ready_for(&self, line: Option<&str>) -> bool {
        match &self.visit {
            Visit::None => true,
            Visit::Connecting(_) => false,
            Visit::Playing(game) if game.contact == Contact::Fine => !game.expects_news(),
            Visit::Playing(game) => {
                match line.and_then(|line| Order::read(line, &self.out.words, &[])) {
                    Some(Order::Do(
                        Command::Quit | Command::Turn | Command::Info | Command::Help,
                    )) => true,
                    _ => {
                        line.is_none_or(|line| line.trim().is_empty() || self.dialog.is_some())
                            && !game.expects_news()
                    }
                }
            }
        }
    }

    fn start(&mut self, start: Start) {
        let kind = match start {
            Start::Play(plan) => return self.play(plan),
            Start::Record(path) => return self.out.effects.push(Effect::LoadRecord(path)),
            Start::Menu => Kind::Main,
            Start::Settings => Kind::Settings,
            Start::Records => Kind::Records,
        };
        self.first_menu = Some(kind);
        self.show(kind);
    }

    fn show(&mut self, kind: Kind) {
        match kind {
            Kind::Main => self.out.effects.push(Effect::ListSeats),
            Kind::Records => self.out.effects.push(Effect::ListRecords),
            Kind::Options(place) => self.menu.show_options(place, &mut self.out),
            Kind::Settings => self.menu.show_settings(&mut self.out),
        }
    }

    fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Play(plan) => self.play(plan),
            Choice::Ask(purpose) => self.ask(purpose),
            Choice::Quit => self.quit(Ok(None)),
            Choice::Show(kind) => {
                self.out.clear_screen();
                self.show(kind);
            }
        }
    }

    fn play(&mut self, plan: Plan) {
        let meets_people = matches!(plan, Plan::Join(_) | Plan::Create { computer: None, .. });
        if meets_people && self.out.settings.nick.is_none() && self.out.mode != Mode::Lines {
            return self.ask(Purpose::Nick(Some(plan)));
        }
        let nick = self
            .out
            .settings
            .nick
            .clone()
            .or_else(|| self.default_nick());
        self.out
            .effects
            .extend(nick.map(|nick| Effect::Open(plan.clone(), nick)));
        self.visit = Visit::Connecting(plan);
    }

    fn default_nick(&self) -> Option<Nick> {
        say!(self.out.words, "default-nick").parse().ok()
    }

    fn news(&mut self, news: News, venue: Option<Venue>, now: Instant) {
        match (&mut self.visit, news, venue) {
            (Visit::None, ..) => {}
            (_, News::Failed(fault), _) => self.fail(&fault),
            (Visit::Playing(game), news, _) => game.receive(news, now, &mut self.out),
            (Visit::Connecting(plan), News::Update(update), Some(venue)) => {
                let server = match plan {
                    Plan::Create {
                        place: Place::Server(server),
                        ..
                    } => Some(server.clone()),
                    Plan::Join(invitation) | Plan::Watch(invitation) => {
                        Some(invitation.server.clone())
                    }
                    _ => None,
                };
                if server.is_some() {
                    self.out.settings.server = server;
                    self.out.effects.push(Effect::Remember(Setting::Server));
                }
                if self.first_menu.is_some() {
                    self.out.clear_screen();
                }
                self.last_invitation.clear();
                self.visit =
                    Visit::Playing(Box::new(Game::begin(*update, venue, now, &mut self.out)));
            }
            (Visit::Connecting(_), ..) => {}
        }
    }

    fn fail(&mut self, fault: &Fault) {
        let was_playing = matches!(
            std::mem::replace(&mut self.visit, Visit::None),
            Visit::Playing(_)
        );
        self.out.effects.push(Effect::Close { failed: true });
        if self.first_menu.is_none() {
            return self.quit(Err(fault.words(&self.out.words)));
        }
        if was_playing {
            (self.replay, self.dialog) = (None, None);
            self.choose(Choice::Show(Kind::Main));
        }
        self.out.report(fault);
    }

    fn review(&mut self, story: Result<Story, Fault>) {
        match story {
            Ok(story) => self.replay = Some(Replay::begin(story, &mut self.out)),
            Err(fault) if self.first_menu.is_none() => self.quit(Err(fault.words(&self.out.words))),
            Err(fault) => self.out.report(&fault),
        }
    }

    /// Goes back one screen. A host is asked first, since their server stops.
    fn back(&mut self) {
        match (self.screen(), &self.visit) {
            (Screen::Replay(_), Visit::None) if self.first_menu.is_none() => self.quit(Ok(None)),
            (Screen::Replay(_), _) => {
                self.replay = None;
                self.out.clear_screen();
                match &self.visit {
                    Visit::Playing(_) => self.out.reply(say!(self.out.words, "after-the-game")),
                    _ => self.menu.read_out(&mut self.out),
                }
            }
            (Screen::Game(game), _) if matches!(game.venue, Venue::Hosted(_)) => {
                let nobody_minds = game.view.phase == Phase::Over
                    && game.view.opponent().is_some_and(|them| !them.online);
                if nobody_minds {
                    self.leave()
                } else {
                    self.question(Question::StopHosting)
                }
            }
            (Screen::Game(_) | Screen::Connecting, _) => self.leave(),
            (Screen::Menu(menu), _) if Some(menu.kind) == self.first_menu => self.quit(Ok(None)),
            (Screen::Menu(_), _) => self.choose(Choice::Show(Kind::Main)),
        }
    }

    fn leave(&mut self) {
        if self.first_menu.is_none() {
            return self.quit(Ok(self.farewell()));
        }
        self.visit = Visit::None;
        self.out.effects.push(Effect::Close { failed: false });
        self.choose(Choice::Show(Kind::Main));
    }

    /// How to get back into the game that is being left.
    fn farewell(&self) -> Option<String> {
        let Visit::Playing(game) = &self.visit else {
            return None;
        };
        let key = if matches!(game.venue, Venue::Hosted(_)) {
            "farewell-host"
        } else {
            "farewell"
        };
        (game.view.seat.is_some() && game.view.phase != Phase::Over)
            .then(|| say!(self.out.words, key))
    }

    fn quit(&mut self, last_words: Result<Option<String>, String>) {
        if let Err(error) = &last_words {
            self.out.speak(error);
        }
        self.out.effects.push(Effect::Quit(last_words));
    }
}
