//! What the path of a page stands for. A proxy's prefix can look like a code, so this has to judge.

use battleship_play::pasted::game_in;
use battleship_protocol::Code;
use http::Uri;
use percent_encoding::percent_decode_str;

/// Stands in for what was meant as a code and is unfit to be put in a page. It names no game.
const UNREADABLE: &str = "UNREADABLE";

#[derive(Debug, PartialEq)]
pub enum PagePath<'a> {
    /// The home page of a server at this prefix, which has no final slash.
    Home(&'a str),
    /// A prefix and a code, which may be mistyped. It has only ASCII letters, digits and hyphens.
    Game(&'a str, String),
    /// An invitation with something stuck to it. This is the clean one, as a relative URL.
    Mended(String),
    /// A file that this server lacks, such as `/robots.txt`.
    File,
}

impl<'a> PagePath<'a> {
    pub fn of(path: &'a str, public_url: Option<&str>) -> Self {
        let trimmed = path.trim_end_matches('/');
        let public = public_url.and_then(|url| url.parse::<Uri>().ok());
        let is_public_prefix = public.is_some_and(|url| url.path() == trimmed);
        let Some((prefix, last)) = trimmed.rsplit_once('/').filter(|_| !is_public_prefix) else {
            return Self::Home(trimmed);
        };
        let final_slashes = path.len() - trimmed.len();
        let is_folder = final_slashes > 0;
        let is_a_word = last.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        if let Ok(code) = last.parse::<Code>()
            && !(is_folder && is_a_word)
        {
            return Self::Game(prefix, code.to_string());
        }
        let text = percent_decode_str(last).decode_utf8_lossy();
        if let Some(code) = damaged_code(&text) {
            return Self::Mended(format!("./{}{code}", "../".repeat(final_slashes)));
        }
        if path.contains("/.") || (!is_folder && is_a_file(&text)) {
            return Self::File;
        }
        if let Some(code) = code_before(prefix).filter(|_| !is_folder) {
            return Self::Mended(format!("../{code}"));
        }
        let is_plain = last.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        match last.len() {
            _ if is_folder || is_a_word => Self::Home(trimmed),
            4..=8 if is_plain => Self::Game(prefix, last.to_owned()),
            _ if is_a_name(&text) => Self::Home(trimmed),
            _ => Self::Game(prefix, UNREADABLE.to_owned()),
        }
    }
}

/// The code in a part of a path that holds more than a name could, as the code box would read it.
fn damaged_code(text: &str) -> Option<Code> {
    let is_in_a_name = |c: char| c.is_alphanumeric() || "-._~".contains(c);
    let is_clean = text.chars().all(is_in_a_name) && text.ends_with(char::is_alphanumeric);
    game_in(text)
        .filter(|_| !is_clean)
        .map(|mention| mention.code)
}

/// The code that a path ends with, if it is as invitations write it.
fn code_before(prefix: &str) -> Option<Code> {
    let last = prefix.rsplit('/').next()?;
    last.parse()
        .ok()
        .filter(|code: &Code| code.as_str() == last)
}

/// Whether a proxy might have this as its prefix: "Battleship" or "games2026", but not "K7MQ2XX9Z".
fn is_a_name(text: &str) -> bool {
    let capitals = text.chars().filter(|c| c.is_uppercase()).count();
    let is_shouted = 2 * capitals > text.chars().filter(|c| c.is_alphabetic()).count();
    !is_shouted && text.ends_with(char::is_alphanumeric)
}

/// Whether it ends with an extension, as "favicon.ico" does and "v1.2" does not.
fn is_a_file(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.starts_with(|c: char| c.is_ascii_alphabetic())
            && extension.chars().all(|c| c.is_ascii_alphanumeric())
    })
}

#[cfg(test)]
mod tests {
    use super::{PagePath::*, *};

    #[test]
    fn an_invitation_with_something_stuck_to_it_is_mended() {
        for (path, clean) in [
            ("/K7MQ2X.", "./K7MQ2X"),
            ("/k7m-q2x)", "./K7MQ2X"),
            ("/K7MQ2X%5D", "./K7MQ2X"),
            ("/sea/K7MQ2X%20", "./K7MQ2X"),
            ("/K7MQ2X%E2%80%8B", "./K7MQ2X"),
            ("/K7MQ2X%20see%20you", "./K7MQ2X"),
            ("/K7MQ2X%F0%9F%9A%A2", "./K7MQ2X"),
            ("/K7MQ2X./", "./../K7MQ2X"),
            ("/sea/K7MQ2X/)", "../K7MQ2X"),
        ] {
            assert_eq!(PagePath::of(path, None), Mended(clean.into()), "{path}");
        }
    }

    #[test]
    fn a_file_is_not_a_page() {
        for path in [
            "/robots.txt",
            "/favicon.ico",
            "/index.html",
            "/sea/apple-touch-icon-120x120.png",
            "/K7MQ2X/favicon.ico",
            "/.env",
            "/.git/config",
            "/.well-known/apple-app-site-association",
        ] {
            assert_eq!(PagePath::of(path, None), File, "{path}");
        }
    }

    #[test]
    fn any_other_damaged_link_names_no_game_and_a_prefix_is_a_home() {
        for path in ["/K7M", "/K7MQ2XX9Z", "/K7MQ2.", "/%FF", "/)"] {
            assert_eq!(
                PagePath::of(path, None),
                Game("", UNREADABLE.into()),
                "{path}"
            );
        }
        for path in [
            "/sea",
            "/Battleship",
            "/games2026",
            "/~ada/",
            "/v1.2/",
            "/my%20games/",
            "/GAMES2026/",
        ] {
            assert_eq!(
                PagePath::of(path, None),
                Home(path.trim_end_matches('/')),
                "{path}"
            );
        }
        assert_eq!(
            PagePath::of("/SEA", Some("https://a.org/SEA")),
            Home("/SEA")
        );
    }
}
