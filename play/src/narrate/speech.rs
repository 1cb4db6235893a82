//! Text as a synthesiser should get it.

use battleship_protocol::{Cell, Code};
use battleship_words::{Words, say};

/// A code or a cell's letter, in the spelling alphabet.
pub fn spelled(words: &Words, text: &str) -> String {
    let alphabet = say!(words, "alphabet");
    let spell = |symbol: char| {
        let letter = symbol.to_digit(36).and_then(|digit| digit.checked_sub(10));
        let word = letter.and_then(|letter| alphabet.split_whitespace().nth(letter as usize));
        word.map_or_else(|| symbol.to_string(), str::to_owned)
    };
    let spellings: Vec<String> = text.chars().map(spell).collect();
    spellings.join(", ")
}

/// Spells the game's `code` wherever it stands, and with `spell_cells` turns B7 into "Bravo 7".
pub fn for_speech(words: &Words, text: &str, code: Option<Code>, spell_cells: bool) -> String {
    let is_separator = |c: char| !c.is_alphanumeric();
    let mut spoken = String::new();
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let separator = &piece[word.len()..];
        if code.is_some_and(|code| code.as_str() == word) {
            spoken += &spelled(words, word);
        } else if spell_cells && let Ok(cell) = word.parse::<Cell>() {
            let letter = spelled(words, &cell.letter().to_string());
            spoken += &format!("{letter} {}", cell.row() + 1);
        } else {
            spoken += word;
        }
        spoken += separator;
    }
    spoken
}
