//! Looking at a room without entering it: for an invitation, and for the list of one's games.

use battleship_play::{
    narrate::{Listing, refusal, spelled},
    pasted::code_in,
};
use battleship_protocol::{
    ClientMessage, ErrorCode, Id, Phase, Refusal, Request, Status, StatusQuery, Token,
};
use battleship_words::say;

use super::{Answer, Tab, Whereabouts};
use crate::channel::{Found, Vacancy};

impl Tab {
    pub(super) fn look(&self, tag: u32, typed: &str, token: Option<Token>, answer: &mut Answer) {
        if !matches!(self.whereabouts, Whereabouts::Outside) {
            return;
        }
        let Some(code) = code_in(typed) else {
            let why = say!(self.voice.words, "web-not-a-code");
            answer.frame.found = Some(nothing(tag, Vacancy::Unknown, why));
            return;
        };
        let mut request = Request::new(ClientMessage::Status(StatusQuery::new(code, token)));
        request.id = Some(u64::from(tag).into());
        answer.requests.push(request);
    }

    pub(super) fn found(&self, status: &Status, answer: &mut Answer) {
        let listing = Listing::of(status, self.voice.words);
        answer.frame.found = Some(Found {
            tag: tag_of(status.id.as_ref()),
            room: match status.phase {
                Phase::Waiting => Vacancy::Open,
                Phase::Placing | Phase::Battle => Vacancy::Full,
                Phase::Over => Vacancy::Over,
            },
            code: Some(status.code),
            spelled: spelled(self.voice.words, status.code.as_str()),
            title: listing.title,
            state: listing.state,
            rules: listing.rules,
            is_my_move: listing.is_my_move,
        });
    }

    pub(super) fn not_found(&self, reason: &Refusal, answer: &mut Answer) {
        let room = match reason.code {
            ErrorCode::UnknownCode => Vacancy::Unknown,
            _ => Vacancy::Unavailable,
        };
        let why = refusal(self.voice.words, reason.code);
        answer.frame.found = Some(nothing(tag_of(reason.id.as_ref()), room, why));
    }
}

fn tag_of(id: Option<&Id>) -> u32 {
    let number = serde_json::to_value(id).ok().and_then(|id| id.as_u64());
    number
        .and_then(|number| number.try_into().ok())
        .unwrap_or_default()
}

fn nothing(tag: u32, room: Vacancy, why: String) -> Found {
    Found {
        tag,
        room,
        code: None,
        spelled: String::new(),
        title: String::new(),
        state: why,
        rules: Vec::new(),
        is_my_move: false,
    }
}
