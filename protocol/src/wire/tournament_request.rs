//! What a client can ask of a tournament.

use serde::{Deserialize, Serialize};

use super::{
    code::{Code, Token},
    password::Password,
    request::PROTOCOL,
    text::Nick,
    tournament::{Format, PlayerNumber},
};
use crate::rules::options::Rules;

/// Opens a tournament, and follows it as its organiser.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CreateTournament {
    protocol: u32,
    /// The organiser's key, saved before it is sent.
    pub token: Token,
    /// Tells this device from others that may get the token.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Token>,
    /// What to play. Without a clock of their own, they get 20 seconds a shot.
    #[serde(default)]
    pub rules: Rules,
    /// How players are paired.
    #[serde(default)]
    pub format: Format,
    /// How long an arena starts new games, from 1 minute to a day.
    #[serde(default = "usual_minutes")]
    pub minutes: u32,
    /// For a server that asks for one. Any other ignores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<Password>,
}

fn usual_minutes() -> u32 {
    CreateTournament::USUAL_MINUTES
}

impl CreateTournament {
    /// How long an arena lasts, unless its organiser chooses.
    pub const USUAL_MINUTES: u32 = 20;

    /// The time for a shot, unless the rules have a clock.
    pub const USUAL_CLOCK_MS: u32 = 20_000;

    /// An arena of the usual length.
    pub fn new(token: Token, rules: Rules) -> Self {
        Self {
            protocol: PROTOCOL,
            token,
            device: None,
            rules,
            format: Format::default(),
            minutes: Self::USUAL_MINUTES,
            password: None,
        }
    }
}

/// Enters a tournament, or comes back to it. The organiser's token comes back as the organiser.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct JoinTournament {
    protocol: u32,
    /// The tournament.
    pub code: Code,
    /// The key to the player's place and to each of their games, saved before it is sent.
    pub token: Token,
    /// A newcomer needs one that no other player has. Anyone else keeps theirs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nick: Option<Nick>,
    /// How long a newcomer wants between the end of a game and their next.
    #[serde(default)]
    pub pause_ms: u16,
    /// Of the connections that name one, a player's place is followed by only the latest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub device: Option<Token>,
    /// Nobody pressed anything. So another device keeps the place, and a player who idled stays out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resume: bool,
}

impl JoinTournament {
    /// With no pause between games.
    pub fn new(nick: Option<Nick>, token: Token, code: Code) -> Self {
        Self {
            protocol: PROTOCOL,
            code,
            token,
            nick,
            pause_ms: 0,
            device: None,
            resume: false,
        }
    }
}

/// Follows a tournament without a place in it, as a projector does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WatchTournament {
    protocol: u32,
    /// The tournament.
    pub code: Code,
}

impl WatchTournament {
    /// Follows the tournament with this code.
    pub fn new(code: Code) -> Self {
        Self {
            protocol: PROTOCOL,
            code,
        }
    }
}

/// What can be asked of the tournament that a connection follows. All but `sit_out` are the organiser's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// Begins the games.
    StartTournament,
    /// No new game starts. Those under way are played out, and count.
    EndTournament {
        /// The tournament ends at once, and those games do not count.
        #[serde(default)]
        now: bool,
    },
    /// Adds time to an arena that is not over.
    ExtendTournament {
        /// From 1 to a day's.
        minutes: u32,
    },
    /// Changes what it names, and leaves the rest.
    SetTournament {
        /// Whether newcomers may enter.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        open: Option<bool>,
        /// Whether players may chat in their games.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        chat: Option<bool>,
    },
    /// Changes a name, in the game that they are playing too.
    RenamePlayer {
        /// Whose.
        player: PlayerNumber,
        /// One that no other player has.
        nick: Nick,
    },
    /// Puts a player out. If they are in a game, their opponent wins it.
    RemovePlayer {
        /// Whom.
        player: PlayerNumber,
    },
    /// Gives a player's place, and the game that they are playing, to a new token.
    ReissuePlace {
        /// Whose.
        player: PlayerNumber,
        /// The old one then opens nothing.
        token: Token,
    },
    /// Enters the organiser as a player, with the organiser's token.
    PlayToo {
        /// One that no other player has.
        nick: Nick,
        /// As for `join_tournament`.
        #[serde(default)]
        pause_ms: u16,
    },
    /// Asks for the state with its `results`.
    TournamentResults,
    /// A player's, in an arena. A game that they are playing goes on.
    SitOut {
        /// With false, they are paired again.
        out: bool,
    },
}

impl Order {
    /// Every order's `type`.
    pub(super) const TYPES: [&str; 10] = [
        "start_tournament",
        "end_tournament",
        "extend_tournament",
        "set_tournament",
        "rename_player",
        "remove_player",
        "reissue_place",
        "play_too",
        "tournament_results",
        "sit_out",
    ];
}
