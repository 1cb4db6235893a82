//! What a device keeps of a seat. Front ends store it, so every released form must stay readable.

use std::time::Duration;

use battleship_protocol::{
    ClientMessage, Code, ErrorCode, Event, Nick, Phase, RecordQuery, Request, Seat, Status, Token,
    TournamentPhase, TournamentState, View,
};
use serde::{Deserialize, Serialize};

use super::{EntranceNews, Partner};
use crate::{Bookmark, News, Pending, Record, tournament::RECORD_ID};

const DAY: Duration = Duration::from_secs(86_400);

/// How long a finished game is watched for an offer of a rematch. It ends well before a server
/// deletes the room, since asking about a deleted one counts as guessing a code.
const FINISHED_WATCHED: Duration = DAY.saturating_mul(14);

/// As long as a server keeps a finished game, whose link still leads back into it.
const UNLISTED_KEPT: Duration = DAY.saturating_mul(30);

#[derive(Debug, Clone, PartialEq)]
pub struct SavedSeat {
    /// The secret that proves the seat is this player's.
    pub token: Token,
    /// Tells this device from others that have the token.
    pub device: Option<Token>,
    pub nick: Nick,
    /// `None` until the server has answered a `create`.
    pub code: Option<Code>,
    pub life: SeatLife,
    /// What the player has seen. `None` until they have been in the room.
    pub bookmark: Option<Bookmark>,
    pub unanswered: Vec<Pending>,
}

/// The part of a seat that can change while its player is not in the room.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatLife {
    pub state: SeatState,
    pub opponent: Option<Nick>,
    /// The opponent plays on this device too. This seat is then the room's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<Partner>,
    /// `None` unless it is a place in a tournament. Then: the rooms of its games that this device has yet to record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tournament: Option<Vec<Code>>,
    /// The opponent is the computer or the partner, so nobody waits elsewhere or offers a rematch.
    pub(super) is_solo: bool,
    /// How many of the room's games, or the player's in a tournament, from the first, this device has recorded.
    pub(super) counted: u32,
    /// The finished game whose row the player has removed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dismissed: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    /// No server is known to have accepted the token.
    New,
    /// The token is from a private link, and may be wrong.
    Moving,
    /// The opponent is being asked to give this seat to the token.
    Asking(Seat),
    /// A game is under way, or has an ending or an offer for the player to see.
    #[default]
    Open,
    /// No game can begin there without the player.
    Finished,
    /// The server no longer has the room. It is listed until the player dismisses it.
    Gone,
    /// It was asked for, and refused or taken back. This too is listed until it is dismissed.
    Denied,
    /// It is not listed, or asked about. Its link still tries the token.
    Closed,
    /// There is no seat: the front end deletes it.
    Void,
}

/// For how long a seat needs looking after, from when its player was last in the room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Retention {
    /// Until then, each listing of the player's games makes an [`Inquiry`](crate::Inquiry).
    pub inquire_for: Duration,
    pub keep_for: Duration,
}

impl SeatLife {
    /// The life of a seat of which nothing else is known.
    pub fn of(state: SeatState) -> Self {
        Self {
            state,
            ..Self::default()
        }
    }
}

impl SavedSeat {
    /// A seat to save before its token is sent, since a server may accept it and its answer be lost.
    pub fn new(token: Token, nick: Nick, code: Option<Code>, state: SeatState) -> Self {
        Self {
            token,
            device: None,
            nick,
            code,
            life: SeatLife::of(state),
            bookmark: None,
            unanswered: Vec::new(),
        }
    }

    /// Whether it is a player's place in a tournament, or its organiser's.
    pub fn is_in_tournament(&self) -> bool {
        self.life.tournament.is_some()
    }

    /// Whether it belongs in the list of the player's games.
    pub fn is_listed(&self) -> bool {
        match self.life.state {
            _ if self.code.is_none() || self.life.dismissed.is_some() => false,
            SeatState::Finished => !self.unanswered.is_empty() || self.has_offered_rematch(),
            SeatState::Closed | SeatState::Void => false,
            _ => true,
        }
    }

    /// Release 21f7517 took such a seat for finished.
    fn has_offered_rematch(&self) -> bool {
        let bookmark = self.bookmark.as_ref();
        bookmark.is_some_and(|seen| seen.phase == Phase::Over && seen.is_ready)
    }

    fn has_nothing_to_come(&self) -> bool {
        self.life.is_solo || self.life.tournament.as_ref().is_some_and(Vec::is_empty)
    }

    /// Whether somebody at another device may yet do something there that its player should hear of.
    pub fn may_bring_news(&self) -> bool {
        let is_alone = self.life.is_solo || self.life.partner.is_some();
        !is_alone && !self.is_in_tournament() && !self.retention().inquire_for.is_zero()
    }

    pub fn retention(&self) -> Retention {
        let (inquire_for, keep_for) = match self.life.state {
            SeatState::Void => (Duration::ZERO, Duration::ZERO),
            _ if self.code.is_none() => (Duration::ZERO, UNLISTED_KEPT),
            SeatState::Closed => (Duration::ZERO, UNLISTED_KEPT),
            SeatState::Finished if !self.is_listed() && self.has_nothing_to_come() => {
                (Duration::ZERO, UNLISTED_KEPT)
            }
            SeatState::Finished if !self.is_listed() => (FINISHED_WATCHED, UNLISTED_KEPT),
            SeatState::Gone | SeatState::Denied => (Duration::ZERO, Duration::MAX),
            _ => (Duration::MAX, Duration::MAX),
        };
        Retention {
            inquire_for,
            keep_for,
        }
    }

    /// Takes in what the seat's own server has said during a visit. A record must be saved first.
    ///
    /// It gives the request for the next of the room's earlier games that this device lacks.
    pub fn note_news(&mut self, news: &EntranceNews) -> Option<Request> {
        match news {
            // It changes nothing that a seat keeps.
            EntranceNews::Room(News::Update(update))
                if matches!(update.event, Event::Shot(_)) && update.view.phase == Phase::Battle => {
            }
            EntranceNews::Room(News::Update(update)) => {
                self.note_view(&update.view);
                let has_arrived = matches!(update.event, Event::Attached(_));
                let earlier_games = update.view.game.saturating_sub(1);
                return self.ask_for_record(earlier_games).filter(|_| has_arrived);
            }
            EntranceNews::Tournament(state) => {
                self.life.dismissed = None;
                self.note_tournament(state, true);
                return self.ask_for_record(0);
            }
            EntranceNews::Room(News::Refused(refusal)) if refusal.id == Some(RECORD_ID.into()) => {
                let is_skipped = refusal.code == ErrorCode::UnknownCode && self.skip_record();
                return self.ask_for_record(0).filter(|_| is_skipped);
            }
            EntranceNews::Record { record, current } => {
                let is_the_next = self.note_record(record);
                return self
                    .ask_for_record(current.saturating_sub(1))
                    .filter(|_| is_the_next);
            }
            EntranceNews::TurnedAway(why) => self.note_refusal(why.code()),
            EntranceNews::Full(_) => self.note_refusal(ErrorCode::GameFull),
            EntranceNews::Room(_) | EntranceNews::Waiting => {}
        }
        None
    }

    /// `is_seen` says that the player has the state in front of them.
    pub(super) fn note_tournament(&mut self, state: &TournamentState, is_seen: bool) {
        self.code = Some(state.standings.code);
        if let Some((_, me)) = state.you.and_then(|you| state.standings.find(you)) {
            self.nick = me.nick.clone();
        }
        // A restore from a backup can undo a game.
        self.life.counted = self.life.counted.min(state.played.len() as u32);
        self.life.tournament = Some(state.played[self.life.counted as usize..].to_vec());
        let is_over = state.standings.phase == TournamentPhase::Over;
        self.life.dismissed.take_if(|_| !is_over);
        // The organiser may yet want its results, so theirs stays listed until they dismiss it.
        let has_been_seen = (is_seen && !state.organiser) || self.life.state == SeatState::Finished;
        let is_done_with = is_over && (has_been_seen || self.life.dismissed.is_some());
        self.life.state = if is_done_with {
            SeatState::Finished
        } else {
            SeatState::Open
        };
    }

    /// Goes on to the next of a tournament's games, and says whether one was awaited.
    pub(super) fn skip_record(&mut self) -> bool {
        let Some(rooms) = self
            .life
            .tournament
            .as_mut()
            .filter(|rooms| !rooms.is_empty())
        else {
            return false;
        };
        rooms.remove(0);
        self.life.counted += 1;
        true
    }

    fn note_view(&mut self, view: &View) {
        self.code = Some(view.code);
        self.life.dismissed = None;
        let mut status = Status::of(view);
        if self.life.partner.is_some() {
            status.seat = Some(Seat::Creator);
        } else if let Some(me) = view.me() {
            self.nick = me.nick.clone();
        }
        self.note_status(&status);
    }

    /// Takes in what the player has been shown, and what they have done that has no answer yet.
    pub fn note_progress(&mut self, bookmark: Bookmark, unanswered: &[Pending]) {
        let is_settled = bookmark.phase == Phase::Over && !bookmark.is_ready;
        if is_settled && self.life.state == SeatState::Open {
            self.life.state = SeatState::Finished;
        }
        self.bookmark = Some(bookmark);
        unanswered.clone_into(&mut self.unanswered);
    }

    /// Takes note of a record that the front end has saved, and says if it was the next one lacking.
    pub fn note_record(&mut self, record: &Record) -> bool {
        if let Some(rooms) = &self.life.tournament {
            return rooms.first() == Some(&record.code) && self.skip_record();
        }
        let is_the_next = record.game.checked_sub(1) == Some(self.life.counted);
        if is_the_next {
            self.life.counted = record.game;
        }
        is_the_next
    }

    /// Takes in why the seat's own server would not let its token in, or say how its room stands.
    pub(super) fn note_refusal(&mut self, code: ErrorCode) {
        use SeatState::{Asking, Closed, Denied, Gone, Moving, New, Void};
        self.life.state = match (self.life.state, code) {
            // The server may have done what was asked, all the same.
            (_, ErrorCode::Unavailable | ErrorCode::Unknown) => return,
            (_, ErrorCode::RateLimited | ErrorCode::ServerFull | ErrorCode::Replaced) => return,
            (_, ErrorCode::SeatDenied) if self.is_listed() => Denied,
            (_, ErrorCode::SeatDenied | ErrorCode::Removed) => Void,
            (New | Moving | Asking(_), _) => Void,
            (_, ErrorCode::UnknownCode | ErrorCode::GameFull) if self.is_listed() => Gone,
            (_, ErrorCode::UnknownCode | ErrorCode::GameFull) => Closed,
            _ => return,
        };
    }

    pub(super) fn note_status(&mut self, status: &Status) {
        let player = |seat: Option<Seat>| status.players.get(seat?.index());
        let me = player(status.seat);
        let opponent = player(status.seat.map(Seat::other));
        let is_over = status.phase == Phase::Over;
        self.life.opponent = opponent.map(|them| them.nick.clone());
        let is_computer = opponent.is_some_and(|them| them.computer.is_some());
        self.life.is_solo = is_computer || self.life.partner.is_some();
        // A restore from a backup can undo an ending.
        self.life.counted = self.life.counted.min(games_finished(status));
        let is_asked = opponent.is_some_and(|them| them.asked_for);
        let is_outdated = |&mut game: &mut u32| !is_over || game != status.game;
        self.life.dismissed.take_if(is_outdated);

        let has_offered = me.is_some_and(|me| me.wants_rematch);
        let is_offered = opponent.is_some_and(|them| them.wants_rematch);
        let has_news = is_offered || is_asked || !self.has_seen_the_end_of(status.game);
        let is_settled = self.life.dismissed.is_some() || !has_news;
        self.life.state = if is_over && is_settled && !has_offered {
            SeatState::Finished
        } else {
            SeatState::Open
        };
    }

    fn has_seen_the_end_of(&self, game: u32) -> bool {
        let bookmark = self.bookmark.as_ref();
        bookmark.is_some_and(|seen| seen.game == game && seen.phase == Phase::Over)
    }

    /// Asks for the first of these games that this device lacks. A tournament's place knows its own.
    pub(super) fn ask_for_record(&self, games_finished: u32) -> Option<Request> {
        if let Some(rooms) = &self.life.tournament {
            let query = RecordQuery::new(*rooms.first()?, self.token, 1);
            let mut request = Request::new(ClientMessage::Record(query));
            request.id = Some(RECORD_ID.into());
            return Some(request);
        }
        if self.life.counted >= games_finished {
            return None;
        }
        let query = RecordQuery::new(self.code?, self.token, self.life.counted + 1);
        Some(Request::new(ClientMessage::Record(query)))
    }
}

pub(super) fn games_finished(status: &Status) -> u32 {
    match status.phase {
        Phase::Over => status.game,
        _ => status.game.saturating_sub(1),
    }
}
