//! The real client in a real terminal window, known only by what Orca says of it.

use std::{
    fs,
    io::Write,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::{Account, PATIENCE, root};

/// Opens the window, and presses each key that comes on standard input. Orca misses a shorter press.
const TYPIST: &str = r#"
xfce4-terminal --disable-server --execute "$@" 2>/dev/null &
while read -r key; do xdotool keydown "$key" sleep 0.08 keyup "$key"; done
"#;

/// As a player does, who must first type the command and press Enter.
const SHELL: &str = r#"echo "Ready to start."; read -r _; "$@"; read -r _"#;

/// Every utterance has this in it.
const ANYTHING: &str = "";

pub struct ScreenReader {
    desktop: Child,
    folder: TempDir,
    /// How many utterances have been listened to.
    listened: usize,
}

impl ScreenReader {
    /// Runs the client in a new window, with nothing in its scrollback.
    pub async fn start(account: &Account, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let desktop = Command::new(root().join("tests/with-screen-reader"))
            .arg(folder.path())
            .args(["sh", "-c", TYPIST, "sh", "sh", "-c", SHELL, "sh"])
            .arg(&account.program)
            .args(arguments)
            .env("BATTLESHIP_HOME", account.home())
            .env("LANG", "C.UTF-8")
            .env_remove("LC_ALL")
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        let mut reader = Self {
            desktop,
            folder,
            listened: 0,
        };
        // Another desktop may have to end first.
        reader.hear_within(5 * PATIENCE, "Screen reader on.").await;
        // Orca names the window, or reads only its last line if the window was active before Orca
        // found it. Either shows that Orca is following it.
        reader.hear(ANYTHING).await;
        // If Orca still had the shell's text to deal with, it would read the game's in its place.
        reader.hear_out().await;
        reader.press("Return");
        reader
    }

    /// Presses a key, by its name in X.
    pub fn press(&mut self, key: &str) {
        writeln!(self.desktop.stdin.as_mut().unwrap(), "{key}").unwrap();
    }

    /// Waits for Orca to say this text, and gives the whole utterance that has it.
    pub async fn hear(&mut self, text: &str) -> String {
        self.hear_within(PATIENCE, text).await
    }

    /// Presses a key, and waits for its answer.
    pub async fn ask(&mut self, key: &str, answer: &str) -> String {
        self.press(key);
        self.hear(answer).await
    }

    async fn hear_within(&mut self, patience: Duration, text: &str) -> String {
        let deadline = Instant::now() + patience;
        loop {
            let mut said = self.utterances();
            if let Some(index) = (self.listened..said.len()).find(|&it| said[it].contains(text)) {
                self.listened = index + 1;
                return said.swap_remove(index);
            }
            self.wait_a_moment(deadline, &format!("said {text:?}"))
                .await;
        }
    }

    /// Waits until Orca has spoken its latest utterance to the end.
    async fn hear_out(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let latest = self.utterances().pop().unwrap_or_default();
            if self.log().ends_with(&format!("\theard\t{latest}\n")) {
                return;
            }
            self.wait_a_moment(deadline, "finished speaking").await;
        }
    }

    /// Fails the test if the deadline has passed, or the desktop has ended.
    async fn wait_a_moment(&mut self, deadline: Instant, awaited: &str) {
        let is_running = self.desktop.try_wait().unwrap().is_none();
        assert!(
            is_running && Instant::now() < deadline,
            "Orca never {awaited}"
        );
        tokio::time::sleep(Duration::from_millis(50)).await;
    }

    /// All that Orca has begun or queued to say.
    pub fn utterances(&self) -> Vec<String> {
        let log = self.log();
        let said = log.lines().filter_map(|line| line.split_once("\tsaid\t"));
        said.map(|(_time, text)| text.to_owned()).collect()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("speech.log")).unwrap_or_default()
    }
}

/// The end of its input ends the typist, and with it the desktop.
impl Drop for ScreenReader {
    fn drop(&mut self) {
        drop(self.desktop.stdin.take());
        let _ = self.desktop.wait();
        if thread::panicking() {
            eprintln!("Orca's speech:\n{}", self.log());
        }
    }
}
