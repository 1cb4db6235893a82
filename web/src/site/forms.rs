//! The choices in the page's forms. They come from `play`, so that the page holds no rule.

use std::time::Duration;

use battleship_play::{
    Bulletin, Captain,
    narrate::{Rule, capitalised, duration, fleet_lengths},
    presets::{
        ARENA_MINUTES, CLOCKS_MS, Named, PRESETS, Preset, TOURNAMENT_CLOCKS_MS, TURNS,
        sizes_on_offer, usual_setup,
    },
};
use battleship_protocol::{CreateTournament, Format, Level, Rules, TurnRule};
use battleship_words::{Language, Words, say};
use html_escape::encode_quoted_attribute as escaped;

const REACTIONS: [&str; 4] = ["👏", "😮", "😂", "😱"];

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
    let as_rules = |name: String| capitalised(&say!(words, "web-preset", name = name));
    let mut options = String::new();
    for preset in PRESETS {
        let mut choices = format!(
            r#" data-fleet="{}" data-touching="{}" data-turn="{}""#,
            fleet_lengths(preset.value.fleet),
            preset.value.touching,
            turn_name(preset.value.turn)
        );
        if let Some(size) = preset.value.size {
            let label = say!(words, "size-value", size = size);
            choices += &format!(
                r#" data-size="{size}" data-size-label="{}""#,
                escaped(&label)
            );
        }
        let label = as_rules(preset.label(words));
        options += &option(preset.name, &label, usual == Some(preset.value), &choices);
    }
    options + &option("", &as_rules(say!(words, "preset-custom")), false, "")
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
    sizes_on_offer(words).map(size_option).collect()
}

/// A choice with a picture. The `input` holds its radio button's own attributes.
fn pictured(input: &str, is_usual: bool, class: &str, drawing: &str, label: &str) -> String {
    let checked = if is_usual { " checked" } else { "" };
    format!(
        r##"<label><input type="radio" {input}{checked}><svg class="{class}" aria-hidden="true"><use href="#{class}-{drawing}"/></svg><span>{}</span></label>"##,
        escaped(label)
    )
}

pub fn turns(words: &Words) -> String {
    let choice = |turn: &Named<TurnRule>| {
        let input = format!(r#"name="turn" value="{}""#, turn_name(turn.value));
        let is_usual = turn.value == Rules::default().turn();
        pictured(
            &input,
            is_usual,
            "rule",
            turn.name,
            &Rule::Turn(turn.value).text(words),
        )
    };
    TURNS.iter().map(choice).collect()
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

/// The page shows `data-about` for the chosen one, and adds a badge to those that are beaten.
pub fn levels(words: &Words) -> String {
    let choice = |captain: &Captain| {
        let level = captain.named_level();
        let input = format!(
            r#"name="level" data-setting value="{}" data-captain="{}" data-about="{}" aria-describedby="chosen-captain""#,
            level.name,
            escaped(&captain.name(words)),
            escaped(&captain.about(words)),
        );
        let is_usual = level.value == Level::Normal;
        pictured(&input, is_usual, "face", level.name, &level.label(words))
    };
    Captain::all().iter().map(choice).collect()
}

/// Each button says its own text in the chat.
pub fn reactions() -> String {
    let button = |emoji| format!(r#"<button type="button" data-reacts data-once>{emoji}</button>"#);
    REACTIONS.map(button).concat()
}

/// Each is named in itself.
pub fn languages(current: Language) -> String {
    let language_option = |language: &Language| {
        let code = language.code();
        let name = say!(Words::new(*language), "language");
        option(
            code,
            &name,
            *language == current,
            &format!(r#" lang="{code}""#),
        )
    };
    Language::ALL.iter().map(language_option).collect()
}

pub fn formats(words: &Words) -> String {
    let choice = |(name, format)| {
        let label = format!(
            "{}. {}",
            Bulletin::format_name(format, words),
            Bulletin::format_rule(format, words)
        );
        let input = format!(r#"name="format" value="{name}""#);
        pictured(&input, format == Format::default(), "rule", name, &label)
    };
    [("arena", Format::Arena), ("knockout", Format::Knockout)]
        .map(choice)
        .concat()
}

pub fn arena_lengths(words: &Words) -> String {
    let length_option = |minutes: u32| {
        let label = say!(words, "minutes", count = minutes);
        option(
            &minutes.to_string(),
            &label,
            minutes == CreateTournament::USUAL_MINUTES,
            "",
        )
    };
    ARENA_MINUTES.map(length_option).concat()
}

pub fn tournament_clocks(words: &Words) -> String {
    let clock_option = |ms: u32| {
        let label = duration(words, Duration::from_millis(ms.into()));
        option(
            &ms.to_string(),
            &label,
            ms == CreateTournament::USUAL_CLOCK_MS,
            "",
        )
    };
    TOURNAMENT_CLOCKS_MS.map(clock_option).concat()
}
