//! What the real client sounds like, recorded from a private sound server, and what it does without one.

mod speech;
mod studio;
mod take;
mod wine;

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use battleship_protocol::{Action, Direction, Ship};
use battleship_tests::{Account, Peer, Piped, ServerProcess, UP, eventually, rules};

use self::{
    studio::{SoundServer, Studio},
    take::RATE,
};

/// A battle in which Ada is to fire. Bob's ships are on A1 to A2, and J1 to J3.
async fn battle(server: &ServerProcess, account: &Account, flags: &[&str]) -> (Piped, Peer) {
    let mut bob = server.peer("Bob").await;
    let code = bob.create(rules(r#"{"fleet":[2,3]}"#), None).await.unwrap();
    let ships = ["A1", "J1"].map(|at| Ship {
        at: at.parse().unwrap(),
        dir: Direction::Vertical,
    });
    bob.act(Action::Place {
        ships: ships.into(),
    })
    .await
    .unwrap();
    let mut ada =
        account.piped(&[&["join", &format!("{}/{code}", server.address)], flags].concat());
    ada.send("a1 v\nj1 v");
    if bob.until(|view| view.turn.is_some()).await.is_my_turn() {
        bob.fire("E5").await.unwrap();
    }
    ada.until("Your turn.").await;
    (ada, bob)
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PulseAudio"]
async fn miss_hit_and_sinking_are_audible_distinct_and_panned_and_mute_is_silent() {
    let (server, mut studio) = (
        ServerProcess::start(&["--silence-timeout=1h"]).await,
        Studio::open(SoundServer::PulseAudio).await,
    );
    let account = studio.account();
    let (mut ada, mut bob) = battle(&server, &account, &[]).await;
    studio.take(async {}).await;
    let hit = studio.take(ada.ask("a1", "A1: Hit!")).await;
    let sinking = studio.take(ada.ask("a2", "A2: Sunk!")).await;
    let miss = studio.take(ada.ask("j9", "J9: Miss.")).await;
    let incoming = studio.take(bob.fire("J1")).await;

    for (name, take) in [
        ("hit", &hit),
        ("sinking", &sinking),
        ("miss", &miss),
        ("incoming", &incoming),
    ] {
        println!(
            "{name}: peak {:.2}, heard after {} ms",
            take.peak(),
            take.onset() * 1000 / RATE
        );
        assert!((0.3..0.99).contains(&take.peak()), "{name}");
    }
    assert!(
        hit.rightness() < 0.1
            && sinking.rightness() < 0.1
            && miss.rightness() > 0.9
            && incoming.rightness() > 0.9
    );
    let likeness = [
        hit.likeness(&miss),
        hit.likeness(&sinking),
        miss.likeness(&sinking),
    ];
    assert!(
        likeness.iter().all(|&likeness| likeness < 0.75),
        "{likeness:?}"
    );
    assert!(
        !ada.finish().await.contains("sound"),
        "there is nothing to say about sound"
    );

    let muted = studio.take(async {
        let (mut ada, bob) = battle(&server, &account, &["--mute"]).await;
        ada.ask("a1\na2\nj9", "J9: Miss.").await;
        // Kept running through the rest of the take.
        tokio::spawn(async move {
            std::future::pending::<()>().await;
            drop((ada, bob))
        });
    });
    assert_eq!(muted.await.peak(), 0.0);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PulseAudio"]
async fn sounds_mix_on_pulseaudio() {
    sounds_mix(SoundServer::PulseAudio).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PipeWire"]
async fn sounds_mix_on_pipewire() {
    sounds_mix(SoundServer::PipeWire).await;
}

/// The client has no cookie, and no player to fall back on.
async fn sounds_mix(sound_server: SoundServer) {
    let server = ServerProcess::start(&["--silence-timeout=1h"]).await;
    let mut studio = Studio::open(sound_server).await;
    let account = studio.account().with("PATH", "/nonexistent");

    let (mut ada, _bob) = battle(&server, &account, &[]).await;
    studio.take(async {}).await;
    let hit = studio.take_whole(ada.ask("a1", "Hit!")).await;
    let sinking = studio.take_whole(ada.ask("a2", "Sunk!")).await;
    println!("heard after {} ms", hit.onset() * 1000 / RATE);
    let output = ada.finish().await;
    assert!(!output.contains("sound"), "{output}");

    let (mut ada, _bob) = battle(&server, &account, &[]).await;
    ada.ask("a1", "Hit!").await;
    studio.take(async {}).await;
    let both = studio.take_whole(ada.ask("a2\nj1", "Hit!")).await;
    // Column A is in the left ear, and column J in the right.
    let [left, right] = both.energy();
    let shares = [left / sinking.energy()[0], right / hit.energy()[0]];
    println!("{shares:?} of each sound's energy, in {} s", both.seconds());
    assert!(shares.iter().all(|&share| share > 0.6));

    // The tune begins while the ship is still sinking, and outlasts it.
    studio.take_whole(ada.ask("j2", "Hit!")).await;
    let victory = studio.take_whole(ada.ask("j3", "You win!")).await;
    assert!(victory.seconds() > sinking.seconds() + 0.5);
    assert!(victory.energy()[1] > 0.7 * sinking.energy()[0]);
}

fn install(account: &Account, name: &str, script: &str) {
    let path = account.home().join(name);
    // Written by another process: a file that any thread here had open for writing could not be run.
    battleship_tests::run(
        Command::new("sh")
            .args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" >\"$0\""])
            .arg(&path)
            .arg(script),
    );
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
}

async fn wait_for_file(account: &Account, name: &str, text: &str) -> String {
    eventually(text, async || {
        fs::read_to_string(account.home().join(name))
            .ok()
            .filter(|all| all.contains(text))
    })
    .await
}

#[tokio::test(flavor = "multi_thread")]
async fn with_no_sound_server_the_player_and_then_the_bell_stand_in_and_it_is_said_once() {
    let account = Account::with_settings("plain = true");
    let mut ringing = account.terminal(&["solo"]);
    ringing.see("the terminal's bell stands in").await;
    ringing.press(UP);
    ringing
        .output
        .find(|bytes| bytes.contains(&7).then_some(()))
        .await
        .unwrap();

    install(
        &account,
        "aplay",
        "echo stray; echo stray >&2; /usr/bin/wc -c <\"$2\" >>played; echo done >>played",
    );
    let mut playing = account.terminal(&["solo"]);
    playing.see("sounds use the system's player").await;
    playing.see("Place your carrier").await;
    playing.press(&UP.repeat(2));
    eventually("the probe and two sounds", async || {
        (wait_for_file(&account, "played", "done")
            .await
            .matches("done")
            .count()
            == 3)
            .then_some(())
    })
    .await;
    let written = playing.output.text();
    assert!(
        !written.contains("stray")
            && !written.contains('\x07')
            && written.matches("system's player").count() == 1
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn leaving_while_sound_is_still_starting_writes_nothing_stray() {
    let account = Account::with_settings("");
    for _ in 0..30 {
        let client = account.piped(&["settings"]);
        let mut errors = client.errors.clone();
        client.finish().await;
        assert_eq!(errors.end().await, "");
    }
}
