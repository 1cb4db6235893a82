//! A private sound server, whose only speakers are recorded.

use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use battleship_tests::{Account, Output, eventually};
use tempfile::TempDir;

use super::take::{RATE, Take};

/// In bytes of 16-bit stereo.
const FRAME: usize = 4;
const SECOND: usize = FRAME * RATE;

#[derive(Clone, Copy)]
pub enum SoundServer {
    PulseAudio,
    PipeWire,
}

pub struct Studio {
    recording: Output,
    desktop: Desktop,
}

impl Studio {
    pub async fn open(server: SoundServer) -> Self {
        let mut desktop = Desktop {
            programs: Vec::new(),
            folder: tempfile::tempdir().unwrap(),
        };
        match server {
            SoundServer::PulseAudio => {
                let protocol = "--load=module-native-protocol-unix auth-anonymous=1";
                desktop.start("pulseaudio", &["-n", "--exit-idle-time=-1", protocol]);
            }
            SoundServer::PipeWire => {
                desktop.start("pipewire", &[]);
                desktop.wait_for("pw-cli info 0").await;
                desktop.configure_wireplumber();
                desktop.start("wireplumber", &[]);
                desktop.start("pipewire-pulse", &[]);
            }
        }
        desktop
            .wait_for("pactl load-module module-null-sink sink_name=speakers")
            .await;
        desktop.wait_for("pactl set-default-sink speakers").await;

        let format = format!(
            "--device=speakers.monitor --raw --format=s16le --channels=2 --rate={RATE} --latency-msec=10"
        );
        let recorder = desktop.start("parec", &format.split(' ').collect::<Vec<_>>());
        let recording = Output::follow(recorder.stdout.take().unwrap());
        let mut this = Self { recording, desktop };
        this.take(async {}).await;
        this
    }

    /// Gives its socket.
    pub async fn start_speech_dispatcher(&mut self) -> PathBuf {
        let socket = self.desktop.folder.path().join("speech");
        let path = format!("--socket-path={}", socket.display());
        let method = "--communication-method=unix_socket";
        let flags = ["--run-single", "--timeout=0", method, &path];
        self.desktop.start("speech-dispatcher", &flags);
        eventually("Speech Dispatcher", async || fs::metadata(&socket).ok()).await;
        socket
    }

    pub fn account(&self) -> Account {
        let account = Account::with_settings("nick = 'Ada'\nvolume = 100");
        let home = account.home().to_str().unwrap().to_owned();
        account.with("HOME", &home).with("PATH", "/usr/bin").with(
            "XDG_RUNTIME_DIR",
            self.desktop.folder.path().to_str().unwrap(),
        )
    }

    /// Records from just before an action until two seconds after it.
    pub async fn take(&mut self, action: impl Future) -> Take {
        let start = self.position();
        action.await;
        let end = self.position() + 2 * SECOND;
        let take = |bytes: &[u8]| bytes.get(start..end).map(Take::decode);
        self.recording.find(take).await.expect("it is recording")
    }

    /// Records from just before an action until its sounds have come and gone.
    pub async fn take_whole(&mut self, action: impl Future) -> Take {
        let start = self.position();
        action.await;
        let take = |bytes: &[u8]| {
            let last_sound = bytes[start..].iter().rposition(|&byte| byte != 0)?;
            let end = start + last_sound + SECOND;
            bytes.get(start..end).map(Take::decode)
        };
        self.recording.find(take).await.expect("there is a sound")
    }

    /// Waits until a sound begins.
    pub async fn hear_something(&mut self) {
        let start = self.position();
        let has_sound = |bytes: &[u8]| bytes[start..].iter().any(|&byte| byte != 0).then_some(());
        self.recording
            .find(has_sound)
            .await
            .expect("there is a sound");
    }

    fn position(&self) -> usize {
        self.recording.bytes().len() / FRAME * FRAME
    }
}

/// Programs that find each other in one folder, and end together.
struct Desktop {
    programs: Vec<Child>,
    folder: TempDir,
}

impl Desktop {
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("PATH", "/usr/bin")
            .env("HOME", self.folder.path())
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:")
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        command
    }

    fn start(&mut self, program: &str, arguments: &[&str]) -> &mut Child {
        let started = self.command(program).args(arguments).spawn();
        let child = started.unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"));
        self.programs.push(child);
        self.programs.last_mut().unwrap()
    }

    /// It connects PipeWire's streams to sinks. Here it must leave real devices and D-Bus alone.
    fn configure_wireplumber(&self) {
        let folder = self.folder.path().join(".config/wireplumber");
        let main = "load_module('metadata') device_defaults.enable()";
        for (part, script) in [("main.lua.d", main), ("bluetooth.lua.d", "")] {
            fs::create_dir_all(folder.join(part)).unwrap();
            fs::write(folder.join(part).join("90-enable-all.lua"), script).unwrap();
        }
    }

    /// Runs a command until it succeeds.
    async fn wait_for(&self, line: &str) {
        let (program, arguments) = line.split_once(' ').unwrap();
        eventually(line, async || {
            let output = self.command(program).args(arguments.split(' ')).output();
            output.unwrap().status.success().then_some(())
        })
        .await;
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for program in self.programs.iter_mut().rev() {
            let _ = (program.kill(), program.wait());
        }
    }
}
