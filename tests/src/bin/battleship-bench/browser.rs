//! What browser players cost the server, and with a real browser, how quick the page is.

use std::{net::SocketAddr, process::Command};

use battleship_protocol::{Cell, Code, Rules, Ship};
use battleship_tests::{PageDouble, page_build, program, resident_kib, root};
use futures_util::{StreamExt, future::join_all, stream};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde_json::{Value, json};

use crate::{
    load::{Endless, MISSES, plan_shots},
    report::Samples,
    server::start,
};

/// Two pages that play as a [`ScriptedGame`](crate::load::ScriptedGame) does.
pub struct PageGame {
    pages: [PageDouble; 2],
    /// What each seat will fire, last first.
    plans: [Vec<Cell>; 2],
    turn: usize,
    /// How far the game has got, as a page sends it with each move.
    game: u32,
    shots: Vec<Cell>,
    rng: SmallRng,
}

impl PageGame {
    async fn begin(server: SocketAddr, build: &str, seed: u64) -> Self {
        let mut creator = PageDouble::open(server, build, None).await;
        let mut joiner = PageDouble::open(server, build, None).await;
        // As a phone sends them.
        let settings = json!({
            "type": "prefer", "jokes": true, "chat": true, "paceMs": 900,
            "speak": false, "spellCells": false, "inputMethod": "finger",
        });
        creator.send(settings.clone()).await;
        joiner.send(settings).await;
        let created = creator.create().await;
        let code: Code = serde_json::from_value(created["entered"]["code"].clone()).unwrap();
        let joined = joiner.join(code).await;
        let mut game = Self {
            pages: [creator, joiner],
            plans: Default::default(),
            turn: 0,
            game: 0,
            shots: Vec::new(),
            rng: SmallRng::seed_from_u64(seed),
        };
        game.place([created, joined]).await;
        game
    }

    /// Sends the random fleets that these frames show.
    async fn place(&mut self, layouts: [Value; 2]) {
        self.game += 1;
        self.shots.clear();
        for (seat, layout) in layouts.iter().enumerate() {
            let ships: Vec<Ship> =
                serde_json::from_value(layout["bookmark"]["draft"].clone()).unwrap();
            let hulls = ships.iter().zip(Rules::default().fleet().to_vec());
            let hulls: Vec<Cell> = hulls
                .flat_map(|(ship, length)| ship.cells(length))
                .collect();
            // A shot beside a ship may be at a shaded cell, which the page would warn of.
            let is_beside = |cell: Cell, hull: &Cell| {
                cell.col()
                    .abs_diff(hull.col())
                    .max(cell.row().abs_diff(hull.row()))
                    < 2
            };
            let water =
                Cell::all(10).filter(|&cell| !hulls.iter().any(|hull| is_beside(cell, hull)));
            self.plans[1 - seat] = plan_shots(&hulls, water.collect(), MISSES, &mut self.rng);
            self.pages[seat].make_move(json!({"type": "ready"})).await;
        }
        for (seat, page) in self.pages.iter_mut().enumerate() {
            if page.until(r#""phase":"battle""#).await["bookmark"]["is_my_turn"] == true {
                self.turn = seat;
            }
        }
    }

    /// Fires, and waits until both pages have the result. Says whether the game goes on.
    async fn shot(&mut self) -> bool {
        let at = self.plans[self.turn].pop().unwrap();
        let seen = json!({"game": self.game, "shots_seen": self.shots.len(), "last_shot": self.shots.last()});
        let id: u64 = self.rng.random_range(0..1 << 53);
        let what = json!({"type": "fire", "at": at});
        let shot = format!(r#"{{"type":"move","id":{id},"seen":{seen},"what":{what}}}"#);
        self.pages[self.turn].send(shot).await;
        self.shots.push(at);
        let mut goes_on = false;
        for (seat, page) in self.pages.iter_mut().enumerate() {
            let text = page.text().await.expect("the link holds");
            assert!(text.contains(r#""impacts""#), "{text}");
            if text.contains(r#""is_my_turn":true"#) {
                self.turn = seat;
                goes_on = true;
            }
        }
        goes_on
    }
}

impl Endless for PageGame {
    async fn advance(&mut self) {
        if self.shot().await {
            return;
        }
        for page in &mut self.pages {
            page.make_move(json!({"type": "rematch"})).await;
        }
        let [creator, joiner] = &mut self.pages;
        let layouts = [
            creator.until(r#""layout""#).await,
            joiner.until(r#""layout""#).await,
        ];
        self.place(layouts).await;
    }
}

pub async fn begin_page_games(server: SocketAddr, count: u64) -> Vec<PageGame> {
    let build = page_build(server).await;
    let games = stream::iter(0..count).map(|seed| PageGame::begin(server, &build, seed));
    games.buffer_unordered(128).collect().await
}

pub async fn memory() {
    println!("Memory at 2,000 browser players, 30 shots into their battles");
    let mut memory = Samples::default();
    for _ in 0..3 {
        let server = start(&[]).await;
        let mut games = begin_page_games(server.address, 1000).await;
        for _ in 0..30 {
            join_all(games.iter_mut().map(PageGame::advance)).await;
        }
        memory.push(resident_kib(server.pid()) as f64 / 2000.0);
    }
    memory.report("all resident memory, for each player", "KiB");
}

/// Needs Chromium, and `npm ci` in `web`.
pub fn page_side() {
    let mut npm = Command::new("npm");
    npm.args(["run", "--silent", "bench", "--"])
        .arg(program("battleship-server"));
    let status = npm.current_dir(root().join("web")).status();
    assert!(status.expect("npm is installed").success());
}
