//! Turns other nodes' notifications into invalidations.

use std::{future::poll_fn, time::Duration};

use anyhow::{Result, bail};
use battleship_game::Moment;
use battleship_protocol::Code;
use tokio::{
    sync::mpsc,
    time::{sleep, timeout},
};
use tokio_postgres::AsyncMessage;

use super::connect::{Endpoint, without_rows};
use crate::{
    config::Times,
    store::{Invalidation, RelayedShot, Tip},
};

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
                && let Some((sender, news)) = notice.payload().split_once(' ')
                && sender != ours
                && let Some(invalidation) = read(news)
            {
                invalidations.send(invalidation).await?;
            }
        }
        bail!("the connection closed")
    };
    let subscribe = async {
        // One channel is for every node, and the other for the rooms that this one listens to.
        let listen = format!(r#"LISTEN battleship; LISTEN "battleship {node}""#);
        timeout(times.store_timeout, client.batch_execute(&listen)).await??;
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

/// A code, and after it perhaps a shot, as `append.sql` writes it.
fn read(news: &str) -> Option<Invalidation> {
    let (code, rest) = news.split_once(' ').unwrap_or((news, ""));
    let code = code.parse().ok()?;
    Some(read_shot(code, rest).map_or(Invalidation::Room(code), Invalidation::Shot))
}

fn read_shot(code: Code, text: &str) -> Option<RelayedShot> {
    let mut fields = text.splitn(5, ' ');
    let mut number = || fields.next()?.parse::<i64>().ok();
    let expected = number()?.try_into().ok()?;
    let was_idle_from = Moment(number()?);
    let at = Moment(number()?);
    let idle_from = Moment(number()?);
    Some(RelayedShot {
        code,
        expected,
        was_idle_from,
        tip: Tip { at, idle_from },
        body: fields.next()?.to_owned(),
    })
}
