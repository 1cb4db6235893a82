//! What can go wrong outside the game, and the one sentence that says what to do about it.

use std::{
    io,
    path::{Path, PathBuf},
};

use battleship_protocol::{BadText, ErrorCode, RulesError, is_printable};
use battleship_words::{Words, say};

use crate::{
    invitation::{Address, BadInvitation},
    record::BadRecord,
    settings::{Broken, Flaw},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    Dial(Address, Dial),
    Refused(ErrorCode),
    ImpossibleView,
    Invitation(BadInvitation),
    Rules(RulesError),
    Text(BadText),
    #[cfg_attr(
        not(feature = "host"),
        allow(dead_code, reason = "only the embedded server listens")
    )]
    Listen {
        port: u16,
        busy: bool,
    },
    /// The embedded server's own words, in English.
    Embedded(String),
    NothingToResume,
    CaFile(PathBuf),
    File(PathBuf, io::ErrorKind),
    Settings(PathBuf, Broken),
    Seat(PathBuf),
    Record(PathBuf, BadRecord),
    NoSoundServer,
    NoSoundAtAll,
    NoSpeech,
}

/// Why no WebSocket was opened.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dial {
    UnknownHost,
    Unreachable,
    Certificate,
    NoTls,
    UpgradeDropped,
    Redirected,
    NotBattleship,
}

impl Fault {
    pub fn file(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::File(path.to_owned(), cause.kind())
    }

    pub fn words(&self, words: &Words) -> String {
        let shown = |path: &PathBuf| printable(&path.to_string_lossy());
        match self {
            Self::Dial(server, why) => {
                let key = match why {
                    Dial::UnknownHost => "fault-unknown-host",
                    Dial::Unreachable => "fault-unreachable",
                    Dial::Certificate => "fault-certificate",
                    Dial::NoTls => "fault-no-tls",
                    Dial::UpgradeDropped => "fault-upgrade-dropped",
                    Dial::Redirected => "fault-redirected",
                    Dial::NotBattleship => "fault-not-battleship",
                };
                say!(words, key, server = server.to_string())
            }
            Self::Refused(code) => say!(words, refusal_key(*code)),
            Self::ImpossibleView => say!(words, "fault-impossible-view"),
            Self::Invitation(BadInvitation::Address) => say!(words, "fault-address"),
            Self::Invitation(BadInvitation::Code) => say!(words, "fault-code"),
            Self::Invitation(BadInvitation::NoServer) => say!(words, "fault-no-server"),
            Self::Rules(RulesError::Size) => say!(words, "fault-size"),
            Self::Rules(RulesError::Clock) => say!(words, "fault-clock"),
            Self::Rules(RulesError::TooCrowded) => say!(words, "fault-crowded"),
            Self::Rules(_) => say!(words, "fault-fleet"),
            Self::Text(BadText::TooLong { limit }) => {
                say!(words, "fault-text-long", limit = *limit)
            }
            Self::Text(BadText::Empty) => say!(words, "fault-text-empty"),
            Self::Text(_) => say!(words, "fault-text-unprintable"),
            Self::Listen { port, busy } => {
                let other = port.checked_add(1).unwrap_or(7879).max(1024).to_string();
                say!(
                    words,
                    if *busy {
                        "fault-port-busy"
                    } else {
                        "fault-listen"
                    },
                    port = port.to_string(),
                    other = other
                )
            }
            Self::Embedded(cause) => say!(words, "fault-embedded", cause = printable(cause)),
            Self::NothingToResume => say!(words, "fault-nothing-to-resume"),
            Self::CaFile(path) => say!(words, "fault-ca-file", file = shown(path)),
            Self::File(path, cause) => {
                let key = match cause {
                    io::ErrorKind::NotFound => "fault-file-missing",
                    io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
                        "fault-file-denied"
                    }
                    io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "fault-file-full",
                    _ => "fault-file",
                };
                say!(words, key, file = shown(path))
            }
            Self::Settings(path, Broken { line, flaw }) => {
                let flaw = match flaw {
                    Flaw::Syntax => say!(words, "flaw-syntax"),
                    Flaw::UnknownName => say!(words, "flaw-name"),
                    Flaw::Value(setting) => {
                        say!(words, "flaw-value", name = setting.name().replace('-', "_"))
                    }
                };
                say!(
                    words,
                    "fault-settings",
                    file = shown(path),
                    line = *line,
                    flaw = flaw
                )
            }
            Self::Seat(path) => say!(words, "fault-seat", file = shown(path)),
            Self::Record(path, flaw) => {
                let flaw = match *flaw {
                    BadRecord::TooLarge => say!(words, "flaw-large"),
                    BadRecord::Damaged { line } => say!(words, "flaw-damaged", line = line),
                    BadRecord::Newer => say!(words, "flaw-newer"),
                    BadRecord::Fleet => say!(words, "flaw-fleet"),
                    BadRecord::Shot(number) => say!(words, "flaw-shot", number = number),
                    BadRecord::Ending => say!(words, "flaw-ending"),
                };
                say!(words, "fault-record", file = shown(path), flaw = flaw)
            }
            Self::NoSoundServer => say!(words, "fault-no-sound-server"),
            Self::NoSoundAtAll => say!(words, "fault-no-sound"),
            Self::NoSpeech => say!(words, "fault-no-speech"),
        }
    }
}

fn refusal_key(code: ErrorCode) -> &'static str {
    match code {
        ErrorCode::UnsupportedProtocol | ErrorCode::BadMessage => "refused-protocol",
        ErrorCode::BadRules => "refused-rules",
        ErrorCode::BadNick => "refused-nick",
        ErrorCode::UnknownCode => "refused-code",
        ErrorCode::GameFull => "refused-full",
        ErrorCode::NotInGame => "refused-spectator",
        ErrorCode::WrongPhase => "refused-phase",
        ErrorCode::BadFleet => "refused-fleet",
        ErrorCode::NotYourTurn => "refused-turn",
        ErrorCode::OffGrid => "refused-off-grid",
        ErrorCode::AlreadyFired => "refused-already-fired",
        ErrorCode::Replaced => "refused-replaced",
        ErrorCode::RateLimited => "refused-rate",
        ErrorCode::ServerFull => "refused-server-full",
        ErrorCode::Unavailable => "refused-unavailable",
        ErrorCode::NotAbsent => "refused-not-absent",
        ErrorCode::TooManySpectators => "refused-spectators",
        ErrorCode::RoomExhausted => "refused-exhausted",
        _ => "refused-other",
    }
}

/// Text from outside, with whatever could drive a terminal replaced.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if is_printable(c) { c } else { '?' })
        .collect()
}
