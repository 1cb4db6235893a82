//! What it takes to get back into a game, and its JSON. Every released form must stay readable.

use std::net::SocketAddr;

use battleship_play::Bookmark;
use battleship_protocol::{Code, Nick, Status, Token};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::address::Address;

const FORMAT: u32 = 1;

/// Which server has a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameServer {
    /// The embedded one, with no port open.
    Solo,
    /// The embedded one, listening here.
    Hosted(SocketAddr),
    /// Another program, wherever it runs.
    #[serde(rename = "server")]
    Remote(Address),
}

#[derive(Debug, Clone, PartialEq)]
pub struct SavedSeat {
    /// The secret that proves the seat is this player's.
    pub token: Token,
    pub nick: Nick,
    pub server: GameServer,
    /// `None` until the server has answered a `create`.
    pub room: Option<SavedRoom>,
    pub last_visit: Option<LastVisit>,
}

/// How things stood when the player last left the room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LastVisit {
    pub bookmark: Bookmark,
    /// `None` during a visit, so that a crash leaves none that is out of date.
    pub status: Option<Status>,
}

/// The seat's room, as it was last seen.
#[derive(Debug, Clone, PartialEq)]
pub struct SavedRoom {
    pub code: Code,
    pub opponent: Option<Nick>,
    pub progress: Progress,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Unfinished,
    /// The server did not know the game when last asked, but may again.
    Missing,
    Finished,
}

/// The file. Its fields allow more than can be true, so it is used for nothing else.
#[derive(Serialize, Deserialize)]
struct SeatFile {
    format: u32,
    token: Token,
    nick: Nick,
    place: GameServer,
    code: Option<Code>,
    opponent: Option<Nick>,
    finished: bool,
    #[serde(default)]
    missing: bool,
    /// A [`LastVisit`]. One that cannot be read must not cost the player their seat.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    last_visit: Value,
}

impl SavedSeat {
    pub fn code(&self) -> Option<Code> {
        self.room.as_ref().map(|room| room.code)
    }

    pub fn progress(&self) -> Option<Progress> {
        self.room.as_ref().map(|room| room.progress)
    }

    /// `None` if it is damaged, or from a newer version.
    pub fn from_json(bytes: &[u8]) -> Option<Self> {
        let file: SeatFile = serde_json::from_slice(bytes).ok()?;
        if file.format != FORMAT {
            return None;
        }
        let progress = if file.finished {
            Progress::Finished
        } else if file.missing {
            Progress::Missing
        } else {
            Progress::Unfinished
        };
        let room = file.code.map(|code| SavedRoom {
            code,
            opponent: file.opponent,
            progress,
        });
        Some(Self {
            token: file.token,
            nick: file.nick,
            server: file.place,
            room,
            last_visit: serde_json::from_value(file.last_visit).ok(),
        })
    }

    pub fn to_json(&self) -> Vec<u8> {
        let file = SeatFile {
            format: FORMAT,
            token: self.token,
            nick: self.nick.clone(),
            place: self.server.clone(),
            code: self.code(),
            opponent: self.room.as_ref().and_then(|room| room.opponent.clone()),
            finished: self.progress() == Some(Progress::Finished),
            missing: self.progress() == Some(Progress::Missing),
            last_visit: json!(self.last_visit),
        };
        serde_json::to_vec_pretty(&file).expect("seats have only string keys")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RELEASED: [&str; 3] = [
        include_str!("../../../tests/fixtures/seat-solo-v1.json"),
        include_str!("../../../tests/fixtures/seat-hosted-v1.json"),
        include_str!("../../../tests/fixtures/seat-server-v1.json"),
    ];

    #[test]
    fn a_released_seat_is_written_back_as_it_was() {
        for text in RELEASED {
            let seat = SavedSeat::from_json(text.as_bytes()).unwrap();
            let written: Value = serde_json::from_slice(&seat.to_json()).unwrap();
            let mut expected: Value = serde_json::from_str(text).unwrap();
            expected["missing"] = json!(false);
            assert_eq!(written, expected);
        }
    }

    #[test]
    fn every_mix_of_the_stored_fields_has_one_meaning() {
        use Progress::{Finished, Missing, Unfinished};
        for (code, finished, missing, progress) in [
            (Some("K7MQ2X"), false, false, Some(Unfinished)),
            (Some("K7MQ2X"), false, true, Some(Missing)),
            (Some("K7MQ2X"), true, false, Some(Finished)),
            (Some("K7MQ2X"), true, true, Some(Finished)),
            (None, false, false, None),
            (None, true, true, None),
        ] {
            let mut file: Value = serde_json::from_str(RELEASED[2]).unwrap();
            file["code"] = json!(code);
            file["finished"] = json!(finished);
            file["missing"] = json!(missing);
            let seat = SavedSeat::from_json(file.to_string().as_bytes()).unwrap();
            assert_eq!(seat.progress(), progress, "{file}");
            assert_eq!(SavedSeat::from_json(&seat.to_json()), Some(seat));
        }
    }
}
