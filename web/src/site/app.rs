//! What makes the page an app: its manifest, its icons, and its worker, which shows the notifications.
//!
//! A browser keeps their URLs for as long as the app is installed, so these hold no hash.

use battleship_play::narrate::Notification;
use battleship_protocol::Status;
use battleship_words::{Language, say};
use bytes::Bytes;
use decomment::Language as Syntax;
use http::{Response, header};
use serde_json::json;

use super::{markup, set, template::compact};

macro_rules! icons {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_bytes!(concat!("../../app/", $name)))),*]
    };
}

/// `npm run icons` draws them.
const ICONS: &[(&str, &[u8])] = &icons![
    "icon-192.png",
    "icon-512.png",
    "icon-maskable.png",
    "apple-touch-icon.png",
    "badge.png",
];

/// `None` unless one of these files has this name.
pub fn respond(name: &str, language: impl Fn() -> Language) -> Option<Response<Bytes>> {
    let (body, content_type, caching): (Bytes, _, _) = match name {
        "manifest.webmanifest" => (
            manifest(language()).into(),
            "application/manifest+json",
            "no-cache",
        ),
        "worker.js" => (worker(language()).into(), "text/javascript", "no-cache"),
        _ => {
            let &(_, icon) = ICONS.iter().find(|&&(known, _)| known == name)?;
            (icon.into(), "image/png", "max-age=86400")
        }
    };
    let mut response = Response::new(body);
    set(&mut response, header::CONTENT_TYPE, content_type);
    set(&mut response, header::CACHE_CONTROL, caching);
    set(&mut response, header::VARY, "accept-language");
    Some(response)
}

fn manifest(language: Language) -> String {
    let words = language.words();
    let icon = |src, side: u16, purpose| {
        let sizes = format!("{side}x{side}");
        json!({"src": src, "sizes": sizes, "type": "image/png", "purpose": purpose})
    };
    let manifest = json!({
        "name": say!(words, "title"),
        "description": say!(words, "web-app-description"),
        "lang": language.code(),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#d7eefc",
        "theme_color": "#d7eefc",
        "icons": [
            icon("icon-192.png", 192, "any"),
            icon("icon-512.png", 512, "any"),
            icon("icon-maskable.png", 512, "maskable"),
        ],
    });
    manifest.to_string()
}

/// It holds the page that it shows with no connection, so it needs no cache.
fn worker(language: Language) -> String {
    let offline_page = markup::part(include_str!("../../app/offline.html"), language.words());
    let script = compact(include_str!("../../app/worker.js"), Syntax::JavaScript);
    format!("const OFFLINE_PAGE = {};\n{script}", json!(offline_page))
}

/// The message from which the worker shows how a game stands. The `language` is a tag such as `fr`.
///
/// A worker of an earlier release may be the one that reads it, so its fields must stay.
pub fn notification(status: &Status, language: &str) -> String {
    let language = Language::from_tag(language).unwrap_or_default();
    let Notification { title, text } = Notification::of(status, language.isolating_words());
    json!({"code": status.code, "title": title, "text": text, "language": language.code()})
        .to_string()
}
