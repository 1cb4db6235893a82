//! The page for someone who opens the server in a browser. It never looks a code up.

use std::net::IpAddr;

use battleship_protocol::Code;
use battleship_words::{Language, Words, say};
use html_escape::encode_safe;
use hyper::Request;

use super::limiter::is_trusted;
use crate::Config;

pub fn render<B>(config: &Config, request: &Request<B>, peer: IpAddr) -> String {
    let header = |name| {
        request
            .headers()
            .get(name)
            .and_then(|value| value.to_str().ok())
    };
    let language = header("accept-language")
        .unwrap_or("")
        .split(',')
        .find_map(Language::from_tag);
    let words = Words::new(language.unwrap_or_default());

    let path = request.uri().path().trim_end_matches('/');
    let (prefix, code) = split_code(path);
    let secure =
        is_trusted(&config.trusted_proxy, peer) && header("x-forwarded-proto") == Some("https");
    let seen = format!(
        "{}://{}{prefix}",
        if secure { "https" } else { "http" },
        header("host").unwrap_or("")
    );
    // People paste these commands into a shell, so a crafted link must not be able to add to them.
    let is_inert = seen
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-._:/[]".contains(c));
    let server = config
        .public_url()
        .unwrap_or(if is_inert { &seen } else { "SERVER" });

    let steps = match code {
        Some(code) => [
            (
                say!(words, "page-join"),
                format!("battleship join {server}/{code}"),
            ),
            (
                say!(words, "page-watch"),
                format!("battleship watch {server}/{code}"),
            ),
        ],
        None => [
            (
                say!(words, "page-create"),
                format!("battleship create --server {server}"),
            ),
            (
                say!(words, "page-join"),
                format!("battleship join {server}/CODE"),
            ),
        ],
    };
    let steps = steps.map(|(what, command)| {
        format!(
            "<h2>{}</h2>\n<pre><code>{}</code></pre>\n",
            encode_safe(&what),
            encode_safe(&command)
        )
    });
    format!(
        include_str!("page.html"),
        language = words.language().code(),
        title = encode_safe(&say!(words, "title")),
        intro = encode_safe(&say!(words, "page-intro")),
        steps = steps.concat(),
        plain = encode_safe(&say!(words, "page-plain")),
    )
}

/// The path before a game's code, and that code, if the path ends with one.
fn split_code(path: &str) -> (&str, Option<Code>) {
    if let Some((prefix, last)) = path.rsplit_once('/')
        && let Ok(code) = last.parse()
    {
        return (prefix, Some(code));
    }
    (path, None)
}
