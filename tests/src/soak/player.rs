//! A player's connection: the public protocol as a terminal speaks it, or the page's own channel.

use std::net::SocketAddr;

use battleship_protocol::{Action, Cell, Code, ErrorCode, Rules, Token};
use serde_json::{Value, json};

use crate::{PageDouble, Peer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FrontEnd {
    Terminal,
    Browser,
}

#[derive(Clone, Copy)]
pub enum Move {
    Join,
    Place,
    Fire(Cell),
    Rematch,
}

/// The connection has closed. Any other failure is a panic.
pub struct Killed;

pub fn unless_killed<T>(answer: Result<T, ErrorCode>) -> Result<T, Killed> {
    answer.map_err(|code| {
        assert_eq!(code, ErrorCode::Unknown, "only a kill may stop a game");
        Killed
    })
}

pub enum Player {
    Terminal(Box<Peer>),
    Browser(Box<PageDouble>),
}

impl Player {
    pub async fn connect(
        front_end: FrontEnd,
        server: SocketAddr,
        build: &str,
        token: Token,
    ) -> Result<Self, Killed> {
        if front_end == FrontEnd::Terminal {
            let mut peer = Peer::try_connect(server, "Ada", None)
                .await
                .map_err(|_| Killed)?;
            peer.token = token;
            return Ok(Self::Terminal(Box::new(peer)));
        }
        let mut page = PageDouble::try_open(server, build, None)
            .await
            .map_err(|_| Killed)?;
        page.token = token;
        Ok(Self::Browser(Box::new(page)))
    }

    pub async fn create(&mut self, rules: &Rules) -> Result<Code, Killed> {
        let page = match self {
            Self::Terminal(peer) => return unless_killed(peer.create(rules.clone(), None).await),
            Self::Browser(page) => page,
        };
        let fleet: Vec<_> = rules.fleet().iter().map(u8::to_string).collect();
        let mut form = json!(rules);
        form["fleet"] = fleet.join(",").into();
        let way = json!({"type": "create", "nick": "Ada", "token": page.token, "rules": form});
        enter(page, way).await
    }

    /// Returns once the move is answered.
    pub async fn make(&mut self, what: Move, code: Code, rules: &Rules) -> Result<(), Killed> {
        match self {
            Self::Terminal(peer) => {
                let answer = match what {
                    Move::Join => peer.join(code).await,
                    Move::Place => peer.place().await,
                    Move::Fire(at) => peer.act(Action::Fire { at }).await,
                    Move::Rematch => peer.act(Action::Rematch).await,
                };
                unless_killed(answer).map(drop)
            }
            Self::Browser(page) => make_on_page(page, what, code, rules).await,
        }
    }
}

async fn make_on_page(
    page: &mut PageDouble,
    what: Move,
    code: Code,
    rules: &Rules,
) -> Result<(), Killed> {
    match what {
        Move::Join => {
            let way = json!({"type": "join", "nick": "Ada", "token": page.token, "code": code});
            enter(page, way).await.map(drop)
        }
        Move::Place => {
            // A lone ship goes where a terminal puts it. A whole fleet stays as the page drew it.
            if rules.fleet().len() == 1 {
                page.make_move(json!({"type": "put_ship", "ship": 0, "at": "A1", "dir": "h"}))
                    .await;
            }
            page.make_move(json!({"type": "ready"})).await;
            until_all_is_answered(page).await
        }
        Move::Fire(at) => {
            page.make_move(json!({"type": "fire", "at": at})).await;
            let is_ours = |impact: &Value| impact["side"] == "far" && impact["at"] == json!(at);
            loop {
                let frame = next_frame(page).await?;
                if frame["impacts"]
                    .as_array()
                    .is_some_and(|impacts| impacts.iter().any(is_ours))
                {
                    return Ok(());
                }
            }
        }
        Move::Rematch => {
            page.make_move(json!({"type": "rematch"})).await;
            until_all_is_answered(page).await
        }
    }
}

async fn enter(page: &mut PageDouble, way: Value) -> Result<Code, Killed> {
    page.send(json!({"type": "enter", "way": way, "address": "http://my-pc/"}))
        .await;
    let mut frame = next_frame(page).await?;
    Ok(serde_json::from_value(frame["entered"]["code"].take()).expect("it has entered"))
}

/// A page's messages are handled in order, and an empty frame answers its ping.
async fn until_all_is_answered(page: &mut PageDouble) -> Result<(), Killed> {
    page.send(json!({"type": "ping"})).await;
    while next_frame(page).await? != json!({}) {}
    Ok(())
}

async fn next_frame(page: &mut PageDouble) -> Result<Value, Killed> {
    let text = page.text().await.ok_or(Killed)?;
    let frame: Value = serde_json::from_str(&text).unwrap();
    assert!(frame["failure"].is_null(), "{text}");
    Ok(frame)
}
