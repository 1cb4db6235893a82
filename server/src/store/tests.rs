//! One suite for both stores.

use std::time::Duration;

use battleship_game::{Change, Entry};
use battleship_protocol::Seat;
use futures_util::future::join_all;

use super::*;

async fn open(database: &str) -> Arc<Store> {
    let flags = [
        "--database",
        database,
        "--expire-unjoined=1d",
        "--expire-idle=7d",
        "--expire-finished=30d",
    ];
    Store::open(&Config::from_flags(flags).unwrap(), &Metrics::new())
        .await
        .unwrap()
        .0
}

fn entry(at: Moment, seat: Seat) -> Entry {
    Entry {
        at,
        change: Change::Resigned { seat },
    }
}

async fn suite(database: &str) {
    let store = open(database).await;
    let code = Code::from_random(1);
    let now = store.now();
    let [first, second] = Seat::BOTH.map(|seat| entry(now, seat));

    assert!(store.read(code, 0).await.unwrap().is_none());
    assert_eq!(
        store
            .append(Append::new(code, 1, &first, Phase::Waiting, None))
            .await,
        Ok(false),
        "no such room yet"
    );
    assert_eq!(
        store
            .append(Append::new(code, 0, &first, Phase::Waiting, None))
            .await,
        Ok(true)
    );
    assert_eq!(
        store
            .append(Append::new(code, 0, &second, Phase::Waiting, None))
            .await,
        Ok(false),
        "the code is taken"
    );
    assert_eq!(
        store
            .append(Append::new(code, 2, &second, Phase::Battle, None))
            .await,
        Ok(false),
        "a gap"
    );
    assert_eq!(
        store
            .append(Append::new(code, 1, &second, Phase::Battle, None))
            .await,
        Ok(true)
    );
    assert_eq!(
        store
            .append(Append::new(code, 1, &first, Phase::Battle, None))
            .await,
        Ok(false),
        "a lost race"
    );
    assert!(store.read(code, 0).await.unwrap().unwrap().entries == [first.clone(), second.clone()]);
    assert!(store.read(code, 1).await.unwrap().unwrap().entries == [second.clone()]);
    assert!(
        store
            .read(code, 2)
            .await
            .unwrap()
            .unwrap()
            .entries
            .is_empty()
    );

    // One batch, in which each append has an outcome of its own.
    let days = |count: u64| now.minus(Duration::from_secs(count * 86_400 + 60));
    let rooms = [
        (Phase::Waiting, 0),
        (Phase::Waiting, 1),
        (Phase::Placing, 6),
        (Phase::Placing, 7),
        (Phase::Battle, 6),
        (Phase::Battle, 7),
        (Phase::Over, 29),
        (Phase::Over, 30),
    ];
    let create = async |(number, (phase, age))| {
        let created = entry(days(age), Seat::Creator);
        let append = Append::new(Code::from_random(number), 0, &created, phase, None);
        store.append(append).await
    };
    let outcomes = join_all(
        [(1, rooms[0])]
            .into_iter()
            .chain((10..).zip(rooms))
            .map(create),
    )
    .await;
    assert_eq!(outcomes, [[Ok(false)].as_slice(), &[Ok(true); 8]].concat());

    let mut expired: Vec<_> = store
        .expire()
        .await
        .unwrap()
        .iter()
        .map(Code::to_string)
        .collect();
    expired.sort();
    assert_eq!(
        expired,
        [11, 13, 15, 17].map(|number| Code::from_random(number).to_string())
    );
    assert_eq!(store.expire().await, Ok(Vec::new()));
    assert!(
        store
            .read(Code::from_random(11), 0)
            .await
            .unwrap()
            .is_none()
    );
    assert_eq!(
        store.census().await.unwrap(),
        PHASES.into_iter().zip([1, 1, 2, 1]).collect::<Vec<_>>()
    );

    a_running_clock_puts_off_expiry(&store).await;
    a_read_begins_at_the_latest_checkpoint(&store).await;
    a_long_history_is_read_whole_and_erased_in_steps(&store).await;
    for (seat, since) in [
        (Seat::Creator, Some(now)),
        (Seat::Joiner, Some(Moment(7))),
        (Seat::Creator, None),
    ] {
        store
            .set_absence(Absence { code, seat, since })
            .await
            .unwrap();
    }

    store.close().await;
    let reopened = open(database).await;
    assert!(reopened.read(code, 0).await.unwrap().unwrap().entries == [first, second]);
    assert!(reopened.now() >= now);
    let backlog = reopened.read(code, 2).await.unwrap().unwrap();
    assert_eq!(backlog.away_since, [None, Some(Moment(7))]);
}

async fn a_running_clock_puts_off_expiry(store: &Store) {
    const DAY: Duration = Duration::from_secs(86_400);
    let code = Code::from_random(2);
    let change = entry(store.now().minus(10 * DAY), Seat::Creator);
    for (expected, days_allowed, expired) in [(0, 4, vec![]), (1, 12, vec![]), (2, 2, vec![code])] {
        let time_allowed = Some(days_allowed * DAY);
        let append = Append::new(code, expected, &change, Phase::Placing, time_allowed);
        assert_eq!(store.append(append).await, Ok(true));
        assert_eq!(store.expire().await, Ok(expired));
    }
}

async fn a_read_begins_at_the_latest_checkpoint(store: &Store) {
    let code = Code::from_random(3);
    let long_ago = store.now().minus(Duration::from_secs(2 * 86_400));
    let change = entry(long_ago, Seat::Creator);
    let store_five_changes = async || {
        for expected in 0..5 {
            let append = Append::new(code, expected, &change, Phase::Waiting, None);
            assert_eq!(store.append(append).await, Ok(true));
        }
    };
    let read = async |since| {
        let rows = store.read_rows(code, since).await.unwrap().unwrap();
        (rows.checkpoint.map(|found| found.body), rows.entries.len())
    };
    store_five_changes().await;
    assert_eq!(read(Since::Checkpoint).await, (None, 5));

    for (seq, body) in [(1, "old"), (3, "latest"), (2, "late"), (6, "ahead")] {
        let body = body.to_owned();
        let checkpoint = Checkpoint { seq, body };
        assert_eq!(store.set_checkpoint(code, checkpoint).await, Ok(()));
    }
    assert_eq!(read(Since::Checkpoint).await, (Some("latest".into()), 2));
    assert_eq!(read(Since::Change(0)).await, (None, 5));

    // The next room with this code must not inherit it.
    assert_eq!(store.expire().await, Ok(vec![code]));
    assert_eq!(store.erase().await, Ok(()));
    store_five_changes().await;
    assert_eq!(read(Since::Checkpoint).await, (None, 5));
    assert_eq!(store.expire().await, Ok(vec![code]));
}

async fn a_long_history_is_read_whole_and_erased_in_steps(store: &Store) {
    const CHANGES: i64 = 2 * READ_STEP + 7;
    let [long, short] = [4, 5].map(Code::from_random);
    let long_ago = store.now().minus(Duration::from_secs(2 * 86_400));
    let history: Vec<_> = (0..CHANGES)
        .map(|number| entry(Moment(long_ago.0 + number), Seat::Creator))
        .collect();
    let change = |(expected, change)| Append::new(long, expected, change, Phase::Waiting, None);
    for append in (0..).zip(&history).map(change) {
        assert_eq!(store.append(append).await, Ok(true));
    }
    for known in [0, 7, READ_STEP as usize] {
        let backlog = store.read(long, known as u64).await.unwrap().unwrap();
        assert!(backlog.entries == history[known..]);
    }

    let recent = entry(store.now(), Seat::Creator);
    let append =
        |code, expected| store.append(Append::new(code, expected, &recent, Phase::Battle, None));
    assert_eq!(store.erase().await, Ok(()));
    assert_eq!(store.expire().await, Ok(vec![long]));
    let mut steps = 0;
    while store.erase_some().await.unwrap() {
        assert!(store.read(long, 0).await.unwrap().is_none());
        assert_eq!(append(long, CHANGES as u64).await, Ok(false));
        assert_eq!(append(short, steps).await, Ok(true));
        steps += 1;
    }
    assert!(steps > 1, "it was erased all at once");
    let kept = store.read(short, 0).await.unwrap().unwrap();
    assert_eq!(kept.entries.len() as u64, steps);
    assert_eq!(append(long, 0).await, Ok(true), "its code is free again");
}

#[tokio::test]
async fn sqlite_keeps_the_contract() {
    let folder = tempfile::tempdir().unwrap();
    suite(folder.path().join("games.db").to_str().unwrap()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: set BATTLESHIP_TEST_POSTGRES to the URL of an empty database"]
async fn postgres_keeps_the_contract() {
    let url = std::env::var("BATTLESHIP_TEST_POSTGRES").expect("BATTLESHIP_TEST_POSTGRES is set");
    suite(&url).await;
    another_history_of_the_same_length_is_told_apart(&*open(&url).await).await;
}

async fn another_history_of_the_same_length_is_told_apart(store: &Store) {
    let code = Code::from_random(6);
    let change = |expected, at| {
        Append::new(
            code,
            expected,
            &entry(Moment(at), Seat::Creator),
            Phase::Battle,
            None,
        )
    };
    let [stored, lost] = [10, 11].map(|at| Some(change(0, at).tip()));
    assert_eq!(store.append(change(0, 10)).await, Ok(true));
    assert_eq!(store.append(change(1, 12).following(lost)).await, Ok(false));
    assert_eq!(
        store.append(change(1, 12).following(stored)).await,
        Ok(true)
    );

    let lineage = async |known| {
        store
            .read(code, known)
            .await
            .unwrap()
            .unwrap()
            .lineage
            .unwrap()
    };
    assert!(lineage(1).await.continues(stored));
    assert!(!lineage(1).await.continues(lost));
    assert!(!lineage(3).await.continues(None), "it has only two");
    assert_eq!(lineage(1).await.tip, change(1, 12).tip());
}
