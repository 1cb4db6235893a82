//! A seat as the page stores it. Every released form must stay readable.

use std::time::Duration;

use battleship_play::{SavedSeat, SeatLife, SeatState};
use battleship_protocol::{Code, Nick, Token};
use battleship_words::{Words, say};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::SeatKey;
#[cfg(test)]
use super::ts;

/// The parts that the page does not read itself. One that is damaged must not cost the seat.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default)]
pub struct StoredSeat {
    #[cfg_attr(test, ts(as = "Option<ts::Opaque>"))]
    life: Value,
    /// All that release 21f7517 kept of a seat's life.
    #[cfg_attr(test, ts(as = "Option<ts::Opaque>"))]
    closed: Value,
    #[cfg_attr(test, ts(as = "Option<ts::Opaque>"))]
    bookmark: Value,
    /// The first of them is enough.
    #[cfg_attr(test, ts(as = "Option<ts::Opaque>"))]
    unanswered: Value,
}

impl StoredSeat {
    /// For a seat that is not being entered. A damaged name must not cost it, so the usual one stands in.
    pub fn into_listed_seat(self, key: &SeatKey, words: &Words) -> Option<SavedSeat> {
        let usual_nick = || say!(words, "default-nick").parse().ok();
        let nick = key.nick.parse().ok().or_else(usual_nick)?;
        Some(self.into_seat(key, nick))
    }

    pub fn into_seat(self, key: &SeatKey, nick: Nick) -> SavedSeat {
        let state = if self.closed == true {
            SeatState::Finished
        } else {
            SeatState::Open
        };
        SavedSeat {
            token: key.token,
            device: key.device,
            nick,
            code: Some(key.code),
            life: serde_json::from_value(self.life).unwrap_or(SeatLife::of(state)),
            bookmark: serde_json::from_value(self.bookmark).ok(),
            unanswered: serde_json::from_value(self.unanswered).unwrap_or_default(),
        }
    }
}

/// The answer to a subscription.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Subscribed {
    /// Nothing is left to do for this seat.
    Done(#[cfg_attr(test, ts(as = "String"))] Token),
    /// The server will not notify this browser.
    Refused,
    /// The server cannot say just now.
    Later,
}

/// What the page is to write over the seat with this token. The other parts stay as they are.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SeatChange {
    #[cfg_attr(test, ts(as = "String"))]
    token: Token,
    #[cfg_attr(test, ts(as = "Option<String>"))]
    code: Option<Code>,
    #[cfg_attr(test, ts(as = "String"))]
    nick: Nick,
    #[cfg_attr(test, ts(as = "ts::Opaque"))]
    life: SeatLife,
    /// It is not listed.
    closed: bool,
    /// From when the player was last in the room. `None` is for ever.
    inquire_for_ms: Option<u64>,
    keep_for_ms: Option<u64>,
}

impl SeatChange {
    /// Whether the seat is still as this says. Its retention follows from what is compared.
    pub fn is_true_of(&self, seat: &SavedSeat) -> bool {
        (self.token, self.code, self.closed) == (seat.token, seat.code, !seat.is_listed())
            && self.nick == seat.nick
            && self.life == seat.life
    }

    pub fn of(seat: &SavedSeat) -> Self {
        let in_ms = |span: Duration| span.as_millis().try_into().ok();
        let retention = seat.retention();
        Self {
            token: seat.token,
            code: seat.code,
            nick: seat.nick.clone(),
            life: seat.life.clone(),
            closed: !seat.is_listed(),
            inquire_for_ms: in_ms(retention.inquire_for),
            keep_for_ms: in_ms(retention.keep_for),
        }
    }
}
