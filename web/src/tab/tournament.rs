//! The screen of a tournament: its hall, or in front of that one of its games.

use std::{mem, ops::ControlFlow, time::Instant};

use battleship_play::{
    Announcement, Bookmark, Effect, Entrance, Hall, Invite, News, Play, Sheet, Sound, Tone,
    narrate::bad_text, read_text,
};
use battleship_protocol::{
    Activity, ClientMessage, Code, Nick, Order, Phase, PlayerNumber, Request, ServerMessage, Token,
    TournamentPhase, TournamentState,
};
use battleship_words::say;

use super::{
    context::Context,
    cost::Cost,
    entering::{Entering, Progress},
    input::TabInput,
    invitation,
    room::Room,
    visit::{Heard, Visit},
};
use crate::{
    channel::{
        Download, HallClock, HallRequest, HallScene, PageMessage, PageRequest, PrivateLink,
        SeatChange,
    },
    picture::{self, Backdrop},
};

const ADDED_MINUTES: u32 = 5;

enum Stage {
    /// With what the page has been sent of the hall, if anything.
    Hall(Option<Box<HallScene>>),
    Entering(Box<Entering>),
    Room(Box<Room>),
}

/// What the page is to get once the latest order has been carried out.
enum Awaited {
    Link(PlayerNumber, Token),
    Sheet(Sheet),
}

pub struct Tournament {
    visit: Visit,
    hall: Hall,
    stage: Stage,
    invite: Invite,
    awaited: Option<Awaited>,
    /// The game that the page showed before its link was lost, and how far it had got there.
    resumed: Option<(Code, Option<Bookmark>)>,
    /// What the page has been told to store.
    stored_seat: Option<SeatChange>,
}

impl Tournament {
    pub fn open(
        visit: Visit,
        state: TournamentState,
        address: &str,
        resumed: Option<(Code, Option<Bookmark>)>,
        cx: &mut Context,
    ) -> Box<Self> {
        let code = state.standings.code;
        let invite = invitation::invite(state.public_url.as_deref().unwrap_or(address), code);
        // A QR code is costly, and a player's page shows none.
        let shown = (state.organiser || state.you.is_none()).then_some(&invite);
        cx.frame.admitted = Some(Box::new(invitation::entered(
            code,
            visit.seat(),
            shown,
            cx.words(),
        )));
        let last_room = resumed.as_ref().map(|&(room, _)| room);
        let mut tournament = Box::new(Self {
            visit,
            hall: Hall::open(state, last_room, cx.presenter.voice(), cx.now),
            stage: Stage::Hall(None),
            invite,
            awaited: None,
            resumed,
            stored_seat: None,
        });
        tournament.follow_up(true, cx);
        tournament
    }

    /// Breaks if the server has put the tab out of the tournament, or out of its game.
    pub fn handle(&mut self, input: TabInput, cx: &mut Context) -> ControlFlow<()> {
        let mut has_news = false;
        match input {
            TabInput::Server(message) if self.is_for_the_hall(&message) => {
                self.hear(message, cx)?;
                has_news = true;
            }
            TabInput::Server(ServerMessage::Update(update))
                if Some(update.view.code) != self.hall.place().room() => {}
            TabInput::Page(PageMessage(PageRequest::Hall { what })) => self.answer(what, cx),
            input => {
                // The page may have slept, and its own clock with it.
                has_news = matches!(input, TabInput::Page(PageMessage(PageRequest::Ping)));
                self.visit.tick(cx);
                self.pass_to_stage(input, cx)?;
            }
        }
        self.follow_up(has_news, cx);
        ControlFlow::Continue(())
    }

    pub fn wake_at(&self) -> Option<Instant> {
        let of_stage = match &self.stage {
            Stage::Hall(_) => None,
            Stage::Entering(entering) => entering.wake_at(),
            Stage::Room(room) => room.wake_at(),
        };
        [of_stage, self.hall.wake_at(), self.visit.wake_at()]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn cost<'a>(&'a self, input: &'a TabInput) -> Cost<'a> {
        match (input, &self.stage) {
            (TabInput::Server(ServerMessage::Tournament(_)), _) if self.awaited.is_some() => {
                Cost::Study
            }
            (_, Stage::Room(room)) => room.cost(input),
            _ => Cost::usual(input),
        }
    }

    fn is_for_the_hall(&self, message: &ServerMessage) -> bool {
        match message {
            ServerMessage::Update(_) => false,
            ServerMessage::Error(refusal) => {
                Hall::owns(refusal) || self.hall.place().room().is_none()
            }
            _ => true,
        }
    }

    fn hear(&mut self, message: ServerMessage, cx: &mut Context) -> ControlFlow<()> {
        match self.visit.hear(message, cx) {
            Err(_) => return ControlFlow::Break(()),
            Ok(Some(Heard::Tournament(state))) => {
                let awaited = self.awaited.take_if(|_| state.id.is_some());
                self.hall.hear(*state, cx.now);
                self.deliver(awaited, cx);
            }
            Ok(Some(Heard::News(news))) => {
                self.awaited.take_if(|_| matches!(news, News::Refused(_)));
                self.hall.hear_trouble(&news);
            }
            Ok(None) => {}
        }
        ControlFlow::Continue(())
    }

    fn deliver(&self, awaited: Option<Awaited>, cx: &mut Context) {
        let bulletin = self.hall.bulletin();
        match awaited {
            Some(Awaited::Link(player, token)) => {
                let advice = say!(
                    cx.words(),
                    "web-reissue-advice",
                    other = bulletin.name(player)
                );
                self.offer_link(token, advice, cx);
            }
            Some(Awaited::Sheet(sheet)) => {
                let (name, text) = (sheet.file_name(bulletin), sheet.text(bulletin));
                cx.frame.download = Some(Box::new(Download { name, text }));
            }
            None => {}
        }
    }

    fn offer_link(&self, token: Token, advice: String, cx: &mut Context) {
        let shared = invitation::shared(&invitation::to_seat(&self.invite, token), cx.words());
        cx.frame.private_link = Some(Box::new(PrivateLink { advice, shared }));
    }

    fn answer(&mut self, request: HallRequest, cx: &mut Context) {
        let hall = &mut self.hall;
        match request {
            HallRequest::Start => hall.order(Order::StartTournament),
            HallRequest::AddTime => hall.order(Order::ExtendTournament {
                minutes: ADDED_MINUTES,
            }),
            HallRequest::End => hall.order(Order::EndTournament { now: false }),
            HallRequest::EndNow => hall.order(Order::EndTournament { now: true }),
            HallRequest::Admit { yes } => hall.order(Order::SetTournament {
                open: Some(yes),
                chat: None,
            }),
            HallRequest::Chat { yes } => hall.order(Order::SetTournament {
                open: None,
                chat: Some(yes),
            }),
            HallRequest::PlayToo { nick } => {
                if let Some(nick) = read_name(&nick, cx) {
                    hall.play_too(nick);
                }
            }
            HallRequest::Rename { player, nick } => {
                if let Some(nick) = read_name(&nick, cx) {
                    hall.order(Order::RenamePlayer { player, nick });
                }
            }
            HallRequest::Remove { player } => hall.order(Order::RemovePlayer { player }),
            HallRequest::Reissue { player, token } => {
                self.awaited = Some(Awaited::Link(player, token));
                hall.order(Order::ReissuePlace { player, token });
            }
            HallRequest::Download { sheet } => {
                self.awaited = Some(Awaited::Sheet(sheet));
                hall.order(Order::TournamentResults);
            }
            HallRequest::Transfer => {
                if let Some(seat) = self.visit.seat() {
                    self.offer_link(seat.token, say!(cx.words(), "web-private-advice"), cx);
                }
            }
            HallRequest::SitOut => {
                hall.order(Order::SitOut { out: true });
                hall.come_back();
            }
            HallRequest::PlayAgain => hall.order(Order::SitOut { out: false }),
            HallRequest::Watch { code } => hall.watch(code),
            HallRequest::ComeBack => hall.come_back(),
            HallRequest::StepOut => hall.step_out(),
            HallRequest::StepBackIn => hall.step_back_in(),
            HallRequest::Report => hall.report(cx.now),
        }
    }

    fn pass_to_stage(&mut self, input: TabInput, cx: &mut Context) -> ControlFlow<()> {
        self.stage = match mem::replace(&mut self.stage, Stage::Hall(None)) {
            Stage::Entering(entering) => match entering.handle(input, cx) {
                Progress::Waiting(entering) => Stage::Entering(entering),
                Progress::Admitted(room) => Stage::Room(room),
                Progress::InTournament(_) | Progress::Rejected => return ControlFlow::Break(()),
            },
            Stage::Room(mut room) => {
                room.handle(input, cx)?;
                Stage::Room(room)
            }
            hall @ Stage::Hall(_) => hall,
        };
        ControlFlow::Continue(())
    }

    /// Goes wherever the hall now says, and brings the page up to date.
    fn follow_up(&mut self, has_news: bool, cx: &mut Context) {
        self.hall.set_voice(cx.presenter.voice());
        if let Stage::Room(room) = &self.stage {
            self.hall.note_play(room.play(), cx.now);
        }
        let has_moved = self.hall.move_on(cx.now).is_some();
        if has_moved {
            self.change_stage(cx);
        }
        cx.present(self.hall.take_effects(), None);
        match &mut self.stage {
            Stage::Hall(shown) if has_news || has_moved => paint_hall(&self.hall, shown, cx),
            Stage::Room(room) => room.set_backdrop(backdrop(&self.hall, room.play()), cx),
            _ => {}
        }
        if has_news {
            let seat = self.visit.seat().map(SeatChange::of);
            if mem::replace(&mut self.stored_seat, seat.clone()) != seat {
                cx.frame.seat = seat.map(Box::new);
            }
        }
    }

    fn change_stage(&mut self, cx: &mut Context) {
        let place = self.hall.place();
        let resumed = self
            .resumed
            .take()
            .filter(|&(room, _)| Some(room) == place.room());
        self.stage = match Entrance::to_place(place, self.visit.seat()) {
            Some(entrance) => {
                let bookmark = resumed.and_then(|(_, bookmark)| bookmark);
                Stage::Entering(Entering::for_tournament(entrance, bookmark, cx))
            }
            None => {
                cx.requests.push(Request::new(ClientMessage::Leave));
                Stage::Hall(None)
            }
        };
    }
}

fn paint_hall(hall: &Hall, shown: &mut Option<Box<HallScene>>, cx: &mut Context) {
    let scene = Some(Box::new(picture::hall::scene(hall)));
    if *shown != scene {
        cx.frame.hall.clone_from(&scene);
        *shown = scene;
    }
    let is_over = hall.bulletin().standings().phase == TournamentPhase::Over;
    let left = hall.time_left(cx.now).filter(|_| !is_over);
    cx.frame.hall_clock = Some(HallClock {
        left_ms: left.map(|left| left.as_millis() as u64),
        is_running: hall.is_clock_running(),
    });
}

fn backdrop(hall: &Hall, play: &Play) -> Backdrop {
    let bulletin = hall.bulletin();
    let mut backdrop = Backdrop {
        is_organiser: bulletin.state.organiser,
        ..Backdrop::default()
    };
    if play.view().phase == Phase::Over {
        backdrop.may_sit_out = bulletin.can_sit_out() && !bulletin.is_sitting_out();
        let is_counted = bulletin
            .me()
            .is_some_and(|(_, me)| me.state != Activity::Playing);
        if is_counted {
            backdrop.own_rank = bulletin.own_rank();
        }
    }
    backdrop
}

/// `None` if it is no name, and the page is told why.
fn read_name(typed: &str, cx: &mut Context) -> Option<Nick> {
    let complain = |fault| {
        let complaint = Announcement::new(bad_text(cx.words(), fault), Tone::Bad);
        cx.present(
            vec![
                Effect::Sound(Sound::Refusal.into()),
                Effect::Announce(complaint),
            ],
            None,
        );
    };
    read_text(typed).map_err(complain).ok()
}
