//! A backup on standard output, and getting rid of old copies.

use std::{fs, path::Path, process::Command};

use battleship_tests::{ServerProcess, Terminal, run};

use crate::{begin, rooms::complaint, tiny};

fn operate(database: &Path, arguments: &[&str]) -> Command {
    let mut command = ServerProcess::command(arguments);
    command.arg("--database").arg(database);
    command
}

fn names_beside(database: &Path) -> Vec<String> {
    let entries = fs::read_dir(database.parent().unwrap()).unwrap();
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name();
    let mut names: Vec<_> = entries.map(|it| name(it).into_string().unwrap()).collect();
    names.sort();
    names
}

#[tokio::test]
async fn a_backup_on_standard_output_holds_the_games_and_leaves_nothing_behind() {
    let server = ServerProcess::start(&[]).await;
    let mut game = begin(&server, tiny()).await;
    let shot = game.shot().await;
    let database = server.database();
    let before = names_beside(&database);
    let backup = operate(&database, &["backup", "-"]).output().unwrap();
    assert!(backup.status.success() && backup.stderr.is_empty());
    assert_eq!(names_beside(&database), before);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("battleship.db"), backup.stdout).unwrap();
    let copy = ServerProcess::start_in(folder, &[]).await;
    let mut ada = copy.peer("Ada").await.being(&game.peers[0]);
    assert_eq!(ada.join(game.code).await.unwrap().seq, shot.seq);

    let mut on_a_screen = Terminal::start(&operate(&database, &["backup", "-"]), 200, 24);
    on_a_screen.see("add > FILE").await;
}

#[tokio::test]
async fn old_copies_are_listed_and_deleted_but_never_a_server_s_database() {
    let mut server = ServerProcess::start(&[]).await;
    let database = server.database();
    let beside = |name: &str| database.with_file_name(name);
    assert!(run(&mut operate(&database, &["copies"])).starts_with("No backup"));
    for name in ["monday.db", "another-servers.db"] {
        run(operate(&database, &["backup"]).arg(beside(name)));
    }
    let others = beside("another-servers.db");
    drop(ServerProcess::start(&["--database", others.to_str().unwrap()]).await);
    fs::write(beside("notes.txt"), "Not a database.").unwrap();
    begin(&server, tiny()).await;
    server.kill();
    run(operate(&database, &["restore"]).arg(beside("monday.db")));
    server.restart().await;

    let listing = run(&mut operate(&database, &["copies"]));
    let listed: Vec<&str> = listing
        .lines()
        .filter_map(|it| it.rsplit(' ').next())
        .collect();
    let [backup, replaced] = listed[..] else {
        panic!("{listing}");
    };
    assert!(backup == "monday.db" && replaced.starts_with("battleship.db.replaced-"));

    let before = names_beside(&database);
    assert!(before.contains(&format!("{replaced}-wal")));
    for other in [
        "battleship.db",
        "battleship.db-wal",
        "another-servers.db",
        "notes.txt",
        "../monday.db",
    ] {
        let refusal = complaint(&mut operate(
            &database,
            &["copies", "--delete", backup, other],
        ));
        assert!(refusal.contains("nothing was deleted"), "{other}");
    }
    assert_eq!(names_beside(&database), before);

    let by_path = beside(backup);
    let delete = ["copies", "--delete", by_path.to_str().unwrap(), replaced];
    run(&mut operate(&database, &delete));
    let mut expected = before;
    expected.retain(|name| name != backup && !name.starts_with(replaced));
    assert_eq!(names_beside(&database), expected);
    begin(&server, tiny()).await.finish().await;
}
