//! The page's own files, embedded. Their URLs hold a hash of them all, so they are cached for good.

use std::sync::{LazyLock, OnceLock};

use battleship_words::{Language, Words};
use bytes::Bytes;
use data_encoding::HEXLOWER;
use flate2::Compression;
use http::{Response, header};
use sha2::{Digest, Sha256};

use super::{
    gzip, gzipped, markup, not_found, set, sounds,
    template::{self, compact_script, compact_style},
};

/// Each file's name under `page`, and its text.
macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

/// Served as one file, `style.css`, since nothing is drawn until all of it has come.
const STYLES: &[(&str, &str)] = &embedded![
    "style/theme.css",
    "style/controls.css",
    "style/lobby.css",
    "style/dialogs.css",
    "style/board.css",
    "style/effects.css",
    "style/game.css",
    "style/layout.css",
];

const SCRIPTS: &[(&str, &str)] = &embedded![
    "main.js",
    "shell/announcer.js",
    "shell/dom.js",
    "shell/files.js",
    "shell/link.js",
    "shell/parts.js",
    "shell/seats.js",
    "shell/settings.js",
    "shell/site.js",
    "shell/storage.js",
    "shell/strays.js",
    "shell/tally.js",
    "lobby/door.js",
    "home/captains.js",
    "home/games.js",
    "home/home.js",
    "home/password.js",
    "home/rules.js",
    "game/aiming.js",
    "game/board.js",
    "game/buttons.js",
    "game/chat.js",
    "game/effects.js",
    "game/game.js",
    "game/headline.js",
    "game/keys.js",
    "game/later.js",
    "game/moves.js",
    "game/placing.js",
    "game/players.js",
    "game/review.js",
    "game/screen.js",
    "game/sound.js",
    "game/talk.js",
    "menus/belongings.js",
    "menus/carrying.js",
    "menus/menus.js",
    "menus/notifications.js",
    "menus/push.js",
    "menus/reminder.js",
    "menus/rescue.js",
    "menus/sharing.js",
    "sinking/sinking.js",
    "ending/download.js",
    "ending/next-captain.js",
    "ending/result.js",
    "ending/reviewing.js",
    "hall/hall.js",
    "hall/organiser.js",
    "hall/standings.js",
    "hall/games.js",
];

struct StaticFile {
    name: String,
    text: Bytes,
    /// Made when it is first asked for.
    gzipped: OnceLock<Bytes>,
}

static FILES: LazyLock<Vec<StaticFile>> = LazyLock::new(|| {
    let mut files = Vec::new();
    let mut add = |name: &str, text: String| {
        files.push(StaticFile {
            name: name.to_owned(),
            text: text.into(),
            gzipped: OnceLock::new(),
        });
    };
    add(
        "style.css",
        STYLES
            .iter()
            .map(|&(_, text)| compact_style(text))
            .collect(),
    );
    add("icon.svg", include_str!("../../page/icon.svg").to_owned());
    for &(name, text) in SCRIPTS {
        add(name, compact_script(text));
    }
    for (part, _, style) in template::PARTS {
        add(&format!("{part}/style.css"), compact_style(style));
    }
    for &language in Language::ALL {
        let words = Words::new(language);
        for (part, source, _) in template::PARTS {
            let name = format!("{part}/{}.html", language.code());
            add(&name, markup::part(source, &words));
        }
    }
    files
});

/// Names this build of the page. A page of another build cannot speak to this one's tabs.
pub fn build() -> &'static str {
    static BUILD: LazyLock<String> = LazyLock::new(|| {
        let mut hash = Sha256::new();
        hash.update(template::source());
        for file in FILES.iter() {
            hash.update(&file.text);
        }
        HEXLOWER.encode(&hash.finalize()[..6])
    });
    &BUILD
}

pub fn text_of(name: &str) -> Option<String> {
    let file = FILES.iter().find(|file| file.name == name)?;
    String::from_utf8(file.text.to_vec()).ok()
}

/// The path is `BUILD/NAME`. Another build's file is not found: a page must never mix two.
pub fn respond(path: &str, takes_gzip: bool) -> Response<Bytes> {
    let Some(name) = path
        .strip_prefix(build())
        .and_then(|rest| rest.strip_prefix('/'))
    else {
        return not_found();
    };
    if let Some(sound) = name.strip_prefix("sounds/") {
        return sounds::respond(sound);
    }
    let Some(file) = FILES.iter().find(|file| file.name == name) else {
        return not_found();
    };
    let mut response = if takes_gzip {
        let compress = || gzip(&file.text, Compression::best());
        gzipped(file.gzipped.get_or_init(compress).clone())
    } else {
        Response::new(file.text.clone())
    };
    let content_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    set(&mut response, header::CONTENT_TYPE, content_type);
    set(
        &mut response,
        header::CACHE_CONTROL,
        "max-age=31536000, immutable",
    );
    set(&mut response, header::VARY, "accept-encoding");
    response
}
