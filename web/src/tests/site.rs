use std::{fs, io::Read, path::Path};

use battleship_words::Language;
use bytes::Bytes;
use flate2::read::GzDecoder;
use http::{Request, Response};

use crate::Website;

fn respond(public_url: Option<&str>, path: &str, headers: &[(&str, &str)]) -> Response<Bytes> {
    let mut request = Request::get(path).header("host", "my-pc:7878");
    for (name, value) in headers {
        request = request.header(*name, *value);
    }
    let site = Website {
        public_url: public_url.map(str::to_owned),
        may_create: true,
        has_lanes: false,
    };
    site.respond(&request.body(()).unwrap(), false)
}

fn text(path: &str, headers: &[(&str, &str)]) -> String {
    String::from_utf8(respond(None, path, headers).body().to_vec()).unwrap()
}

/// The first value of an attribute.
fn attribute<'a>(html: &'a str, name: &str) -> &'a str {
    let (_, rest) = html.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap()
}

fn scripts_in(folder: &Path, prefix: &str, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        if path.is_dir() {
            scripts_in(&path, &format!("{name}/"), found);
        } else if name.ends_with(".js") {
            found.push(name);
        }
    }
}

#[test]
fn every_language_fills_every_placeholder_and_has_a_preview() {
    for language in Language::ALL {
        for path in ["/", "/K7MQ2X"] {
            let html = text(&format!("{path}?lang={}", language.code()), &[]);
            assert_eq!(attribute(&html, "lang"), language.code());
            assert!(!html.contains("{{") && !html.contains("[["), "{html}");
            assert!(
                html.contains(r#"property="og:title""#)
                    && html.contains(r#"property="og:description""#)
            );
        }
    }
}

#[test]
fn the_language_is_the_one_that_the_browser_likes_best() {
    for (accepted, language) in [
        ("de, it-CH;q=0.8, en;q=0.7", "it"),
        ("en;q=0.2, fr-CA", "fr"),
        ("fr;q=0, de", "en"),
        ("it, fr", "it"),
        ("", "en"),
    ] {
        let html = text("/?lang=xx", &[("accept-language", accepted)]);
        assert_eq!(attribute(&html, "lang"), language, "{accepted}");
    }
}

#[test]
fn only_a_browser_that_accepts_gzip_gets_it() {
    let script = format!(
        "/static/{}/main.js",
        attribute(&text("/", &[]), "data-build")
    );
    for (accepted, is_gzipped) in [
        ("gzip, deflate, br, zstd", true),
        ("br;q=1.0, unheard-of, gzip;q=0.5", true),
        ("gzip;q=0", false),
        ("br, gzip; q=0.000", false),
        ("gzip;q=much", false),
        ("not-gzip", false),
        ("", false),
    ] {
        for path in ["/", &script] {
            let response = respond(None, path, &[("accept-encoding", accepted)]);
            let is_encoded = response.headers().contains_key("content-encoding");
            assert_eq!(is_encoded, is_gzipped, "{path}: {accepted}");
        }
    }
}

#[test]
fn a_code_is_told_from_a_proxys_prefix() {
    for (public_url, path, code) in [
        (None, "/", ""),
        (None, "/games", ""),
        (None, "/arcade/", ""),
        (None, "/sea/k7m-q2x", "K7MQ2X"),
        (None, "/K7MQ2X/", "K7MQ2X"),
        (None, "/K7MQ20", "K7MQ20"),
        (Some("https://example.org/navy42"), "/navy42", ""),
        (
            Some("https://example.org/navy42"),
            "/navy42/K7MQ2X",
            "K7MQ2X",
        ),
    ] {
        let page = respond(public_url, path, &[]);
        assert_eq!(
            attribute(str::from_utf8(page.body()).unwrap(), "data-code"),
            code,
            "{path}"
        );
    }
}

#[test]
fn the_commands_for_a_terminal_hold_the_prefix_that_a_proxy_stripped() {
    for (public_url, stripped, path, server) in [
        (None, "", "/K7MQ2X", "http://my-pc:7878"),
        (None, "/sea", "/K7MQ2X", "http://my-pc:7878/sea"),
        (None, "a/b/", "/sea/K7MQ2X", "http://my-pc:7878/a/b/sea"),
        (None, "/sea;reboot", "/K7MQ2X", "SERVER"),
        (Some("https://a.org/b"), "/b", "/K7MQ2X", "https://a.org/b"),
    ] {
        let page = respond(public_url, path, &[("x-forwarded-prefix", stripped)]);
        let html = str::from_utf8(page.body()).unwrap();
        let command = format!(">battleship join {server}/K7MQ2X<");
        assert!(html.contains(&command), "{stripped}");
    }
}

#[test]
fn the_page_names_no_other_host_and_forbids_framing_referrers_and_inline_code() {
    let page = respond(None, "/K7MQ2X", &[]);
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    for rule in [
        "default-src 'none'",
        "frame-ancestors 'none'",
        "connect-src 'self' ws://my-pc:7878 ",
    ] {
        assert!(policy.contains(rule), "{policy}");
    }
    assert!(!policy.contains("unsafe"));
    assert_eq!(page.headers()["referrer-policy"], "no-referrer");
    assert!(!page.headers().contains_key("set-cookie"));

    let html = text("/K7MQ2X", &[]);
    for reference in html
        .split([' ', '\n'])
        .filter(|word| word.starts_with("href=") || word.starts_with("src="))
    {
        let (_, url) = reference.split_once('"').unwrap();
        let own = [
            "static/",
            "#",
            "apple-touch-icon.png",
            "manifest.webmanifest",
        ];
        assert!(own.iter().any(|it| url.starts_with(it)), "{reference}");
    }
}

#[test]
fn every_module_is_served_under_any_prefix_and_cached_for_good() {
    let page = text("/", &[]);
    let build = attribute(&page, "data-build");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
    let mut names = Vec::new();
    scripts_in(&folder, "", &mut names);
    // It is written into the page.
    names.retain(|name| name != "boot.js");
    assert!(names.len() > 10);
    for name in names {
        let response = respond(
            None,
            &format!("/sea/static/{build}/{name}"),
            &[("accept-encoding", "br, gzip")],
        );
        assert_eq!(
            response.status(),
            200,
            "{name} is not listed in site/files.rs"
        );
        assert!(
            response.headers()["cache-control"]
                .to_str()
                .unwrap()
                .contains("immutable")
        );
        let mut served = String::new();
        GzDecoder::new(&response.body()[..])
            .read_to_string(&mut served)
            .unwrap();
        let source = fs::read_to_string(folder.join(&name)).unwrap();
        let is_code = |line: &&str| !line.trim().is_empty() && !line.contains(['/', '*']);
        let unspaced = |text: &str| text.replace([' ', '\n'], "");
        let all = unspaced(&served);
        let mut rest = all.as_str();
        for line in source.lines().filter(is_code) {
            let found = rest.split_once(&unspaced(line));
            (_, rest) = found.unwrap_or_else(|| panic!("{name}: {line}"));
        }
        assert!(!served.contains("/**"), "{name}");
        let spans_lines = |line: &str| line.matches('`').count() % 2 == 1;
        assert!(
            !source.lines().filter(is_code).any(spans_lines),
            "{name} has a string that spans lines"
        );
    }
    for path in [
        "/static/0123456789ab/main.js".to_owned(),
        format!("/static/{build}/../Cargo.toml"),
    ] {
        assert_eq!(respond(None, &path, &[]).status(), 404);
    }
}

#[test]
fn every_sound_that_the_page_lists_is_an_audible_wav() {
    let page = text("/", &[]);
    let names: Vec<&str> = attribute(&page, "data-sounds").split(' ').collect();
    assert_eq!(names.len(), 12);
    for name in names {
        let path = format!(
            "/static/{}/sounds/{name}.wav",
            attribute(&page, "data-build")
        );
        let file = respond(None, &path, &[]).into_body();
        let samples = hound::WavReader::new(&file[..])
            .unwrap()
            .into_samples::<i16>();
        assert!(
            samples.map(Result::unwrap).any(|sample| sample > 5000),
            "{name}"
        );
    }
}

#[test]
fn an_app_that_is_installed_from_an_invitation_is_the_whole_game_s() {
    let manifest = text("/sea/manifest.webmanifest?lang=it", &[]);
    let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    assert_eq!(
        (&manifest["lang"], &manifest["scope"]),
        (&"it".into(), &"./".into())
    );
    for icon in manifest["icons"].as_array().unwrap() {
        let path = format!("/sea/{}", icon["src"].as_str().unwrap());
        assert!(respond(None, &path, &[]).body().starts_with(b"\x89PNG"));
    }
    let from_a_folder = respond(None, "/sea/K7MQ2X/manifest.webmanifest?lang=it", &[]);
    assert_eq!(
        from_a_folder.headers()["location"],
        "../manifest.webmanifest?lang=it"
    );
}
