//! From keys and typed lines to orders, and from orders to whichever screen is in front.

use battleship_protocol::{Action, ErrorCode};
use battleship_words::say;

use super::{
    App, Command, Dialog, Effect, Key, Mode, Order, Page, Plan, Purpose, Question, Replay, Screen,
    Visit, command::folded, dialog::Prompt, menu::change_setting, narrate::fleet_lengths,
};
use crate::{
    choices::{playable, read_fleet},
    fault::{Fault, printable},
    files::Place,
    invitation::Invitation,
    record::Record,
    settings::Setting,
};

impl App {
    /// The commands that apply now.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = match self.screen() {
            Screen::Menu(menu) => menu.commands(),
            Screen::Connecting => Vec::new(),
            Screen::Game(game) => game.commands(),
            Screen::Replay(_) => Replay::commands(),
        };
        commands.extend(Command::ALWAYS);
        commands
    }

    pub(super) fn key(&mut self, key: Key) {
        if self.out.settings.speak {
            self.out.effects.push(Effect::Hush);
        }
        match (self.dialog.take(), key) {
            (_, Key::Interrupt) => self.quit(Ok(self.farewell())),
            (Some(Dialog::Prompt(prompt)), Key::Enter) => self.submit(prompt),
            (Some(Dialog::Prompt(prompt)), Key::Escape) => match prompt.purpose {
                Purpose::Nick(Some(_)) if self.first_menu.is_none() => self.quit(Ok(None)),
                _ => self.out.point(say!(self.out.words, "cancelled")),
            },
            (Some(Dialog::Prompt(mut prompt)), key) => {
                prompt.edit(key, &mut self.out);
                self.dialog = Some(Dialog::Prompt(prompt));
            }
            (Some(Dialog::Question(question)), key) => self.answer(
                question,
                &if let Key::Char(c) = key {
                    c.into()
                } else {
                    String::new()
                },
            ),
            (Some(Dialog::Page(mut page)), Key::Up | Key::Down) => {
                page.scrolled = page
                    .scrolled
                    .saturating_add_signed(if key == Key::Up { -1 } else { 1 })
                    .min(page.rows.len() - 1);
                self.dialog = Some(Dialog::Page(page));
            }
            (Some(Dialog::Page(_)), _) => {}
            (None, Key::Char(digit @ '0'..='9')) if matches!(self.screen(), Screen::Menu(_)) => {
                if let Some(choice) = self
                    .menu
                    .digit(digit as usize - '0' as usize, &mut self.out)
                {
                    self.choose(choice);
                }
            }
            (None, key) => match Command::for_key(key, &self.commands()) {
                Some(command) => self.obey(Order::Do(command)),
                None => self.out.point(say!(self.out.words, "unknown-key")),
            },
        }
    }

    pub(super) fn line(&mut self, line: &str) {
        if line.trim().is_empty() {
            return;
        }
        match self.dialog.take() {
            Some(Dialog::Question(question)) => self.answer(question, line),
            Some(Dialog::Prompt(prompt)) => self.submit(Prompt {
                text: line.to_owned(),
                ..prompt
            }),
            _ => self.typed(line),
        }
    }

    /// Pasted text is never run as keys. On the main menu, it is taken for an invitation.
    pub(super) fn paste(&mut self, text: &str) {
        if self.dialog.is_none()
            && matches!(self.screen(), Screen::Menu(menu) if menu.kind == super::Kind::Main)
        {
            self.ask(Purpose::Join);
        }
        if let Some(Dialog::Prompt(prompt)) = &mut self.dialog {
            prompt.insert(text.trim_end_matches(['\r', '\n']));
            self.out.speak(&prompt.text);
        }
    }

    fn typed(&mut self, line: &str) {
        match Order::read(line, &self.out.words, &self.commands()) {
            Some(order) => self.obey(order),
            None => {
                let text: String = printable(line.trim()).chars().take(40).collect();
                self.out
                    .refuse(say!(self.out.words, "unknown-command", text = text));
            }
        }
    }

    fn obey(&mut self, order: Order) {
        let needs = match order {
            Order::Do(command) | Order::Read(command, _) => Some(command),
            Order::Say(_) => Some(Command::Chat),
            Order::RandomNow => Some(Command::Random),
            Order::Cell(..) | Order::Number(_) => None,
        };
        if needs.is_some_and(|command| !self.commands().contains(&command)) {
            return match self.screen() {
                Screen::Game(game) if game.view.seat.is_none() => {
                    self.out.report(&Fault::Refused(ErrorCode::NotInGame))
                }
                Screen::Game(game)
                    if game.against_computer()
                        && matches!(
                            needs,
                            Some(Command::Chat | Command::Quiet | Command::Claim | Command::Invite)
                        ) =>
                {
                    self.out.refuse(say!(self.out.words, "not-with-computer"))
                }
                _ => self.out.refuse(say!(self.out.words, "not-now")),
            };
        }
        match order {
            Order::Do(Command::Repeat) => self.out.recall(0),
            Order::Do(Command::Earlier) => self.out.recall(1),
            Order::Do(Command::Later) => self.out.recall(-1),
            Order::Do(Command::Mute) => self.toggle(Setting::Mute, ["sound-on", "sound-off"]),
            Order::Do(Command::Quiet) => self.toggle(Setting::MuteChat, ["chat-on", "chat-off"]),
            Order::Do(Command::Type) => self.ask(Purpose::Command),
            Order::Do(Command::Chat) => self.ask(Purpose::Chat),
            Order::Do(Command::Resign) => self.question(Question::Resign),
            Order::Do(Command::Help) => self.help(),
            Order::Do(Command::Invite) => self.invite(),
            Order::Do(Command::Review) => self.review_this_game(),
            Order::Do(Command::Quit) => self.back(),
            order => match (&mut self.replay, &mut self.visit) {
                (Some(replay), _) => replay.obey(&order, &mut self.out),
                (None, Visit::Playing(game)) => game.obey(order, &mut self.out),
                (None, Visit::Connecting(_)) => self.out.refuse(say!(self.out.words, "not-now")),
                (None, Visit::None) => {
                    if let Some(choice) = self.menu.obey(&order, &mut self.out) {
                        self.choose(choice);
                    }
                }
            },
        }
    }

    fn toggle(&mut self, setting: Setting, [if_no, if_yes]: [&str; 2]) {
        change_setting(setting, 1, &mut self.out);
        let key = if self.out.settings.switch(setting).is_some_and(|yes| *yes) {
            if_yes
        } else {
            if_no
        };
        self.out.point(say!(self.out.words, key));
    }

    fn review_this_game(&mut self) {
        let Visit::Playing(game) = &self.visit else {
            return;
        };
        match Record::of(&game.view, &game.shots).and_then(|record| record.story().ok()) {
            Some(story) => self.review(Ok(story)),
            None => self.out.refuse(say!(self.out.words, "nothing-to-review")),
        }
    }

    fn help(&mut self) {
        let (words, mut rows) = (&self.out.words, Vec::new());
        let about = match self.screen() {
            _ if self.out.mode == Mode::Lines => say!(words, "help-lines"),
            Screen::Menu(menu) => menu.advice(words),
            Screen::Replay(_) => say!(words, "replay-advice"),
            Screen::Game(game) if game.is_placing() => say!(words, "help-placing"),
            Screen::Game(_) | Screen::Connecting => say!(words, "help-battle"),
        };
        rows.push((String::new(), about));
        // The line above tells of the arrows.
        for command in self
            .commands()
            .into_iter()
            .filter(|command| command.step().is_none())
        {
            let description = match command {
                Command::Fleet if matches!(self.screen(), Screen::Menu(_)) => {
                    say!(words, "help-own-fleet")
                }
                command => command.description(words),
            };
            let with_word = format!("{description} ({})", command.word(words));
            rows.push(match self.out.mode {
                Mode::Lines => (command.word(words), description),
                Mode::Screen if !self.out.settings.speak => (command.key_name(words), with_word),
                _ => (command.spoken_key_name(words), with_word),
            });
        }
        self.page(say!(words, "help-title"), rows);
    }

    fn invite(&mut self) {
        let (Visit::Playing(game), words) = (&self.visit, &self.out.words) else {
            return;
        };
        let Some((invitation, reach)) = game.invitation(words) else {
            return;
        };
        let spelled = say!(
            words,
            "invitation-spelled",
            code = self.out.spelled(invitation.code.as_str())
        );
        let rows = [
            invitation.to_string(),
            spelled,
            reach,
            say!(words, "invitation-advice"),
        ];
        self.page(
            say!(words, "invitation-title"),
            rows.map(|row| (String::new(), row)).into(),
        );
    }

    fn page(&mut self, title: String, rows: Vec<(String, String)>) {
        let line = |(key, text): &(String, String)| {
            if key.is_empty() {
                text.clone()
            } else {
                say!(
                    self.out.words,
                    "help-row",
                    key = key.as_str(),
                    text = text.as_str()
                )
            }
        };
        let lines: Vec<String> = [title.clone()]
            .into_iter()
            .chain(rows.iter().map(line))
            .collect();
        self.out.aside(lines.join("\n"));
        self.dialog = (self.out.mode == Mode::Screen).then_some(Dialog::Page(Page {
            title,
            rows,
            scrolled: 0,
        }));
    }

    pub(super) fn question(&mut self, question: Question) {
        self.out.aside(question.text(&self.out.words));
        self.dialog = Some(Dialog::Question(question));
    }

    fn answer(&mut self, question: Question, answer: &str) {
        let is_yes =
            |yes: &str| [yes, yes.get(..1).unwrap_or(yes)].contains(&folded(answer).as_str());
        match (question, &mut self.visit) {
            _ if !is_yes("yes") && !is_yes(&folded(&say!(self.out.words, "yes"))) => {
                self.out.point(say!(self.out.words, "cancelled"))
            }
            (Question::Resign, Visit::Playing(game)) => game.send(Action::Resign, &mut self.out),
            _ => self.leave(),
        }
    }

    pub(super) fn ask(&mut self, purpose: Purpose) {
        let settings = &self.out.settings;
        let text = match purpose {
            Purpose::Command | Purpose::Chat => String::new(),
            Purpose::Nick(_) => settings
                .nick
                .clone()
                .or_else(|| self.default_nick())
                .map(|nick| nick.to_string())
                .unwrap_or_default(),
            Purpose::Join | Purpose::Watch => self.last_invitation.clone(),
            Purpose::Server(..) => settings
                .server
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default(),
            Purpose::Fleet => fleet_lengths(&self.menu.setup.fleet),
        };
        let prompt = Prompt {
            purpose,
            text,
            suggested: true,
        };
        let label = prompt.label(&self.out.words);
        // With keys, the front end shows the line as it is typed.
        if self.out.mode == Mode::Lines {
            self.out.aside(label)
        } else {
            self.out.speak(&format!("{label} {}", prompt.text))
        }
        self.dialog = Some(Dialog::Prompt(prompt));
    }

    fn submit(&mut self, prompt: Prompt) {
        if prompt.text.trim().is_empty() {
            return self.key_after_empty(prompt);
        }
        // A complaint about the last try must not outlive it.
        if matches!(self.screen(), Screen::Menu(_))
            && self.first_menu.is_some()
            && prompt.purpose != Purpose::Command
        {
            self.out.clear_screen();
        }
        if let Err(fault) = self.accept(&prompt) {
            self.out.report(&fault);
            // The text stays, to be mended. A pipe cannot do that, and its next line means something else.
            self.dialog = (self.out.mode != Mode::Lines).then_some(Dialog::Prompt(prompt));
        }
    }

    /// Enter on an empty line means the same as Escape.
    fn key_after_empty(&mut self, prompt: Prompt) {
        self.dialog = Some(Dialog::Prompt(prompt));
        self.key(Key::Escape);
    }

    fn accept(&mut self, Prompt { purpose, text, .. }: &Prompt) -> Result<(), Fault> {
        match purpose.clone() {
            Purpose::Command => self.typed(text),
            Purpose::Chat => self.obey(Order::Say(
                text.parse::<battleship_protocol::ChatText>()
                    .map_err(Fault::Text)?
                    .to_string(),
            )),
            Purpose::Nick(then) => {
                self.out.settings.nick = Some(text.parse().map_err(Fault::Text)?);
                self.out.effects.push(Effect::Remember(Setting::Nick));
                match then {
                    Some(plan) => self.play(plan),
                    None => self.menu.read_out(&mut self.out),
                }
            }
            Purpose::Join | Purpose::Watch => {
                let invitation = Invitation::read(text, self.out.settings.server.as_ref())
                    .map_err(Fault::Invitation)?;
                self.last_invitation = invitation.to_string();
                self.play(if *purpose == Purpose::Join {
                    Plan::Join(invitation)
                } else {
                    Plan::Watch(invitation)
                });
            }
            Purpose::Server(rules, computer) => {
                self.play(Plan::Create {
                    place: Place::Server(text.parse().map_err(Fault::Invitation)?),
                    rules,
                    computer,
                });
            }
            Purpose::Fleet => {
                let mut setup = self.menu.setup.clone();
                setup.fleet = read_fleet(text).unwrap_or_default();
                playable(&setup).map_err(Fault::Rules)?;
                self.menu.setup = setup;
                self.menu.read_out(&mut self.out);
            }
        }
        Ok(())
    }
}
