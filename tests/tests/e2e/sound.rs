//! What the real client sounds like, recorded from a private PulseAudio, and what it does without one.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
};

use battleship_protocol::{Action, Direction, Ship};
use battleship_tests::{Account, Output, Peer, Piped, ServerProcess, UP, eventually, rules};
use tempfile::TempDir;

const RATE: usize = 32_000;

struct Studio {
    recording: Output,
    programs: [Child; 2],
    folder: TempDir,
}

impl Studio {
    async fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("socket");
        let private = |program| {
            let mut command = Command::new(program);
            command
                .env("HOME", folder.path())
                .env("XDG_RUNTIME_DIR", folder.path())
                .env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
            command
                .env("PULSE_SERVER", &socket)
                .stderr(Stdio::null())
                .stdout(Stdio::piped());
            command
        };
        let modules = [
            "module-null-sink sink_name=speakers".to_owned(),
            format!(
                "module-native-protocol-unix auth-anonymous=1 socket={}",
                socket.display()
            ),
        ];
        let pulse = private("pulseaudio")
            .args([
                "-n",
                "--exit-idle-time=-1",
                "-L",
                &modules[0],
                "-L",
                &modules[1],
            ])
            .spawn()
            .unwrap();
        eventually("PulseAudio", async || {
            private("pactl")
                .arg("info")
                .output()
                .unwrap()
                .status
                .success()
                .then_some(())
        })
        .await;
        let format = format!(
            "--device=speakers.monitor --raw --format=s16le --channels=2 --rate={RATE} --latency-msec=10"
        );
        let mut recorder = private("parec").args(format.split(' ')).spawn().unwrap();
        let mut this = Self {
            recording: Output::follow(recorder.stdout.take().unwrap()),
            programs: [recorder, pulse],
            folder,
        };
        this.take(async {}).await;
        this
    }

    fn account(&self) -> Account {
        let socket = format!("unix:{}", self.folder.path().join("socket").display());
        let account = Account::with_settings("nick = 'Ada'\nvolume = 100")
            .with("PULSE_SERVER", &socket)
            .with("PATH", "/usr/bin");
        account.with("HOME", self.folder.path().to_str().unwrap())
    }

    /// Records from just before an action until two seconds after it.
    async fn take(&mut self, action: impl Future) -> Take {
        let frames = |recording: &Output| recording.bytes().len() / 4;
        let start = frames(&self.recording);
        action.await;
        let end = frames(&self.recording) + 2 * RATE;
        let bytes = self
            .recording
            .find(|bytes| bytes.get(4 * start..4 * end).map(<[u8]>::to_vec))
            .await
            .unwrap();
        let sample = |bytes: &[u8]| f32::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 32768.0;
        Take(
            bytes
                .chunks(4)
                .map(|frame| [sample(&frame[..2]), sample(&frame[2..])])
                .collect(),
        )
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.programs
            .iter_mut()
            .for_each(|program| drop((program.kill(), program.wait())));
    }
}

struct Take(Vec<[f32; 2]>);

impl Take {
    fn peak(&self) -> f32 {
        self.0
            .iter()
            .flatten()
            .fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    fn onset(&self) -> usize {
        self.0
            .iter()
            .position(|frame| frame[0].abs() + frame[1].abs() > 0.004)
            .expect("it is not silent")
    }

    /// The share of the power that is in the right ear.
    fn rightness(&self) -> f32 {
        let [left, right] =
            [0, 1].map(|ear| self.0.iter().map(|frame| frame[ear].powi(2)).sum::<f32>());
        right / (left + right)
    }

    /// The loudness of the lows and the highs in each tenth of a second, as a vector of length 1.
    fn shape(&self) -> Vec<f32> {
        let mono: Vec<f32> = self.0[self.onset()..]
            .iter()
            .map(|frame| frame[0] + frame[1])
            .collect();
        let bands = |slice: &[f32]| {
            let power = |sign: f32| {
                slice
                    .windows(2)
                    .map(|pair| (pair[1] + sign * pair[0]).powi(2))
                    .sum::<f32>()
                    .sqrt()
            };
            [power(1.0), 8.0 * power(-1.0)]
        };
        let shape: Vec<f32> = mono.chunks(RATE / 10).take(15).flat_map(bands).collect();
        let length = shape.iter().map(|level| level * level).sum::<f32>().sqrt();
        shape.into_iter().map(|level| level / length).collect()
    }

    fn likeness(&self, other: &Self) -> f32 {
        self.shape()
            .iter()
            .zip(other.shape())
            .map(|(a, b)| a * b)
            .sum()
    }
}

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
        Studio::open().await,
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
#[ignore = "needs PulseAudio and espeak-ng"]
async fn real_espeak_ng_speaks_an_announcement() {
    let (server, mut studio) = (
        ServerProcess::start(&["--silence-timeout=1h"]).await,
        Studio::open().await,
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
async fn leaving_while_sound_is_still_starting_writes_nothing_stray() {
    let account = Account::with_settings("");
    for _ in 0..30 {
        let client = account.piped(&["settings"]);
        let mut errors = client.errors.clone();
        client.finish().await;
        assert_eq!(errors.end().await, "");
    }
}
