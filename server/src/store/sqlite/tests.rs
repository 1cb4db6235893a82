//! What only SQLite does. Both stores' contract is tested in the folder above.

use super::{chain::Head, *};
use crate::store::READ_STEP;

fn change(code: Code, expected: i64) -> Append {
    Append {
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
    let [kept, deleted] = [1, 2].map(Code::from_random);
    assert_eq!(
        heads
            .append(&mut file, &[change(kept, 0), change(deleted, 0)])
            .unwrap(),
        [true, true]
    );

    file.execute("DELETE FROM rooms WHERE code = ?1", [deleted.as_str()])
        .unwrap();
    let batch = [change(kept, 1), change(deleted, 1)];
    let fault = heads.append(&mut file, &batch).unwrap_err();
    assert_eq!(
        fault.to_string(),
        format!("another program changed room {deleted}")
    );
    assert_eq!(heads.append(&mut file, &batch).unwrap(), [true, false]);
    assert_eq!(Head::of(&file, kept).unwrap().unwrap().seq, 2);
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
