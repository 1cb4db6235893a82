//! Reading a client's frame, and choosing the error that answers a bad one.

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    code::Code,
    error::{ErrorCode, Refusal},
    id::Id,
    request::{Action, ClientMessage, Level, PROTOCOL, Request},
    text::{ChatText, Nick},
    tournament::Format,
    tournament_request::Order,
};
use crate::rules::{cell::Cell, options::Rules, ship::Ship};

impl Request {
    /// Reads a frame, or gives the error that answers it.
    pub fn decode(text: &str) -> Result<Self, Refusal> {
        if let Some(shot) = plain_shot(text) {
            return Ok(shot);
        }
        let frame: Value = serde_json::from_str(text).map_err(bad_message)?;
        let id: Option<Id> = read(&frame["id"])?;
        let with_id = |refusal: Refusal| refusal.answering(id.clone());
        let message = message(&frame).map_err(with_id)?;
        let game = read(&frame["game"]).map_err(with_id)?;
        let nonce = read(&frame["nonce"]).map_err(with_id)?;
        Ok(Self {
            message,
            id,
            game,
            nonce,
        })
    }
}

/// Nearly every frame is a well-formed shot, which can be read with nothing allocated.
fn plain_shot(text: &str) -> Option<Request> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct ShotFields<'a> {
        r#type: &'a str,
        at: &'a str,
        id: Option<Id>,
        game: Option<u32>,
    }
    // Serde would also read a struct from an array.
    if !text.starts_with('{') {
        return None;
    }
    let fields: ShotFields<'_> = serde_json::from_str(text).ok()?;
    if fields.r#type != "fire" {
        return None;
    }
    let at = fields.at.parse().ok()?;
    Some(Request {
        message: ClientMessage::Action(Action::Fire { at }),
        id: fields.id,
        game: fields.game,
        nonce: None,
    })
}

fn message(frame: &Value) -> Result<ClientMessage, Refusal> {
    let Some(kind) = frame["type"].as_str() else {
        return Err(bad_message("a message is an object with a `type`"));
    };
    let names_protocol = matches!(
        kind,
        "create"
            | "join"
            | "watch"
            | "status"
            | "record"
            | "ask_seat"
            | "cancel"
            | "subscribe"
            | "create_tournament"
            | "join_tournament"
            | "watch_tournament"
    );
    if names_protocol && frame["protocol"].is_number() && frame["protocol"] != PROTOCOL {
        let reason = format!("this server speaks protocol {PROTOCOL}");
        return Err(Refusal::new(ErrorCode::UnsupportedProtocol, reason));
    }
    let message = match kind {
        "create" => read(frame).map(ClientMessage::Create),
        "join" => read(frame).map(ClientMessage::Join),
        "watch" => read(frame).map(ClientMessage::Watch),
        "status" => read(frame).map(ClientMessage::Status),
        "record" => read(frame).map(ClientMessage::Record),
        "ask_seat" => read(frame).map(ClientMessage::AskSeat),
        "cancel" => read(frame).map(ClientMessage::Cancel),
        "subscribe" => read(frame).map(ClientMessage::Subscribe),
        "create_tournament" => read(frame).map(ClientMessage::CreateTournament),
        "join_tournament" => read(frame).map(ClientMessage::JoinTournament),
        "watch_tournament" => read(frame).map(ClientMessage::WatchTournament),
        "leave" => Ok(ClientMessage::Leave),
        "seen" => Ok(ClientMessage::Seen),
        "ping" => Ok(ClientMessage::Ping),
        _ if Order::TYPES.contains(&kind) => read(frame).map(ClientMessage::Order),
        _ => read(frame).map(ClientMessage::Action),
    };
    message.or_else(|malformed| {
        check_values(kind, frame)?;
        Err(malformed)
    })
}

/// Refuses a field of the right JSON type whose value is wrong: that has a code of its own.
fn check_values(kind: &str, frame: &Value) -> Result<(), Refusal> {
    use ErrorCode::{BadChat, BadFleet, BadNick, BadRules, OffGrid, UnknownCode};
    match kind {
        "create" => {
            check::<Nick>(&frame["nick"], Value::is_string, BadNick)?;
            check::<Rules>(&frame["rules"], Value::is_object, BadRules)?;
            check::<Level>(&frame["computer"], Value::is_string, BadRules)
        }
        "create_tournament" => {
            check::<Rules>(&frame["rules"], Value::is_object, BadRules)?;
            check::<Format>(&frame["format"], Value::is_string, BadRules)?;
            check::<u32>(&frame["minutes"], Value::is_number, BadRules)
        }
        "rename_player" | "play_too" => check::<Nick>(&frame["nick"], Value::is_string, BadNick),
        "join" | "join_tournament" => {
            check::<Nick>(&frame["nick"], Value::is_string, BadNick)?;
            check::<Code>(&frame["code"], Value::is_string, UnknownCode)
        }
        "watch" | "status" | "record" | "ask_seat" | "cancel" | "subscribe"
        | "watch_tournament" => check::<Code>(&frame["code"], Value::is_string, UnknownCode),
        "place" | "draft" => check::<Vec<Ship>>(&frame["ships"], Value::is_array, BadFleet),
        "fire" => check::<Cell>(&frame["at"], Value::is_string, OffGrid),
        "chat" => check::<ChatText>(&frame["text"], Value::is_string, BadChat),
        _ => Ok(()),
    }
}

fn check<T: DeserializeOwned>(
    field: &Value,
    has_right_type: fn(&Value) -> bool,
    code: ErrorCode,
) -> Result<(), Refusal> {
    match T::deserialize(field) {
        Err(reason) if has_right_type(field) => Err(Refusal::new(code, reason)),
        _ => Ok(()),
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, Refusal> {
    T::deserialize(value).map_err(bad_message)
}

fn bad_message(reason: impl ToString) -> Refusal {
    Refusal::new(ErrorCode::BadMessage, reason)
}
