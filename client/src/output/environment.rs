//! What the terminal and its variables say about how to reach the player.

use std::{
    env,
    io::{self, IsTerminal},
};

use super::screen::Theme;
use crate::app::Mode;

pub fn choose_mode(wants_plain: bool) -> Mode {
    if !io::stdin().is_terminal() {
        Mode::Lines
    } else if wants_plain || asks_for_accessible() || !takes_escapes() {
        Mode::Plain
    } else {
        Mode::Screen
    }
}

/// Whether the full screen would work here.
pub fn can_draw() -> bool {
    io::stdin().is_terminal() && takes_escapes()
}

/// Whether the output is a terminal that understands escape sequences.
pub fn takes_escapes() -> bool {
    io::stdout().is_terminal() && variable("TERM").as_deref() != Some("dumb")
}

pub fn choose_theme() -> Theme {
    Theme {
        colour: variable("NO_COLOR").is_none(),
        few_colours: has_few_colours(),
        unicode: cfg!(windows) || charset().as_deref() == Some("utf8"),
    }
}

/// Lines keep their accents, which a screen reader needs, unless the locale's character set is
/// known not to be UTF-8.
pub fn for_lines(text: &str) -> String {
    if charset().is_some_and(|name| name != "utf8") {
        deunicode::deunicode(text)
    } else {
        text.to_owned()
    }
}

/// As the terminal's name says. One that is not known is taken to be modern.
fn has_few_colours() -> bool {
    let name = variable("TERM").unwrap_or_default();
    let family = name.trim_end_matches("-16color").trim_end_matches("-color");
    let is_old = matches!(
        family,
        "xterm" | "screen" | "tmux" | "linux" | "ansi" | "rxvt" | "cons25"
    );
    (is_old || name.starts_with("vt")) && variable("COLORTERM").is_none()
}

fn asks_for_accessible() -> bool {
    let Some(value) = variable("ACCESSIBLE") else {
        return false;
    };
    !matches!(value.to_lowercase().as_str(), "0" | "false" | "no")
}

/// The locale's character set, in lower case and without a hyphen, if it names one.
fn charset() -> Option<String> {
    let names = ["LC_ALL", "LC_CTYPE", "LANG"];
    let locale = names.into_iter().find_map(variable)?;
    let locale = locale.to_lowercase().replace('-', "");
    // macOS gives the character set alone.
    if locale == "utf8" {
        return Some(locale);
    }
    let (_language, rest) = locale.rsplit_once('.')?;
    let (charset, _modifier) = rest.split_once('@').unwrap_or((rest, ""));
    Some(charset.to_owned())
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
