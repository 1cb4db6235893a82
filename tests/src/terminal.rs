//! A program in a pseudo-terminal, seen as its user sees it.

use std::{io::Write, process::Command};

use battleship_protocol::Cell;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::Output;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const ENTER: &str = "\r";

pub struct Terminal {
    pub output: Output,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    parser: vt100::Parser,
    parsed: usize,
}

impl Terminal {
    /// Runs the command with only the variables that it sets.
    pub fn start(command: &Command, cols: u16, rows: u16) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env_clear();
        command
            .get_envs()
            .for_each(|(name, value)| builder.env(name, value.unwrap_or_default()));
        builder.cwd(command.get_current_dir().unwrap_or(".".as_ref()));
        let child = pair.slave.spawn_command(builder).unwrap();
        let (output, keys) = (
            Output::follow(pair.master.try_clone_reader().unwrap()),
            pair.master.take_writer().unwrap(),
        );
        Self {
            output,
            child,
            master: pair.master,
            keys,
            parser: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            parsed: 0,
        }
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    /// Presses the arrows that lead from one cell to another.
    pub fn steer(&mut self, from: Cell, to: Cell) {
        let keys = |from: u8, to: u8, back: &str, on: &str| {
            if to < from { back } else { on }.repeat(from.abs_diff(to).into())
        };
        self.press(
            &(keys(from.col(), to.col(), LEFT, RIGHT) + &keys(from.row(), to.row(), UP, DOWN)),
        );
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.parser
            .screen_mut()
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
    }

    /// Waits until `find` finds something on the screen.
    pub async fn find<T>(
        &mut self,
        what: &str,
        mut find: impl FnMut(&vt100::Screen) -> Option<T>,
    ) -> T {
        let look = |bytes: &[u8]| {
            self.parser
                .process(&bytes[std::mem::replace(&mut self.parsed, bytes.len())..]);
            find(self.parser.screen())
        };
        let found = self.output.find(look).await;
        found.unwrap_or_else(|| {
            panic!(
                "{what:?} never showed on:\n{}",
                self.parser.screen().contents()
            )
        })
    }

    /// Waits for any of these texts, however it is wrapped, and gives its index.
    pub async fn see_any(&mut self, texts: &[&str]) -> usize {
        let find = |screen: &vt100::Screen| {
            let flat = screen
                .contents()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            texts.iter().position(|text| flat.contains(text))
        };
        self.find(&texts.join(" or "), find).await
    }

    pub async fn see(&mut self, text: &str) -> &vt100::Screen {
        self.see_any(&[text]).await;
        self.parser.screen()
    }

    /// The invitation in the header.
    pub async fn invitation(&mut self) -> String {
        let find = |screen: &vt100::Screen| {
            let is_whole = |word: &&str| {
                word.rsplit_once('/')
                    .is_some_and(|(_, code)| code.parse::<battleship_protocol::Code>().is_ok())
            };
            screen
                .contents()
                .split_whitespace()
                .find(is_whole)
                .map(str::to_owned)
        };
        self.find("an invitation", find).await
    }

    /// Waits for the program to end well, checks that it gave the terminal back, and gives what is left on it.
    pub async fn finish(mut self) -> String {
        self.output.end().await;
        let screen = self.see("").await.clone();
        assert!(
            self.child.wait().unwrap().success(),
            "{}",
            screen.contents()
        );
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        #[cfg(unix)]
        assert!(
            format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"),
            "still in raw mode"
        );
        screen.contents()
    }
}

/// As a closed window does.
impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = (self.child.kill(), self.child.wait());
        }
    }
}
