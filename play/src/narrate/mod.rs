//! Facts, put into sentences. Nothing here keeps any state.

mod ear;
mod ending;
mod faults;
mod listing;
mod names;
mod narrator;
mod notification;
mod reports;
mod rules;
mod salvo;
mod ships;
mod sight;
mod situation;
mod speech;
mod time;

pub(crate) use self::ear::speaking_time;
pub use self::{
    ear::for_ear,
    ending::Ending,
    faults::{bad_rules, bad_text, eviction, limit_reached, refusal},
    listing::Listing,
    names::{person, usual_nicks},
    narrator::Narrator,
    notification::Notification,
    rules::Rule,
    ships::{Article, fleet_lengths, ship_class, ship_name, span},
    sight::Sight,
    speech::{for_speech, spelled},
    time::{duration, rough_duration},
};

/// Joins the sentences that are not empty.
pub fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    let mut parts = parts.into_iter().filter(|part| !part.is_empty());
    let mut whole = parts.next().unwrap_or_default();
    for part in parts {
        whole.reserve(1 + part.len());
        whole.push(' ');
        whole += &part;
    }
    whole
}

/// For words that come to stand at the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Rounded to the nearest. It is 0 of nothing.
pub fn percent(part: u32, whole: u32) -> u32 {
    (200 * part + whole).checked_div(2 * whole).unwrap_or(0)
}

/// A chance from 0 to 1, as a whole percentage.
pub fn rounded_percent(chance: f32) -> u32 {
    (chance * 100.0).round() as u32
}
