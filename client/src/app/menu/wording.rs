//! A menu in words, to draw or to read out.

use battleship_play::{
    Captain, Conquest, Hint,
    narrate::{sentences, spelled},
};
use battleship_words::{Words, say};

use super::{Menu, MenuName, games, items::MenuItem, options::NewGame};
use crate::{
    app::hints::hint,
    fault::printable,
    files::ListedRecord,
    settings::{Setting, Settings},
};

pub struct MenuRow {
    pub label: String,
    /// `None` if left and right change nothing.
    pub value: Option<String>,
    /// Whom the row leads to a game against.
    pub captain: Option<&'static Captain>,
}

impl Menu {
    pub fn title(&self, words: &Words) -> String {
        title(self.name, words)
    }

    pub fn advice(&self, words: &Words) -> String {
        let key = match self.name {
            MenuName::Main | MenuName::Records => "advice-choose",
            MenuName::Options(_) => "advice-options",
            MenuName::Settings => "advice-settings",
        };
        say!(words, key)
    }

    /// Whom the player has beaten. It is empty if nobody, and in all but the main menu.
    pub fn achievements(&self, words: &Words) -> String {
        match self.name {
            MenuName::Main => Conquest::summary(&self.conquests, words),
            _ => String::new(),
        }
    }

    pub fn rows(&self, settings: &Settings) -> Vec<MenuRow> {
        self.items
            .iter()
            .map(|item| self.row(item, settings))
            .collect()
    }

    /// The whole menu for a script: the title and the advice, and then a row a line.
    pub(in crate::app) fn written(&self, settings: &Settings) -> String {
        let words = settings.words();
        let rows = self.written_rows(0..self.items.len(), settings);
        let advice = sentences([self.advice(words), self.achievements(words)]);
        format!("{}. {advice}\n{rows}", self.title(words))
    }

    /// The whole menu for a listener, who gets the choices before the advice.
    pub(in crate::app) fn heard(&self, settings: &Settings) -> String {
        let words = settings.words();
        let rows = self.heard_rows(0..self.items.len(), settings);
        let advice = sentences([
            self.advice(words),
            hint(Hint::Help, words),
            self.achievements(words),
        ]);
        match self.name {
            MenuName::Main => format!("{rows}\n{advice}"),
            _ => format!("{}.\n{rows}\n{advice}", self.title(words)),
        }
    }

    pub(in crate::app) fn written_rows(
        &self,
        indices: impl Iterator<Item = usize>,
        settings: &Settings,
    ) -> String {
        let line = |index| self.numbered(index, ".", self.row_text(index, settings));
        indices.map(line).collect::<Vec<_>>().join("\n")
    }

    pub(in crate::app) fn heard_rows(
        &self,
        indices: impl Iterator<Item = usize>,
        settings: &Settings,
    ) -> String {
        let line = |index| self.numbered(index, ",", self.heard_row(index, settings));
        indices.map(line).collect::<Vec<_>>().join("\n")
    }

    /// A reader runs lines together, so each ends with a stop. A code is spelled, and comes last.
    fn heard_row(&self, index: usize, settings: &Settings) -> String {
        let words = settings.words();
        let text = format!("{}.", self.row_text(index, settings).trim_end_matches('.'));
        match &self.items[index] {
            MenuItem::Resume(seat) if text.contains(seat.code.as_str()) => {
                let without_code = text.replacen(&format!(" {}", seat.code), "", 1);
                let spelling = spelled(words, seat.code.as_str());
                sentences([
                    without_code,
                    say!(words, "invitation-spelled", code = spelling),
                ])
            }
            _ => text,
        }
    }

    fn numbered(&self, index: usize, mark: &str, text: String) -> String {
        match self.number_of(index) {
            Some(number) => format!("{number}{mark} {text}"),
            None => text,
        }
    }

    fn row_text(&self, index: usize, settings: &Settings) -> String {
        let MenuRow { label, value, .. } = self.row(&self.items[index], settings);
        match value {
            Some(value) if label.ends_with('?') => format!("{label} {value}"),
            Some(value) => say!(settings.words(), "menu-row", label = label, value = value),
            None => label,
        }
    }

    fn row(&self, item: &MenuItem, settings: &Settings) -> MenuRow {
        let words = settings.words();
        let label = match item {
            MenuItem::Resume(seat) => games::label(seat, words),
            MenuItem::Record(record) => record_label(record, words),
            MenuItem::Solo => say!(words, "menu-solo"),
            MenuItem::Open(name) => title(*name, words),
            MenuItem::Join => say!(words, "menu-join"),
            MenuItem::Watch => say!(words, "menu-watch"),
            MenuItem::Quit => say!(words, "menu-quit"),
            MenuItem::Option(option) => option.label(words),
            MenuItem::Setting { label, .. } => say!(words, label),
        };
        let value = match item {
            MenuItem::Solo => Some(settings.shown(Setting::LEVEL)),
            MenuItem::Option(option) => Some(self.options.shown(*option, words)),
            MenuItem::Setting { setting, .. } => Some(settings.shown(*setting)),
            _ => None,
        };
        let captain = matches!(item, MenuItem::Solo).then(|| Captain::of(settings.level));
        MenuRow {
            label,
            value,
            captain,
        }
    }
}

fn title(name: MenuName, words: &Words) -> String {
    let key = match name {
        MenuName::Main => "menu-main",
        MenuName::Options(NewGame::Quick) => "menu-solo",
        MenuName::Options(NewGame::Solo) => "menu-custom",
        MenuName::Options(NewGame::Hosted) => "menu-host",
        MenuName::Options(NewGame::OnServer) => "menu-create",
        MenuName::Settings => "menu-settings",
        MenuName::Records => "menu-records",
    };
    say!(words, key)
}

fn record_label(record: &ListedRecord, words: &Words) -> String {
    let Some((when, game)) = &record.ending else {
        let file = record
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        return say!(words, "record-unreadable", file = printable(&file));
    };
    let other = game.opponent(words);
    let key = if game.is_a_win() {
        "record-won"
    } else {
        "record-lost"
    };
    say!(words, key, when = when.as_str(), other = other)
}
