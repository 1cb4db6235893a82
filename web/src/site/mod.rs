//! What is served over HTTP: the page, and the files that it loads.
//!
//! Every URL in them is relative, and a route matches the end of the path, so any prefix works.

mod address;
mod app;
mod files;
mod forms;
mod language;
mod markup;
mod path;
mod sounds;
mod template;

use std::io::Write;

use battleship_words::Language;
use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use fly_accept_encoding::{Encoding, encodings_iter};
use http::{HeaderMap, HeaderName, HeaderValue, Request, Response, StatusCode, header};

use self::address::PageAddress;
pub use self::{app::notification, sounds::sound_name};
use self::{files::build, path::PagePath};

/// The operator's choices that the page depends on.
pub struct Website {
    /// The address to give to friends, without a final slash.
    pub public_url: Option<String>,
    /// Whether the page offers new games.
    pub may_create: bool,
    /// Whether there may be several nodes, so that it is worth dialling again to reach a room's own.
    pub has_lanes: bool,
}

/// What a page says of itself when it opens its WebSocket.
#[derive(Clone, Copy)]
pub struct PageIdentity {
    /// It is of this build, so its messages can be read.
    pub is_current: bool,
    pub language: Language,
}

impl Website {
    /// The header in which a proxy names the prefix that it took off the path. It is believed.
    pub const STRIPPED_PREFIX: HeaderName = HeaderName::from_static("x-forwarded-prefix");

    /// Answers a GET. It never looks a code up. `is_secure` says that the browser used HTTPS.
    pub fn respond<B>(&self, request: &Request<B>, is_secure: bool) -> Response<Bytes> {
        let takes_gzip = takes_gzip(request.headers());
        match request.uri().path().rsplit_once("/static/") {
            Some((_, file)) if file.contains('.') => files::respond(file, takes_gzip),
            _ => self.page(request, is_secure, takes_gzip),
        }
    }

    /// Which page asks for a WebSocket. `None` if it is any other client that does.
    pub fn page_behind<B>(request: &Request<B>) -> Option<PageIdentity> {
        Some(PageIdentity {
            is_current: parameter(request, "page")? == build(),
            language: language::of(request),
        })
    }

    fn page<B>(&self, request: &Request<B>, is_secure: bool, takes_gzip: bool) -> Response<Bytes> {
        let public_url = self.public_url.as_deref();
        let (prefix, code) = match PagePath::of(request.uri().path(), public_url) {
            PagePath::Home(prefix) => (prefix, None),
            PagePath::Game(prefix, code) => (prefix, Some(code)),
            PagePath::Mended(clean) => return redirect(clean, request),
            PagePath::File => return self.app_file(request).unwrap_or_else(not_found),
        };
        let address = PageAddress::of(request, prefix, code, is_secure, public_url);
        let html = markup::render(language::of(request), &address, self);
        let mut response = if takes_gzip {
            gzipped(gzip(html.as_bytes(), Compression::default()))
        } else {
            Response::new(html.into())
        };
        let policy = markup::security_policy(address.host.as_deref());
        for (name, value) in [
            (header::CONTENT_TYPE, "text/html; charset=utf-8"),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding, accept-language"),
            (header::CONTENT_SECURITY_POLICY, &policy),
            (header::REFERRER_POLICY, "no-referrer"),
            (header::X_FRAME_OPTIONS, "DENY"),
        ] {
            set(&mut response, name, value);
        }
        response
    }

    fn app_file<B>(&self, request: &Request<B>) -> Option<Response<Bytes>> {
        let path = request.uri().path();
        let (folder, name) = path.split_at(path.rfind('/')? + 1);
        let response = app::respond(name, || language::of(request))?;
        // From an invitation with a final slash. An app that was installed there would be that one game.
        Some(match PagePath::of(folder, self.public_url.as_deref()) {
            PagePath::Game(..) => redirect(format!("../{name}"), request),
            _ => response,
        })
    }
}

fn takes_gzip(headers: &HeaderMap) -> bool {
    let mut accepted = encodings_iter(headers).flatten();
    accepted.any(|(encoding, weight)| encoding == Some(Encoding::Gzip) && weight > 0.0)
}

fn parameter<'a, B>(request: &'a Request<B>, name: &str) -> Option<&'a str> {
    let mut pairs = request.uri().query()?.split('&');
    pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// Empty if the header is missing, or is not plain text.
fn header_text(headers: &HeaderMap, name: HeaderName) -> &str {
    let text = headers.get(name).and_then(|value| value.to_str().ok());
    text.unwrap_or_default()
}

fn set(response: &mut Response<Bytes>, name: HeaderName, value: &str) {
    let value = HeaderValue::from_str(value).expect("our own headers are plain text");
    response.headers_mut().insert(name, value);
}

/// A browser keeps the fragment, which may hold a seat. Of the query, only the language matters.
fn redirect<B>(mut location: String, request: &Request<B>) -> Response<Bytes> {
    if parameter(request, "lang").is_some() {
        location = format!("{location}?lang={}", language::of(request).code());
    }
    let mut response = Response::new(Bytes::new());
    *response.status_mut() = StatusCode::FOUND;
    set(&mut response, header::LOCATION, &location);
    response
}

fn not_found() -> Response<Bytes> {
    let mut response = Response::new(Bytes::new());
    *response.status_mut() = StatusCode::NOT_FOUND;
    set(&mut response, header::CACHE_CONTROL, "no-store");
    response
}

fn gzipped(body: Bytes) -> Response<Bytes> {
    let mut response = Response::new(body);
    set(&mut response, header::CONTENT_ENCODING, "gzip");
    response
}

fn gzip(bytes: &[u8], effort: Compression) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), effort);
    let compressed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    compressed.expect("a vector takes any write").into()
}
