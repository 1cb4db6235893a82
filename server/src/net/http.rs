//! The HTTP routes. They match the end of the path, so the server works under any prefix.

use std::{
    convert::Infallible,
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use battleship_protocol::Lane;
use battleship_web::Website;
use http_body_util::Full;
use hyper::{
    Method, Request, StatusCode,
    body::{Body, Bytes, Incoming},
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
    upgrade::OnUpgrade,
};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::time::{sleep_until, timeout};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::{
    Gateway, Stream,
    address::is_from_this_computer,
    browser_channel::{self, Visitor},
    limiter::Permit,
    linger, public_channel,
};

type Response = hyper::Response<Full<Bytes>>;

/// A WebSocket handshake that has been answered.
struct AcceptedUpgrade {
    upgrade: OnUpgrade,
    /// Who the limits are charged to: the peer, or whoever a trusted proxy speaks for.
    client: IpAddr,
    /// `None` unless it is the page that asks.
    page: Option<Visitor>,
    lane: Option<Lane>,
}

/// Serves one request, and hands the stream on if it is a WebSocket's.
pub async fn serve<S: Stream>(gateway: Arc<Gateway>, stream: S, peer: IpAddr, mut permit: Permit) {
    let accepted = Mutex::new(None);
    let has_body = AtomicBool::new(false);
    let service = service_fn(|request: Request<Incoming>| async {
        has_body.store(!request.body().is_end_stream(), Ordering::Relaxed);
        let (response, upgrade) = route(&gateway, request, peer).await;
        *accepted.lock() = upgrade;
        Ok::<_, Infallible>(response)
    });
    let handshake = async {
        if let Some(turn) = permit.account().pay_for_connecting() {
            sleep_until(turn).await;
        }
        let mut exchange = http1::Builder::new()
            .max_buf_size(32 * 1024)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        let outcome = (&mut exchange).await;
        // The stream is still here unless it has been upgraded.
        if let Some(parts) = exchange.into_parts() {
            let is_unreadable = outcome.is_err_and(|fault| fault.is_parse());
            if is_unreadable || has_body.load(Ordering::Relaxed) {
                Box::pin(linger::close(parts.io.into_inner())).await;
            }
            return None;
        }
        let mut accepted = accepted.lock().take()?;
        // The plain stream, without hyper's box and its 8 KiB buffer.
        let parts = (&mut accepted.upgrade).await.ok()?;
        let parts = parts.downcast::<TokioIo<S>>().ok()?;
        Some((parts.io.into_inner(), parts.read_buf.to_vec(), accepted))
    };
    let handshake = timeout(gateway.config.times.handshake_timeout, handshake);
    let outcome = permit.dismissal.token.run_until_cancelled(handshake).await;
    let Some(Ok(Some((stream, early, accepted)))) = outcome else {
        // It had to make way, or the server is stopping, or the time ran out, or it was no WebSocket.
        if let Some(limit) = permit.dismissal.reason().and_then(|reason| reason.limit) {
            gateway.rooms.limit_log.note(limit);
        }
        return;
    };
    permit.charge(accepted.client);
    let lane = accepted.lane;
    // In a new task, which is far smaller than this one.
    let tasks = gateway.connections.clone();
    match accepted.page {
        None => tasks.spawn(public_channel::run(gateway, stream, early, permit, lane)),
        Some(page) => tasks.spawn(browser_channel::run(
            gateway, stream, early, permit, lane, page,
        )),
    };
}

async fn route(
    gateway: &Arc<Gateway>,
    request: Request<Incoming>,
    peer: IpAddr,
) -> (Response, Option<AcceptedUpgrade>) {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let refusal = text(StatusCode::METHOD_NOT_ALLOWED, "Only GET is served.\n");
        return (with(refusal, header::ALLOW, "GET, HEAD"), None);
    }
    let path = request.uri().path().trim_end_matches('/');
    match path.rsplit('/').next() {
        Some("ws") => upgrade(gateway, request, peer),
        Some("healthz") => (health(gateway), None),
        Some("push-key") => (push_key(gateway).await, None),
        _ => (site(gateway.clone(), request, peer).await, None),
    }
}

fn upgrade(
    gateway: &Gateway,
    mut request: Request<Incoming>,
    peer: IpAddr,
) -> (Response, Option<AcceptedUpgrade>) {
    let Ok(response) = create_response_with_body(&request, Full::default) else {
        let advice = "This is a WebSocket. A proxy must use HTTP/1.1, and pass on the Upgrade and \
            Connection headers.\n";
        let refusal = text(StatusCode::UPGRADE_REQUIRED, advice);
        let refusal = with(refusal, header::UPGRADE, "websocket");
        return (with(refusal, header::SEC_WEBSOCKET_VERSION, "13"), None);
    };
    let client = gateway.proxies.client(peer, request.headers());
    let is_from_proxy = gateway.proxies.is_trusted(peer);
    if !gateway.origins.admits(request.headers(), is_from_proxy) {
        let advice = "This Origin is another site's. Send none, or name it in the server's \
            --allow-origin.\n";
        return (text(StatusCode::FORBIDDEN, advice), None);
    }
    let page = Website::page_behind(&request).map(|page| Visitor {
        page,
        is_on_this_computer: is_from_this_computer(peer, request.headers()),
    });
    let lane = request.uri().query().and_then(Lane::in_query);
    let upgrade = hyper::upgrade::on(&mut request);
    (
        response,
        Some(AcceptedUpgrade {
            upgrade,
            client,
            page,
            lane,
        }),
    )
}

fn health(gateway: &Gateway) -> Response {
    if gateway.rooms.store.is_healthy() {
        text(StatusCode::OK, "ok\n")
    } else {
        text(StatusCode::SERVICE_UNAVAILABLE, "the store is failing\n")
    }
}

/// Empty if the server sends no notifications.
async fn push_key(gateway: &Gateway) -> Response {
    let Some(notifier) = &gateway.rooms.notifier else {
        return text(StatusCode::OK, "");
    };
    // Boxed: it is rare, and its future would enlarge every connection.
    match Box::pin(notifier.public_key()).await {
        Ok(key) => text(StatusCode::OK, key),
        Err(_) => text(StatusCode::SERVICE_UNAVAILABLE, "the store is failing\n"),
    }
}

/// The page, or one of its files. Each is worded, compressed or synthesised when first asked for.
async fn site(gateway: Arc<Gateway>, mut request: Request<Incoming>, peer: IpAddr) -> Response {
    let scheme = request.headers().get("x-forwarded-proto");
    let says_https = scheme.is_some_and(|scheme| scheme == "https");
    let is_from_proxy = gateway.proxies.is_trusted(peer);
    let is_secure = says_https && is_from_proxy;
    if !is_from_proxy {
        request.headers_mut().remove(Website::STRIPPED_PREFIX);
    }
    let client = gateway.proxies.client(peer, request.headers());
    let account = gateway.limiter.account_of(client);
    let respond = move || gateway.site.respond(&request, is_secure);
    finished(account.quick.run(respond).await.map(Full::new))
}

/// Serves one request on the metrics address.
pub async fn serve_metrics(gateway: Arc<Gateway>, stream: impl Stream) {
    let service = service_fn(async |request: Request<Incoming>| {
        if request.uri().path() != "/metrics" {
            return Ok::<_, Infallible>(text(StatusCode::NOT_FOUND, "See /metrics.\n"));
        }
        // If the store is down, the other figures matter all the more.
        let _ = gateway.rooms.count().await;
        let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
        Ok(with(
            text(StatusCode::OK, gateway.rooms.metrics.text()),
            header::CONTENT_TYPE,
            format,
        ))
    });
    let exchange = http1::Builder::new().serve_connection(TokioIo::new(stream), service);
    let _ = timeout(gateway.config.times.handshake_timeout, exchange).await;
}

fn text(status: StatusCode, body: impl Into<String>) -> Response {
    let mut response = Response::new(Full::from(body.into()));
    *response.status_mut() = status;
    let response = with(response, header::CONTENT_TYPE, "text/plain; charset=utf-8");
    finished(with(response, header::CACHE_CONTROL, "no-store"))
}

/// Adds what every response but an upgrade has.
fn finished(response: Response) -> Response {
    let response = with(response, header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    // A proxy must not reuse the connection: it is charged to one client, and has a deadline.
    with(response, header::CONNECTION, "close")
}

fn with(mut response: Response, name: header::HeaderName, value: &'static str) -> Response {
    response
        .headers_mut()
        .insert(name, HeaderValue::from_static(value));
    response
}
