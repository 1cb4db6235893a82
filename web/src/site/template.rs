//! The source of the page's HTML, where `{{key}}` stands for a message and `[[name]]` for a slot.

use std::sync::LazyLock;

use decomment::{Language, Options};

macro_rules! part {
    ($name:literal $(, $more_style:literal)?) => {
        (
            $name,
            include_str!(concat!("../../page/", $name, "/markup.html")),
            concat!(
                include_str!(concat!("../../page/", $name, "/style.css")),
                $(include_str!(concat!("../../page/", $name, "/", $more_style)),)?
            ),
        )
    };
}

/// The only script that is written into the page itself.
pub static BOOT: LazyLock<String> =
    LazyLock::new(|| compact(include_str!("../../page/boot.js"), Language::JavaScript));

/// The page with its parts in place, before any language.
pub fn source() -> &'static str {
    static SOURCE: LazyLock<String> = LazyLock::new(|| {
        let index = include_str!("../../page/markup/index.html");
        let part = |html| compact(html, Language::Html);
        fill(index, SLOT, |name| match name {
            "boot" => Some(BOOT.clone()),
            "art" => Some(part(include_str!("../../page/markup/art.html"))),
            "lobby" => Some(part(include_str!("../../page/markup/lobby.html"))),
            "game" => Some(part(include_str!("../../page/markup/game.html"))),
            "dialogs" => Some(part(include_str!("../../page/markup/dialogs.html"))),
            _ => None,
        })
    });
    &SOURCE
}

/// What the page loads only when it needs it: each folder's name, its markup and its style.
pub const PARTS: [(&str, &str, &str); 5] = [
    part!("home"),
    part!("menus"),
    part!("sinking"),
    part!("ending"),
    part!("hall", "projector.css"),
];

/// What opens and closes a placeholder.
type Brackets = (&'static str, &'static str);

pub const MESSAGE: Brackets = ("{{", "}}");
pub const SLOT: Brackets = ("[[", "]]");

/// Replaces each placeholder that `value` knows, in one pass: what goes in is never read again.
pub fn fill(
    template: &str,
    (open, close): Brackets,
    value: impl Fn(&str) -> Option<String>,
) -> String {
    let mut pieces = template.split(open);
    let mut filled = String::with_capacity(template.len());
    filled += pieces.next().unwrap_or_default();
    for piece in pieces {
        let replaced = piece
            .split_once(close)
            .and_then(|(name, rest)| Some((value(name)?, rest)));
        match replaced {
            Some((text, rest)) => filled.extend([&text, rest]),
            None => filled.extend([open, piece]),
        }
    }
    filled
}

/// Drops comments, which are a third of the weight, and indentation. So no string may span lines.
pub fn compact(source: &str, language: Language) -> String {
    let source = decomment::strip(source, Options::new(language)).output;
    let lines = source.lines().map(str::trim_start);
    let kept = lines.filter(|line| !line.is_empty());
    kept.collect::<Vec<_>>().join("\n")
}

/// Also drops the spaces that the formatter puts around punctuation, and the zero before a point.
pub fn compact_style(source: &str) -> String {
    let mut style = String::new();
    for line in compact(source, Language::Css).lines() {
        if line == "}" && style.ends_with(';') {
            style.pop();
        }
        let line = match line.strip_suffix(" {") {
            Some(selector) => format!("{selector}{{"),
            None => line.replacen(": ", ":", 1),
        };
        if line.contains('"') {
            style += &line;
        } else {
            style += &line
                .replace(", ", ",")
                .replace(" 0.", " .")
                .replace(":0.", ":.");
        }
        if !style.ends_with(['{', '}', ';', ',']) {
            style.push(' ');
        }
    }
    style
}

/// Also drops the white space beside punctuation. A test in `web/tests` holds the syntax tree the same.
pub fn compact_script(source: &str) -> String {
    const PUNCTUATION: [char; 14] = [
        '=', ',', ':', ';', '{', '}', '(', ')', '?', '&', '|', '<', '>', '*',
    ];
    let mut script = String::new();
    for line in compact(source, Language::JavaScript).lines() {
        // Between its quotes, a line is code and text by turns, unless it has one of these.
        let mut code = line.split('"').step_by(2);
        let is_plain = !line.contains('\\') && !code.any(|it| it.contains(['/', '`', '\'']));
        let mut is_in_quotes = false;
        for (index, letter) in line.char_indices() {
            is_in_quotes ^= letter == '"';
            let is_spare = letter == ' '
                && (script.ends_with(PUNCTUATION) || line[index + 1..].starts_with(PUNCTUATION));
            if !is_plain || is_in_quotes || !is_spare {
                script.push(letter);
            }
        }
        if !script.ends_with([';', ',', '{', '}', '(', '[']) {
            script.push('\n');
        }
    }
    script
}
