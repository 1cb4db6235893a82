//! What only SQLite does. Both stores' contract is tested in the folder above.

use super::{chain::Head, *};
use crate::store::READ_STEP;

fn change(code: Code, expected: i64) -> Append {
    Append {
        kind: crate::store::rows::ChangeKind::Other,
        code,
        expected,
        follows: None,
        phase: 0,
        at: Moment(0),
        idle_from: Moment(0),
        body: String::new(),
    }
}

#[test]
fn a_failed_batch_leaves_no_head_behind() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = file::open(&folder.path().join("games.db"), true).unwrap();
    let mut heads = Heads::default();
    let [kept, changed] = [1, 2].map(Code::from_random);
    assert_eq!(
        heads
            .append(&mut file, &[change(kept, 0), change(changed, 0)])
            .unwrap(),
        [true, true]
    );

    file.execute(
        "UPDATE rooms SET seq = 2, head = 9 WHERE code = ?1",
        [changed.as_str()],
    )
    .unwrap();
    let batch = [change(kept, 1), change(changed, 1)];
    let fault = heads.append(&mut file, &batch).unwrap_err();
    assert_eq!(
        fault.to_string(),
        format!("another program changed room {changed}")
    );
    assert_eq!(heads.append(&mut file, &batch).unwrap(), [true, false]);
    assert_eq!(Head::of(&file, kept).unwrap().unwrap().seq, 2);
}

#[test]
fn a_move_in_a_closed_room_loses_alone_and_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    let mut file = file::open(&path, true).unwrap();
    let mut heads = Heads::default();
    let [kept, closed] = [1, 2].map(Code::from_random);
    let created = [change(kept, 0), change(closed, 0)];
    heads.append(&mut file, &created).unwrap();

    assert!(Admin::open(&path).unwrap().close_rooms(&[closed]).unwrap() == 1);
    let batch = [change(closed, 1), change(kept, 1)];
    assert_eq!(heads.append(&mut file, &batch).unwrap(), [false, true]);
    while expiry::erase(&mut file).unwrap() {}
    let left = file.query_row("SELECT count(*) FROM events", [], |row| row.get(0));
    assert_eq!(left, Ok(2));
}

#[tokio::test]
async fn a_move_in_a_closed_room_does_not_land_in_one_that_has_its_ids() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    let patience = Duration::from_secs(60);
    let (store, _) = Sqlite::open(path.clone(), patience).await.unwrap();
    let [closed, heir] = [1, 2].map(Code::from_random);
    store.append(vec![change(closed, 0)]).await.unwrap();
    assert!(Admin::open(&path).unwrap().close_rooms(&[closed]).unwrap() == 1);
    while store.erase().await.unwrap() {}

    let batch = vec![change(heir, 0), change(closed, 1)];
    assert_eq!(store.append(batch).await.unwrap(), [true, false]);
}

#[test]
fn a_long_read_goes_in_steps_and_ends_if_its_room_expires_between_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = file::open(&folder.path().join("games.db"), true).unwrap();
    let code = Code::from_random(1);
    let history: Vec<_> = (0..=READ_STEP).map(|seq| change(code, seq)).collect();
    Heads::default().append(&mut file, &history).unwrap();
    let mut begin = || {
        Reading::begin(&mut file, code, Since::Change(0))
            .unwrap()
            .unwrap()
    };
    let [first, second] = [begin(), begin()];
    assert!(!first.is_done());

    let later = [change(code, READ_STEP + 1)];
    Heads::default().append(&mut file, &later).unwrap();
    let first = first.go_on(&mut file).unwrap().unwrap();
    assert!(first.is_done());
    assert_eq!(first.into_rows().entries.len(), history.len());

    let rooms = expiry::find(&file, [1; 4]).unwrap();
    expiry::discard(&mut file, &rooms, [1; 4]).unwrap();
    assert!(second.go_on(&mut file).unwrap().is_none());
}

#[test]
fn erasing_a_scattered_history_writes_few_pages_at_a_time_and_spares_its_neighbours() {
    const ROOMS: u64 = 100;
    let folder = tempfile::tempdir().unwrap();
    let mut file = file::open(&folder.path().join("games.db"), true).unwrap();
    let in_each_room = |seq| {
        (0..ROOMS).map(move |room| Append {
            body: "x".repeat(50),
            ..change(Code::from_random(room), seq)
        })
    };
    let changes: Vec<_> = (0..600).flat_map(in_each_room).collect();
    Heads::default().append(&mut file, &changes).unwrap();
    expiry::discard(&mut file, &[1], [1; 4]).unwrap();

    let wal = folder.path().join("games.db-wal");
    file.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
        .unwrap();
    assert!(expiry::erase(&mut file).unwrap());
    assert!(wal.metadata().unwrap().len() < 100 * 4096);
    while expiry::erase(&mut file).unwrap() {}
    let left = file.query_row("SELECT count(*) FROM events", [], |row| row.get(0));
    assert_eq!(left, Ok(600 * (ROOMS as i64 - 1)));
}

/// A writer on a file that an earlier run has left whole, and the bytes that it left.
fn reopened(path: &Path) -> (Writer, Vec<u8>) {
    drop(file::open(path, true).unwrap());
    let left = std::fs::read(path).unwrap();
    let connection = file::open(path, true).unwrap();
    (Writer::new(connection, path).unwrap(), left)
}

fn beat(writer: &mut Writer) -> Result<()> {
    let now = Moment(writer.clock.0 + 1);
    writer.guard(|writer| writer.beat(now))
}

#[test]
fn the_seal_follows_every_fold_and_is_broken_by_going_back_before_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    let (mut writer, at_start) = reopened(&path);
    for _ in 0..3 {
        beat(&mut writer).unwrap();
        soundness::fold_wal(&file::for_checking(&path).unwrap()).unwrap();
    }
    // This beat is in the WAL, where it hides the copy's clock.
    beat(&mut writer).unwrap();

    std::fs::write(&path, &at_start).unwrap();
    let fault = beat(&mut writer).unwrap_err();
    assert_eq!(reason_to_halt(&fault), Some(Halt::Overwritten));
}

#[test]
fn the_seal_that_a_crash_left_in_the_wal_is_no_break() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    let (mut crashed, _) = reopened(&path);
    beat(&mut crashed).unwrap();
    crashed.set_checked(false).unwrap();
    drop(crashed);

    let mut writer = Writer::new(file::open(&path, true).unwrap(), &path).unwrap();
    soundness::fold_wal(&writer.connection).unwrap();
    beat(&mut writer).unwrap();
}

#[test]
fn an_unchecked_file_is_never_written_to_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.db");
    let (mut writer, at_start) = reopened(&path);
    writer.set_checked(false).unwrap();
    let code = Code::from_random(1);
    let megabyte = |seq| Append {
        body: "x".repeat(1 << 20),
        ..change(code, seq)
    };
    let batch: Vec<_> = (0..40).map(megabyte).collect();
    writer.heads.append(&mut writer.connection, &batch).unwrap();
    drop(writer);

    assert!(std::fs::read(&path).unwrap() == at_start);
    assert!(file::has_wal(&path));
    let file = file::open(&path, true).unwrap();
    assert_eq!(Head::of(&file, code).unwrap().unwrap().seq, 40);
}
