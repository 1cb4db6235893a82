//! Games played as cheaply as possible, since the players share the machine with the server.

use std::{
    array,
    net::SocketAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use battleship_protocol::{Action, Cell, ClientMessage, Code, Fleet, Lane, Request, Rules};
use battleship_tests::Peer;
use futures_util::{StreamExt, stream};
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::SliceRandom};
use tokio::{
    task::JoinSet,
    time::{Instant, MissedTickBehavior, interval_at, sleep},
};
use tokio_tungstenite::tungstenite::Message;

/// The misses that each player fires before the last hit: about 45 shots a side, as good players need.
pub const MISSES: usize = 28;

/// A game that goes on to a rematch whenever it ends.
pub trait Endless: Send + 'static {
    /// One shot, seen by both players, and the rematch if it was the last.
    fn advance(&mut self) -> impl Future<Output = ()> + Send;
}

/// The shots that sink these hulls with so many misses on the way, last first.
pub fn plan_shots(
    hulls: &[Cell],
    mut water: Vec<Cell>,
    misses: usize,
    rng: &mut SmallRng,
) -> Vec<Cell> {
    water.shuffle(rng);
    water.truncate(misses);
    let mut plan = water;
    plan.extend(&hulls[1..]);
    plan.shuffle(rng);
    plan.insert(0, hulls[0]);
    plan
}

pub struct ScriptedGame {
    pub peers: [Peer; 2],
    /// `None` on the relay, where a game never ends.
    pub code: Option<Code>,
    /// What each seat will fire, last first.
    plans: [Vec<Cell>; 2],
    turn: usize,
    misses: usize,
    rng: SmallRng,
}

impl ScriptedGame {
    /// With two addresses, the players are on different nodes.
    pub async fn connect(nodes: &[SocketAddr], seed: u64) -> Self {
        let lane = Lane::from_random(seed);
        let peers = [
            Peer::in_lane(nodes[0], lane, "Ada").await,
            Peer::in_lane(nodes[nodes.len() - 1], lane, "Bob").await,
        ];
        Self {
            peers,
            code: None,
            plans: Default::default(),
            turn: 0,
            misses: MISSES,
            rng: SmallRng::seed_from_u64(seed),
        }
    }

    pub fn with_misses(self, misses: usize) -> Self {
        Self { misses, ..self }
    }

    /// Up to the first shot of a new room, with the default rules.
    pub async fn begin(&mut self) {
        let code = self.peers[0].create(Rules::default(), None).await.unwrap();
        self.peers[1].join(code).await.unwrap();
        self.code = Some(code);
        self.place().await;
    }

    async fn place(&mut self) {
        let rules = Rules::default();
        for seat in 0..2 {
            let ships = Fleet::random(&rules, self.rng.random())
                .unwrap()
                .ships()
                .to_vec();
            let hulls: Vec<Cell> = ships
                .iter()
                .zip(rules.fleet())
                .flat_map(|(ship, &length)| ship.cells(length))
                .collect();
            let water = Cell::all(10).filter(|cell| !hulls.contains(cell)).collect();
            self.plans[1 - seat] = plan_shots(&hulls, water, self.misses, &mut self.rng);
            self.peers[seat].act(Action::Place { ships }).await.unwrap();
        }
        self.turn = self.peers[0]
            .until(|view| view.turn.is_some())
            .await
            .turn
            .unwrap()
            .index();
    }

    /// Fires, and waits until both players have the result. Says whether the game goes on.
    pub async fn shot(&mut self) -> bool {
        let at = self.plans[self.turn].pop().unwrap_or_default();
        self.peers[self.turn]
            .send(Request::new(ClientMessage::Action(Action::Fire { at })).encode())
            .await;
        let mut turn = None;
        for peer in &mut self.peers {
            turn = loop {
                let Message::Text(text) =
                    peer.socket.next().await.expect("the link holds").unwrap()
                else {
                    continue;
                };
                assert!(text.starts_with(r#"{"type":"update""#), "{text}");
                if !text[..64].contains(r#""type":"presence""#) {
                    break text
                        .split_once(r#""turn":"#)
                        .and_then(|(_, rest)| rest[..1].parse().ok());
                }
            };
        }
        let Some(turn) = turn else { return false };
        self.turn = turn;
        true
    }

    async fn rematch(&mut self) {
        for peer in &mut self.peers {
            peer.act(Action::Rematch).await.unwrap();
        }
        self.place().await;
    }
}

impl Endless for ScriptedGame {
    async fn advance(&mut self) {
        if !self.shot().await {
            self.rematch().await;
        }
    }
}

pub async fn begin_games(nodes: &[SocketAddr], count: u64) -> Vec<ScriptedGame> {
    let begin = async |seed| {
        let mut game = ScriptedGame::connect(nodes, seed).await;
        game.begin().await;
        game
    };
    stream::iter(0..count)
        .map(begin)
        .buffer_unordered(128)
        .collect()
        .await
}

/// One at a time, since the relay pairs connections in the order that they arrive.
pub async fn relay_games(relay: SocketAddr, count: u64) -> Vec<ScriptedGame> {
    stream::iter(0..count)
        .then(async |seed| ScriptedGame::connect(&[relay], seed).await)
        .collect()
        .await
}

/// Plays the games in closed loop for a while, leaves them ready to go on, and counts the shots.
pub async fn burst<G: Endless>(games: &mut Vec<G>, span: Duration) -> u32 {
    let end = Instant::now() + span;
    let play = |mut game: G| async move {
        let mut shots = 0;
        while Instant::now() < end {
            shots += 1;
            game.advance().await;
        }
        (game, shots)
    };
    let playing: JoinSet<_> = games.drain(..).map(play).collect();
    let mut total = 0;
    for (game, shots) in playing.join_all().await {
        games.push(game);
        total += shots;
    }
    total
}

pub struct Measured<const N: usize> {
    /// For a shot, by each of the programs that were asked about.
    pub cpu_us: [f64; N],
    pub shots_a_second: f64,
    pub p99_ms: f64,
}

/// Plays the games, each firing every `pause` or else at once, and measures after a warm-up.
pub async fn play<const N: usize>(
    games: Vec<ScriptedGame>,
    pause: Option<Duration>,
    span: Duration,
    cpu: impl Fn() -> [Duration; N],
) -> Measured<N> {
    let delays = Arc::new(Mutex::new(Vec::new()));
    let count = games.len() as u32;
    let start = Instant::now();
    let mut tasks = JoinSet::new();
    for (index, mut game) in (0..).zip(games) {
        let delays = delays.clone();
        let mut ticks = pause.map(|pause| interval_at(start + pause * index / count, pause));
        if let Some(ticks) = &mut ticks {
            ticks.set_missed_tick_behavior(MissedTickBehavior::Burst);
        }
        tasks.spawn(async move {
            loop {
                if let Some(ticks) = &mut ticks {
                    ticks.tick().await;
                }
                let fired = Instant::now();
                let goes_on = game.shot().await;
                delays.lock().unwrap().push(fired.elapsed());
                if !goes_on {
                    game.rematch().await;
                }
            }
        });
    }
    sleep(pause.unwrap_or_default().max(Duration::from_millis(500))).await;
    delays.lock().unwrap().clear();
    let began = Instant::now();
    let before = cpu();
    sleep(span).await;
    let mut delays = std::mem::take(&mut *delays.lock().unwrap());
    let after = cpu();
    let took = began.elapsed();
    assert!(tasks.try_join_next().is_none(), "a game broke off");
    tasks.shutdown().await;
    delays.sort();
    let for_a_shot = |used: Duration| used.as_secs_f64() * 1e6 / delays.len() as f64;
    Measured {
        cpu_us: array::from_fn(|index| for_a_shot(after[index] - before[index])),
        shots_a_second: delays.len() as f64 / took.as_secs_f64(),
        p99_ms: delays[delays.len() * 99 / 100].as_secs_f64() * 1e3,
    }
}
