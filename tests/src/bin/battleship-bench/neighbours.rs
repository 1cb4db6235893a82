//! An ordinary game beside the worst that one address can do within the default limits.

use std::{fs, net::SocketAddr, path::Path, thread, time::Duration};

use battleship_protocol::{Action, Code, ErrorCode};
use battleship_tests::{Match, Peer, ServerProcess, rules};
use futures_util::future::join_all;
use tokio::{runtime, sync::oneshot, time::sleep};

use crate::{
    load::{Measured, begin_games, play},
    nuisances::Nuisance,
    report::Samples,
    server::{folder, start},
};

const FULL_ROOMS: usize = 32;
const ROUNDS: usize = 3;
const SPAN: Duration = Duration::from_secs(8);
pub const BETWEEN_SHOTS: Duration = Duration::from_millis(15);

#[derive(Clone, Copy)]
enum Neighbour {
    Nobody,
    Expiry,
    Crowd(Nuisance),
}

const NEIGHBOURS: [(&str, Neighbour); 6] = [
    ("alone", Neighbour::Nobody),
    ("beside the expiry of 32 full rooms", Neighbour::Expiry),
    (
        "beside spectators switching full rooms",
        Neighbour::Crowd(Nuisance::Switching),
    ),
    (
        "beside crowded rematches against hard",
        Neighbour::Crowd(Nuisance::Rematches),
    ),
    (
        "beside fleets sent again and again",
        Neighbour::Crowd(Nuisance::Replacing),
    ),
    (
        "beside browsers at their worst",
        Neighbour::Crowd(Nuisance::Browsers),
    ),
];

pub async fn measure() {
    println!("An ordinary shot to both players, 99th percentile, with everyone at one address");
    let mut filled = start(&["--commit-window=1ms"]).await;
    let full_rooms = join_all((0..FULL_ROOMS).map(|_| fill_a_room(filled.address))).await;
    filled.terminate().await;

    for (what, neighbour) in NEIGHBOURS {
        let mut p99 = Samples::default();
        for _ in 0..ROUNDS {
            p99.push(
                beside(neighbour, &filled.database(), &full_rooms)
                    .await
                    .p99_ms,
            );
        }
        p99.report(what, "ms");
    }
}

/// A finished game, and then long lines of chat until the room takes no more.
async fn fill_a_room(server: SocketAddr) -> Code {
    let peers = [
        Peer::connect(server, "Ada").await,
        Peer::connect(server, "Bob").await,
    ];
    let Match {
        code,
        peers: [mut ada, bob],
    } = Match::begin(peers, rules("{}")).await;
    drop(bob);
    ada.act(Action::Resign).await.unwrap();
    let line = "ahoy ".repeat(40);
    loop {
        if let Err(refusal) = ada.say(line.trim()).await {
            assert_eq!(refusal, ErrorCode::RoomExhausted);
            return code;
        }
    }
}

async fn beside(neighbour: Neighbour, database: &Path, full_rooms: &[Code]) -> Measured<0> {
    let folder = folder();
    let copy = folder.path().join("battleship.db");
    fs::copy(database, &copy).unwrap();
    // Or the server's first flush would wait for the whole copy.
    fs::File::open(copy).unwrap().sync_all().unwrap();
    let flags: &[&str] = match neighbour {
        // The sweep at the start finds nothing, and the next finds them all.
        Neighbour::Expiry => &["--expire-finished=2s", "--sweep-every=2s"],
        _ => &[],
    };
    let server = ServerProcess::start_in(folder, flags).await;
    let game = begin_games(&[server.address], 1).await;
    let ordinary = play(game, Some(BETWEEN_SHOTS), SPAN, || []);
    match neighbour {
        Neighbour::Nobody => ordinary.await,
        Neighbour::Expiry => {
            let measured = ordinary.await;
            let mut asker = server.peer("Asker").await;
            let status = asker.status(full_rooms[0], None).await;
            assert_eq!(status.err(), Some(ErrorCode::UnknownCode));
            measured
        }
        Neighbour::Crowd(nuisance) => {
            let crowd = nuisance.make(server.address, full_rooms.to_vec());
            meanwhile(crowd, ordinary).await
        }
    }
}

/// Runs the crowd on a thread of its own, where it cannot delay the players who are being timed.
pub async fn meanwhile<T>(
    crowd: impl Future<Output = ()> + Send + 'static,
    ordinary: impl Future<Output = T>,
) -> T {
    let (stop, stopped) = oneshot::channel::<()>();
    let thread = thread::spawn(move || {
        let runtime = runtime::Builder::new_current_thread().enable_all().build();
        runtime.unwrap().block_on(async {
            tokio::select! {
                () = crowd => panic!("the crowd gave up"),
                _ = stopped => {}
            }
        });
    });
    // Time for most of it to get in.
    sleep(Duration::from_secs(1)).await;
    let measured = ordinary.await;
    drop(stop);
    thread.join().unwrap();
    measured
}
