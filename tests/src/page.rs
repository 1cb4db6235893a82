//! A stand-in for the page, on its private channel, with no browser.

use std::net::SocketAddr;

use battleship_protocol::{Code, Token};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Error, Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::{PATIENCE, get};

/// The build that a server's page names.
pub async fn page_build(server: SocketAddr) -> String {
    let page = get(server, "/", "").await;
    let (_, rest) = page.split_once("data-build=\"").expect("it is the page");
    rest.split('"').next().unwrap().to_owned()
}

pub struct PageDouble {
    pub socket: WebSocketStream<TcpStream>,
    pub token: Token,
    moves_made: u64,
}

impl PageDouble {
    pub async fn open(server: SocketAddr, build: &str, forwarded_for: Option<&str>) -> Self {
        Self::try_open(server, build, forwarded_for).await.unwrap()
    }

    pub async fn try_open(
        server: SocketAddr,
        build: &str,
        forwarded_for: Option<&str>,
    ) -> Result<Self, Error> {
        let url = format!("ws://localhost/ws?page={build}&lang=en");
        let mut request = url.into_client_request().unwrap();
        if let Some(client) = forwarded_for {
            request
                .headers_mut()
                .insert("x-forwarded-for", client.parse().unwrap());
        }
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = client_async_with_config(request, stream, Some(config)).await?;
        Ok(Self {
            socket,
            token: Token::from_random(rand::random()),
            moves_made: 0,
        })
    }

    /// A send to a closed connection shows in the next read.
    pub async fn send(&mut self, message: impl ToString) {
        let _ = self.socket.send(Message::text(message.to_string())).await;
    }

    /// A seat's lines of chat need ids that differ, so only one page of a seat may chat.
    pub async fn make_move(&mut self, what: Value) {
        self.moves_made += 1;
        self.send(json!({"type": "move", "id": self.moves_made, "what": what}))
            .await;
    }

    /// The text of the next frame. `None` once the connection has closed.
    pub async fn text(&mut self) -> Option<String> {
        let read = async {
            loop {
                if let Message::Text(text) = self.socket.next().await?.ok()? {
                    return Some(text.to_string());
                }
            }
        };
        timeout(PATIENCE, read).await.expect("a frame comes")
    }

    /// The next frame whose text holds this one.
    pub async fn until(&mut self, wanted: &str) -> Value {
        loop {
            let text = self
                .text()
                .await
                .unwrap_or_else(|| panic!("closed before {wanted}"));
            if text.contains(wanted) {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    /// Gives the frame that answers: one with `entered`, or with a `failure`.
    pub async fn enter(&mut self, way: Value) -> Value {
        self.send(json!({"type": "enter", "way": way, "address": "http://my-pc/"}))
            .await;
        serde_json::from_str(&self.text().await.expect("it is answered")).unwrap()
    }

    /// With the default rules.
    pub async fn create(&mut self) -> Value {
        let rules =
            json!({"size": 10, "touching": false, "turn": "again_after_hit", "fleet": "5,4,3,3,2"});
        self.enter(json!({"type": "create", "nick": "Ada", "token": self.token, "rules": rules}))
            .await
    }

    pub async fn join(&mut self, code: Code) -> Value {
        self.enter(json!({"type": "join", "nick": "Bob", "token": self.token, "code": code}))
            .await
    }
}
