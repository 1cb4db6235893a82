//! Handing one message to a push service, as RFC 8030 says. It follows no redirect, and uses no proxy.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result};
use battleship_system::tls::Roots;
use http_body_util::Full;
use hyper::{
    Request, Response, StatusCode,
    body::{Bytes, Incoming},
    client::conn::http1,
    header,
};
use hyper_util::rt::TokioIo;
use tokio::{
    net::TcpStream,
    sync::{OnceCell, Semaphore},
    time::timeout,
};
use tokio_rustls::{TlsConnector, client::TlsStream};
use tokio_util::task::AbortOnDropHandle;

use super::endpoint::Endpoint;
use crate::blocking;

/// For connecting, and then again for the answer.
const PATIENCE: Duration = Duration::from_secs(10);

const CONNECTIONS_TO_A_SERVICE: usize = 4;

/// How long the service keeps a message for a phone that is off.
const KEPT_FOR: Duration = Duration::from_secs(14 * 86_400);

pub struct Parcel {
    pub authorization: String,
    /// A message replaces an undelivered one of the same topic.
    pub topic: String,
    pub body: Bytes,
}

pub enum Outcome {
    Accepted,
    /// The subscription no longer exists.
    Gone,
    /// The service does not have the message, and may take it later. It may have said when.
    NotNow(anyhow::Error, Option<Duration>),
    /// Trying again would not help, or might deliver it twice.
    Failed(anyhow::Error),
}

pub struct Courier {
    /// Reading the system's authorities is slow, and most servers never need them.
    tls: OnceCell<TlsConnector>,
    /// By service, so that a slow one holds up no other.
    lanes: Vec<Semaphore>,
}

impl Courier {
    pub fn new(services: usize) -> Self {
        let lane = |_| Semaphore::new(CONNECTIONS_TO_A_SERVICE);
        Self {
            tls: OnceCell::new(),
            lanes: (0..services).map(lane).collect(),
        }
    }

    pub async fn deliver(&self, to: &Endpoint, parcel: Parcel) -> Outcome {
        let _lane = self.lanes[to.service].acquire().await;
        let stream = match in_time(self.connect(to)).await {
            Ok(stream) => stream,
            Err(fault) => return Outcome::NotNow(fault, None),
        };
        match in_time(post(stream, to, parcel)).await {
            Ok(answer) => Outcome::of(&answer),
            Err(fault) => Outcome::Failed(fault),
        }
    }

    async fn connect(&self, to: &Endpoint) -> Result<TlsStream<TcpStream>> {
        let trust_the_system = || Arc::new(Roots::none().with_system().client_config()).into();
        let tls = self
            .tls
            .get_or_init(|| blocking::run(trust_the_system))
            .await;
        let stream = TcpStream::connect((to.host.as_str(), to.port)).await?;
        Ok(tls.connect(to.host.clone().try_into()?, stream).await?)
    }
}

impl Outcome {
    fn of(answer: &Response<Incoming>) -> Self {
        let status = answer.status();
        let fault = || anyhow::anyhow!("it answered {status}");
        match status {
            _ if status.is_success() => Self::Accepted,
            StatusCode::NOT_FOUND | StatusCode::GONE => Self::Gone,
            _ if status == StatusCode::TOO_MANY_REQUESTS || status.is_server_error() => {
                let wait = answer.headers().get(header::RETRY_AFTER);
                let seconds = wait.and_then(|wait| wait.to_str().ok()?.parse().ok());
                Self::NotNow(fault(), seconds.map(Duration::from_secs))
            }
            _ => Self::Failed(fault()),
        }
    }
}

async fn post(
    stream: TlsStream<TcpStream>,
    to: &Endpoint,
    parcel: Parcel,
) -> Result<Response<Incoming>> {
    let request = Request::post(&to.path)
        .header(header::HOST, to.authority())
        .header(header::AUTHORIZATION, parcel.authorization)
        .header(header::CONTENT_ENCODING, "aes128gcm")
        .header(header::CONTENT_TYPE, "application/octet-stream")
        .header("ttl", KEPT_FOR.as_secs())
        .header("topic", parcel.topic)
        // Anything less waits while the phone saves its battery.
        .header("urgency", "high")
        .body(Full::new(parcel.body))?;
    let (mut sender, connection) = http1::handshake(TokioIo::new(stream)).await?;
    let _connection = AbortOnDropHandle::new(tokio::spawn(connection));
    Ok(sender.send_request(request).await?)
}

async fn in_time<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let outcome = timeout(PATIENCE, work).await;
    outcome.context("it is not answering")?
}
