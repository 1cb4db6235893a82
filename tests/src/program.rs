//! Building the programs, and following what they write.

use std::{
    collections::HashMap,
    env,
    io::Read,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
    time::Duration,
};

use tokio::{sync::watch, time::timeout};

/// Only a failing test ever waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("this crate is in the workspace")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    without_our_cargo_variables(&mut cargo).current_dir(root());
    cargo
}

/// Drops the variables of the cargo that ran us: build scripts that watch them would run again.
pub fn without_our_cargo_variables(build: &mut Command) -> &mut Command {
    let is_ours = |name: &str| {
        ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_", "OUT_DIR"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    for (name, _) in env::vars_os().filter(|(name, _)| is_ours(&name.to_string_lossy())) {
        build.env_remove(name);
    }
    build
}

/// Runs a command that must succeed, and gives its standard output.
pub fn run(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    let [out, err] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    let status = output.status;
    assert!(status.success(), "{command:?} gave {status}:\n{out}\n{err}");
    out
}

/// A freshly built program, in the profile that we were built in. Cargo builds no sibling's by itself.
pub fn program(name: &str) -> &'static Path {
    static BUILT: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
        // Naming the test selects the features that `cargo test` chose, so nothing is built twice.
        let what: &[&str] = if cfg!(debug_assertions) {
            &["--workspace", "--bins", "--test", "e2e"]
        } else {
            &["--release"]
        };
        let artifact = |line: &str| {
            let message: serde_json::Value = serde_json::from_str(line).ok()?;
            Some((
                message["target"]["name"].as_str()?.to_owned(),
                message["executable"].as_str()?.into(),
            ))
        };
        run(cargo()
            .args(["build", "--message-format=json-render-diagnostics"])
            .args(what))
        .lines()
        .filter_map(artifact)
        .collect()
    });
    &BUILT[name]
}

/// Asks until there is an answer, for what gives no signal of its own.
pub async fn eventually<T>(what: &str, mut ask: impl AsyncFnMut() -> Option<T>) -> T {
    let asking = async {
        loop {
            match ask().await {
                Some(answer) => return answer,
                None => tokio::time::sleep(Duration::from_millis(20)).await,
            }
        }
    };
    timeout(PATIENCE, asking)
        .await
        .unwrap_or_else(|_| panic!("this never happened: {what}"))
}

/// All that a stream has given so far.
#[derive(Clone)]
pub struct Output(watch::Receiver<Vec<u8>>);

impl Output {
    pub fn follow(mut stream: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = watch::channel(Vec::new());
        std::thread::spawn(move || {
            let mut buffer = [0; 16 * 1024];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                sender.send_modify(|all| all.extend(&buffer[..length]));
            }
        });
        Self(receiver)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.borrow().clone()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0.borrow()).into_owned()
    }

    /// Waits until `find` finds something in the bytes. `None` if the stream ends or patience runs out.
    pub async fn find<T>(&mut self, mut find: impl FnMut(&[u8]) -> Option<T>) -> Option<T> {
        let mut found = None;
        let has_found = |bytes: &Vec<u8>| {
            found = find(bytes);
            found.is_some()
        };
        drop(timeout(PATIENCE, self.0.wait_for(has_found)).await);
        found
    }

    /// Waits for the stream to end, and gives all of it.
    pub async fn end(&mut self) -> String {
        let ended = timeout(PATIENCE, async { while self.0.changed().await.is_ok() {} }).await;
        assert!(ended.is_ok(), "the program did not end:\n{}", self.text());
        self.text()
    }
}
