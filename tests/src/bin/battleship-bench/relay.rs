//! The baseline: a bare relay that parses a shot, stores nothing, and sends a result to both players.

use futures_util::{SinkExt, StreamExt};
use serde::{Deserialize, Serialize};
use tokio::{net::TcpStream, sync::mpsc};
use tokio_tungstenite::{
    accept_async_with_config,
    tungstenite::{Error, Message, protocol::WebSocketConfig},
};

#[derive(Deserialize)]
struct RelayedShot<'a> {
    at: &'a str,
}

#[derive(Serialize)]
struct RelayReply<'a> {
    r#type: &'a str,
    seq: u64,
    by: u8,
    at: &'a str,
    result: &'a str,
    ship: Option<u8>,
    turn: u8,
}

type RelaySeat = (u8, mpsc::Sender<Message>, mpsc::Receiver<Message>);

/// Each connection plays the one that arrives before or after it.
pub async fn serve() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    eprintln!("listening {}", listener.local_addr().unwrap());
    let mut free_seat: Option<RelaySeat> = None;
    while let Ok((stream, _)) = listener.accept().await {
        let seat = free_seat.take().unwrap_or_else(|| {
            let (to_first, first) = mpsc::channel(16);
            let (to_second, second) = mpsc::channel(16);
            free_seat = Some((1, to_first, second));
            (0, to_second, first)
        });
        tokio::spawn(relay(stream, seat));
    }
}

async fn relay(stream: TcpStream, (by, other, mut inbox): RelaySeat) -> Result<(), Error> {
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default()
        .read_buffer_size(4096)
        .write_buffer_size(4096);
    let mut socket = accept_async_with_config(stream, Some(config)).await?;
    let mut seq = 0;
    loop {
        tokio::select! {
            Some(result) = inbox.recv() => socket.send(result).await?,
            frame = socket.next() => {
                let Some(Ok(Message::Text(text))) = frame else { return Ok(()) };
                let Ok(RelayedShot { at }) = serde_json::from_str(&text) else { return Ok(()) };
                seq += 1;
                let reply = RelayReply { r#type: "update", seq, by, at, result: "miss", ship: None, turn: 1 - by };
                let result = Message::text(serde_json::to_string(&reply).unwrap());
                let _ = other.try_send(result.clone());
                socket.send(result).await?;
            }
        }
    }
}
