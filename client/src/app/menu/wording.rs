//! A menu in words, to draw or to read out.

use battleship_play::Narrator;
use battleship_words::{Words, say};

use super::{Menu, MenuName, games, items::MenuItem, options::NewGame};
use crate::{
    fault::printable,
    files::ListedRecord,
    settings::{Setting, Settings},
};

pub struct MenuRow {
    pub label: String,
    /// `None` if left and right change nothing.
    pub value: Option<String>,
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

    pub fn rows(&self, settings: &Settings) -> Vec<MenuRow> {
        self.items
            .iter()
            .map(|item| self.row(item, settings))
            .collect()
    }

    /// The whole menu, a row a line.
    pub(in crate::app) fn spoken(&self, settings: &Settings) -> String {
        let words = settings.words();
        let mut lines = vec![format!("{}. {}", self.title(words), self.advice(words))];
        for index in 0..self.items.len() {
            lines.push(self.spoken_row(index, settings));
        }
        lines.join("\n")
    }

    pub(in crate::app) fn spoken_selection(&self, settings: &Settings) -> String {
        self.spoken_row(self.selected, settings)
    }

    pub(in crate::app) fn spoken_row(&self, index: usize, settings: &Settings) -> String {
        let words = settings.words();
        let MenuRow { label, value } = self.row(&self.items[index], settings);
        let text = match value {
            Some(value) if label.ends_with('?') => format!("{label} {value}"),
            Some(value) => say!(words, "menu-row", label = label, value = value),
            None => label,
        };
        match self.number_of(index) {
            Some(number) => format!("{number}. {text}"),
            None => text,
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
        MenuRow { label, value }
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
    let Some((when, view)) = &record.ending else {
        let file = record
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        return say!(words, "record-unreadable", file = printable(&file));
    };
    let narrator = Narrator { words, view };
    let other = narrator.name(narrator.near().other());
    let key = if view.winner == view.seat {
        "record-won"
    } else {
        "record-lost"
    };
    say!(words, key, when = when.as_str(), other = other)
}
