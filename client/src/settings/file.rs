//! The text of the settings file: TOML, read forgivingly and rewritten with its comments kept.

use battleship_play::{
    presets::{self, LEVELS},
    read_text,
};
use battleship_words::Language;
use toml_edit::{Document, Item, Value};

use super::{Setting, SettingField, Settings};

/// What is wrong with a settings file, and on which line, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BrokenLine {
    pub line: usize,
    pub flaw: SettingFlaw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SettingFlaw {
    Syntax,
    UnknownName,
    /// The setting with this name cannot have that value.
    Value(&'static str),
}

impl Settings {
    /// Reads as much of a file as it can, and names its first fault.
    pub fn read(bytes: &[u8]) -> (Self, Option<BrokenLine>) {
        let text = decode(bytes);
        let mut settings = Self::default();
        let broken = match parse(&text) {
            Ok(document) => settings.take_document(&document),
            Err(broken) => {
                settings.take_good_lines(&text);
                Some(broken)
            }
        };
        (settings, broken)
    }

    /// The file with one setting brought up to date. A broken file gives nothing.
    pub fn rewrite(&self, bytes: &[u8], setting: Setting) -> Option<String> {
        let old = parse(&decode(bytes)).ok()?;
        if Self::default().take_document(&old).is_some() {
            return None;
        }
        // The player's own spelling is kept. Of two spellings, the last is the one that counts.
        let names = old.iter().map(|(name, _)| name);
        let as_written = names.filter(|name| named(name) == Some(setting)).last();
        let name = as_written.unwrap_or(setting.name).to_owned();

        let mut value = self.to_toml(setting)?;
        let mut document = old.into_mut();
        if let Some(old_value) = document.get(&name).and_then(Item::as_value) {
            *value.decor_mut() = old_value.decor().clone();
        }
        document[&name] = value.into();
        Some(document.to_string())
    }

    /// One bad line must not cost a blind player their speech: each good one still counts.
    fn take_good_lines(&mut self, text: &str) {
        for line in text.lines() {
            if let Ok(document) = parse(line.trim_ascii()) {
                self.take_document(&document);
            }
        }
    }

    /// Takes every good entry, and gives the first bad one.
    fn take_document(&mut self, document: &Document<String>) -> Option<BrokenLine> {
        let mut broken = Vec::new();
        for (name, item) in document.iter() {
            if let Err(flaw) = self.take_entry(name, item) {
                let span = document.key(name).and_then(|key| key.span());
                let offset = span.map_or(0, |span| span.start);
                let line = line_at(document.raw().as_bytes(), offset);
                broken.push(BrokenLine { line, flaw });
            }
        }
        broken.into_iter().min_by_key(|broken| broken.line)
    }

    fn take_entry(&mut self, name: &str, item: &Item) -> Result<(), SettingFlaw> {
        let setting = named(name).ok_or(SettingFlaw::UnknownName)?;
        let taken = item.as_value().and_then(|value| self.set(setting, value));
        taken.ok_or(SettingFlaw::Value(setting.name))
    }

    /// `None`, and no change, if the value does not suit the setting.
    fn set(&mut self, setting: Setting, value: &Value) -> Option<()> {
        let text = value.as_str();
        match (setting.field)(self) {
            SettingField::Switch(on) => *on = read_switch(value)?,
            SettingField::Number(number, range, _) => {
                let read = read_number(value)?;
                *number = range.contains(&read).then_some(read)?;
            }
            SettingField::Level(level) => *level = presets::named(LEVELS, text?)?,
            SettingField::Language(language) => *language = Some(Language::from_tag(text?)?),
            SettingField::Nick(nick) => *nick = Some(read_text(text?).ok()?),
            SettingField::Server(server) => *server = Some(text?.parse().ok()?),
            SettingField::File(path) => *path = Some(text?.into()),
        }
        Some(())
    }

    /// `None` for a setting that has no value.
    pub(super) fn to_toml(&self, setting: Setting) -> Option<Value> {
        Some(match (setting.field)(&mut self.clone()) {
            SettingField::Switch(on) => (*on).into(),
            SettingField::Number(number, ..) => i64::from(*number).into(),
            SettingField::Level(level) => presets::entry_of(LEVELS, level).name.into(),
            SettingField::Language(language) => language.as_ref()?.code().into(),
            SettingField::Nick(nick) => nick.as_ref()?.as_str().into(),
            SettingField::Server(server) => server.as_ref()?.to_string().into(),
            SettingField::File(path) => path.as_ref()?.to_str()?.into(),
        })
    }
}

/// The setting with a name, in any case, and with hyphens or underscores.
fn named(name: &str) -> Option<Setting> {
    let name = name.trim().replace('-', "_").to_ascii_lowercase();
    Setting::ALL.iter().copied().find(|it| it.name == name)
}

fn read_number(value: &Value) -> Option<u16> {
    match value.as_str() {
        Some(text) => text.trim().parse().ok(),
        None => value.as_integer()?.try_into().ok(),
    }
}

fn read_switch(value: &Value) -> Option<bool> {
    let Some(text) = value.as_str() else {
        return value.as_bool();
    };
    match text.trim().to_ascii_lowercase().as_str() {
        "yes" | "true" => Some(true),
        "no" | "false" => Some(false),
        _ => None,
    }
}

/// Reads UTF-8, or what a byte order mark names. Every line ending becomes a line feed.
pub(super) fn decode(bytes: &[u8]) -> String {
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if has_bad_bytes {
        // TOML allows a NUL nowhere, so each such line is broken, and never saved in its mangled form.
        return text.replace(char::REPLACEMENT_CHARACTER, "\0");
    }
    text
}

fn parse(text: &str) -> Result<Document<String>, BrokenLine> {
    let mut tidied = String::new();
    for line in text.trim_start_matches('\u{FEFF}').lines() {
        tidied += &with_lower_case_switch(line);
        tidied.push('\n');
    }
    Document::parse(tidied.clone()).map_err(|fault| {
        let offset = fault.span().map_or(0, |span| span.start);
        BrokenLine {
            line: line_at(tidied.trim_end().as_bytes(), offset),
            flaw: SettingFlaw::Syntax,
        }
    })
}

/// TOML has only `true` and `false`, but people write `True`.
fn with_lower_case_switch(line: &str) -> String {
    let Some((name, rest)) = line.split_once('=') else {
        return line.to_owned();
    };
    let before_comment = rest.split('#').next().unwrap_or(rest);
    let written = before_comment.trim();
    let lowered = written.to_ascii_lowercase();
    if lowered.parse::<bool>().is_err() {
        return line.to_owned();
    }
    format!("{name}={}", rest.replacen(written, &lowered, 1))
}

/// The number, from 1, of the line that an offset is in.
pub(super) fn line_at(bytes: &[u8], offset: usize) -> usize {
    let before = &bytes[..offset.min(bytes.len())];
    1 + before.iter().filter(|&&byte| byte == b'\n').count()
}
