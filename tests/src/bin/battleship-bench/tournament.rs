//! An arena of the most players, all at one address, under the default limits.

use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::{Arc, Mutex},
    time::Duration,
};

use battleship_protocol::{Code, Format, Order, Rules, Standings};
use battleship_tests::{Follower, PageDouble, ServerProcess, page_build, resident_kib};
use futures_util::future::join_all;
use tokio::time::{Instant, timeout};

use crate::{
    entrants::{Pairing, Pupil, play_as_a_bot},
    load::{begin_games, play},
    neighbours::{BETWEEN_SHOTS, meanwhile},
    report::Samples,
    server::folder,
};

const ROUNDS: usize = 3;
const CLASS: usize = 28;
const MOST: usize = Standings::MOST_PLAYERS;

/// Long enough for every player to finish a game or two.
const SPAN: Duration = Duration::from_secs(30);

pub async fn measure() {
    println!("A tournament, with the default limits and everyone at one address");
    let [mut class, mut most, mut memory, mut beside_pages] = [(); 4].map(|()| Samples::default());
    let [mut pairing, mut beside_bots] = [(); 2].map(|()| Samples::default());
    for _ in 0..ROUNDS {
        let mut arena = Arena::open().await;
        let pupils = arena.gather(CLASS).await;
        class.push(arena.start(pupils).await.0);

        let mut arena = Arena::open().await;
        let pupils = arena.gather(MOST).await;
        arena.check_that_it_is_full().await;
        let (seconds, pupils) = arena.start(pupils).await;
        most.push(seconds);
        drop(pupils);

        let (p99_ms, kib) = Arena::open().await.played_by_pages().await;
        beside_pages.push(p99_ms);
        memory.push(kib);

        let (p99_ms, seconds) = Arena::open().await.played_by_bots().await;
        beside_bots.push(p99_ms);
        pairing.push(seconds);
    }
    class.report("Start until 28 pages are placing", "s");
    most.report("Start until 512 pages are placing", "s");
    pairing.report("two free bots of 512 until their game, p99", "s");
    beside_pages.report("an ordinary shot beside 512 pages, p99", "ms");
    beside_bots.report("an ordinary shot beside 512 bots, p99", "ms");
    memory.report("all resident memory, for each page", "KiB");
}

struct Arena {
    server: ServerProcess,
    organiser: Follower,
    build: String,
}

impl Arena {
    async fn open() -> Self {
        let server = ServerProcess::start_in(folder(), &[]).await;
        let teacher = server.peer("Teacher").await;
        let organiser = Follower::organise(teacher, Format::Arena, Rules::default());
        Self {
            organiser: organiser.await.unwrap(),
            build: page_build(server.address).await,
            server,
        }
    }

    async fn gather(&self, count: usize) -> Vec<Pupil> {
        let (server, code) = (self.server.address, self.organiser.code());
        gather(server, &self.build, code, count).await
    }

    async fn check_that_it_is_full(&self) {
        let mut extra = PageDouble::open(self.server.address, &self.build, None).await;
        let answer = extra.join(self.organiser.code()).await.to_string();
        assert!(
            answer.contains("all the players that it can hold"),
            "{answer}"
        );
    }

    /// Gives the seconds until every page is placing.
    async fn start(&mut self, mut pupils: Vec<Pupil>) -> (f64, Vec<Pupil>) {
        let pressed = Instant::now();
        let starting = self.organiser.order(Order::StartTournament);
        let placing = join_all(pupils.iter_mut().map(Pupil::until_placing));
        tokio::join!(starting, placing).0.unwrap();
        (pressed.elapsed().as_secs_f64(), pupils)
    }

    /// Gives an ordinary shot's 99th percentile, and the memory for each player in KiB.
    async fn played_by_pages(self) -> (f64, f64) {
        let (server, code) = (self.server.address, self.organiser.code());
        let build = self.build.clone();
        let crowd = async move {
            let pupils = gather(server, &build, code, MOST).await;
            join_all(pupils.into_iter().map(Pupil::play).map(tokio::spawn)).await;
        };
        self.beside(crowd).await
    }

    /// Gives an ordinary shot's 99th percentile, and that of the seconds that a pairing takes.
    async fn played_by_bots(self) -> (f64, f64) {
        let (server, code) = (self.server.address, self.organiser.code());
        let pairings = Arc::new(Mutex::new(HashMap::<Code, Pairing>::new()));
        let noted = pairings.clone();
        let crowd = async move {
            let bots = (0..MOST).map(|number| play_as_a_bot(server, code, number, noted.clone()));
            join_all(bots.map(tokio::spawn)).await;
        };
        let (p99_ms, _) = self.beside(crowd).await;
        let pairings = pairings.lock().unwrap();
        let mut delays: Vec<_> = pairings.values().filter_map(Pairing::delay).collect();
        assert!(delays.len() > 200, "only {} pairings", delays.len());
        delays.sort();
        (p99_ms, delays[delays.len() * 99 / 100].as_secs_f64())
    }

    /// Times an ordinary game from the start on. It gives that 99th percentile, and the memory.
    async fn beside(mut self, crowd: impl Future<Output = ()> + Send + 'static) -> (f64, f64) {
        let pid = self.server.pid();
        let game = begin_games(&[self.server.address], 1).await;
        let organiser = &mut self.organiser;
        let ordinary = async {
            organiser
                .until(|it| it.standings.players.len() == MOST)
                .await;
            let running = async {
                organiser.order(Order::StartTournament).await.unwrap();
                // It must go on reading, or the server would drop it.
                let _ = timeout(SPAN, organiser.until(|_| false)).await;
            };
            let timing = play(game, Some(BETWEEN_SHOTS), SPAN, || []);
            let measured = tokio::join!(running, timing).1;
            (measured.p99_ms, resident_kib(pid) as f64 / MOST as f64)
        };
        meanwhile(crowd, ordinary).await
    }
}

async fn gather(server: SocketAddr, build: &str, code: Code, count: usize) -> Vec<Pupil> {
    join_all((0..count).map(|number| Pupil::enter(server, build, code, number))).await
}
