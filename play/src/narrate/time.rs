use std::time::Duration;

use battleship_words::{Words, say};

/// Each unit's message and its length in seconds, longest first.
const UNITS: [(&str, u64); 4] = [
    ("days", 86_400),
    ("hours", 3600),
    ("minutes", 60),
    ("seconds", 1),
];

/// A time as people say it, in its two largest units: "1 minute 30 seconds".
///
/// Part of a second counts as a whole one, so that "0 seconds" means that the time is up.
pub fn duration(words: &Words, span: Duration) -> String {
    let seconds = span
        .as_secs()
        .saturating_add(u64::from(span.subsec_nanos() > 0));
    let largest = UNITS.iter().position(|&(_, length)| seconds >= length);
    let Some(largest) = largest else {
        return say!(words, "seconds", count = 0);
    };
    let (key, length) = UNITS[largest];
    let mut text = say!(words, key, count = seconds / length);
    if let Some(&(smaller_key, smaller)) = UNITS.get(largest + 1) {
        let count = seconds % length / smaller;
        if count > 0 {
            text = say!(
                words,
                "time-pair",
                first = text,
                second = say!(words, smaller_key, count = count)
            );
        }
    }
    text
}

/// The same where room is short: from two of a unit up, only that unit, rounded down.
pub fn rough_duration(words: &Words, span: Duration) -> String {
    let seconds = span.as_secs();
    let unit = UNITS.iter().find(|&&(_, length)| seconds >= 2 * length);
    match unit {
        Some(&(key, length)) => say!(words, key, count = seconds / length),
        None => duration(words, span),
    }
}
