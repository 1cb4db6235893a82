//! The real client, with a home of its own.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, ChildStdin, Command, Stdio},
};

use tempfile::TempDir;

use crate::{Output, Terminal, program};

/// One person's files and variables. Nothing else of the machine's reaches the client.
pub struct Account {
    pub program: PathBuf,
    pub variables: Vec<(String, String)>,
    home: TempDir,
}

impl Account {
    /// Silent, and with a computer that does not pause.
    pub fn new(nick: &str) -> Self {
        Self::with_settings(&format!("nick = \"{nick}\"\nmute = true\npace_ms = 0\n"))
    }

    pub fn with_settings(settings: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("settings.toml"), settings).unwrap();
        let this = Self {
            program: program("battleship").to_owned(),
            variables: Vec::new(),
            home,
        };
        let home = this.home().to_str().unwrap().to_owned();
        this.with("BATTLESHIP_HOME", &home)
            .with("PATH", &home)
            .with("LANG", "C.UTF-8")
            .with("TERM", "xterm-256color")
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// The JSON files in one of the home's folders.
    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.home().join(folder))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        paths
            .filter(|path| {
                path.extension()
                    .is_some_and(|extension| extension == "json")
            })
            .collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command
            .env_clear()
            .envs(self.variables.iter().cloned())
            .args(arguments)
            .current_dir(self.home());
        command
    }

    pub fn piped(&self, arguments: &[&str]) -> Piped {
        Piped::start(self.command(arguments))
    }

    /// At 80 by 24.
    pub fn terminal(&self, arguments: &[&str]) -> Terminal {
        Terminal::start(&self.command(arguments), 80, 24)
    }

    /// Runs a client that must fail, and gives its one line of error.
    pub async fn error(&self, arguments: &[&str]) -> String {
        let mut client = self.piped(arguments);
        let (error, status) = (client.errors.end().await, client.child.wait().unwrap());
        assert_eq!(
            (status.code(), error.lines().count()),
            (Some(1), 1),
            "{arguments:?}: {error}"
        );
        error
    }
}

/// A client that reads lines from a pipe and writes lines to one.
pub struct Piped {
    pub output: Output,
    pub errors: Output,
    child: Child,
    input: Option<ChildStdin>,
    /// How many bytes of the output have been read.
    read: usize,
}

impl Piped {
    pub fn start(mut command: Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, errors) = (
            Output::follow(child.stdout.take().unwrap()),
            Output::follow(child.stderr.take().unwrap()),
        );
        Self {
            input: child.stdin.take(),
            child,
            output,
            errors,
            read: 0,
        }
    }

    pub fn send(&mut self, lines: &str) {
        writeln!(self.input.as_mut().unwrap(), "{lines}")
            .unwrap_or_else(|_| panic!("the client has ended: {}", self.errors.text()));
    }

    pub async fn line(&mut self) -> String {
        let read = self.read;
        let line = self
            .output
            .find(|bytes| {
                Some(
                    bytes[read..]
                        .split_inclusive(|&byte| byte == b'\n')
                        .next()?
                        .strip_suffix(b"\n")?
                        .to_vec(),
                )
            })
            .await;
        let line = line.unwrap_or_else(|| {
            panic!(
                "no more lines after:\n{}\n{}",
                self.output.text(),
                self.errors.text()
            )
        });
        self.read += line.len() + 1;
        String::from_utf8(line).unwrap()
    }

    /// Reads up to the next line that holds any of these texts.
    pub async fn until_any(&mut self, texts: &[&str]) -> String {
        loop {
            let line = self.line().await;
            if texts.iter().any(|text| line.contains(text)) {
                return line;
            }
        }
    }

    pub async fn until(&mut self, text: &str) -> String {
        self.until_any(&[text]).await
    }

    /// Sends a line, and reads up to its answer.
    pub async fn ask(&mut self, line: &str, answer: &str) -> String {
        self.send(line);
        self.until(answer).await
    }

    /// The code of the invitation that it shows. Tests do not use the address, which is not loopback.
    pub async fn code(&mut self) -> String {
        self.until("/").await.rsplit('/').next().unwrap().to_owned()
    }

    /// In English, on 8 by 8: fires in reading order whenever a line says so, and gives the line of the ending.
    pub async fn play_on(&mut self) -> String {
        let mut untried: Vec<String> = battleship_protocol::Cell::all(8)
            .map(|cell| cell.to_string())
            .collect();
        let mut aimed = None;
        loop {
            let line = self.line().await;
            if line.contains("You win!") || line.contains(" wins.") {
                return line;
            }
            let answers = |cell: &mut String| {
                line.split(". ")
                    .any(|sentence| sentence.starts_with(&format!("{cell}: ")))
                    || line.starts_with(&format!("You already fired at {cell}."))
            };
            if aimed.take_if(answers).is_some() {
                untried.remove(0);
            }
            let was_refused =
                line.starts_with("Not sent") || line.starts_with("It is not your turn");
            aimed.take_if(|_| was_refused);
            if aimed.is_none() && line.ends_with("Your turn.") {
                aimed = Some(untried[0].clone());
                self.send(&untried[0]);
            }
        }
    }

    /// Closes its input, checks that it ends well, and gives all that it wrote.
    pub async fn finish(mut self) -> String {
        self.input = None;
        let output = self.output.end().await;
        assert!(
            self.child.wait().unwrap().success(),
            "{output}\n{}",
            self.errors.end().await
        );
        output
    }
}

impl Drop for Piped {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
