//! Feeds the app its inputs, and carries out its effects.

use std::{collections::VecDeque, future::pending, io, mem, time::Instant};

use battleship_play::{Conquest, EntranceNews, News, Record};
use battleship_protocol::{Event, Nick, Password};
use battleship_system::{Hangup, stop_signal};
use tokio::time::sleep_until;

use crate::{
    app::{App, AppEffect, AppInput, Arrival, Exit, FirstScreen, Mode},
    fault::Fault,
    files::{self, Home, ListedSeat},
    input::{Key, Keyboard, KeyboardEvent},
    link::LinkEvent,
    output::{Audio, AudioEvent, Console},
    seat_list::{Rows, SeatList},
    visit::{NoVisit, PasswordChoice, Visit, VisitPlan, Visitor},
};

pub struct EventLoop {
    app: App,
    home: Home,
    /// The nick from the command line, if one was given.
    required_nick: Option<Nick>,
    console: Console,
    audio: Audio,
    /// To a room.
    visit: Option<Visit>,
    /// A visit moves here when its code proves to be a tournament's.
    tournament: Option<Visit>,
    /// While a server has yet to answer the request for a new game.
    password: Option<PasswordChoice>,
    /// The password that was sent without asking the player, until the game's first piped line.
    unasked_password: Option<Password>,
    seat_list: SeatList,
    /// Inputs for the app. All are handled before the loop waits again.
    inputs: VecDeque<AppInput>,
    /// What to write when the console is next shown.
    printed: Vec<String>,
    /// The game may have moved on since its seat was last saved.
    has_news: bool,
    /// Set by the first [`AppEffect::Quit`].
    exit: Option<Exit>,
    /// Each is reported once, though it may recur with every move.
    warnings_given: Vec<Fault>,
}

impl EventLoop {
    /// Takes the terminal over. It must be called inside a tokio runtime.
    pub fn new(app: App, home: Home, required_nick: Option<Nick>) -> io::Result<Self> {
        Ok(Self {
            console: Console::open(app.mode())?,
            audio: Audio::new(app.settings()),
            app,
            seat_list: SeatList::new(home.clone()),
            home,
            required_nick,
            visit: None,
            tournament: None,
            password: None,
            unasked_password: None,
            inputs: VecDeque::new(),
            printed: Vec::new(),
            has_news: false,
            exit: None,
            warnings_given: Vec::new(),
        })
    }

    /// Runs until the app quits or the terminal fails, and closes everything either way.
    pub async fn run(mut self, first: FirstScreen, warning: Option<Fault>) -> io::Result<Exit> {
        self.inputs.extend(warning.map(AppInput::Warning));
        self.inputs.push_back(AppInput::Start(first));
        let exit = self.until_quit().await;

        drop(self.console);
        for visit in self.visit.into_iter().chain(self.tournament) {
            visit.close(false).await;
        }
        let has_an_error_to_speak = matches!(exit, Ok(Exit::Failing(_)));
        self.audio.close(has_an_error_to_speak).await;
        exit
    }

    async fn until_quit(&mut self) -> io::Result<Exit> {
        let mut keyboard = match self.app.mode() {
            Mode::Lines => Keyboard::by_lines(),
            Mode::Screen | Mode::Plain => Keyboard::by_keys()?,
        };
        let stop = stop_signal(Hangup::Stops)?;
        tokio::pin!(stop);
        loop {
            self.handle_inputs().await;
            self.console.show(&self.app, &self.printed)?;
            self.printed.clear();
            if let Some(exit) = self.exit.take() {
                return Ok(exit);
            }

            self.save_progress();

            let guesses_pastes = !self.console.marks_pastes() && !self.app.is_typing();
            tokio::select! {
                () = &mut stop => self.inputs.push_back(AppInput::Key(Key::Interrupt)),
                () = alarm(&self.app) => self.inputs.push_back(AppInput::Tick),
                event = next_link_event(&mut self.visit) => self.link_event(event),
                event = next_link_event(&mut self.tournament) => self.tournament_event(event),
                event = keyboard.next(guesses_pastes, |event| is_wanted(&self.app, event)) => {
                    self.keyboard_event(event)?;
                }
                rows = self.seat_list.next() => self.show_rows(rows, AppInput::SeatNews),
                event = self.audio.next() => match event {
                    AudioEvent::Bell => self.console.ring()?,
                    AudioEvent::Trouble(fault) => self.warn(fault),
                },
            }
        }
    }

    /// Follows the showing, so that the player neither waits for the disk nor misses what is saved.
    fn save_progress(&mut self) {
        if mem::take(&mut self.has_news)
            && let Some(visit) = &mut self.visit
            && let Some(progress) = self.app.progress(Instant::now())
        {
            visit.note_progress(progress);
        }
    }

    /// Effects may add inputs, which are handled too.
    async fn handle_inputs(&mut self) {
        while self.exit.is_none()
            && let Some(input) = self.inputs.pop_front()
        {
            // Before the input, which may be the one that leaves the game.
            if let Some(visit) = &mut self.visit {
                visit.progress = self.app.progress(Instant::now());
            }
            let is_news = matches!(
                input,
                AppInput::Attached(_) | AppInput::News(_) | AppInput::Tick
            );
            // A move that must wait for the link is saved at once.
            self.has_news |= is_news || self.app.is_cut_off();
            for effect in self.app.handle(input, Instant::now()) {
                self.carry_out(effect).await;
            }
        }
    }

    fn keyboard_event(&mut self, event: KeyboardEvent) -> io::Result<()> {
        let input = match event {
            KeyboardEvent::Key(key) => AppInput::Key(key),
            KeyboardEvent::Line(line) if self.is_needless_password(&line) => return Ok(()),
            KeyboardEvent::Line(line) => AppInput::Line(line),
            KeyboardEvent::Paste(text) => AppInput::Paste(text),
            KeyboardEvent::End => AppInput::Key(Key::Interrupt),
            KeyboardEvent::Mouse(gesture, at) => {
                AppInput::Mouse(gesture, self.console.target_at(at))
            }
            KeyboardEvent::Suspend => return self.console.suspend(),
            KeyboardEvent::Continued => return self.console.take_over_again(),
            // Every turn of the loop draws the screen again.
            KeyboardEvent::Resize => return Ok(()),
        };
        self.inputs.push_back(input);
        Ok(())
    }

    /// A script sends the password on every run, and is asked for it only on the first. As a
    /// command, that line would be quoted back.
    fn is_needless_password(&mut self, line: &str) -> bool {
        let unasked = self.unasked_password.take_if(|_| !line.is_empty());
        unasked.is_some_and(|password| password.as_str().trim() == line)
    }

    fn link_event(&mut self, event: LinkEvent) {
        let Some(visit) = &mut self.visit else {
            return;
        };
        if let LinkEvent::News(EntranceNews::Tournament(_)) = event {
            self.tournament = self.visit.take();
            return self.tournament_event(event);
        }
        let saved = visit.note(&event, &self.home);
        let input = match event {
            LinkEvent::News(EntranceNews::Room(News::Update(update))) => match &update.event {
                Event::Attached(attached) => AppInput::Attached(Box::new(Arrival {
                    address: visit
                        .shared_address(attached)
                        .filter(|_| self.tournament.is_none()),
                    seat: visit.seat().cloned(),
                    update: *update,
                    seed: rand::random(),
                })),
                _ => AppInput::News(News::Update(update)),
            },
            LinkEvent::News(EntranceNews::Room(news)) => AppInput::News(news),
            LinkEvent::News(EntranceNews::Record { .. } | EntranceNews::Tournament(_)) => {
                return self.warn_unless(saved);
            }
            LinkEvent::News(EntranceNews::Waiting) => AppInput::SeatAwaited,
            LinkEvent::News(EntranceNews::Full(lost)) => AppInput::RoomFull(lost),
            LinkEvent::News(EntranceNews::TurnedAway(why)) => {
                let fault = visit.explain(why);
                self.visit_failed(fault)
            }
            LinkEvent::Lost => AppInput::News(News::Lost),
            LinkEvent::Failed(fault) => self.visit_failed(fault),
        };
        self.warn_unless(saved);
        let has_entered = matches!(input, AppInput::Attached(_));
        self.inputs.push_back(input);
        if has_entered && let Some(choice) = self.password.take() {
            self.unasked_password = choice.unasked();
            self.warn_unless(choice.accepted(&self.home.passwords));
        }
    }

    fn tournament_event(&mut self, event: LinkEvent) {
        let Some(visit) = &mut self.tournament else {
            return;
        };
        let saved = visit.note(&event, &self.home);
        self.inputs.extend(match event {
            LinkEvent::News(EntranceNews::Tournament(state)) => Some(AppInput::Tournament(state)),
            LinkEvent::News(EntranceNews::Room(news)) => Some(AppInput::TournamentTrouble(news)),
            LinkEvent::News(EntranceNews::TurnedAway(why)) => {
                Some(AppInput::VisitFailed(visit.explain(why)))
            }
            LinkEvent::News(_) => None,
            LinkEvent::Lost => Some(AppInput::TournamentTrouble(News::Lost)),
            LinkEvent::Failed(fault) => Some(AppInput::VisitFailed(fault)),
        });
        self.warn_unless(saved);
    }

    fn visit_failed(&mut self, fault: Fault) -> AppInput {
        match (fault, self.password.take()) {
            (Fault::Refused(code), Some(choice)) => match choice.refused(code) {
                Ok(offer) => AppInput::CreateRefused(code, offer),
                Err(fault) => AppInput::VisitFailed(fault),
            },
            (fault, _) if self.tournament.is_some() => AppInput::GameFailed(fault),
            (fault, _) => AppInput::VisitFailed(fault),
        }
    }

    async fn carry_out(&mut self, effect: AppEffect) {
        let settings = self.app.settings();
        match effect {
            AppEffect::Print(text) => self.printed.push(text),
            AppEffect::Speak(text) => self.audio.speak(text, settings),
            AppEffect::Hush => self.audio.hush(),
            AppEffect::Sound(cue) => self.audio.play(cue, settings.volume),
            AppEffect::OpenVisit(plan, nick, typed) => self.open_visit(plan, nick, typed).await,
            AppEffect::Send(request) => {
                if let Some(visit) = &self.visit {
                    visit.link.send(request);
                }
            }
            AppEffect::SendToTournament(request) => {
                if let Some(visit) = &self.tournament {
                    visit.link.send(request);
                }
            }
            AppEffect::GoTo(place) => {
                self.visit = self.tournament.as_ref().and_then(|it| it.go_to(place))
            }
            AppEffect::CloseVisit { failed } => {
                for visit in self.visit.take().into_iter().chain(self.tournament.take()) {
                    visit.close(failed).await;
                }
            }
            AppEffect::Remember(setting) => {
                self.warn_unless(self.home.settings.remember(settings, setting))
            }
            AppEffect::SaveRecord(record) => self.save_record(*record),
            AppEffect::LoadTally => self
                .inputs
                .push_back(AppInput::Tally(self.home.records.tally())),
            AppEffect::ListSeats => {
                let conquests = Conquest::all(&self.home.records.tally());
                self.inputs.push_back(AppInput::Conquests(conquests));
                let rows = self.seat_list.read(settings.ca_file.as_ref());
                self.show_rows(rows, AppInput::Seats);
            }
            AppEffect::RemoveSeat(token, removal) => {
                let rows = self
                    .seat_list
                    .remove(token, removal, settings.ca_file.clone())
                    .await;
                self.show_rows(rows, AppInput::SeatRemoved);
            }
            AppEffect::ListRecords => self
                .inputs
                .push_back(AppInput::Records(self.home.records.list())),
            AppEffect::LoadRecord(path) => {
                let story = files::read_record(&path).map(Box::new);
                self.inputs.push_back(AppInput::Story(story));
            }
            AppEffect::Quit(exit) => {
                self.exit.get_or_insert(exit);
            }
        }
    }

    async fn open_visit(&mut self, plan: VisitPlan, nick: Nick, typed: Option<Password>) {
        self.password = PasswordChoice::for_plan(&plan, typed, &self.home.passwords);
        let visitor = Visitor {
            records: &self.home.records,
            seats: &self.home.seats,
            nick,
            required_nick: self.required_nick.as_ref(),
            password: self.password.as_ref().map(PasswordChoice::password),
        };
        let ca_file = self.app.settings().ca_file.clone();
        match Visit::open(plan, visitor, ca_file).await {
            Ok(visit) => self.visit = Some(visit),
            Err(NoVisit::Failed(fault)) => self.inputs.push_back(AppInput::VisitFailed(fault)),
            Err(NoVisit::MustAsk(moved)) => self.inputs.push_back(AppInput::SeatMoved(*moved)),
        }
    }

    fn save_record(&mut self, record: Record) {
        let is_new = match self.home.records.save(record.clone()) {
            Ok(is_new) => is_new,
            Err(fault) => return self.warn(fault),
        };
        if let Some(visit) = &mut self.visit {
            visit.note_record(&record);
        }
        let tally = is_new.then(|| self.home.records.tally());
        if let Some(tally) = tally.filter(|tally| tally.ends_with(&record.result())) {
            let game = record.game;
            self.inputs.push_back(AppInput::Counted { game, tally });
        }
    }

    fn show_rows(&mut self, rows: Rows, input: fn(Vec<ListedSeat>) -> AppInput) {
        self.inputs.push_back(input(rows.seats));
        for fault in rows.faults {
            self.warn(fault);
        }
    }

    fn warn_unless(&mut self, outcome: Result<(), Fault>) {
        if let Err(fault) = outcome {
            self.warn(fault);
        }
    }

    fn warn(&mut self, fault: Fault) {
        if !self.warnings_given.contains(&fault) {
            self.warnings_given.push(fault.clone());
            self.inputs.push_back(AppInput::Warning(fault));
        }
    }
}

/// Waits until the app has something to do with time alone.
async fn alarm(app: &App) {
    match app.wake_at(Instant::now()) {
        Some(moment) => sleep_until(moment.into()).await,
        None => pending().await,
    }
}

async fn next_link_event(visit: &mut Option<Visit>) -> LinkEvent {
    match visit {
        Some(visit) => visit.link.next().await,
        None => pending().await,
    }
}

/// A key is always wanted at once. What comes from a pipe waits until the app is ready for it.
fn is_wanted(app: &App, event: &KeyboardEvent) -> bool {
    match event {
        KeyboardEvent::Line(line) => app.is_ready_for(Some(line)),
        KeyboardEvent::End if app.mode() == Mode::Lines => app.is_ready_for(None),
        _ => true,
    }
}
