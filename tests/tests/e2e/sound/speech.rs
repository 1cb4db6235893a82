//! The client's own speech: by real synthesisers, and by scripts that stand in for them.

use std::{fs, io::Write, os::unix::net::UnixStream, path::Path};

use battleship_tests::{Account, Output, ServerProcess};

use super::{RATE, SoundServer, Studio, battle, install, wait_for_file};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PulseAudio and espeak-ng"]
async fn real_espeak_ng_speaks_an_announcement() {
    let (server, mut studio) = (
        ServerProcess::start(&["--silence-timeout=1h"]).await,
        Studio::open(SoundServer::PulseAudio).await,
    );
    let account = studio.account();
    let (mut ada, _bob) = battle(&server, &account, &["--mute", "--speak"]).await;
    // The greeting and the rules come first.
    while studio.take(async {}).await.peak() > 0.0 {}
    let speech = studio.take(ada.ask("a1", "A1: Hit!")).await;
    let voiced = speech
        .0
        .chunks(RATE / 20)
        .filter(|slice| slice.iter().any(|frame| frame[0].abs() > 0.02))
        .count();
    assert!(voiced > 12, "{voiced} twentieths of a second");
}

#[tokio::test(flavor = "multi_thread")]
async fn speech_gets_its_text_as_data_queues_events_and_is_interrupted_by_a_key() {
    let (server, account) = (
        ServerProcess::start(&[]).await,
        Account::with_settings("nick = 'Ada'\nmute = true\nspeech_rate = 240"),
    );
    install(
        &account,
        "espeak-ng",
        "read -r text; echo \"$* | $text\" >>spoken; case $text in Touches*) exec /bin/sleep 600; esac",
    );
    let mut bob = server.peer("-w x [[a]] <b> $(id)").await;
    let invitation = format!(
        "{}/{}",
        server.address,
        bob.create(crate::tiny(), None).await.unwrap()
    );
    let mut ada = account.terminal(&["join", &invitation, "--speak", "--lang=fr"]);
    let spoken = wait_for_file(&account, "spoken", "Place ton torpilleur").await;
    assert!(
        spoken.starts_with("--stdin -b 1 -v fr -s 240 | Tu joues contre -w x   a    b  $(id)."),
        "{spoken}"
    );

    ada.press("?");
    wait_for_file(&account, "spoken", "Touches").await;
    ada.press(" t");
    wait_for_file(&account, "spoken", "Place ta flotte").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn speech_comes_back_after_failures_which_are_told_once() {
    let account = Account::new("Ada");
    let failing = "read -r text; [ -e mended ] && echo \"$text\" >>spoken || { echo \"$text\" >>lost; exit 1; }";
    install(&account, "espeak-ng", failing);
    let mut ada = account.piped(&["solo", "--speak"]);
    ada.until("The speech program failed.").await;
    wait_for_file(&account, "lost", "The speech program failed.").await;

    fs::write(account.home().join("mended"), "").unwrap();
    ada.send("random");
    wait_for_file(&account, "spoken", "Your fleet").await;
    assert_eq!(ada.finish().await.matches("speech program").count(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn with_no_synthesiser_the_player_is_told_what_to_install() {
    let account = Account::new("Ada");
    let home = account.home().to_str().unwrap().to_owned();
    let account = account.with("XDG_RUNTIME_DIR", &home);
    let mut ada = account.piped(&["solo", "--speak"]);
    ada.until("install espeak-ng").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs espeak-ng"]
async fn real_espeak_ng_with_no_audio_device_is_found_out() {
    let account = Account::new("Ada")
        .with("PATH", "/usr/bin")
        .with("PULSE_SERVER", "unix:/nonexistent")
        .with("ALSA_CONFIG_PATH", "/dev/null");
    let mut ada = account.piped(&["solo", "--speak"]);
    ada.until("Speech cannot reach the speakers.").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PulseAudio and Speech Dispatcher"]
async fn a_key_interrupts_our_speech_and_not_a_screen_readers() {
    let mut studio = Studio::open(SoundServer::PulseAudio).await;
    let socket = studio.start_speech_dispatcher().await;
    let account = studio.account().with("PATH", "/nonexistent").with(
        "SPEECHD_ADDRESS",
        &format!("unix_socket:{}", socket.display()),
    );
    fs::write(account.home().join("settings.toml"), "speech_rate = 80").unwrap();
    let mut ada = account.terminal(&["solo", "--speak", "--mute", "--plain"]);
    ada.see("Place your carrier").await;
    // The help takes minutes to say.
    ada.press("?");
    studio.hear_something().await;

    let mut reader = ScreenReader::say(
        &socket,
        "This is a long sentence, and it must be heard to its very end.",
    );
    reader.is_told("225 OK").await;
    ada.press("t");
    reader.is_told("701 BEGIN").await;
    ada.press("t");
    reader.is_told("702 END").await;
}

/// Another client of Speech Dispatcher, at Orca's priority.
struct ScreenReader(Output);

impl ScreenReader {
    fn say(socket: &Path, text: &str) -> Self {
        let mut stream = UnixStream::connect(socket).unwrap();
        let settings = "SET self PRIORITY message\r\nSET self NOTIFICATION all on\r\n";
        write!(stream, "{settings}SPEAK\r\n{text}\r\n.\r\n").unwrap();
        Self(Output::follow(stream))
    }

    async fn is_told(&mut self, reply: &str) {
        let has_it = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(reply).then_some(());
        let found = self.0.find(has_it).await;
        assert!(found.is_some(), "no {reply} in {}", self.0.text());
    }
}
