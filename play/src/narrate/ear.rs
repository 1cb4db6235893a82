//! Written text as a screen reader should get it, and how long it takes to say.

use std::{borrow::Cow, time::Duration};

use battleship_protocol::Cell;
use battleship_words::{Words, say};

/// Marks that a screen reader would name aloud, each with what pauses as well and is silent.
const SILENT_MARKS: [(&str, &str); 5] = [
    (" : ", ", "),
    (": ", ", "),
    (" ; ", ", "),
    ("; ", ", "),
    ("...", "."),
];

/// Drops the punctuation that a screen reader would name, and keeps each cell's letter audible.
///
/// What stood between quotation marks is someone's own words, or a command, and stays as it is.
pub fn for_ear(words: &Words, text: &str) -> String {
    if is_heard_well(text) {
        return text.to_owned();
    }
    let lines: Vec<String> = text.lines().map(|it| line_for_ear(words, it)).collect();
    lines.join("\n")
}

/// Whether it plainly has nothing that the steps below would change. Most shots' words do not.
fn is_heard_well(text: &str) -> bool {
    let is_a_mark = |c| matches!(c, ':' | ';' | '(' | '"' | '«' | '»' | '\n');
    let is_dots_or_column_a = |pair: &[u8]| matches!(pair, b".." | [b'A' | b'a', b'1'..=b'9']);
    !text.contains(is_a_mark) && !text.as_bytes().windows(2).any(is_dots_or_column_a)
}

fn line_for_ear(words: &Words, line: &str) -> String {
    let mut heard = String::new();
    for (index, piece) in line.split(['"', '«', '»']).enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            heard += piece.trim();
            continue;
        }
        let starts_a_sentence = piece.trim_start().starts_with(char::is_uppercase);
        if starts_a_sentence && heard.ends_with(char::is_alphanumeric) {
            heard.push('.');
        }
        heard += &with_audible_cells(words, &with_silent_marks(piece));
    }
    heard
}

fn with_silent_marks(text: &str) -> String {
    let mut text = match text.strip_suffix(':') {
        Some(label) => format!("{},", label.trim_end()),
        None => text.to_owned(),
    };
    for (named, silent) in SILENT_MARKS {
        if text.contains(named) {
            text = text.replace(named, silent);
        }
    }
    let words: Vec<_> = text.split(' ').map(without_brackets).collect();
    words.join(" ")
}

/// For a word such as the level in "Captain Robot (hard)". A part of a file's path keeps them.
fn without_brackets(word: &str) -> Cow<'_, str> {
    match word.strip_prefix('(').and_then(|it| it.split_once(')')) {
        Some((inside, after)) if !after.contains(['/', '\\']) => [inside, after].concat().into(),
        _ => word.into(),
    }
}

/// After some words, a synthesiser takes the column A for an article.
fn with_audible_cells(words: &Words, text: &str) -> String {
    let mut heard: Vec<Cow<'_, str>> = Vec::new();
    let mut before = "";
    for word in text.split(' ') {
        let name = word.trim_end_matches(['.', ',', '!']);
        if name.parse().is_ok_and(|cell: Cell| cell.col() == 0) {
            heard.push(say!(words, "heard-cell", cell = word, before = before).into());
        } else {
            heard.push(word.into());
        }
        before = word;
    }
    heard.join(" ")
}

/// About how long espeak-ng takes over a short announcement, at a screen reader's default rate.
pub fn speaking_time(text: &str) -> Duration {
    let milliseconds = |symbol: char| match symbol {
        '.' | '!' | '?' => 320,
        ',' | ':' => 180,
        // Most numbers are rows, and this allows for the name of the column's letter too.
        '1'..='9' => 450,
        _ if symbol.is_alphanumeric() => 68,
        _ => 0,
    };
    Duration::from_millis(text.chars().map(milliseconds).sum())
}

#[cfg(test)]
mod tests {
    use battleship_words::Language;

    use super::*;

    #[test]
    fn our_marks_go_silent_and_links_and_quoted_words_stay() {
        for (language, written, heard) in [
            ("en", "Bob fires at A4: Hit!", "Bob fires at cell A4, Hit!"),
            ("en", "It was a10. Go.", "It was cell a10. Go."),
            ("en", "B7 hit. Well...", "B7 hit. Well."),
            ("en", "Score: Ada (1) 2.", "Score, Ada 1 2."),
            ("en", "Robot (hard): a (x86)/b", "Robot hard, a (x86)/b"),
            ("en", "Say:\nRetrying...", "Say,\nRetrying."),
            ("en", "Go: http://[::1]:80/A", "Go, http://[::1]:80/A"),
            ("en", r#"Bo: "so: at A4" Go."#, "Bo, so: at A4. Go."),
            ("en", r#"Saved. "resume" works."#, "Saved. resume works."),
            ("fr", "Bob dit : « ah ! » À toi.", "Bob dit, ah ! À toi."),
            ("it", "Bob dice: «ciao»", "Bob dice, ciao"),
        ] {
            let words = Language::from_tag(language).unwrap().words();
            assert_eq!(for_ear(words, written), heard);
        }
    }
}
