//! What a Battleship server and its clients must agree on: the rules, and the messages that carry them.
//!
//! Nothing here does I/O or reads a clock, and whatever is random takes a seed. Values are checked as
//! they are built, so a [`Rules`], [`Fleet`], [`Nick`] or [`Code`] in hand is always a legal one.
//!
//! ```
//! use battleship_protocol::{Action, ClientMessage, Request};
//!
//! let shot = Request::new(ClientMessage::Action(Action::Fire { at: "b7".parse()? }));
//! assert_eq!(shot.encode(), r#"{"type":"fire","at":"B7"}"#);
//! # Ok::<(), battleship_protocol::BadCell>(())
//! ```
#![warn(missing_docs)]

mod json;
mod rules;
mod wire;

pub use rules::{
    battle::{Battle, Outcome, Seat, Shot, ShotError},
    berths::{Berth, ShipClass},
    cell::{BadCell, Cell},
    cell_set::CellSet,
    fleet::{Fleet, FleetError},
    grid::{Grid, Mark},
    odds::Odds,
    options::{Rules, RulesError, Setup, TurnRule},
    ship::{Direction, Ship},
    symmetry::Symmetry,
};
pub use wire::{
    DEFAULT_PORT,
    code::{BadCode, Code, Lane, Token},
    error::{ErrorCode, Limit, Refusal},
    history::{History, PastGame},
    id::Id,
    password::Password,
    request::{Action, ClientMessage, Create, Join, Level, PROTOCOL, Request, StatusQuery, Watch},
    seat_request::{AskSeat, Cancel, RecordQuery},
    server_message::{Pong, ServerMessage},
    status::{PlayerStatus, Status},
    subscription::{Subscribe, Subscription, SubscriptionKeys},
    text::{BadText, ChatText, Nick, is_printable},
    tournament::{
        Activity, Entrant, Format, GameReport, GameScore, LiveGame, PlayerNumber, Stall, Standings,
        Tie, TournamentPhase, TournamentState,
    },
    tournament_request::{CreateTournament, JoinTournament, Order, WatchTournament},
    update::{Attached, ChatLine, Event, FinishedGame, Update},
    view::{EndedBy, ImpossibleView, Phase, Player, View},
};
