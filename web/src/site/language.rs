//! Which language a browser gets.

use battleship_words::Language;
use http::{Request, header};

use super::{header_text, parameter};

/// The one in the URL's `lang`, else the one that the browser likes best.
pub fn of<B>(request: &Request<B>) -> Language {
    let chosen = parameter(request, "lang").and_then(Language::from_tag);
    let accepted = || favourite(header_text(request.headers(), header::ACCEPT_LANGUAGE));
    chosen.or_else(accepted).unwrap_or_default()
}

/// Of two that are liked as much, the first.
fn favourite(accept_language: &str) -> Option<Language> {
    let mut best: Option<(Language, f32)> = None;
    for entry in accept_language.split(',') {
        let Some(language) = Language::from_tag(entry) else {
            continue;
        };
        let weight = entry
            .split_once("q=")
            .and_then(|(_, weight)| weight.trim().parse().ok());
        let weight = weight.unwrap_or(1.0);
        if weight > best.map_or(0.0, |(_, best)| best) {
            best = Some((language, weight));
        }
    }
    best.map(|(language, _)| language)
}
