//! The event loop: it feeds the app its inputs, and carries out its effects.

use std::{collections::VecDeque, future::pending, io, time::Instant};

use battleship_protocol::Nick;
use tokio::{sync::mpsc, time::sleep_until};

use crate::{
    app::{App, Effect, Input, Key, Mode, News, Start},
    audio::{Audio, Heard},
    fault::Fault,
    files::{self, Home},
    keyboard::{self, Typed},
    session::{Session, Visitor},
    terminal::Terminal,
};

/// Last words, or the error that ends the program.
pub type Ending = Result<Option<String>, String>;

pub struct Driver {
    app: App,
    home: Home,
    insisted_nick: Option<Nick>,
    terminal: Terminal,
    audio: Audio,
    session: Option<Session>,
    /// Inputs that effects have produced, which go before any other.
    replies: VecDeque<Input>,
    /// Each is reported once, though it may recur with every move.
    reported: Vec<Fault>,
}

impl Driver {
    pub fn new(app: App, home: Home, insisted_nick: Option<Nick>) -> io::Result<Self> {
        let (terminal, audio) = (Terminal::open(app.out.mode)?, Audio::new(&app.out.settings));
        Ok(Self {
            app,
            home,
            insisted_nick,
            terminal,
            audio,
            session: None,
            replies: VecDeque::new(),
            reported: Vec::new(),
        })
    }

    pub async fn run(mut self, start: Start, warning: Option<Fault>) -> io::Result<Ending> {
        self.replies.extend(
            warning
                .map(Input::Warning)
                .into_iter()
                .chain([Input::Start(start)]),
        );
        let ending = self.until_quit().await;
        drop(self.terminal);
        if let Some(session) = self.session {
            session.close(false).await;
        }
        self.audio.close(matches!(ending, Ok(Err(_)))).await;
        ending
    }

    async fn until_quit(&mut self) -> io::Result<Ending> {
        let mut keyboard = Keyboard {
            typed: keyboard::listen(self.app.out.mode == Mode::Lines),
            held: None,
        };
        let stop = stop_signal()?;
        tokio::pin!(stop);
        loop {
            let mut announcements = Vec::new();
            while let Some(input) = self.replies.pop_front() {
                for effect in self.app.handle(input, Instant::now()) {
                    match effect {
                        Effect::Print(text) => announcements.push(text),
                        Effect::Quit(ending) => {
                            return self
                                .terminal
                                .show(&self.app, &announcements)
                                .map(|()| ending);
                        }
                        effect => self.carry_out(effect).await,
                    }
                }
            }
            self.terminal.show(&self.app, &announcements)?;

            let wake_at = self.app.wake_at(Instant::now());
            let news = async {
                match &mut self.session {
                    Some(session) => session.link.next().await,
                    None => pending().await,
                }
            };
            let input = tokio::select! {
                () = &mut stop => Some(Input::Key(Key::Interrupt)),
                () = sleep_until(wake_at.unwrap_or_else(Instant::now).into()), if wake_at.is_some() => Some(Input::Tick),
                news = news => Some(self.noted(news)),
                typed = keyboard.next(&self.app) => match typed {
                    Some(Typed::Key(key)) => Some(Input::Key(key)),
                    Some(Typed::Line(line)) => Some(Input::Line(line)),
                    Some(Typed::Paste(text)) => Some(Input::Paste(text)),
                    Some(Typed::Click(at)) => self.terminal.click(at),
                    Some(Typed::Resize) => None,
                    None => Some(Input::Key(Key::Interrupt)),
                },
                heard = self.audio.next() => match heard {
                    Heard::Bell => self.terminal.ring().map(|()| None)?,
                    Heard::Trouble(fault) => {
                        self.warn(Err(fault));
                        None
                    }
                },
            };
            self.replies.extend(input);
        }
    }

    fn noted(&mut self, news: News) -> Input {
        let Some(session) = &mut self.session else {
            return Input::News(news, None);
        };
        let saved = session.note(&news);
        let venue = if let News::Update(update) = &news {
            session.venue(update)
        } else {
            None
        };
        self.warn(saved);
        Input::News(news, venue)
    }

    async fn carry_out(&mut self, effect: Effect) {
        let out = &self.app.out;
        match effect {
            Effect::Print(_) | Effect::Quit(_) => {}
            Effect::Speak(text) => self.audio.speak(text, &out.words, &out.settings),
            Effect::Hush => self.audio.hush(),
            Effect::Play(cue) => self.audio.play(cue, &out.settings),
            Effect::Send(request) => self
                .session
                .iter()
                .for_each(|session| session.link.send(request.clone())),
            Effect::Open(plan, nick) => {
                let visitor = Visitor {
                    home: &self.home,
                    nick,
                    insisted: self.insisted_nick.as_ref(),
                    ca_file: out.settings.ca_file.clone(),
                };
                match Session::open(plan, visitor).await {
                    Ok(session) => self.session = Some(session),
                    Err(fault) => self
                        .replies
                        .push_back(Input::News(News::Failed(fault), None)),
                }
            }
            Effect::Close { failed } => {
                if let Some(session) = self.session.take() {
                    session.close(failed).await;
                }
            }
            Effect::Remember(setting) => self.warn(self.home.remember(&out.settings, setting)),
            Effect::SaveRecord(record) => self.warn(self.home.save_record(*record)),
            Effect::ListRecords => self.replies.push_back(Input::Records(self.home.records())),
            Effect::LoadRecord(path) => self
                .replies
                .push_back(Input::Story(files::read_record(&path).map(Box::new))),
            Effect::ListSeats => {
                let found: Vec<_> = self.home.games_to_resume().collect();
                self.replies
                    .push_back(Input::Seats(found.iter().flatten().cloned().collect()));
                found.into_iter().for_each(|seat| self.warn(seat.map(drop)));
            }
        }
    }

    fn warn(&mut self, outcome: Result<(), Fault>) {
        if let Some(fault) = outcome.err().filter(|fault| !self.reported.contains(fault)) {
            self.reported.push(fault.clone());
            self.replies.push_back(Input::Warning(fault));
        }
    }
}

struct Keyboard {
    typed: mpsc::Receiver<Typed>,
    /// A piped line, or the pipe's end, that came before the app was ready for it.
    held: Option<Option<Typed>>,
}

impl Keyboard {
    /// `None` at the end of the input.
    async fn next(&mut self, app: &App) -> Option<Typed> {
        if self.held.is_none() {
            self.held = Some(self.typed.recv().await);
        }
        let line = if let Some(Some(Typed::Line(line))) = &self.held {
            Some(line.as_str())
        } else {
            None
        };
        if app.out.mode == Mode::Lines && !app.is_ready_for(line) {
            pending::<()>().await;
        }
        self.held.take().flatten()
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let kinds = [
        SignalKind::terminate(),
        SignalKind::interrupt(),
        SignalKind::hangup(),
    ];
    let mut signals = kinds
        .into_iter()
        .map(signal)
        .collect::<io::Result<Vec<_>>>()?;
    Ok(async move {
        drop(
            futures_util::future::select_all(
                signals.iter_mut().map(|signal| Box::pin(signal.recv())),
            )
            .await,
        )
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
