//! The Windows client's sound, which Wine takes from WASAPI to PulseAudio.

use battleship_tests::{Account, ServerProcess};

use super::{
    battle,
    studio::{SoundServer, Studio},
    take::RATE,
};
use crate::wine::launcher;

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PulseAudio, Wine and a Windows build: see .ci/other-systems"]
async fn windows_plays_the_same_sounds_as_linux() {
    let server = ServerProcess::start(&["--silence-timeout=1h"]).await;
    let mut studio = Studio::open(SoundServer::PulseAudio).await;
    let (linux, mut windows) = (studio.account(), studio.account());
    windows.program = launcher("battleship");

    let mut hits = Vec::new();
    for account in [linux, windows] {
        let (mut ada, _bob) = battle(&server, &account, &[]).await;
        studio.take(async {}).await;
        hits.push(studio.take_whole(ada.ask("j1", "Hit!")).await);
        let output = ada.finish().await;
        assert!(!output.contains("sound"), "{output}");
    }
    let (linux, windows) = (&hits[0], &hits[1]);
    let share = windows.energy()[1] / linux.energy()[1];
    println!(
        "heard after {} ms, with {share:.2} of the energy, for {:.2} s against {:.2} s",
        windows.onset() * 1000 / RATE,
        windows.seconds(),
        linux.seconds()
    );
    assert!((0.8..1.2).contains(&share));
    assert!(windows.rightness() > 0.9);
    assert!(windows.likeness(linux) > 0.9);
}

#[tokio::test]
#[ignore = "needs Wine and a Windows build: see .ci/other-systems"]
async fn with_no_device_windows_says_so_once_and_plays_on() {
    let account = Account::with_settings("nick = 'Ada'\npace_ms = 0");
    let no_server = format!("unix:{}/nothing", account.home().display());
    let mut account = account.with("PULSE_SERVER", &no_server);
    account.program = launcher("battleship");

    let mut ada = account.piped(&["solo"]);
    ada.until("No way to play sound").await;
    ada.ask("random\nb7", "B7: ").await;
    assert_eq!(ada.errors.text(), "");
    let output = ada.finish().await;
    assert_eq!(output.matches("No way to play sound").count(), 1);
}
