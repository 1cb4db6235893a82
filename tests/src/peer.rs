//! A program that speaks the protocol, as other people's will.

use std::{net::SocketAddr, time::Duration};

use battleship_protocol::{
    Action, Cell, ClientMessage, Code, Create, Direction, ErrorCode, Event, Join, Lane, Level,
    Mark, Nick, Request, Rules, Seat, ServerMessage, Ship, Status, StatusQuery, Token, Update,
    View, Watch,
};
use futures_util::{SinkExt, StreamExt};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    time::timeout,
};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Error, Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::PATIENCE;

pub trait Stream: AsyncRead + AsyncWrite + Unpin + Send {}
impl<S: AsyncRead + AsyncWrite + Unpin + Send> Stream for S {}

pub fn rules(json: &str) -> Rules {
    serde_json::from_str(json).unwrap()
}

/// A fleet against the left edge, on rows 1, 3, 5 and so on, or 1, 2, 3 where ships may touch.
pub fn top_rows(rules: &Rules) -> Vec<Ship> {
    let rows = (0..)
        .step_by(if rules.touching() { 1 } else { 2 })
        .take(rules.fleet().len());
    rows.map(|row| Ship {
        at: Cell::new(0, row).unwrap(),
        dir: Direction::Horizontal,
    })
    .collect()
}

pub struct Peer {
    pub socket: WebSocketStream<Box<dyn Stream>>,
    pub nick: Nick,
    pub token: Token,
    /// The latest update.
    pub last: Option<Update>,
    /// Under paused time, a wait of days takes no time at all.
    pub patience: Duration,
    /// Events that arrived while it waited for an answer.
    unread: Vec<Event>,
    last_id: u64,
}

impl Peer {
    pub async fn connect(address: SocketAddr, nick: &str) -> Self {
        Self::try_connect(address, nick, None).await.unwrap()
    }

    /// As the game's own clients connect.
    pub async fn in_lane(address: SocketAddr, lane: Lane, nick: &str) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let url = format!("ws://localhost/ws?{}", lane.query());
        Self::open(&url, stream, nick, None).await.unwrap()
    }

    pub async fn try_connect(
        address: SocketAddr,
        nick: &str,
        forwarded_for: Option<&str>,
    ) -> Result<Self, Error> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Self::over(stream, nick, forwarded_for).await
    }

    pub async fn over(
        stream: impl Stream + 'static,
        nick: &str,
        forwarded_for: Option<&str>,
    ) -> Result<Self, Error> {
        Self::open("ws://localhost/ws", stream, nick, forwarded_for).await
    }

    async fn open(
        url: &str,
        stream: impl Stream + 'static,
        nick: &str,
        forwarded_for: Option<&str>,
    ) -> Result<Self, Error> {
        let mut request = url.into_client_request()?;
        if let Some(hops) = forwarded_for {
            request
                .headers_mut()
                .insert("x-forwarded-for", hops.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) =
            client_async_with_config(request, Box::new(stream) as Box<dyn Stream>, Some(config))
                .await?;
        let nick = nick.parse().unwrap();
        let token = Token::from_random(rand::random());
        Ok(Self {
            socket,
            nick,
            token,
            last: None,
            patience: PATIENCE,
            unread: Vec::new(),
            last_id: 0,
        })
    }

    /// Takes another's identity, as the same player does on a new connection.
    pub fn being(mut self, other: &Self) -> Self {
        self.nick = other.nick.clone();
        self.token = other.token;
        self
    }

    pub fn view(&self) -> &View {
        &self.last.as_ref().expect("an update has arrived").view
    }

    /// A send to a closed connection shows in the next read.
    pub async fn send(&mut self, text: impl Into<String>) {
        let _ = self.socket.send(Message::text(text.into())).await;
    }

    /// `None` once the connection has closed.
    pub async fn next(&mut self) -> Option<ServerMessage> {
        let read = async {
            loop {
                if let Message::Text(text) = self.socket.next().await?.ok()? {
                    return Some(ServerMessage::decode(&text).unwrap());
                }
            }
        };
        let message = timeout(self.patience, read)
            .await
            .unwrap_or_else(|_| panic!("{} waited in vain after {:?}", self.nick, self.last));
        if let Some(ServerMessage::Update(update)) = &message {
            self.last = Some((**update).clone());
        }
        message
    }

    /// The next error. `None` if the connection closes first.
    pub async fn error(&mut self) -> Option<ErrorCode> {
        loop {
            if let ServerMessage::Error(refusal) = self.next().await? {
                return Some(refusal.code);
            }
        }
    }

    /// Sends a message and waits for its answer. A closed connection gives [`ErrorCode::Unknown`].
    pub async fn ask(&mut self, message: ClientMessage) -> Result<Update, ErrorCode> {
        self.last_id += 1;
        let mut request = Request::new(message);
        request.id = Some(self.last_id.into());
        self.send(request.encode()).await;
        loop {
            match self.next().await.ok_or(ErrorCode::Unknown)? {
                ServerMessage::Update(update) if update.id == request.id => return Ok(*update),
                ServerMessage::Update(update) => self.unread.push(update.event),
                ServerMessage::Error(refusal) => return Err(refusal.code),
                _ => {}
            }
        }
    }

    /// Waits for an event that was no answer of ours, and passes over any before it.
    pub async fn event(&mut self, is_it: impl Fn(&Event) -> bool) -> Event {
        loop {
            if let Some(place) = self.unread.iter().position(&is_it) {
                return self.unread.drain(..=place).next_back().unwrap();
            }
            match self.next().await {
                Some(ServerMessage::Update(update)) => self.unread.push(update.event),
                other => panic!("{} got {other:?}", self.nick),
            }
        }
    }

    /// Waits until the view is as wanted.
    pub async fn until(&mut self, is_it: impl Fn(&View) -> bool) -> &View {
        while !is_it(self.view()) {
            self.unread.clear();
            self.event(|_| true).await;
        }
        self.view()
    }

    pub async fn create(
        &mut self,
        rules: Rules,
        computer: Option<Level>,
    ) -> Result<Code, ErrorCode> {
        let mut create = Create::new(self.nick.clone(), self.token, rules);
        create.computer = computer;
        Ok(self.ask(ClientMessage::Create(create)).await?.view.code)
    }

    pub async fn join(&mut self, code: Code) -> Result<Update, ErrorCode> {
        self.ask(ClientMessage::Join(Join::new(
            self.nick.clone(),
            self.token,
            code,
        )))
        .await
    }

    pub async fn watch(&mut self, code: Code) -> Result<Update, ErrorCode> {
        self.ask(ClientMessage::Watch(Watch::new(code))).await
    }

    /// Asks how a room stands, and waits for the answer.
    pub async fn status(&mut self, code: Code, token: Option<Token>) -> Result<Status, ErrorCode> {
        self.ask_from_outside(ClientMessage::Status(StatusQuery::new(code, token)))
            .await
    }

    /// Sends a message that is answered with a status.
    pub async fn ask_from_outside(&mut self, query: ClientMessage) -> Result<Status, ErrorCode> {
        self.send(Request::new(query).encode()).await;
        loop {
            match self.next().await.ok_or(ErrorCode::Unknown)? {
                ServerMessage::Status(status) => return Ok(*status),
                ServerMessage::Update(update) => self.unread.push(update.event),
                ServerMessage::Error(refusal) => return Err(refusal.code),
                _ => {}
            }
        }
    }

    pub async fn act(&mut self, action: Action) -> Result<Update, ErrorCode> {
        self.ask(ClientMessage::Action(action)).await
    }

    /// Places [`top_rows`].
    pub async fn place(&mut self) -> Result<Update, ErrorCode> {
        self.act(Action::Place {
            ships: top_rows(&self.view().rules),
        })
        .await
    }

    pub async fn fire(&mut self, cell: &str) -> Result<Update, ErrorCode> {
        self.act(Action::Fire {
            at: cell.parse().unwrap(),
        })
        .await
    }

    pub async fn say(&mut self, text: &str) -> Result<Update, ErrorCode> {
        self.act(Action::Chat {
            text: text.parse().unwrap(),
        })
        .await
    }

    /// The first untried cell, in reading order.
    pub fn aim(&self) -> Cell {
        self.view()
            .opponent()
            .unwrap()
            .grid
            .marked(Mark::Untried)
            .next()
            .unwrap()
    }

    /// Fires in reading order whenever it may, until the game is over.
    pub async fn play_on(&mut self) -> &View {
        while self
            .until(|view| view.is_my_turn() || view.winner.is_some())
            .await
            .is_my_turn()
        {
            self.act(Action::Fire { at: self.aim() }).await.unwrap();
        }
        self.view()
    }
}

/// Two peers in one room.
pub struct Match {
    pub code: Code,
    pub peers: [Peer; 2],
}

impl Match {
    /// Up to the first shot, with both fleets on the [`top_rows`].
    pub async fn begin(mut peers: [Peer; 2], rules: Rules) -> Self {
        let code = peers[0].create(rules, None).await.unwrap();
        peers[1].join(code).await.unwrap();
        for peer in &mut peers {
            peer.place().await.unwrap();
        }
        // Across nodes, a player's presence can arrive after their fleet.
        let has_begun =
            |view: &View| view.turn.is_some() && view.players.iter().all(|player| player.online);
        for peer in &mut peers {
            peer.until(has_begun).await;
        }
        Self { code, peers }
    }

    /// Whoever fires next, and the other.
    pub fn by_turn(&mut self) -> [&mut Peer; 2] {
        let creator_fires = self.peers[0].view().turn == Some(Seat::Creator);
        let [creator, joiner] = &mut self.peers;
        if creator_fires {
            [creator, joiner]
        } else {
            [joiner, creator]
        }
    }

    /// One shot, seen by both.
    pub async fn shot(&mut self) -> Update {
        let [shooter, other] = self.by_turn();
        let answer = shooter
            .act(Action::Fire { at: shooter.aim() })
            .await
            .unwrap();
        other.event(|event| *event == answer.event).await;
        answer
    }

    /// Fires until it is this player's turn, since the first shot is drawn at random.
    pub async fn pass_turn_to(&mut self, seat: Seat) {
        while self.peers[0].view().turn != Some(seat) {
            self.shot().await;
        }
    }

    pub async fn finish(&mut self) {
        while self.peers[0].view().winner.is_none() {
            self.shot().await;
        }
    }
}
