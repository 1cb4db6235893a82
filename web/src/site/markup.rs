//! The page's HTML for one request: its template, filled in.

use std::sync::{LazyLock, OnceLock};

use battleship_play::{Preferences, narrate::usual_nicks};
use battleship_protocol::{ChatText, Code, Nick};
use battleship_words::{Language, Words, say};
use data_encoding::BASE64;
use html_escape::encode_quoted_attribute as escaped;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{
    Website,
    address::PageAddress,
    files::{self, build},
    forms, sounds,
    template::{BOOT, MESSAGE, SLOT, compact, fill, source},
};
use crate::channel::TypingSteps;

pub fn render(language: Language, address: &PageAddress, site: &Website) -> String {
    let words = language.words();
    let server = &address.server;
    let code = address.code.as_deref();
    let is_invitation = code.is_some();
    let real_code = code
        .filter(|code| code.parse::<Code>().is_ok())
        .unwrap_or("CODE");
    fill(worded(language), SLOT, |name| {
        let text = match name {
            // The home page comes whole. An invitation's fetches it later, if at all.
            "home" if is_invitation => {
                return Some(r#"<template data-part="home"></template>"#.to_owned());
            }
            "home" => return files::text_of(&format!("home/{}.html", language.code())),
            "home_style" if is_invitation => String::new(),
            "home_style" => {
                return Some(format!(
                    r#"<link rel="stylesheet" href="static/{}/home/style.css">"#,
                    build()
                ));
            }
            "screen_script" if is_invitation => "lobby/door.js".to_owned(),
            "screen_script" => "home/home.js".to_owned(),
            "code" => code.unwrap_or_default().to_owned(),
            "may_create" => site.may_create.to_string(),
            "has_lanes" => site.has_lanes.to_string(),
            "screen" if is_invitation => "door".to_owned(),
            "screen" => "home".to_owned(),
            "preview_title" if is_invitation => say!(words, "web-preview-invited"),
            "preview_title" => say!(words, "title"),
            "guessed_server" if address.is_guessed => server.clone(),
            "guessed_server" => String::new(),
            "create_command" => format!("battleship create --server {server}"),
            "join_command" => format!("battleship join {server}/{real_code}"),
            "watch_command" => format!("battleship watch {server}/{real_code}"),
            _ => return None,
        };
        Some(escaped(&text).into_owned())
    })
}

/// Nothing loads from anywhere else, no markup can be made from a string, and nobody can frame the page.
pub fn security_policy(host: Option<&str>) -> String {
    static BOOT_HASH: LazyLock<String> = LazyLock::new(|| BASE64.encode(&Sha256::digest(&*BOOT)));
    // Older Safari does not count a WebSocket as 'self'. A policy has no way to name an IPv6 address.
    let named = host.filter(|host| !host.contains('['));
    let sockets = named
        .map(|host| format!(" ws://{host} wss://{host}"))
        .unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'self' 'sha256-{}'; style-src 'self'; img-src 'self'; \
         manifest-src 'self'; connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
        *BOOT_HASH
    )
}

/// The page in one language, with only the slots left that depend on the request.
fn worded(language: Language) -> &'static str {
    static WORDED: [OnceLock<String>; Language::ALL.len()] = [const { OnceLock::new() }; _];
    WORDED[language.index()].get_or_init(|| in_language(source(), language.words()))
}

/// The markup of a part that is loaded later. It must not name the build, which is a hash of it.
pub fn part(source: &str, words: &Words) -> String {
    in_language(&compact(source, decomment::Language::Html), words)
}

fn in_language(source: &str, words: &Words) -> String {
    let with_messages = fill(source, MESSAGE, |key| Some(message(words, key)));
    fill(&with_messages, SLOT, |name| lasting_slot(words, name))
}

/// An argument stays in braces, for the page to fill in.
fn message(words: &Words, key: &str) -> String {
    let text = say!(
        words,
        key,
        cell = "{cell}",
        other = "{other}",
        when = "{when}",
        ship = "{ship}"
    );
    escaped(&text).into_owned()
}

fn lasting_slot(words: &Words, name: &str) -> Option<String> {
    let language = words.language();
    Some(match name {
        "language" => language.code().to_owned(),
        "build" => build().to_owned(),
        "sounds" => sounds::names().join(" "),
        "nick_limit" => Nick::LIMIT.to_string(),
        "chat_limit" => ChatText::LIMIT.to_string(),
        "usual_pace" => Preferences::USUAL_PACE_MS.to_string(),
        "longest_pace" => Preferences::LONGEST_PACE_MS.to_string(),
        "link" => part(include_str!("../../page/menus/link.html"), words),
        "carrying" => part(include_str!("../../page/menus/carrying.html"), words),
        "waiting" => part(include_str!("../../page/menus/waiting.html"), words),
        "presets" => forms::presets(words),
        "asks_first" => battleship_play::presets::asks_before_a_game(words).to_string(),
        "sizes" => forms::sizes(words),
        "turns" => forms::turns(words),
        "usual_fleet" => forms::usual_fleet(),
        "clocks" => forms::clocks(words),
        "formats" => forms::formats(words),
        "arena_lengths" => forms::arena_lengths(words),
        "tournament_clocks" => forms::tournament_clocks(words),
        "reactions" => forms::reactions(),
        "usual_nicks" => escaped(&usual_nicks().join("\n")).into_owned(),
        "levels" => forms::levels(words),
        "typing_steps" => escaped(&json!(TypingSteps::all()).to_string()).into_owned(),
        "languages" => forms::languages(language),
        _ => return None,
    })
}
