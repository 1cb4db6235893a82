//! A tournament's players, as cheap as they can be: scripted pages, and bots on the public protocol.
//!
//! So that many games end, each resigns after a random number of shots.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use battleship_protocol::{
    Action, Cell, ClientMessage, Code, Event, Join, Mark, Phase, Request, ServerMessage,
};
use battleship_tests::{Follower, PageDouble, Peer, top_rows};
use futures_util::StreamExt;
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::SliceRandom};
use serde_json::json;
use tokio::time::{Instant, sleep};
use tokio_tungstenite::tungstenite::Message;

/// In milliseconds. It is a good deal faster than people play.
const THINKING: std::ops::Range<u64> = 250..750;

/// How many shots a player fires before they resign.
const PATIENCE: std::ops::Range<usize> = 5..25;

async fn think(rng: &mut SmallRng) {
    sleep(Duration::from_millis(rng.random_range(THINKING))).await;
}

pub struct Pupil {
    page: PageDouble,
    rng: SmallRng,
}

impl Pupil {
    pub async fn enter(server: SocketAddr, build: &str, code: Code, number: usize) -> Self {
        let mut page = PageDouble::open(server, build, None).await;
        let nick = format!("Pupil {number}");
        let way = json!({"type": "join", "nick": nick, "token": page.token, "code": code});
        let answer = page.enter(way).await;
        assert!(answer["admitted"].is_object(), "{answer}");
        let rng = SmallRng::seed_from_u64(number as u64);
        Self { page, rng }
    }

    pub async fn until_placing(&mut self) {
        while !self.next().await.contains(r#""layout""#) {}
    }

    pub async fn play(mut self) {
        loop {
            self.until_placing().await;
            think(&mut self.rng).await;
            self.page.make_move(json!({"type": "ready"})).await;
            self.fight().await;
        }
    }

    async fn fight(&mut self) {
        let mut plan: Vec<Cell> = Cell::all(10).collect();
        plan.shuffle(&mut self.rng);
        plan.truncate(self.rng.random_range(PATIENCE));
        loop {
            let frame = self.next().await;
            if frame.contains(r#""phase":"over""#) {
                return;
            }
            // A shot at a shaded cell only gets a warning, which has no bookmark.
            if frame.contains(r#""is_my_turn":true"#) || frame.contains(r#""tone":"bad""#) {
                think(&mut self.rng).await;
                let what = match plan.pop() {
                    Some(at) => json!({"type": "fire", "at": at}),
                    None => json!({"type": "confirm", "question": "resign"}),
                };
                self.page.make_move(what).await;
            }
        }
    }

    async fn next(&mut self) -> String {
        self.page.text().await.expect("the link holds")
    }
}

/// One game: when each of its players had come free, and when each then had its first view.
#[derive(Default)]
pub struct Pairing(Vec<(Instant, Instant)>);

impl Pairing {
    /// `None` unless both came from another game.
    pub fn delay(&self) -> Option<Duration> {
        let [one, other] = self.0[..] else {
            return None;
        };
        Some(one.1.max(other.1) - one.0.max(other.0))
    }
}

pub async fn play_as_a_bot(
    server: SocketAddr,
    tournament: Code,
    number: usize,
    pairings: Arc<Mutex<HashMap<Code, Pairing>>>,
) {
    let peer = Peer::connect(server, &format!("Bot {number}")).await;
    let mut peer = Follower::join(peer, tournament).await.unwrap().peer;
    let mut rng = SmallRng::seed_from_u64(number as u64);
    let mut room = None;
    let mut freed_at = None;
    let mut shots_left = 0;
    let mut fired_after = None;
    loop {
        let frame = peer.socket.next().await.expect("the link holds");
        let Message::Text(text) = frame.unwrap() else {
            continue;
        };
        if text.starts_with(r#"{"type":"tournament""#) {
            if let Some(due) = room_due(&text).filter(|&due| Some(due) != room) {
                room = Some(due);
                let join = Join::new(peer.nick.clone(), peer.token, due);
                send(&mut peer, ClientMessage::Join(join)).await;
            }
            continue;
        }
        let ServerMessage::Update(update) = ServerMessage::decode(&text).unwrap() else {
            panic!("{text}");
        };
        let view = &update.view;
        let action = if matches!(update.event, Event::Attached { .. }) {
            let mut pairings = pairings.lock().unwrap();
            let times = freed_at.take().map(|at| (at, Instant::now()));
            pairings.entry(view.code).or_default().0.extend(times);
            shots_left = rng.random_range(PATIENCE);
            fired_after = None;
            let ships = top_rows(&view.rules);
            Action::Place { ships }
        } else if view.phase == Phase::Over {
            freed_at.get_or_insert_with(Instant::now);
            continue;
        } else if view.is_my_turn() && fired_after.replace(update.seq) != Some(update.seq) {
            think(&mut rng).await;
            shots_left -= 1;
            // From the last cell back, far from every fleet.
            let grid = &view.opponent().unwrap().grid;
            let at = grid.marked(Mark::Untried).last().unwrap();
            match shots_left {
                0 => Action::Resign,
                _ => Action::Fire { at },
            }
        } else {
            continue;
        };
        send(&mut peer, ClientMessage::Action(action)).await;
    }
}

/// Reading the whole of each state would take the bots more time than the server has.
fn room_due(state: &str) -> Option<Code> {
    let (_, rest) = state.rsplit_once(r#""game":"#)?;
    rest.strip_prefix('"')?.split('"').next()?.parse().ok()
}

async fn send(peer: &mut Peer, message: ClientMessage) {
    peer.send(Request::new(message).encode()).await;
}
