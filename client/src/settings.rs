//! The player's settings, and the text of the file that keeps them.

use std::{ops::RangeInclusive, path::PathBuf};

use battleship_protocol::{Level, Nick};
use battleship_words::Language;
use toml_edit::{Document, Value};

use crate::{
    choices::{LEVELS, Names, YES_NO, name_of, named},
    invitation::Address,
};

pub const VOLUMES: RangeInclusive<u16> = 0..=100;
pub const SPEECH_RATES: RangeInclusive<u16> = 80..=450;
pub const PACES_MS: RangeInclusive<u16> = 0..=5000;

#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub nick: Option<Nick>,
    pub server: Option<Address>,
    pub lang: Option<Language>,
    pub level: Level,
    pub plain: bool,
    pub mute: bool,
    pub volume: u16,
    pub brief: bool,
    pub speak: bool,
    /// In words a minute.
    pub speech_rate: u16,
    pub spell_cells: bool,
    pub mute_chat: bool,
    /// The pause before each of the computer's shots.
    pub pace_ms: u16,
    pub ca_file: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            nick: None,
            server: None,
            lang: None,
            level: Level::Normal,
            plain: false,
            mute: false,
            volume: 70,
            brief: false,
            speak: false,
            speech_rate: 180,
            spell_cells: false,
            mute_chat: false,
            pace_ms: 1250,
            ca_file: None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Nick,
    Server,
    Lang,
    Level,
    Plain,
    Mute,
    Volume,
    Brief,
    Speak,
    SpeechRate,
    SpellCells,
    MuteChat,
    PaceMs,
    CaFile,
}

const NAMES: &Names<Setting> = &[
    ("nick", Setting::Nick),
    ("server", Setting::Server),
    ("lang", Setting::Lang),
    ("level", Setting::Level),
    ("plain", Setting::Plain),
    ("mute", Setting::Mute),
    ("volume", Setting::Volume),
    ("brief", Setting::Brief),
    ("speak", Setting::Speak),
    ("speech-rate", Setting::SpeechRate),
    ("spell-cells", Setting::SpellCells),
    ("mute-chat", Setting::MuteChat),
    ("pace-ms", Setting::PaceMs),
    ("ca-file", Setting::CaFile),
];

impl Setting {
    pub fn name(self) -> &'static str {
        name_of(NAMES, &self)
    }
}

/// What is wrong with a settings file, and on which line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Broken {
    pub line: usize,
    pub flaw: Flaw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Syntax,
    UnknownName,
    Value(Setting),
}

impl Settings {
    /// Reads as much of a file as it can, and names its first fault.
    pub fn read(bytes: &[u8]) -> (Self, Option<Broken>) {
        let mut settings = Self::default();
        let broken = match parse(bytes) {
            Ok(document) => settings.take(&document),
            Err(broken) => {
                // One bad line must not cost a blind player their speech: each good one still counts.
                for document in bytes
                    .split(|&byte| byte == b'\n')
                    .filter_map(|line| parse(line.trim_ascii()).ok())
                {
                    settings.take(&document);
                }
                Some(broken)
            }
        };
        (settings, broken)
    }

    fn take(&mut self, document: &Document<String>) -> Option<Broken> {
        let faults = document.iter().filter_map(|(name, item)| {
            let flaw = match named(NAMES, name) {
                None => Flaw::UnknownName,
                Some(setting)
                    if item
                        .as_value()
                        .and_then(|value| self.set(setting, value))
                        .is_none() =>
                {
                    Flaw::Value(setting)
                }
                Some(_) => return None,
            };
            let start = document
                .key(name)
                .and_then(|key| key.span())
                .map_or(0, |span| span.start);
            Some(Broken {
                line: line_at(document.raw().as_bytes(), start),
                flaw,
            })
        });
        faults.min_by_key(|broken| broken.line)
    }

    fn set(&mut self, setting: Setting, value: &Value) -> Option<()> {
        let text = value.as_str();
        let switch = || {
            let word =
                |text| named(YES_NO, text).or_else(|| text.to_ascii_lowercase().parse().ok());
            value.as_bool().or_else(|| word(text?))
        };
        let number = |range: RangeInclusive<u16>| {
            u16::try_from(value.as_integer()?)
                .ok()
                .filter(|n| range.contains(n))
        };
        match setting {
            Setting::Nick => self.nick = Some(text?.parse().ok()?),
            Setting::Server => self.server = Some(text?.parse().ok()?),
            Setting::Lang => self.lang = Some(Language::from_tag(text?)?),
            Setting::Level => self.level = named(LEVELS, text?)?,
            Setting::CaFile => self.ca_file = Some(text?.into()),
            Setting::Volume => self.volume = number(VOLUMES)?,
            Setting::SpeechRate => self.speech_rate = number(SPEECH_RATES)?,
            Setting::PaceMs => self.pace_ms = number(PACES_MS)?,
            switched => *self.switch(switched)? = switch()?,
        }
        Some(())
    }

    /// The setting itself, if it is a yes or a no.
    pub fn switch(&mut self, setting: Setting) -> Option<&mut bool> {
        match setting {
            Setting::Plain => Some(&mut self.plain),
            Setting::Mute => Some(&mut self.mute),
            Setting::Brief => Some(&mut self.brief),
            Setting::Speak => Some(&mut self.speak),
            Setting::SpellCells => Some(&mut self.spell_cells),
            Setting::MuteChat => Some(&mut self.mute_chat),
            _ => None,
        }
    }

    pub fn value(&self, setting: Setting) -> Option<Value> {
        Some(match setting {
            Setting::Nick => self.nick.as_ref()?.as_str().into(),
            Setting::Server => self.server.as_ref()?.to_string().into(),
            Setting::Lang => self.lang?.code().into(),
            Setting::Level => name_of(LEVELS, &self.level).into(),
            Setting::CaFile => self.ca_file.as_ref()?.to_str()?.into(),
            Setting::Volume => i64::from(self.volume).into(),
            Setting::SpeechRate => i64::from(self.speech_rate).into(),
            Setting::PaceMs => i64::from(self.pace_ms).into(),
            switched => (*self.clone().switch(switched)?).into(),
        })
    }

    /// The file with one setting brought up to date and its comments kept. A broken file gives nothing.
    pub fn rewrite(&self, bytes: &[u8], setting: Setting) -> Option<String> {
        let mut document = parse(bytes)
            .ok()
            .filter(|_| Self::read(bytes).1.is_none())?
            .into_mut();
        let as_written = document
            .iter()
            .map(|(name, _)| name)
            .filter(|name| named(NAMES, name) == Some(setting))
            .last();
        let name = as_written.map_or_else(|| setting.name().replace('-', "_"), str::to_owned);
        let mut value = self.value(setting)?;
        if let Some(old) = document.get(&name).and_then(|item| item.as_value()) {
            *value.decor_mut() = old.decor().clone();
        }
        document[&name] = value.into();
        Some(document.to_string())
    }
}

fn parse(bytes: &[u8]) -> Result<Document<String>, Broken> {
    let syntax = |bytes, offset| Broken {
        line: line_at(bytes, offset),
        flaw: Flaw::Syntax,
    };
    let text = str::from_utf8(bytes).map_err(|fault| syntax(bytes, fault.valid_up_to()))?;
    let text: String = text
        .trim_start_matches('\u{FEFF}')
        .lines()
        .map(with_lower_case_switch)
        .collect();
    Document::parse(text.clone()).map_err(|fault| {
        syntax(
            text.trim_end().as_bytes(),
            fault.span().map_or(0, |span| span.start),
        )
    })
}

/// TOML has only `true` and `false`, but people write `True`.
fn with_lower_case_switch(line: &str) -> String {
    let lowered = line.split_once('=').and_then(|(name, rest)| {
        let word = rest.split('#').next()?.trim();
        word.to_ascii_lowercase()
            .parse::<bool>()
            .ok()
            .map(|on| format!("{name}={}", rest.replacen(word, &on.to_string(), 1)))
    });
    lowered.unwrap_or_else(|| line.to_owned()) + "\n"
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes
        .iter()
        .take(offset)
        .filter(|&&byte| byte == b'\n')
        .count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const RELEASED: &str = include_str!("../../tests/fixtures/settings-v1.toml");

    #[test]
    fn a_released_file_sets_every_setting() {
        let (settings, broken) = Settings::read(RELEASED.as_bytes());
        assert_eq!(broken, None);
        for &(name, setting) in NAMES {
            let text = |settings: &Settings| settings.value(setting).map(|value| value.to_string());
            assert_ne!(text(&settings), text(&Settings::default()), "{name}");
        }
    }

    #[test]
    fn a_bom_crlf_and_letter_case_change_nothing() {
        let shouted = ["true", "\"it\"", "hard", "games.example.org"]
            .iter()
            .fold(RELEASED.to_owned(), |text, value| {
                text.replace(value, &value.to_uppercase())
            });
        let odd = format!("\u{FEFF}{}", shouted.replace('\n', "\r\n"));
        assert_eq!(
            Settings::read(odd.as_bytes()),
            Settings::read(RELEASED.as_bytes())
        );
    }

    #[test]
    fn a_broken_file_names_its_line_keeps_the_rest_and_is_not_rewritten() {
        for (bad, flaw) in [
            (&b"nick = \"Ada"[..], Flaw::Syntax),
            (b"nick = \"Zo\xEB\"", Flaw::Syntax),
            (b"volume = 101", Flaw::Value(Setting::Volume)),
            (b"nick = \"\\u001b[2J\"", Flaw::Value(Setting::Nick)),
            (b"volumme = 5", Flaw::UnknownName),
        ] {
            let bytes = [b"# mine\r\nplain = true\r\n", bad, b"\r\nspeak = true\r\n"].concat();
            let (settings, broken) = Settings::read(&bytes);
            assert_eq!(broken, Some(Broken { line: 3, flaw }));
            assert!(settings.plain && settings.speak);
            assert_eq!(settings.rewrite(&bytes, Setting::Mute), None);
        }
    }

    #[test]
    fn rewriting_keeps_comments() {
        let settings = Settings {
            volume: 20,
            ..Settings::default()
        };
        let rewritten = settings.rewrite(b"# mine\nVolume = 50 # quiet\n", Setting::Volume);
        assert_eq!(rewritten.as_deref(), Some("# mine\nVolume = 20 # quiet\n"));
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn any_damage_is_either_reported_or_survives_a_rewrite(at in 0..RELEASED.len(), cut in 0..8usize, junk: Vec<u8>, nick in r"\PC{1,9}") {
            let mut bytes = RELEASED.as_bytes().to_vec();
            bytes.splice(at..(at + cut).min(bytes.len()), junk.into_iter().take(3));
            let (mut settings, broken) = Settings::read(&bytes);
            settings.nick = nick.parse().or("Ada".parse()).ok();
            match settings.rewrite(&bytes, Setting::Nick) {
                Some(text) => prop_assert_eq!(Settings::read(text.as_bytes()), (settings, None)),
                None => prop_assert!((1..=line_at(&bytes, bytes.len())).contains(&broken.unwrap().line)),
            }
        }
    }
}
