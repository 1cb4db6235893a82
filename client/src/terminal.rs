//! Takes the terminal over, shows the app on it, and gives it back however the program ends.

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Stdout, Write},
    time::Instant,
};

use crossterm::{
    cursor,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::{backend::CrosstermBackend, layout::Position};

use crate::{
    app::{App, Dialog, Input, Mode},
    plain::Plain,
    screen::{self, Drawn, Theme},
};

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn mode(wants_plain: bool) -> Mode {
    let accessible = variable("ACCESSIBLE")
        .is_some_and(|value| !["0", "false", "no"].contains(&value.to_lowercase().as_str()));
    if !io::stdin().is_terminal() {
        Mode::Lines
    } else if wants_plain
        || accessible
        || variable("TERM").as_deref() == Some("dumb")
        || !io::stdout().is_terminal()
    {
        Mode::Plain
    } else {
        Mode::Screen
    }
}

/// The locale's character set, in lower case and without a hyphen, if it names one.
fn charset() -> Option<String> {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable)?
        .to_lowercase()
        .replace('-', "");
    let named = locale
        .rsplit('.')
        .next()
        .filter(|last| locale.contains('.') || *last == "utf8")?;
    named.split('@').next().map(str::to_owned)
}

/// Lines keep their accents unless the locale names another character set, since a screen reader needs them.
pub fn for_lines(text: &str) -> String {
    if charset().is_some_and(|name| name != "utf8") {
        deunicode::deunicode(text)
    } else {
        text.to_owned()
    }
}

enum Output {
    Screen {
        terminal: Box<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
        theme: Theme,
        drawn: Drawn,
    },
    Plain(Plain),
}

pub struct Terminal {
    mode: Mode,
    output: Output,
}

impl Terminal {
    pub fn open(mode: Mode) -> io::Result<Self> {
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore(mode);
            usual_hook(panic);
        }));
        let mut this = Self {
            mode,
            output: Output::Plain(Plain::new(
                mode == Mode::Plain && io::stdout().is_terminal(),
            )),
        };
        if mode != Mode::Lines {
            enable_raw_mode()?;
        }
        if mode == Mode::Screen {
            execute!(
                io::stdout(),
                EnterAlternateScreen,
                crossterm::terminal::Clear(crossterm::terminal::ClearType::All)
            )?;
            // Not every terminal has it.
            let _ = execute!(io::stdout(), EnableBracketedPaste);
            let theme = Theme {
                colour: variable("NO_COLOR").is_none(),
                unicode: cfg!(windows) || charset().as_deref() == Some("utf8"),
            };
            let terminal = ratatui::Terminal::new(CrosstermBackend::new(
                BufWriter::with_capacity(64 * 1024, io::stdout()),
            ))?;
            this.output = Output::Screen {
                terminal: Box::new(terminal),
                theme,
                drawn: Drawn::default(),
            };
        }
        Ok(this)
    }

    pub fn show(&mut self, app: &App, announcements: &[String]) -> io::Result<()> {
        match &mut self.output {
            Output::Screen {
                terminal,
                theme,
                drawn,
            } => {
                let had_mouse = drawn.wants_mouse;
                terminal.draw(|frame| {
                    *drawn = screen::draw(frame.buffer_mut(), app, *theme, Instant::now());
                    drawn
                        .cursor
                        .into_iter()
                        .for_each(|at| frame.set_cursor_position(at));
                })?;
                match (had_mouse, drawn.wants_mouse) {
                    (false, true) => execute!(io::stdout(), EnableMouseCapture),
                    (true, false) => execute!(io::stdout(), DisableMouseCapture),
                    _ => Ok(()),
                }
            }
            Output::Plain(plain) => {
                let typing = match &app.dialog {
                    Some(Dialog::Prompt(prompt)) if self.mode == Mode::Plain => {
                        Some((prompt.label(&app.out.words), prompt.text.clone()))
                    }
                    _ => None,
                };
                write(&for_lines(&plain.render(announcements, typing)))
            }
        }
    }

    pub fn click(&self, at: Position) -> Option<Input> {
        let Output::Screen { drawn, .. } = &self.output else {
            return None;
        };
        drawn
            .cell_at(at)
            .map(|(owner, cell)| Input::Click(owner, cell))
    }

    pub fn ring(&self) -> io::Result<()> {
        if io::stdout().is_terminal() {
            write("\x07")
        } else {
            Ok(())
        }
    }
}

fn write(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
}

impl Drop for Terminal {
    fn drop(&mut self) {
        match std::mem::replace(&mut self.output, Output::Plain(Plain::new(false))) {
            Output::Plain(mut plain) => drop(write(&plain.render(&[], None))),
            // Its own drop would complain, and so panic, if the terminal has gone.
            Output::Screen { terminal, .. } => std::mem::forget(terminal),
        }
        restore(self.mode);
    }
}

/// Each step is tried whatever became of the one before.
fn restore(mode: Mode) {
    if mode == Mode::Screen {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
    let _ = disable_raw_mode();
}
