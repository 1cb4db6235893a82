//! Turns other nodes' notifications into invalidations.

use std::{future::poll_fn, time::Duration};

use anyhow::{Result, bail};
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};
use tokio_postgres::AsyncMessage;

use super::connect::{Endpoint, without_rows};
use crate::{config::Times, store::Invalidation};

const RECONNECT_AFTER: Duration = Duration::from_millis(500);

pub async fn run(
    endpoint: Endpoint,
    node: i64,
    times: Times,
    invalidations: mpsc::Sender<Invalidation>,
) {
    loop {
        if let Err(cause) = listen(&endpoint, node, times, &invalidations).await {
            tracing::debug!(
                cause = format!("{:#}", without_rows(cause)),
                "not listening to the other nodes"
            );
        }
        sleep(RECONNECT_AFTER).await;
    }
}

async fn listen(
    endpoint: &Endpoint,
    node: i64,
    times: Times,
    invalidations: &mpsc::Sender<Invalidation>,
) -> Result<()> {
    let (client, mut connection) = timeout(times.store_timeout, endpoint.connect()).await??;
    let ours = node.to_string();
    let forward = async {
        while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notice) = message?
                && let Some((sender, code)) = notice.payload().split_once(' ')
                && sender != ours
                && let Ok(code) = code.parse()
            {
                invalidations.send(Invalidation::Room(code)).await?;
            }
        }
        bail!("the connection closed")
    };
    let subscribe = async {
        timeout(
            times.store_timeout,
            client.batch_execute("LISTEN battleship"),
        )
        .await??;
        // Whatever was notified before now never arrives, and this may be another database server.
        invalidations.send(Invalidation::OutOfTouch).await?;
        loop {
            // A dead link looks just like a quiet one until it is asked.
            sleep(times.heartbeat).await;
            timeout(times.store_timeout, client.batch_execute("")).await??;
        }
    };
    tokio::select! {
        ended = forward => ended,
        ended = subscribe => ended,
    }
}
