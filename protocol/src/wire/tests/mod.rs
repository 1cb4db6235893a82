mod properties;

use serde_json::{Value, json};

use crate::*;

const TOKEN: &str = "8c5f2f0e-5d0b-4c58-9d0e-3f1b6a7c2d11";

fn requests() -> Vec<Value> {
    let rules =
        json!({"size": 8, "fleet": [2, 1], "touching": true, "turn": "salvo", "clock_ms": 30_000});
    vec![
        json!({"type": "create", "protocol": 1, "nick": "Ada", "token": TOKEN, "rules": rules, "computer": "hard"}),
        json!({"type": "join", "protocol": 1, "nick": "Bob", "token": TOKEN, "code": "K7MQ2X", "id": -1.5}),
        json!({"type": "watch", "protocol": 1, "code": "K7MQ2X"}),
        json!({"type": "place", "ships": [{"at": "B2", "dir": "h"}, {"at": "L12", "dir": "v"}]}),
        json!({"type": "fire", "at": "B7", "id": 7, "game": 2}),
        json!({"type": "resign"}),
        json!({"type": "claim"}),
        json!({"type": "rematch"}),
        json!({"type": "chat", "text": "bien joué"}),
        json!({"type": "status", "protocol": 1, "code": "K7MQ2X", "token": TOKEN}),
        json!({"type": "status", "protocol": 1, "code": "K7MQ2X"}),
        json!({"type": "ping", "id": 4}),
        json!({"type": "create", "protocol": 1, "nick": "Ada", "token": TOKEN, "rules": rules, "password": "31415926"}),
        json!({"type": "create_tournament", "protocol": 1, "token": TOKEN, "rules": rules, "format": "knockout", "minutes": 5}),
        json!({"type": "join_tournament", "protocol": 1, "code": "K7MQ2X", "token": TOKEN, "nick": "Ada", "pause_ms": 0}),
        json!({"type": "watch_tournament", "protocol": 1, "code": "K7MQ2X"}),
        json!({"type": "start_tournament", "id": 3}),
        json!({"type": "end_tournament", "now": true}),
        json!({"type": "extend_tournament", "minutes": 5}),
        json!({"type": "set_tournament", "chat": true}),
        json!({"type": "rename_player", "player": 2, "nick": "Bob"}),
        json!({"type": "remove_player", "player": 2}),
        json!({"type": "reissue_place", "player": 2, "token": TOKEN}),
        json!({"type": "play_too", "nick": "Ada", "pause_ms": 9000}),
        json!({"type": "tournament_results"}),
        json!({"type": "sit_out", "out": true}),
        json!({"type": "leave"}),
    ]
}

/// An update with only the fields that version 1 began with.
fn update() -> Value {
    let shot = json!({"by": 0, "at": "B1", "result": "sunk", "ship": 1});
    let grid = |first: &'static str| [vec![first], vec!["........"; 7]].concat();
    let mut event = shot.clone();
    event["type"] = json!("shot");
    json!({"type": "update", "seq": 9, "event": event, "view": {
        "code": "K7MQ2X", "game": 1, "phase": "battle", "seat": 0, "turn": 0, "shots_left": 1,
        "winner": null, "ended_by": null, "last_shot": shot,
        "rules": {"size": 8, "fleet": [5, 2], "touching": true, "turn": "again_after_hit"},
        "players": [
            {"nick": "Ada", "online": true, "placed": true, "grid": grid("x......o"),
             "ships": [{"at": "A1", "dir": "h"}, {"at": "A2", "dir": "h"}]},
            {"nick": "Bob", "online": true, "placed": true, "grid": grid("##......"),
             "ships": [null, {"at": "A1", "dir": "h"}]}]}})
}

fn with(mut message: Value, pointer: &str, value: Value) -> String {
    *message.pointer_mut(pointer).unwrap() = value;
    message.to_string()
}

#[test]
fn requests_keep_their_shape_and_ignore_unknown_fields() {
    for frame in requests() {
        let mut newer = frame.clone();
        newer["from_the_future"] = json!([1]);
        let request = Request::decode(&newer.to_string()).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&request.encode()).unwrap(),
            frame
        );
    }
}

#[test]
fn a_wrong_value_gets_its_own_code() {
    use ErrorCode::*;
    let cases = [
        (0, "/protocol", json!(2), UnsupportedProtocol),
        (0, "/protocol", Value::Null, BadMessage),
        (0, "/rules/size", json!(5), BadRules),
        (0, "/rules/size", json!(-4000), BadRules),
        (0, "/rules/turn", json!("whenever"), BadRules),
        (0, "/computer", json!("genius"), BadRules),
        (0, "/nick", json!("\u{1b}[2J"), BadNick),
        (0, "/nick", json!(5), BadMessage),
        (1, "/token", json!("password"), BadMessage),
        (1, "/code", json!("K7MQ2"), UnknownCode),
        (3, "/ships/0/at", json!("Z1"), BadFleet),
        (4, "/at", json!("M1"), OffGrid),
        (4, "/at", json!("A0"), OffGrid),
        (4, "/type", json!("dance"), BadMessage),
        (8, "/text", json!("x".repeat(201)), BadChat),
        (9, "/protocol", json!(2), UnsupportedProtocol),
        (9, "/code", json!("K7MQ2"), UnknownCode),
        (9, "/token", json!("password"), BadMessage),
    ];
    for (index, pointer, value, code) in cases {
        let mut frame = requests().swap_remove(index);
        frame["id"] = json!(3);
        let refusal = Request::decode(&with(frame, pointer, value)).unwrap_err();
        assert_eq!(
            (refusal.code, refusal.id),
            (code, Some(3.into())),
            "{pointer}"
        );
    }
}

#[test]
fn newer_messages_events_and_codes_are_tolerated() {
    assert_eq!(
        ServerMessage::decode(r#"{"type":"weather"}"#),
        Ok(ServerMessage::Unknown)
    );
    let error = ServerMessage::decode(r#"{"type":"error","code":"storm","message":""}"#);
    assert_eq!(
        error,
        Ok(ServerMessage::Error(Refusal::new(ErrorCode::Unknown, "")))
    );
    let update = ServerMessage::decode(&with(update(), "/event/type", json!("mutiny")));
    assert!(matches!(update, Ok(ServerMessage::Update(update)) if update.event == Event::Unknown));
}

#[test]
fn impossible_updates_are_errors() {
    assert!(ServerMessage::decode(&update().to_string()).is_ok());
    let cases = [
        ("/view/players", json!([])),
        ("/view/seat", json!(2)),
        ("/view/turn", Value::Null),
        ("/view/winner", json!(0)),
        ("/view/rules/size", json!(9)),
        ("/view/players/0/grid/3", json!("...")),
        ("/view/players/0/ships/0/at", json!("H1")),
        ("/view/players/1/ships", json!([null])),
        ("/view/players/1/nick", json!("\u{202E}boB")),
        ("/view/last_shot/ship", json!(40)),
        ("/event/at", json!("L12")),
    ];
    for (pointer, value) in cases {
        assert!(
            ServerMessage::decode(&with(update(), pointer, value)).is_err(),
            "{pointer}"
        );
    }
}

#[test]
fn nicks_may_be_in_any_script_but_must_show() {
    for nick in [
        "Zoë",
        "海戦",
        "علی\u{200C}رضا",
        "श्रीकृष्ण",
        "👩\u{200D}🚀",
        "-v",
    ] {
        assert_eq!(nick.parse::<Nick>().unwrap().as_str(), nick);
    }
    for nick in [
        "",
        "  ",
        "\u{200B}",
        "\u{3164}",
        "a\nb",
        "a\u{9B}b",
        "a\u{2066}",
        &"x".repeat(33),
    ] {
        assert!(nick.parse::<Nick>().is_err(), "{nick:?}");
    }
}

#[test]
fn a_token_does_not_show_in_debug_output() {
    let request = Request::decode(&requests()[1].to_string()).unwrap();
    assert!(!format!("{request:?}").contains(&TOKEN[..8]));
}

#[test]
fn a_password_shows_in_no_debug_output_and_no_refusal() {
    let frame = requests().swap_remove(12);
    let request = Request::decode(&frame.to_string()).unwrap();
    assert!(!format!("{request:?}").contains("31415926"));

    let refusal = Request::decode(&with(frame, "/password", json!(31415926))).unwrap_err();
    assert_eq!(refusal.code, ErrorCode::BadMessage);
    assert_eq!(refusal.message, "a password is a string");
}

#[test]
fn the_published_schema_matches_the_types() {
    let mut generator = schemars::SchemaGenerator::default();
    let frames = [
        generator.subschema_for::<Request>(),
        generator.subschema_for::<ServerMessage>(),
    ];
    let schema = json!({
        "$schema": generator.settings().meta_schema,
        "title": "Battleship wire protocol, version 1",
        "anyOf": frames,
        "$defs": generator.definitions(),
    });
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schema.json");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(
        published == schema,
        "run the tests with UPDATE_SCHEMA=1 and commit schema.json"
    );
}

#[test]
fn an_array_is_not_a_shot() {
    assert_eq!(
        Request::decode(r#"["fire","B7",null,null]"#)
            .unwrap_err()
            .code,
        ErrorCode::BadMessage
    );
}

#[test]
fn the_quick_writer_agrees_with_serde_on_every_optional_field() {
    let Ok(ServerMessage::Update(mut full)) = ServerMessage::decode(&update().to_string()) else {
        panic!()
    };
    let view = &mut full.view;
    view.rules = Setup {
        clock_ms: Some(5000),
        ..Setup::default()
    }
    .try_into()
    .unwrap();
    view.turn_left_ms = Some(1);
    view.placing_left_ms = Some(3);
    view.tournament = Some(view.code);
    view.chat_off = true;
    view.winner = Some(Seat::Joiner);
    view.ended_by = Some(EndedBy::Clock);
    view.seat = None;
    view.last_shot.as_mut().unwrap().timed_out = true;
    let player = &mut view.players[1];
    player.wants_rematch = true;
    player.computer = Some(Level::Hard);
    player.claimable_in_ms = Some(2);
    player.placed_by_clock = true;
    player.nick = r#"a"\é"#.parse().unwrap();
    player.ships[0] = Some(Ship {
        at: "L12".parse().unwrap(),
        dir: Direction::Vertical,
    });
    full.id = Some(7.into());
    full.event = Event::Spectators { count: 1 };
    let message = ServerMessage::Update(full);
    assert_eq!(message.encode(), serde_json::to_string(&message).unwrap());
}

fn status() -> Value {
    json!({"type": "status", "code": "K7MQ2X", "game": 1, "phase": "battle", "seat": 0, "turn": 0, "winner": null,
        "rules": {"size": 8, "fleet": [5, 2], "touching": true, "turn": "again_after_hit"},
        "players": [
            {"nick": "Ada", "online": true, "placed": true},
            {"nick": "Bob", "online": true, "placed": true}]})
}

#[test]
fn a_status_is_a_view_without_its_grids_and_ships() {
    let view: View = serde_json::from_value(update()["view"].take()).unwrap();
    let message = ServerMessage::Status(Box::new(Status::of(&view)));
    let written: Value = serde_json::from_str(&message.encode()).unwrap();
    assert_eq!(written, status());
    assert_eq!(ServerMessage::decode(&message.encode()), Ok(message));
}

#[test]
fn impossible_statuses_are_errors() {
    let cases = [
        ("/players", json!([])),
        ("/phase", json!("waiting")),
        ("/turn", Value::Null),
        ("/winner", json!(1)),
    ];
    for (pointer, value) in cases {
        let read = ServerMessage::decode(&with(status(), pointer, value));
        assert!(read.is_err(), "{pointer}");
    }
}

#[test]
fn a_pong_has_an_id_only_if_it_repeats_one() {
    let pong = |id| ServerMessage::Pong(Pong::new(id)).encode();
    assert_eq!(pong(None), r#"{"type":"pong"}"#);
    assert_eq!(pong(Some(4.into())), r#"{"type":"pong","id":4}"#);
}

#[test]
fn a_lane_is_how_a_code_begins_and_a_query_names_it() {
    let [code, other] = ["k7m-q2x", "ZZZZZZ"].map(|text| text.parse::<Code>().unwrap());
    assert_eq!(code.lane().query(), "lane=K7");
    assert_eq!(other.in_lane(code.lane()).as_str(), "K7ZZZZ");
    assert_eq!(Lane::in_query("lang=fr&lane=K7"), Some(code.lane()));
    for unfit in [
        "", "lane=", "lane=K", "lane=K7M", "lane=K0", "lane=é", "plane=K7",
    ] {
        assert_eq!(Lane::in_query(unfit), None, "{unfit}");
    }
}
