//! The choices in the page's forms. They come from `play`, so that the page holds no rule.

use std::time::Duration;

use battleship_play::{
    narrate::{duration, fleet_lengths},
    presets::{CLOCKS_MS, LEVELS, PRESETS, Preset, TURNS, usual_setup},
};
use battleship_protocol::{Level, Rules, TurnRule};
use battleship_words::{Language, Words, say};
use html_escape::encode_quoted_attribute as escaped;

fn option(value: &str, label: &str, is_usual: bool, more: &str) -> String {
    let selected = if is_usual { " selected" } else { "" };
    format!(
        r#"<option value="{}"{selected}{more}>{}</option>"#,
        escaped(value),
        escaped(label)
    )
}

/// As the private channel names it.
fn turn_name(turn: TurnRule) -> String {
    let name = serde_json::to_value(turn).unwrap_or_default();
    name.as_str().unwrap_or_default().to_owned()
}

/// Each carries the choices that it makes.
pub fn presets(words: &Words) -> String {
    let usual = Preset::of(&usual_setup(words));
    let mut options = String::new();
    for preset in PRESETS {
        let choices = format!(
            r#" data-fleet="{}" data-touching="{}" data-turn="{}""#,
            fleet_lengths(preset.value.fleet),
            preset.value.touching,
            turn_name(preset.value.turn)
        );
        options += &option(
            preset.name,
            &preset.label(words),
            usual == Some(preset.value),
            &choices,
        );
    }
    options + &option("", &say!(words, "preset-custom"), false, "")
}

pub fn sizes(words: &Words) -> String {
    let usual = Rules::default().size();
    let size_option = |size: u8| {
        option(
            &size.to_string(),
            &say!(words, "size-value", size = size),
            size == usual,
            "",
        )
    };
    Rules::SIZES.map(size_option).collect()
}

pub fn turns(words: &Words) -> String {
    let usual = Rules::default().turn();
    let options = TURNS.iter().map(|turn| {
        option(
            &turn_name(turn.value),
            &turn.label(words),
            turn.value == usual,
            "",
        )
    });
    options.collect()
}

pub fn usual_fleet() -> String {
    fleet_lengths(Rules::default().fleet())
}

pub fn clocks(words: &Words) -> String {
    let clock_option = |clock_ms: Option<u32>| match clock_ms {
        Some(ms) => option(
            &ms.to_string(),
            &duration(words, Duration::from_millis(ms.into())),
            false,
            "",
        ),
        None => option("", &say!(words, "no"), true, ""),
    };
    CLOCKS_MS.map(clock_option).concat()
}

pub fn levels(words: &Words) -> String {
    let options = LEVELS.iter().map(|level| {
        option(
            level.name,
            &level.label(words),
            level.value == Level::Normal,
            "",
        )
    });
    options.collect()
}

/// Each is named in itself.
pub fn languages(current: Language) -> String {
    let language_option = |language: &Language| {
        let code = language.code();
        let name = say!(language.words(), "language");
        option(
            code,
            &name,
            *language == current,
            &format!(r#" lang="{code}""#),
        )
    };
    Language::ALL.iter().map(language_option).collect()
}
