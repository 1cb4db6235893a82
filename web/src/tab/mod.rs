//! What stands behind one open tab, for as long as its WebSocket lasts.

mod context;
mod cost;
mod entering;
mod hints;
mod input;
mod invitation;
mod live_game;
mod lobby;
mod notifications;
mod presenter;
mod replay;
mod reviewer;
mod room;
mod rules_form;
mod screen;
mod tally;
mod tournament;
mod visit;

use std::{mem, net::SocketAddr, time::Instant};

use battleship_play::Rejection;
use battleship_protocol::{Refusal, Request};
use battleship_words::Language;

use self::{context::Context, notifications::Notifications, presenter::Presenter, screen::Screen};
pub use self::{cost::Cost, input::TabInput};
use crate::channel::{Failure, Frame, PageMessage, PageRequest};

/// Enough for nearly every shot.
const USUAL_FRAME_BYTES: usize = 1000;

pub struct TabOutput {
    /// The text of a frame for the page.
    pub frame: Option<String>,
    /// For the server, in order, as any client would send them.
    pub requests: Vec<Request>,
}

/// A tab enters one room or one tournament at most. To go to another, the page opens a new WebSocket.
pub struct Tab {
    screen: Screen,
    notifications: Notifications,
    presenter: Presenter,
    may_create: bool,
    network_address: Option<SocketAddr>,
    seed: u64,
}

impl Tab {
    /// The frame that makes a page of another build load itself again.
    pub fn reload_frame() -> String {
        encode(&Frame {
            reload: true,
            ..Frame::default()
        })
    }

    /// The frame that tells a page why the server is closing its WebSocket.
    pub fn parting_frame(language: Language, refusal: &Refusal) -> String {
        let why = Rejection::parting(refusal);
        encode(&Frame {
            failure: Some(Failure::refusal(why.code(), why.text(language.words()))),
            ..Frame::default()
        })
    }

    /// The `seed` is for random fleets, and must come from a secure generator.
    pub fn new(language: Language, may_create: bool, seed: u64) -> Self {
        Self {
            screen: Screen::default(),
            notifications: Notifications::default(),
            presenter: Presenter::new(language),
            may_create,
            network_address: None,
            seed,
        }
    }

    /// Where other devices reach the server. Invitations give it in place of `localhost`.
    pub fn set_network_address(&mut self, address: SocketAddr) {
        self.network_address = Some(address);
    }

    pub fn handle(&mut self, input: TabInput, now: Instant) -> TabOutput {
        let is_ping = matches!(input, TabInput::Page(PageMessage(PageRequest::Ping)));
        if let TabInput::Page(PageMessage(PageRequest::Prefer(settings))) = input {
            self.presenter.apply(settings);
        }
        let mut cx = Context {
            now,
            presenter: self.presenter,
            may_create: self.may_create,
            network_address: self.network_address,
            seed: self.seed,
            frame: Frame::default(),
            requests: Vec::new(),
        };
        if let Some(input) = self.notifications.handle(input, &mut cx) {
            self.screen = mem::take(&mut self.screen).handle(input, &mut cx);
        }
        let has_news = cx.frame != Frame::default();
        TabOutput {
            frame: (has_news || is_ping).then(|| encode(&cx.frame)),
            requests: cx.requests,
        }
    }

    /// When [`TabInput::Tick`] is next needed.
    pub fn wake_at(&self) -> Option<Instant> {
        self.screen.wake_at()
    }

    pub fn cost<'a>(&'a self, input: &'a TabInput) -> Cost<'a> {
        self.screen.cost(input)
    }
}

fn encode(frame: &Frame) -> String {
    let mut text = Vec::with_capacity(USUAL_FRAME_BYTES);
    serde_json::to_writer(&mut text, frame).expect("frames have only string keys");
    String::from_utf8(text).expect("JSON is UTF-8")
}
