//! The HTTP routes. They match the end of the path, so the server works under any prefix.

use std::{convert::Infallible, future::ready, net::IpAddr, sync::Arc};

use battleship_protocol::Refusal;
use hyper::{
    Method, Request, Response, StatusCode,
    body::Incoming,
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
    upgrade::OnUpgrade,
};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::{
    Gateway, Stream,
    limiter::{Permit, client_address},
    page, public_channel,
};

/// A WebSocket handshake that has been answered.
struct AcceptedUpgrade {
    upgrade: OnUpgrade,
    /// Who the limits are charged to: the peer, or whoever a trusted proxy speaks for.
    client: IpAddr,
}

/// Serves one request, and hands the stream on if it is a WebSocket's.
pub async fn serve<S: Stream>(
    gateway: Arc<Gateway>,
    stream: S,
    peer: IpAddr,
    permit: Result<Permit, Refusal>,
) -> Option<impl Future<Output = ()>> {
    let accepted = Mutex::new(None);
    let service = service_fn(|request| {
        let (response, upgrade) = route(&gateway, request, peer);
        *accepted.lock() = upgrade;
        ready(Ok::<_, Infallible>(response))
    });
    let handshake = async {
        http1::Builder::new()
            .max_buf_size(32 * 1024)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
            .await
            .ok()?;
        let AcceptedUpgrade { upgrade, client } = accepted.lock().take()?;
        // The plain stream, without hyper's box and its 8 KiB buffer.
        let parts = upgrade.await.ok()?.downcast::<TokioIo<S>>().ok()?;
        Some((parts.io.into_inner(), parts.read_buf.to_vec(), client))
    };
    let handshake = timeout(gateway.config.times.handshake_timeout, handshake);
    let outcome = gateway.rooms.stopped.run_until_cancelled(handshake).await;
    let Some(Ok(Some((stream, early, client)))) = outcome else {
        // The server is stopping, or the time ran out, or this was no WebSocket.
        return None;
    };
    let permit = permit.and_then(|permit| permit.charge(client));
    Some(public_channel::run(gateway, stream, early, permit))
}

fn route(
    gateway: &Gateway,
    request: Request<Incoming>,
    peer: IpAddr,
) -> (Response<String>, Option<AcceptedUpgrade>) {
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let refusal = text(StatusCode::METHOD_NOT_ALLOWED, "Only GET is served.\n");
        return (with(refusal, header::ALLOW, "GET, HEAD"), None);
    }
    let path = request.uri().path().trim_end_matches('/');
    match path.rsplit('/').next() {
        Some("ws") => upgrade(gateway, request, peer),
        Some("healthz") => (health(gateway), None),
        _ => (html(page::render(&gateway.config, &request, peer)), None),
    }
}

fn upgrade(
    gateway: &Gateway,
    mut request: Request<Incoming>,
    peer: IpAddr,
) -> (Response<String>, Option<AcceptedUpgrade>) {
    let Ok(response) = create_response_with_body(&request, String::new) else {
        let advice =
            "This is a WebSocket. A proxy must pass on the Upgrade and Connection headers.\n";
        let refusal = text(StatusCode::UPGRADE_REQUIRED, advice);
        return (with(refusal, header::UPGRADE, "websocket"), None);
    };
    let proxies = &gateway.config.trusted_proxy;
    let client = client_address(proxies, peer, &forwarded_for(&request));
    let upgrade = hyper::upgrade::on(&mut request);
    (response, Some(AcceptedUpgrade { upgrade, client }))
}

/// Every `X-Forwarded-For` header, as one list.
fn forwarded_for(request: &Request<Incoming>) -> String {
    let headers = request.headers().get_all("x-forwarded-for").iter();
    let lists: Vec<&str> = headers.map(|list| list.to_str().unwrap_or("")).collect();
    lists.join(",")
}

fn health(gateway: &Gateway) -> Response<String> {
    if gateway.rooms.store.is_healthy() {
        text(StatusCode::OK, "ok\n")
    } else {
        text(StatusCode::SERVICE_UNAVAILABLE, "the store is failing\n")
    }
}

fn html(body: String) -> Response<String> {
    let policy = "default-src 'none'; style-src 'unsafe-inline'";
    let page = text(StatusCode::OK, body);
    let page = with(page, header::CONTENT_TYPE, "text/html; charset=utf-8");
    with(page, header::CONTENT_SECURITY_POLICY, policy)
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

fn text(status: StatusCode, body: impl Into<String>) -> Response<String> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        // A proxy must not reuse the connection: it is charged to one client, and has a deadline.
        (header::CONNECTION, "close"),
    ];
    for (name, value) in headers {
        response = with(response, name, value);
    }
    response
}

fn with(
    mut response: Response<String>,
    name: header::HeaderName,
    value: &'static str,
) -> Response<String> {
    response
        .headers_mut()
        .insert(name, HeaderValue::from_static(value));
    response
}
