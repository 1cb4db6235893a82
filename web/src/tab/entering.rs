//! The screen of a tab that has asked to enter a room or a tournament, and awaits the answer.

use std::time::Instant;

use battleship_play::{
    Bookmark, Entrance, FirstLayout, News, Opening, Partner, PasswordOffer, Play, SavedSeat,
    SeatState, narrate::bad_text, read_text,
};
use battleship_protocol::{
    BadText, Code, Create, CreateTournament, ErrorCode, Event, Nick, ServerMessage, Update,
};
use battleship_words::{Words, say};

use super::{
    context::Context,
    cost::Cost,
    input::TabInput,
    invitation,
    live_game::LiveGame,
    room::Room,
    rules_form,
    tournament::Tournament,
    visit::{Heard, Visit},
};
use crate::{
    channel::{Cause, EnterRequest, Failure, PartnerForm, WayIn},
    picture::Backdrop,
};

pub struct Entering {
    visit: Visit,
    /// `None` unless the request is for a new room.
    password: Option<PasswordOffer>,
    /// `None` for a tournament's game, to which nobody is invited.
    address: Option<String>,
    /// In a tournament: the game that the page last showed.
    last_room: Option<Code>,
    bookmark: Option<Bookmark>,
    review_step: Option<usize>,
}

pub enum Progress {
    Waiting(Box<Entering>),
    Admitted(Box<Room>),
    InTournament(Box<Tournament>),
    Rejected,
}

impl Entering {
    /// `None` if the request has a mistake in it, of which the page is told.
    pub fn begin(request: EnterRequest, cx: &mut Context) -> Option<Box<Self>> {
        match Self::try_begin(request, cx) {
            Ok(entering) => Some(Box::new(entering)),
            Err(text) => {
                cx.frame.failure = Some(Failure::mistake(text));
                None
            }
        }
    }

    /// For one of a tournament's games. The page keeps no seat for it, since the tournament's opens it.
    pub fn for_tournament(
        entrance: Entrance,
        bookmark: Option<Bookmark>,
        cx: &mut Context,
    ) -> Box<Self> {
        Box::new(Self {
            visit: Visit::begin(entrance, None, cx),
            password: None,
            address: None,
            last_room: None,
            bookmark,
            review_step: None,
        })
    }

    /// The error is a sentence for the player.
    fn try_begin(request: EnterRequest, cx: &mut Context) -> Result<Self, String> {
        let words = cx.words();
        let mut offered = None;
        let (entrance, seat) = match request.way {
            WayIn::Create { .. } if !cx.may_create => {
                return Err(say!(words, "web-invitation-only"));
            }
            WayIn::Create {
                token,
                device,
                rules,
                tournament: Some(form),
                password,
                ..
            } => {
                let mut create = CreateTournament::new(token, rules_form::read(rules, words)?);
                create.device = device;
                create.format = form.format;
                create.minutes = form.minutes;
                create.password = Some(password.password());
                offered = Some(password);
                let mut seat = SavedSeat::new(token, read_nick("", words)?, None, SeatState::New);
                seat.device = device;
                (Entrance::to_organise(create), Some(seat))
            }
            WayIn::Create {
                nick,
                token,
                device,
                rules,
                computer,
                history,
                partner,
                password,
                tournament: None,
            } => {
                let nick = read_nick(&nick, words)?;
                let mut create = Create::new(nick.clone(), token, rules_form::read(rules, words)?);
                create.device = device;
                create.computer = computer;
                let games = history.into_iter().flatten();
                create.history = games
                    .filter_map(|it| serde_json::from_value(it).ok())
                    .collect();
                create.password = Some(password.password());
                offered = Some(password);
                let mut seat = SavedSeat::new(token, nick, None, SeatState::New);
                seat.device = device;
                seat.life.partner = read_partner(partner, words)?;
                (Entrance::to_create(create), Some(seat))
            }
            WayIn::Join(key) => {
                let nick = read_nick(&key.nick, words)?;
                let mut seat = match request.stored {
                    Some(stored) => stored.into_seat(&key, nick),
                    None => SavedSeat::new(key.token, nick, Some(key.code), SeatState::New),
                };
                seat.device = key.device;
                seat.life.partner = read_partner(key.partner, words)?.or(seat.life.partner);
                let entrance = Entrance::to_seat(&seat, key.code, request.is_pressed);
                (entrance, Some(seat))
            }
            WayIn::Watch { code } => (Entrance::to_watch(code), None),
        };
        Ok(Self {
            visit: Visit::begin(entrance, seat, cx),
            password: offered,
            address: Some(invitation::for_others(request.address, cx.network_address)),
            last_room: request
                .room
                .and_then(|room| serde_json::from_value(room).ok()),
            bookmark: request.bookmark,
            review_step: request.review,
        })
    }

    pub fn handle(mut self: Box<Self>, input: TabInput, cx: &mut Context) -> Progress {
        match input {
            TabInput::Server(message) => return self.hear(message, cx),
            TabInput::Tick => self.visit.tick(cx),
            TabInput::Page(_) => {}
        }
        Progress::Waiting(self)
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.visit.wake_at()
    }

    pub fn cost<'a>(&self, input: &'a TabInput) -> Cost<'a> {
        match input {
            TabInput::Server(_) if self.review_step.is_some() => Cost::Study,
            _ => Cost::usual(input),
        }
    }

    fn hear(mut self: Box<Self>, message: ServerMessage, cx: &mut Context) -> Progress {
        match self.visit.hear(message, cx) {
            Ok(Some(Heard::News(News::Update(update)))) => self.admit(*update, cx),
            Ok(Some(Heard::Tournament(state))) => {
                let resumed = self.last_room.zip(Some(self.bookmark.take()));
                let address = self.address.unwrap_or_default();
                Progress::InTournament(Tournament::open(self.visit, *state, &address, resumed, cx))
            }
            Ok(_) => Progress::Waiting(self),
            Err(code) => {
                self.ask_for_password(code, cx);
                Progress::Rejected
            }
        }
    }

    fn admit(self: Box<Self>, update: Update, cx: &mut Context) -> Progress {
        let Event::Attached(attached) = &update.event else {
            return Progress::Waiting(self);
        };
        let words = cx.words();
        let code = update.view.code;
        let address = self
            .address
            .as_ref()
            .map(|own| attached.public_url.as_ref().unwrap_or(own));
        let invite = address.map(|address| invitation::invite(address, code));
        let backdrop = invite.is_none().then(Backdrop::default);
        cx.frame.entered = Some(Box::new(invitation::entered(
            code,
            self.visit.seat(),
            invite.as_ref(),
            words,
        )));

        let opening = Opening {
            voice: cx.presenter.voice(),
            invite: invite.filter(|_| !self.visit.is_shared()),
            is_shared: self.visit.is_shared(),
            first_layout: FirstLayout::Random,
            seed: cx.seed,
        };
        let last_visit = self.visit.seat().and_then(|seat| seat.bookmark.as_ref());
        let (play, effects) = match &self.bookmark {
            Some(bookmark) => Play::reopen(update, opening, bookmark, cx.now),
            None => Play::resume(update, opening, last_visit, cx.now),
        };
        let game = LiveGame::begin(play, self.visit, effects, cx);
        Progress::Admitted(Room::open(game, self.review_step, backdrop, cx))
    }

    /// Puts a question in place of the refusal, if a password from the player could overcome it.
    fn ask_for_password(&self, refused: ErrorCode, cx: &mut Context) {
        if let Some(offer) = &self.password
            && let Some(text) = offer.reason_to_ask(refused, cx.words())
        {
            let cause = Cause::Password;
            cx.frame.failure = Some(Failure { cause, text });
        }
    }
}

fn read_partner(form: Option<PartnerForm>, words: &Words) -> Result<Option<Partner>, String> {
    let Some(PartnerForm { nick, token }) = form else {
        return Ok(None);
    };
    let nick = read_nick(&nick, words)?;
    Ok(Some(Partner { nick, token }))
}

/// Whoever gives no name gets the usual one.
fn read_nick(typed: &str, words: &Words) -> Result<Nick, String> {
    let parsed = match read_text(typed) {
        Err(BadText::Empty) => say!(words, "default-nick").parse(),
        parsed => parsed,
    };
    parsed.map_err(|fault| bad_text(words, fault))
}
