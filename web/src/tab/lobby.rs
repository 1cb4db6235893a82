//! The screen outside any room. It asks about rooms: for an invitation, and for the list of games.

use battleship_play::{
    Bulletin, Inquiry, LostSeat,
    narrate::{Listing, person, refusal, spelled},
    pasted::{SeatInLink, game_in},
};
use battleship_protocol::{
    ClientMessage, ErrorCode, Phase, Request, ServerMessage, Standings, Status, StatusQuery, Token,
    TournamentPhase,
};
use battleship_words::{Words, say};

use super::{context::Context, input::TabInput};
use crate::channel::{
    FinishedGame, InquireRequest, PageMessage, PageRequest, RoomInfo, RoomState, Row, SeatChange,
};

#[derive(Default)]
pub struct Lobby {
    query: Option<Query>,
}

impl Lobby {
    pub fn handle(&mut self, input: TabInput, cx: &mut Context) {
        match input {
            TabInput::Page(PageMessage(PageRequest::Look { tag, text })) => {
                self.query = Query::look(tag, &text, cx);
            }
            TabInput::Page(PageMessage(PageRequest::Inquire(request))) => {
                self.query = Query::inquire(*request, cx);
            }
            TabInput::Server(message) => {
                self.query = self.query.take().and_then(|query| query.hear(message, cx));
            }
            TabInput::Page(_) | TabInput::Tick => {}
        }
    }
}

/// A question to the server that awaits its answer. The page's next message is read only after that.
enum Query {
    Look { tag: u32, token: Option<Token> },
    Inquiry(Box<Inquiry>),
}

impl Query {
    /// `None` if the text can be answered without the server.
    fn look(tag: u32, text: &str, cx: &mut Context) -> Option<Self> {
        let words = cx.words();
        let Some(mention) = game_in(text) else {
            let why = say!(words, "web-not-a-code");
            cx.frame.found = Some(Box::new(nothing(tag, RoomState::Unknown, why)));
            return None;
        };
        let token = match mention.seat {
            SeatInLink::Absent => None,
            SeatInLink::Whole(token) => Some(token),
            SeatInLink::CutShort => {
                let why = say!(words, "fault-seat-link");
                cx.frame.found = Some(Box::new(nothing(tag, RoomState::CutShort, why)));
                return None;
            }
        };
        let query = ClientMessage::Status(StatusQuery::new(mention.code, token));
        cx.requests.push(Request::new(query));
        Some(Self::Look { tag, token })
    }

    /// `None` if the server need not be asked.
    fn inquire(request: InquireRequest, cx: &mut Context) -> Option<Self> {
        let seat = request.stored.into_listed_seat(&request.key, cx.words())?;
        go_on(Box::new(Inquiry::new(seat, request.removal)), cx)
    }

    /// Takes the server's answer, and gives what is left to do.
    fn hear(self, message: ServerMessage, cx: &mut Context) -> Option<Self> {
        let words = cx.words();
        match (self, message) {
            (Self::Inquiry(mut inquiry), message) => {
                cx.frame.keep_earlier = inquiry.hear(message).map(FinishedGame::of);
                return go_on(inquiry, cx);
            }
            (Self::Look { tag, token }, ServerMessage::Status(status)) => {
                cx.frame.found = Some(Box::new(found(tag, token, &status, words)));
            }
            (Self::Look { tag, token }, ServerMessage::Tournament(state)) => {
                let bulletin = Bulletin {
                    words,
                    state: &state,
                };
                cx.frame.found = Some(Box::new(found_tournament(tag, token, bulletin)));
            }
            (Self::Look { tag, token }, ServerMessage::Error(error)) => {
                let (room, why) = match error.code {
                    ErrorCode::UnknownCode | ErrorCode::SeatDenied if token.is_some() => {
                        (RoomState::Unknown, say!(words, "seat-link-dead"))
                    }
                    ErrorCode::UnknownCode | ErrorCode::Removed => {
                        (RoomState::Unknown, refusal(words, error.code))
                    }
                    code => (RoomState::Unavailable, refusal(words, code)),
                };
                cx.frame.found = Some(Box::new(nothing(tag, room, why)));
            }
            (look, _) => return Some(look),
        }
        None
    }
}

/// Asks the inquiry's next question, or else gives its row.
fn go_on(inquiry: Box<Inquiry>, cx: &mut Context) -> Option<Query> {
    let words = cx.words();
    let row = &inquiry.row;
    if let Some(request) = inquiry.request() {
        cx.requests.push(request);
        return Some(Query::Inquiry(inquiry));
    }
    cx.frame.seat = Some(Box::new(SeatChange::of(&row.seat)));
    let removal = row.removal();
    cx.frame.row = Some(Box::new(Row {
        token: row.seat.token,
        title: row.title(words),
        state: row.state(words),
        spelled: spelled(words, row.seat.code?.as_str()),
        is_my_move: row.is_my_move(),
        removal,
        question: removal.and_then(|removal| removal.question(words)),
    }));
    None
}

fn found(tag: u32, token: Option<Token>, status: &Status, words: &Words) -> RoomInfo {
    let listing = Listing::of(status, words);
    let with_label = |lost: LostSeat| {
        let label = say!(words, "web-ask-for-seat", nick = person(words, &lost.nick));
        (lost.seat, label)
    };
    RoomInfo {
        tag,
        room: match status.phase {
            Phase::Waiting => RoomState::Open,
            Phase::Placing | Phase::Battle => RoomState::Full,
            Phase::Over => RoomState::Over,
        },
        code: Some(status.code),
        token,
        title: listing.title,
        state: listing.state,
        rules: listing.rules,
        lost_seats: LostSeat::all_in(status)
            .into_iter()
            .map(with_label)
            .collect(),
    }
}

fn found_tournament(tag: u32, token: Option<Token>, bulletin: Bulletin<'_>) -> RoomInfo {
    let standings = bulletin.standings();
    let is_full = standings.players.len() >= Standings::MOST_PLAYERS;
    let (room, state) = match standings.phase {
        TournamentPhase::Over => (RoomState::ClosedTournament, bulletin.headline()),
        _ if !standings.open => (
            RoomState::ClosedTournament,
            refusal(bulletin.words, ErrorCode::TournamentClosed),
        ),
        _ if is_full => (
            RoomState::ClosedTournament,
            refusal(bulletin.words, ErrorCode::TournamentFull),
        ),
        _ => (
            RoomState::Tournament,
            say!(bulletin.words, "tournament-open"),
        ),
    };
    RoomInfo {
        code: Some(standings.code),
        token,
        title: bulletin.title(),
        rules: bulletin.rules(),
        ..nothing(tag, room, state)
    }
}

fn nothing(tag: u32, room: RoomState, why: String) -> RoomInfo {
    RoomInfo {
        tag,
        room,
        code: None,
        token: None,
        title: String::new(),
        state: why,
        rules: Vec::new(),
        lost_seats: Vec::new(),
    }
}
