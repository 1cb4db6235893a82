//! The Windows programs under Wine. `.ci/other-systems` builds them, and runs these tests.

mod console;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use battleship_tests::{Account, ServerProcess, get, root, run};
use tempfile::tempdir;

/// What runs a Windows program as if it were one of this system's.
pub fn launcher(name: &str) -> PathBuf {
    let path = root().join("target/other-systems/bin").join(name);
    assert!(path.exists(), "run `.ci/other-systems compile` first");
    path
}

fn windows_account(settings: &str) -> Account {
    let mut account = Account::with_settings(settings);
    account.program = launcher("battleship");
    account
}

const ADA: &str = "nick = 'Ada'\r\nmute = true\r\npace_ms = 0\r\n";

fn server_command(folder: &Path) -> Command {
    let mut command = Command::new(launcher("battleship-server"));
    command
        .env_clear()
        .env("BATTLESHIP_LISTEN", "127.0.0.1:0")
        .current_dir(folder);
    command
}

async fn windows_server() -> ServerProcess {
    let folder = tempdir().unwrap();
    ServerProcess::from_command(server_command(folder.path()), folder).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Wine and a Windows build: see .ci/other-systems"]
async fn the_windows_server_holds_a_game_between_windows_and_linux() {
    let server = windows_server().await;
    assert!(get(server.address, "/", "").await.contains("<html"));
    let mut bob = server.peer("Bob").await;
    let code = bob.create(crate::tiny(), None).await.unwrap();
    bob.place().await.unwrap();

    let account = windows_account(ADA);
    let mut ada = account.piped(&["join", &format!("{}/{code}", server.address)]);
    ada.send("random");
    let (ending, view) = tokio::join!(ada.play_on(), bob.play_on());
    assert_eq!(ending.contains("Bob wins."), view.winner == view.seat);
    ada.finish().await;
    assert_eq!(account.files("records").len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Wine and a Windows build: see .ci/other-systems"]
async fn the_windows_server_locks_backs_up_and_keeps_its_games_through_a_kill() {
    let mut server = windows_server().await;
    let mut game = crate::begin(&server, crate::tiny()).await;
    game.shot().await;
    let shot = game.peers[0].view().last_shot;
    assert!(shot.is_some());
    let folder = server.database().parent().unwrap().to_owned();

    let second = server_command(&folder).output().unwrap();
    let complaint = String::from_utf8_lossy(&second.stderr);
    assert!(complaint.contains("another server"), "{complaint}");
    run(server_command(&folder).args(["backup", "copy.db"]));
    let copy = folder.join("copy.db");
    let linux = ServerProcess::start(&["--database", copy.to_str().unwrap()]).await;

    server.restart().await;
    for server in [&server, &linux] {
        let mut ada = server.peer("Ada").await.being(&game.peers[0]);
        ada.join(game.code).await.unwrap();
        assert_eq!(ada.view().last_shot, shot);
    }

    run(Command::new("kill").args(["-INT", &server.pid().to_string()]));
    server.logged("stopped").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Wine and a Windows build: see .ci/other-systems"]
async fn on_windows_a_room_is_listed_closed_and_restored() {
    let mut server = windows_server().await;
    let code = crate::begin(&server, crate::tiny()).await.code.to_string();
    let folder = server.database().parent().unwrap().to_owned();
    let operate = |arguments: &[&str]| run(server_command(&folder).args(arguments));

    operate(&["backup", "copy.db"]);
    assert!(operate(&["rooms"]).contains(&code));
    operate(&["close", &code]);
    assert!(!operate(&["rooms"]).contains(&code));

    server.kill();
    operate(&["restore", "copy.db"]);
    server.restart().await;
    assert!(operate(&["rooms"]).contains(&code));
}

#[tokio::test]
#[ignore = "needs Wine and a Windows build: see .ci/other-systems"]
async fn a_piped_solo_game_is_left_resumed_and_finished_on_windows() {
    let account = windows_account(ADA);
    let mut first = account.piped(&["solo", "--size=8"]);
    // A script that was written on Windows.
    first.ask("random\r", "Your turn.").await;
    first.finish().await;

    let mut second = account.piped(&["resume"]);
    assert!(second.play_on().await.contains("Press R for a rematch"));
    second.finish().await;
    assert_eq!(account.files("records").len(), 1);
}
