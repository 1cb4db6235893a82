//! A front end that decides nothing: it stores what it is told to, and carries messages.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Instant,
};

use battleship_protocol::{ErrorCode, Event, Phase, Request, ServerMessage, Ship, Update};

use super::room::{Connection, code};
use crate::{
    Bookmark, Cue, Effect, Entrance, EntranceNews, FirstLayout, Move, News, Pending, Play, Record,
    SavedSeat, Sound,
    tests::table::{opening, spoken},
};

pub struct Device {
    /// Like a page, whose play is lost with each connection. Else it is like a terminal.
    pub is_thin: bool,
    pub seat: SavedSeat,
    pub records: BTreeMap<String, Record>,
    /// The games whose ending it has shown.
    pub endings_shown: BTreeSet<u32>,
    /// By its id, each move that is settled, and what was said if it was not made.
    pub outcomes: BTreeMap<u64, Option<String>>,
    pub visit: Option<Visit>,
    visits: u64,
}

pub struct Visit {
    entrance: Entrance,
    pub play: Option<Play>,
    /// The player has pressed something, and is not in the room yet.
    pub is_pressed: bool,
    /// What a page keeps from one connection to the next.
    pub bookmark: Option<Bookmark>,
}

impl Device {
    pub fn new(seat: SavedSeat, is_thin: bool) -> Self {
        Self {
            is_thin,
            seat,
            records: BTreeMap::new(),
            endings_shown: BTreeSet::new(),
            outcomes: BTreeMap::new(),
            visit: None,
            visits: 0,
        }
    }

    pub fn open(&mut self, is_pressed: bool, link: &mut Connection) {
        let mut entrance = Entrance::to_seat(&self.seat, code(), is_pressed);
        *link = Connection::default();
        link.up.push_back(entrance.greet());
        self.visit = Some(Visit {
            entrance,
            play: None,
            is_pressed,
            bookmark: None,
        });
    }

    pub fn leave(&mut self, link: &mut Connection) {
        self.visit = None;
        *link = Connection::default();
    }

    /// Whatever was on its way is lost, and the link is made again.
    pub fn cut(&mut self, link: &mut Connection, now: Instant) {
        let Some(visit) = &mut self.visit else { return };
        *link = Connection::default();
        if self.is_thin {
            visit.play = None;
            visit.entrance = Entrance::to_seat(&self.seat, code(), visit.is_pressed);
        }
        link.up.push_back(visit.entrance.greet());
        let effects = visit
            .play
            .as_mut()
            .map(|play| play.receive(News::Lost, now));
        self.carry_out(effects.unwrap_or_default(), link);
    }

    pub fn make(&mut self, id: u64, what: Move, link: &mut Connection, now: Instant) {
        let visit = self.visit.as_mut().unwrap();
        let seen = visit.bookmark.as_ref().unwrap().position();
        let pending = Pending { id, seen, what };
        self.seat.unanswered.push(pending.clone());
        let effects = visit.play.as_mut().map(|play| play.make(pending, now));
        self.carry_out(effects.unwrap_or_default(), link);
    }

    /// Takes the oldest message. `None` if there is none.
    pub fn hear(&mut self, link: &mut Connection, now: Instant) -> Option<()> {
        let message: ServerMessage = link.down.pop_front()?;
        let visit = self.visit.as_mut()?;
        let news = visit.entrance.hear(message, now);
        if visit.entrance.greet_at().is_some() {
            link.up.push_back(visit.entrance.greet());
        }
        let Some(news) = news else { return Some(()) };
        let request: Option<Request> = self.seat.note_news(&news);
        link.up.extend(request);
        match news {
            EntranceNews::Room(News::Update(update)) => {
                let effects = self.take_update(*update, now);
                self.carry_out(effects, link);
            }
            EntranceNews::Room(news) => {
                let effects = visit.play.as_mut().unwrap().receive(news, now);
                self.carry_out(effects, link);
            }
            EntranceNews::Record { record, .. } => self.keep(*record),
            EntranceNews::TurnedAway(why) => {
                assert_eq!(why.code(), ErrorCode::Replaced);
                self.leave(link);
            }
            other => panic!("{other:?}"),
        }
        Some(())
    }

    fn take_update(&mut self, update: Update, now: Instant) -> Vec<Effect> {
        let visit = self.visit.as_mut().unwrap();
        visit.is_pressed = false;
        if let Some(play) = &mut visit.play {
            let begins_battle =
                matches!(update.event, Event::Placed { .. }) && update.view.phase == Phase::Battle;
            let on_show = own_ships(play);
            let effects = play.receive(News::Update(Box::new(update)), now);
            let is_explained = effects
                .iter()
                .filter_map(spoken)
                .any(|it| it.contains("too late"));
            assert!(!begins_battle || is_explained || own_ships(play) == on_show);
            return effects;
        }
        self.visits += 1;
        let mut opening = opening(FirstLayout::Random);
        opening.seed = self.visits << 8 | u64::from(self.seat.device.unwrap().as_bytes()[0]);
        let (mut play, mut effects) = match &visit.bookmark {
            Some(bookmark) => Play::reopen(update, opening, bookmark, now),
            None => Play::resume(update, opening, self.seat.bookmark.as_ref(), now),
        };
        for pending in self.seat.unanswered.clone() {
            effects.extend(play.make(pending, now));
        }
        visit.play = Some(play);
        effects
    }

    fn carry_out(&mut self, effects: Vec<Effect>, link: &mut Connection) {
        let mut is_refusing = false;
        let mut reason = None;
        for effect in effects {
            match effect {
                Effect::Send(request) => link.up.push_back(*request),
                Effect::Sound(Cue {
                    sound: Sound::Refusal,
                    ..
                }) => is_refusing = true,
                Effect::Announce(said) => {
                    assert!(
                        !said.text.contains("has lost the latest moves"),
                        "{}",
                        said.text
                    );
                    reason = std::mem::take(&mut is_refusing).then_some(said.text);
                }
                Effect::Settled(id) => {
                    self.seat.unanswered.retain(|pending| pending.id != id);
                    assert!(self.outcomes.insert(id, reason.take()).is_none());
                }
                Effect::Keep(record) => {
                    self.seat.note_record(&record);
                    self.keep(*record);
                }
                _ => {}
            }
        }
        if let Some(visit) = &mut self.visit
            && let Some(play) = &visit.play
        {
            assert_eq!(self.seat.unanswered.len(), play.unanswered().len());
            self.seat.note_progress(play.bookmark(), play.unanswered());
            visit.bookmark = Some(play.bookmark());
            self.endings_shown
                .extend(play.view().winner.map(|_| play.view().game));
        }
    }

    pub fn keep(&mut self, record: Record) {
        self.records.insert(record.name_with_ending(), record);
    }
}

fn own_ships(play: &Play) -> Vec<Option<Ship>> {
    play.shown_view().me().unwrap().ships.clone()
}
