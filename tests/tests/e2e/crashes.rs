//! A move that was answered is never lost, and never counted twice.

use std::{net::SocketAddr, sync::Arc};

use battleship_protocol::{Action, Code, ErrorCode, Event, Rules, Seat, Shot};
use battleship_tests::{Peer, ServerProcess, get};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::sync::watch;

use crate::begin;

/// Every shot that either player was told of, and its place in which game.
struct Witness {
    code: Code,
    peers: [Peer; 2],
    game: u32,
    told: Vec<Shot>,
}

impl Witness {
    /// Comes back to a new server, checks its history against what was told, and plays until it dies.
    async fn resume(
        &mut self,
        address: SocketAddr,
        answered: &watch::Sender<u32>,
    ) -> Result<(), ErrorCode> {
        for seat in Seat::BOTH {
            self.peers[seat] = Peer::try_connect(address, "Again", None)
                .await
                .map_err(|_| ErrorCode::Unknown)?
                .being(&self.peers[seat]);
            let update = self.peers[seat].join(self.code).await?;
            let Event::Attached(attached) = update.event else {
                panic!("{update:?}")
            };
            assert!(update.view.game >= self.game, "a rematch was lost");
            if update.view.game == self.game {
                assert!(attached.shots.starts_with(&self.told), "a shot was lost");
                assert!(
                    attached.shots.len() <= self.told.len() + 1,
                    "only the shot in flight may be new"
                );
            }
            (self.game, self.told) = (update.view.game, attached.shots);
        }
        let mut view = self.peers[1].view().clone();
        loop {
            let unplaced = Seat::BOTH
                .into_iter()
                .find(|&seat| !view.players[seat.index()].placed);
            let (seat, action) = match (view.turn, unplaced) {
                (Some(seat), _) => {
                    // From the far corner, so that games are long and turns change often.
                    let at = view.players[seat.other().index()]
                        .grid
                        .marked(battleship_protocol::Mark::Untried)
                        .last()
                        .unwrap();
                    (seat, Action::Fire { at })
                }
                (None, Some(seat)) => (
                    seat,
                    Action::Place {
                        ships: battleship_tests::top_rows(&view.rules),
                    },
                ),
                (None, None) => (
                    Seat::BOTH[usize::from(view.players[0].wants_rematch)],
                    Action::Rematch,
                ),
            };
            let update = self.peers[seat].act(action).await?;
            if update.view.game != self.game {
                (self.game, self.told) = (update.view.game, Vec::new());
            }
            if let Event::Shot(shot) = update.event {
                self.told.push(shot);
            }
            view = update.view;
            answered.send_modify(|count| *count += 1);
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hundred_kills_with_twenty_games_running_lose_no_answered_move() {
    let (mut server, mut rng) = (
        ServerProcess::start(&["--no-rate-limits"]).await,
        StdRng::seed_from_u64(9),
    );
    let (answered, mut witnesses) = (Arc::new(watch::Sender::new(0)), Vec::new());
    for _ in 0..20 {
        let game = begin(
            &server,
            battleship_tests::rules(r#"{"size":8,"touching":true}"#),
        )
        .await;
        witnesses.push(Witness {
            code: game.code,
            peers: game.peers,
            game: 1,
            told: Vec::new(),
        });
    }
    for round in 0..=100 {
        let play = |mut witness: Witness| {
            let (address, answered) = (server.address, answered.clone());
            tokio::spawn(async move {
                assert_eq!(
                    witness.resume(address, &answered).await,
                    Err(ErrorCode::Unknown),
                    "only the kill may stop it"
                );
                witness
            })
        };
        // The last round is long enough for every game to have been checked after the hundredth kill.
        let moment = *answered.borrow()
            + if round < 100 {
                rng.random_range(1..120)
            } else {
                2000
            };
        let playing: Vec<_> = witnesses.into_iter().map(play).collect();
        let reached = tokio::time::timeout(battleship_tests::PATIENCE, async {
            drop(
                answered
                    .subscribe()
                    .wait_for(|&count| count >= moment)
                    .await,
            )
        })
        .await;
        server.kill();
        witnesses = futures_util::future::try_join_all(playing).await.unwrap();
        reached.unwrap();
        server.restart().await;
    }
    assert!(
        witnesses.iter().any(|witness| witness.game > 1),
        "the kills fell in every phase"
    );
}

#[tokio::test]
async fn sigterm_closes_every_connection_and_the_database_within_five_seconds() {
    let mut server = ServerProcess::start(&[]).await;
    // Neither a peer that never reads nor one that never finishes its handshake may hold it up.
    let (mut game, _mute) = (
        begin(&server, Rules::default()).await,
        tokio::net::TcpStream::connect(server.address)
            .await
            .unwrap(),
    );
    game.shot().await;
    let began = std::time::Instant::now();
    assert!(server.terminate().await.success());
    assert!(began.elapsed().as_secs() < 5);
    let last = futures_util::StreamExt::collect::<Vec<_>>(&mut game.peers[0].socket)
        .await
        .into_iter()
        .flatten()
        .last();
    assert!(last.is_some_and(|frame| frame.is_close()));
    assert!(
        !server.database().with_extension("db-wal").exists(),
        "the one file is the whole database"
    );
}

#[cfg(target_os = "linux")]
#[tokio::test(flavor = "multi_thread")]
async fn a_full_disk_refuses_moves_and_play_goes_on_when_it_clears() {
    use battleship_tests::{Account, eventually};

    let server = ServerProcess::start(&["--heartbeat=200ms"]).await;
    let mut game = begin(&server, Rules::default()).await;
    let account = Account::new("Cy");
    let mut client = account.piped(&[
        "create",
        "--server",
        &server.address.to_string(),
        "--computer=easy",
        "--size=8",
    ]);
    client.ask("random", "Your turn.").await;
    let stored = game.shot().await.seq;
    let allow_files_up_to = |bytes| {
        rlimit::prlimit(
            server.pid() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap()
    };

    allow_files_up_to(1);
    let (code, [shooter, _]) = (game.code, game.by_turn());
    assert_eq!(shooter.fire("B1").await, Err(ErrorCode::Unavailable));
    assert_eq!(
        shooter.join(code).await.unwrap().seq,
        stored,
        "memory did not run ahead"
    );
    assert_eq!(
        server.peer("Di").await.create(Rules::default(), None).await,
        Err(ErrorCode::Unavailable)
    );
    assert!(get(server.address, "/healthz", "").await.contains(" 503 "));
    client.ask("a1", "cannot save").await;

    allow_files_up_to(rlimit::INFINITY);
    client.until("A1: ").await;
    assert_eq!(game.shot().await.seq, stored + 1);
    eventually("health", async || {
        get(server.address, "/healthz", "")
            .await
            .contains(" 200 ")
            .then_some(())
    })
    .await;
    game.finish().await;
}
