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
    Front, Stream, connection,
    gate::{Pass, client_address},
    page,
};

/// Serves one request, and hands the stream on if it is a WebSocket's.
pub async fn serve<S: Stream>(
    front: Arc<Front>,
    stream: S,
    peer: IpAddr,
    pass: Result<Pass, Refusal>,
) -> Option<impl Future<Output = ()>> {
    let accepted = Mutex::new(None);
    let service = service_fn(|request| {
        let (response, upgrade) = route(&front, request, peer);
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
        let (upgrade, client) = accepted.lock().take()?;
        // The plain stream, without hyper's box and its 8 KiB buffer.
        let parts = upgrade.await.ok()?.downcast::<TokioIo<S>>().ok()?;
        Some((parts.io.into_inner(), parts.read_buf.to_vec(), client))
    };
    let handshake = timeout(front.config.times.handshake_timeout, handshake);
    let (stream, early, client) = front
        .rooms
        .stopped
        .run_until_cancelled(handshake)
        .await?
        .ok()??;
    let pass = pass.and_then(|pass| pass.charge(client));
    Some(connection::run(front, stream, early, pass))
}

fn route(
    front: &Front,
    mut request: Request<Incoming>,
    peer: IpAddr,
) -> (Response<String>, Option<(OnUpgrade, IpAddr)>) {
    let response = match request
        .uri()
        .path()
        .trim_end_matches('/')
        .rsplit('/')
        .next()
    {
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => with(
            text(StatusCode::METHOD_NOT_ALLOWED, "Only GET is served.\n"),
            header::ALLOW,
            "GET, HEAD",
        ),
        Some("ws") => match create_response_with_body(&request, String::new) {
            Ok(response) => {
                let hops = request
                    .headers()
                    .get_all("x-forwarded-for")
                    .iter()
                    .map(|hops| hops.to_str().unwrap_or(""));
                let client = client_address(
                    &front.config.trusted_proxy,
                    peer,
                    &hops.collect::<Vec<_>>().join(","),
                );
                return (response, Some((hyper::upgrade::on(&mut request), client)));
            }
            Err(_) => {
                let advice = "This is a WebSocket. A proxy must pass on the Upgrade and Connection headers.\n";
                with(
                    text(StatusCode::UPGRADE_REQUIRED, advice),
                    header::UPGRADE,
                    "websocket",
                )
            }
        },
        Some("healthz") if front.rooms.store.is_healthy() => text(StatusCode::OK, "ok\n"),
        Some("healthz") => text(StatusCode::SERVICE_UNAVAILABLE, "the store is failing\n"),
        _ => {
            let page = text(StatusCode::OK, page::render(&front.config, &request, peer));
            let page = with(page, header::CONTENT_TYPE, "text/html; charset=utf-8");
            with(
                page,
                header::CONTENT_SECURITY_POLICY,
                "default-src 'none'; style-src 'unsafe-inline'",
            )
        }
    };
    (response, None)
}

/// Serves one request on the metrics address.
pub async fn serve_metrics(front: Arc<Front>, stream: impl Stream) {
    let service = service_fn(async |request: Request<Incoming>| {
        if request.uri().path() != "/metrics" {
            return Ok::<_, Infallible>(text(StatusCode::NOT_FOUND, "See /metrics.\n"));
        }
        // If the store is down, the other figures matter all the more.
        let _ = front.rooms.count().await;
        let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
        Ok(with(
            text(StatusCode::OK, front.rooms.metrics.text()),
            header::CONTENT_TYPE,
            format,
        ))
    });
    let exchange = http1::Builder::new().serve_connection(TokioIo::new(stream), service);
    let _ = timeout(front.config.times.handshake_timeout, exchange).await;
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
    headers
        .into_iter()
        .fold(response, |response, (name, value)| {
            with(response, name, value)
        })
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
