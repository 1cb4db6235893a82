//! A move that was answered is never lost, and never counted twice.

use std::{collections::HashSet, net::SocketAddr, sync::Arc};

use battleship_protocol::{Action, ErrorCode, Event, Mark, Phase, Seat, Shot, Update, View};
use battleship_tests::{Match, PATIENCE, Peer, ServerProcess, rules, top_rows};
use futures_util::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::{sync::watch, time::timeout};

use crate::begin;

const KILLS: u32 = 100;

/// A long game fills the store with shots. A short one spends much of its time in other phases.
#[derive(Clone, Copy)]
enum Length {
    Long,
    Short,
}

/// Two players who remember all that they were told.
struct Witness {
    peers: [Peer; 2],
    length: Length,
    /// The latest answer that either of them got.
    last: Update,
    /// This game's shots.
    told: Vec<Shot>,
    /// Whether the server that they are on, or last were, has answered a move of theirs.
    has_moved: bool,
    /// The phases that their room was in when a kill cut their play short.
    killed_in: HashSet<Phase>,
}

impl Witness {
    fn new(game: Match, length: Length) -> Self {
        Self {
            last: game.peers[0].last.clone().unwrap(),
            peers: game.peers,
            length,
            told: Vec::new(),
            has_moved: false,
            killed_in: HashSet::new(),
        }
    }

    /// Comes back to a new server, checks its history, and plays until it dies.
    async fn resume(
        &mut self,
        address: SocketAddr,
        answered: &watch::Sender<u32>,
    ) -> Result<(), ErrorCode> {
        let found = self.rejoin(Seat::Creator, address).await?;
        if self.has_moved {
            self.killed_in.insert(found);
        }
        self.has_moved = false;
        self.rejoin(Seat::Joiner, address).await?;
        loop {
            let update = self.make_a_move().await?;
            if !is_same_game(&update.view, &self.last.view) {
                self.told.clear();
            }
            if let Event::Shot(shot) = update.event {
                self.told.push(shot);
            }
            self.last = update;
            self.has_moved = true;
            answered.send_modify(|count| *count += 1);
        }
    }

    /// Checks the stored room against what was told, and gives its phase.
    async fn rejoin(&mut self, seat: Seat, address: SocketAddr) -> Result<Phase, ErrorCode> {
        let connected = Peer::try_connect(address, "Again", None).await;
        let peer = connected.map_err(|_| ErrorCode::Unknown)?;
        self.peers[seat] = peer.being(&self.peers[seat]);
        let update = self.peers[seat].join(self.last.view.code).await?;
        let Event::Attached(attached) = &update.event else {
            panic!("{update:?}")
        };

        assert!(update.seq >= self.last.seq, "a move was lost");
        assert!(
            update.seq <= self.last.seq + 1,
            "only the move in flight may be new"
        );
        assert!(
            update.view.game >= self.last.view.game,
            "a rematch was lost"
        );
        if is_same_game(&update.view, &self.last.view) {
            assert!(attached.shots.starts_with(&self.told), "a shot was lost");
        }
        self.told = attached.shots.clone();
        self.last = update;
        Ok(self.last.view.phase)
    }

    /// Plays a game and a rematch in each room, and then opens another.
    async fn make_a_move(&mut self) -> Result<Update, ErrorCode> {
        let view = &self.last.view;
        let [creator, joiner] = &mut self.peers;
        match view.phase {
            Phase::Waiting => joiner.join(view.code).await,
            Phase::Placing => {
                let peer = if view.players[0].placed {
                    joiner
                } else {
                    creator
                };
                let ships = top_rows(&view.rules);
                peer.act(Action::Place { ships }).await
            }
            Phase::Battle => {
                let seat = view.turn.unwrap();
                let target = view.player(seat.other()).unwrap();
                let mut untried = target.grid.marked(Mark::Untried);
                // The ships lie by the first cells, and far from the last.
                let at = match self.length {
                    Length::Long => untried.last().unwrap(),
                    Length::Short => untried.next().unwrap(),
                };
                self.peers[seat].act(Action::Fire { at }).await
            }
            Phase::Over if view.game == 1 => {
                let peer = if view.players[0].wants_rematch {
                    joiner
                } else {
                    creator
                };
                peer.act(Action::Rematch).await
            }
            Phase::Over => {
                creator.create(view.rules.clone(), None).await?;
                Ok(creator.last.clone().unwrap())
            }
        }
    }
}

fn is_same_game(one: &View, other: &View) -> bool {
    one.code == other.code && one.game == other.game
}

/// Lets everyone play until so many more moves are answered, and then kills the server.
async fn play_and_kill(
    server: &mut ServerProcess,
    witnesses: Vec<Witness>,
    moves: u32,
) -> Vec<Witness> {
    let answered = Arc::new(watch::Sender::new(0));
    let mut playing = Vec::new();
    for mut witness in witnesses {
        let address = server.address;
        let answered = answered.clone();
        playing.push(tokio::spawn(async move {
            let stopped_by = witness.resume(address, &answered).await;
            assert_eq!(
                stopped_by,
                Err(ErrorCode::Unknown),
                "only the kill may stop it"
            );
            witness
        }));
    }
    let mut count = answered.subscribe();
    let enough = count.wait_for(|&count| count >= moves);
    let was_reached = timeout(PATIENCE, enough).await.is_ok();
    server.kill();
    // A witness's own failure says more than the wait that it caused.
    let witnesses = try_join_all(playing).await.unwrap();
    assert!(was_reached, "the games stalled");
    witnesses
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_kills_with_twenty_games_running_lose_no_answered_move() {
    let mut server = ServerProcess::start(&["--no-rate-limits"]).await;
    let mut witnesses = Vec::new();
    for _ in 0..10 {
        let long = begin(&server, rules(r#"{"size":8,"touching":true}"#)).await;
        witnesses.push(Witness::new(long, Length::Long));
        let short = begin(&server, crate::tiny()).await;
        witnesses.push(Witness::new(short, Length::Short));
    }

    let mut rng = StdRng::seed_from_u64(9);
    for _ in 0..KILLS {
        witnesses = play_and_kill(&mut server, witnesses, rng.random_range(1..120)).await;
        server.restart().await;
    }
    for witness in &mut witnesses {
        let found = witness.rejoin(Seat::Creator, server.address).await;
        assert!(found.is_ok(), "a room did not outlive the last kill");
    }

    let killed_in: HashSet<Phase> = witnesses
        .into_iter()
        .flat_map(|witness| witness.killed_in)
        .collect();
    let every_phase = [Phase::Waiting, Phase::Placing, Phase::Battle, Phase::Over];
    assert_eq!(killed_in, HashSet::from(every_phase));
}
