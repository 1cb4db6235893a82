//! Pages to read: the keys, and the invitation.

use battleship_play::{Hint, Invite, narrate::spelled};
use battleship_words::{Words, say};

use super::Dialog;
use crate::{
    app::{Activity, App, Mode, Screen, visiting::where_it_opens, voice::hint},
    input::{Command, Key},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    pub title: String,
    pub rows: Vec<PageRow>,
    /// The invitation, on the page that shows it.
    pub invite: Option<Invite>,
    /// How many rows are above the screen.
    pub scrolled: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PageRow {
    Paragraph(String),
    Key { key: String, meaning: String },
}

impl Page {
    /// Up and down scroll it. Any other key closes it.
    pub(in crate::app) fn after_key(mut self, key: Key) -> Option<Self> {
        let last_row = self.rows.len().saturating_sub(1);
        self.scrolled = match key {
            Key::Up => self.scrolled.saturating_sub(1),
            Key::Down => last_row.min(self.scrolled + 1),
            _ => return None,
        };
        Some(self)
    }

    /// The whole page under this title, to print or speak.
    fn text(&self, title: String, words: &Words) -> String {
        let mut lines = vec![title];
        for row in self.rows.iter().cloned() {
            lines.push(match row {
                PageRow::Paragraph(text) => text,
                PageRow::Key { key, meaning } => say!(words, "help-row", key = key, text = meaning),
            });
        }
        lines.join("\n")
    }
}

impl App {
    pub(in crate::app) fn show_help(&mut self) {
        let words = self.words();
        let introduction = match self.screen() {
            _ if self.mode == Mode::Lines => say!(words, "help-lines"),
            Screen::Menu(menu) => menu.advice(words),
            Screen::Review(_) => hint(Hint::Review, words),
            Screen::Game(play) if play.is_placing() => say!(words, "help-placing"),
            Screen::Game(_) | Screen::Connecting => say!(words, "help-battle"),
        };
        let mut rows = vec![PageRow::Paragraph(introduction)];
        for command in self.commands() {
            // The introduction tells of the arrows.
            if command.heading().is_none() {
                rows.push(self.help_row(command));
            }
        }
        self.show_page(say!(words, "help-title"), rows, None);
    }

    fn help_row(&self, command: Command) -> PageRow {
        let words = self.words();
        let word = command.word(words);
        let description = match (command, self.screen()) {
            (Command::Fleet, Screen::Menu(_)) => say!(words, "help-own-fleet"),
            (Command::Info, Screen::Menu(_)) => say!(words, "help-tally"),
            _ => command.description(words),
        };
        let (key, meaning) = match self.mode {
            Mode::Lines => (word, description),
            _ if self.is_by_ear() => (
                command.spoken_key_name(words),
                say!(words, "help-with-word", text = description, word = word),
            ),
            _ => (command.key_name(words), format!("{description} ({word})")),
        };
        PageRow::Key { key, meaning }
    }

    pub(in crate::app) fn show_invitation(&mut self) {
        let words = self.words();
        let Activity::Playing(game) = &self.activity else {
            return;
        };
        let Some(invite) = game.play.invite().cloned() else {
            return;
        };
        let spelling = spelled(words, game.play.view().code.as_str());
        let mut paragraphs = vec![
            invite.link.clone(),
            where_it_opens(&invite, words),
            say!(words, "invitation-spelled", code = spelling),
            invite.reach.text(words),
        ];
        if !game.other_links.is_empty() {
            let links = game.other_links.join(" ");
            paragraphs.push(say!(words, "invitation-elsewhere", links = links));
        }
        paragraphs.push(say!(words, "invitation-advice"));
        let rows = paragraphs.into_iter().map(PageRow::Paragraph).collect();
        self.show_page(say!(words, "invitation-title"), rows, Some(invite));
    }

    pub(in crate::app) fn show_page(
        &mut self,
        title: String,
        rows: Vec<PageRow>,
        invite: Option<Invite>,
    ) {
        let page = Page {
            title,
            rows,
            invite,
            scrolled: 0,
        };
        let written = page.text(page.title.clone(), self.words());
        // Without a stop, a reader runs the title into the first row.
        let heard = page.text(format!("{}.", page.title), self.words());
        self.announcer.aside_as(written, Some(heard));
        if self.mode == Mode::Screen {
            self.dialog = Some(Dialog::Page(page));
        }
    }
}
