//! Turns other nodes' notifications into hints.

use std::{future::poll_fn, time::Duration};

use anyhow::{Result, bail};
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};
use tokio_postgres::AsyncMessage;

use super::connect::{Target, without_rows};
use crate::{config::Times, store::Hint};

const RECONNECT_AFTER: Duration = Duration::from_millis(500);

pub async fn run(target: Target, node: i64, times: Times, hints: mpsc::Sender<Hint>) {
    loop {
        if let Err(cause) = listen(&target, node, times, &hints).await {
            tracing::debug!(
                cause = format!("{:#}", without_rows(cause)),
                "not listening to the other nodes"
            );
        }
        sleep(RECONNECT_AFTER).await;
    }
}

async fn listen(
    target: &Target,
    node: i64,
    times: Times,
    hints: &mpsc::Sender<Hint>,
) -> Result<()> {
    let (client, mut connection) = timeout(
        times.store_timeout,
        target.settings.connect(target.tls.clone()),
    )
    .await??;
    let ours = node.to_string();
    let forward = async {
        while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notice) = message?
                && let Some((sender, code)) = notice.payload().split_once(' ')
                && sender != ours
                && let Ok(code) = code.parse()
            {
                hints.send(Hint::Room(code)).await?;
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
        // Whatever was notified before now never arrives.
        hints.send(Hint::Everything).await?;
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
