//! What a room tells its viewers.

use serde::{Deserialize, Serialize};

use super::{
    id::Id,
    text::ChatText,
    view::{ImpossibleView, View},
};
use crate::rules::{
    battle::{Seat, Shot},
    ship::Ship,
};

/// An event, and everything that the viewer may know after it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Update {
    /// The `id` of the message that this answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// How many stored changes the room has had. Chat and drafts are not counted, being private.
    pub seq: u64,
    /// What happened.
    pub event: Event,
    /// How things now stand.
    pub view: View,
}

impl Update {
    /// An update that repeats no `id`.
    pub fn new(seq: u64, event: Event, view: View) -> Self {
        Self {
            id: None,
            seq,
            event,
            view,
        }
    }

    pub(super) fn check(&self) -> Result<(), ImpossibleView> {
        self.view.check()?;
        let possible = match &self.event {
            Event::Attached(attached) => attached.shots.iter().all(|shot| self.view.shows(shot)),
            Event::Shot(shot) => self.view.shows(shot),
            _ => true,
        };
        if !possible {
            return Err(ImpossibleView("a shot that the grid does not show"));
        }
        Ok(())
    }
}

/// The answer to `record`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FinishedGame {
    /// The `id` of the message that this answers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// The asker's view when it ended.
    pub view: View,
    /// Its shots, in order.
    pub shots: Vec<Shot>,
}

impl FinishedGame {
    /// An answer that repeats no `id`.
    pub fn new(view: View, shots: Vec<Shot>) -> Self {
        Self {
            id: None,
            view,
            shots,
        }
    }

    pub(super) fn check(&self) -> Result<(), ImpossibleView> {
        self.view.check()?;
        if !self.shots.iter().all(|shot| self.view.shows(shot)) {
            return Err(ImpossibleView("a shot that the grid does not show"));
        }
        Ok(())
    }
}

/// What an update reports.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// The answer to `create`, `join` and `watch`.
    Attached(Attached),
    /// The second player took `seat`.
    Joined { seat: Seat },
    /// The player at `seat` placed a fleet, or the clock did so for them.
    Placed { seat: Seat },
    /// The viewer's draft is kept. Nobody else gets this.
    Drafted { seat: Seat },
    /// The player at `seat` took their fleet back, to arrange it again.
    Withdrew { seat: Seat },
    /// A shot was fired.
    Shot(Shot),
    /// The player at `seat` gave up.
    Resigned { seat: Seat },
    /// The player at `seat` took the win from an absent opponent.
    Claimed { seat: Seat },
    /// The player at `seat` was late for three shots in a row, and loses.
    Forfeited { seat: Seat },
    /// The player at `seat` wants another game. If both do, the view shows the new one.
    Rematch { seat: Seat },
    /// A player said something. Spectators never get this.
    Chat(ChatLine),
    /// The viewer's line of chat had been said already. Nobody else gets this.
    Repeated,
    /// Somebody asks for `seat`, whose player is away.
    SeatAsked { seat: Seat },
    /// Whoever asked for `seat` now has it.
    SeatGiven { seat: Seat },
    /// Whoever asked for `seat` was turned down.
    SeatRefused { seat: Seat },
    /// An earlier holder of `seat` took it back from whoever had been given it.
    SeatTakenBack { seat: Seat },
    /// The holder of `seat` entered on another device, or while the seat was being asked for.
    Returned { seat: Seat },
    /// The tournament's organiser changed a name, or whether there is chat.
    Rearranged,
    /// The player at `seat` came back or went away.
    Presence { seat: Seat, online: bool },
    /// The number of spectators changed to `count`.
    Spectators { count: u32 },
    /// An event newer than this crate. Its view still holds.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

/// What a viewer who has just arrived may have missed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Attached {
    /// This game's shots, in order.
    #[serde(default)]
    pub shots: Vec<Shot>,
    /// For a player, the room's latest chat, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<ChatLine>,
    /// While placing: the player's latest draft, unless they have placed a fleet since.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draft: Vec<Ship>,
    /// How many times this token has taken its seat back from somebody who had been given it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub taken_back: Option<u32>,
    /// The address to give to friends, if the server has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public_url: Option<String>,
}

/// One line of chat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ChatLine {
    /// Its place in the room's chat, from 1.
    pub number: u32,
    /// Who said it.
    pub seat: Seat,
    /// What they said.
    pub text: ChatText,
}

impl ChatLine {
    /// The room's line with this number.
    pub fn new(number: u32, seat: Seat, text: ChatText) -> Self {
        Self { number, seat, text }
    }
}
