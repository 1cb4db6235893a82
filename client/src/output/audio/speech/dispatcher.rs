//! Speech by Speech Dispatcher, in its own protocol, SSIP.
//!
//! A screen reader shares that server. `spd-say` can only silence all of its clients at once, while
//! a connection can cancel just what it has sent.

use std::{env, path::PathBuf, pin::pin, process::Stdio};

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::UnixStream,
    process::Command,
};

use super::{Failure, Stop, Utterance, as_data, program::not_started, relative_rate};

/// How the last line of each notification begins.
const ENDED: &str = "702 ";
const CANCELLED: &str = "703 ";

/// Speaks to the end, or until `stop`.
pub(super) async fn speak(
    utterance: &Utterance,
    stop: impl Future<Output = Stop>,
) -> Result<(), Failure> {
    let mut stop = pin!(stop);
    let mut server = tokio::select! {
        server = Connection::open() => server?,
        stop = &mut stop => return stop.outcome(),
    };
    tokio::select! {
        outcome = server.say(utterance) => outcome,
        stop = stop => {
            // Hanging up is not enough: the server would go on speaking.
            server.send("CANCEL self").await?;
            stop.outcome()
        }
    }
}

struct Connection(BufReader<UnixStream>);

impl Connection {
    async fn open() -> Result<Self, Failure> {
        let path = socket_path().ok_or(Failure::NotInstalled)?;
        let socket = match UnixStream::connect(&path).await {
            Ok(socket) => socket,
            Err(_) => {
                start_server().await?;
                UnixStream::connect(&path).await?
            }
        };
        Ok(Self(BufReader::new(socket)))
    }

    async fn say(&mut self, utterance: &Utterance) -> Result<(), Failure> {
        let rate = relative_rate(utterance.words_a_minute, 100);
        for setting in [
            "CLIENT_NAME user:battleship:speech",
            // A screen reader's own priority: each then waits for the other, and neither is cut.
            "PRIORITY message",
            "NOTIFICATION end on",
            "NOTIFICATION cancel on",
            &format!("LANGUAGE {}", utterance.language),
            &format!("RATE {rate}"),
        ] {
            self.send(&format!("SET self {setting}")).await?;
            self.reply().await?;
        }
        // In one piece, so that a cancellation cannot land inside it. A line with only a full stop
        // ends the text, and the space keeps the text from being that line.
        let text = as_data(&utterance.text);
        self.send(&format!("SPEAK\r\n {text}\r\n.")).await?;
        loop {
            let reply = self.reply().await?;
            if reply.starts_with(ENDED) || reply.starts_with(CANCELLED) {
                return Ok(());
            }
        }
    }

    async fn send(&mut self, command: &str) -> Result<(), Failure> {
        let line = format!("{command}\r\n");
        Ok(self.0.write_all(line.as_bytes()).await?)
    }

    /// The next line. Codes in the 200s are for success, and those in the 700s for notifications.
    async fn reply(&mut self) -> Result<String, Failure> {
        let mut line = String::new();
        self.0.read_line(&mut line).await?;
        if line.starts_with(['2', '7']) {
            Ok(line)
        } else {
            Err(Failure::Broken)
        }
    }
}

/// Where the server's own clients look for it.
fn socket_path() -> Option<PathBuf> {
    let address = env::var("SPEECHD_ADDRESS").unwrap_or_default();
    if let Some(path) = address.strip_prefix("unix_socket:") {
        return Some(path.into());
    }
    let folder = ["XDG_RUNTIME_DIR", "XDG_CACHE_HOME"]
        .into_iter()
        .find_map(env::var_os)
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(folder.join("speech-dispatcher/speechd.sock"))
}

/// The server runs only on demand. Any question from its own client starts it.
async fn start_server() -> Result<(), Failure> {
    let mut client = Command::new("spd-say");
    client
        .arg("--list-output-modules")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .kill_on_drop(true);
    client.status().await.map_err(not_started)?;
    Ok(())
}
