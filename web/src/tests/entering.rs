use battleship_protocol::{ErrorCode, Refusal, ServerMessage, Status};
use serde_json::{Value, json};

use super::fakes::{FakePage, FakeRoom, TOKEN};

fn create(nick: &str, fleet: &str) -> Value {
    let rules =
        json!({"size": 8, "touching": true, "turn": "salvo", "fleet": fleet, "clockMs": null});
    let way =
        json!({"type": "create", "nick": nick, "token": TOKEN, "rules": rules, "computer": "hard"});
    json!({"type": "enter", "way": way, "address": "http://localhost/"})
}

#[test]
fn a_form_becomes_an_ordinary_create_or_a_sentence_that_says_what_to_mend() {
    let mut page = FakePage::new("fr", true);
    for (message, advice) in [
        (create("Ada", "9"), "1 à 6"),
        (create("\u{1B}", "2"), "contrôle"),
    ] {
        let failure = &page.ask(message)["failure"];
        assert_eq!(failure["cause"], "mistake");
        assert!(
            failure["text"].as_str().unwrap().contains(advice),
            "{failure}"
        );
    }
    assert!(page.requests.is_empty());

    page.ask(create(" \u{202E} ", "3, 2"));
    page.ask(create("Twice", "2"));
    let [request] = &page.requests[..] else {
        panic!("{:?}", page.requests);
    };
    let sent: Value = serde_json::from_str(&request.encode()).unwrap();
    assert_eq!(sent["nick"], "Matelot");
    assert_eq!(
        sent["rules"],
        json!({"size": 8, "fleet": [3, 2], "touching": true, "turn": "salvo"})
    );
}

#[test]
fn a_page_that_is_only_for_invitations_opens_no_room() {
    let mut page = FakePage::new("en", false);
    assert_eq!(page.ask(create("Ada", "2"))["failure"]["cause"], "mistake");
    assert!(page.requests.is_empty());
}

#[test]
fn a_look_asks_for_a_status_and_takes_no_seat() {
    let mut page = FakePage::new("en", true);
    let look =
        |page: &mut FakePage, text: &str| page.ask(json!({"type": "look", "tag": 3, "text": text}));
    assert_eq!(look(&mut page, "K7MQ20")["found"]["room"], "unknown");
    assert_eq!(
        look(&mut page, "my-pc/K7MQ2X#seat=8c5f")["found"]["room"],
        "cut_short"
    );
    assert!(
        look(
            &mut page,
            &format!(" http://my-pc:7878/sea/k7m-q2x/?utm=1#seat={TOKEN} ")
        )
        .is_null()
    );
    assert_eq!(
        page.requests[0].encode(),
        format!(r#"{{"type":"status","protocol":1,"code":"K7MQ2X","token":"{TOKEN}"}}"#)
    );

    let status = Status::of(&FakeRoom::fighting(r#"{"turn":"salvo"}"#, 1).view());
    let found = &page.hear(ServerMessage::Status(Box::new(status)))["found"];
    assert_eq!(found["tag"], 3);
    assert_eq!(found["title"], "Against <b>Bob");
    assert_eq!(found["state"], "Your turn.");
    assert_eq!(found["token"], TOKEN);

    look(&mut page, "K7MQ2X");
    let expired = Refusal::new(ErrorCode::UnknownCode, "");
    let found = &page.hear(ServerMessage::Error(expired))["found"];
    assert_eq!(found["room"], "unknown");
}

#[test]
fn an_inquiry_about_a_released_seat_gives_its_row_and_what_to_store() {
    let mut page = FakePage::new("en", true);
    let key = json!({"nick": "Ada", "token": TOKEN, "code": "K7MQ2X"});
    page.ask(json!({"type": "inquire", "key": key, "stored": {"closed": true, "bookmark": 7}}));
    let status = Status::of(&FakeRoom::fighting("{}", 1).view());
    let frame = page.hear(ServerMessage::Status(Box::new(status)));
    assert_eq!(frame["row"]["isMyMove"], true);
    assert_eq!(frame["seat"]["closed"], false);
    assert_eq!(frame["seat"]["keepForMs"], Value::Null);
}

#[test]
fn the_invitation_is_a_web_link_and_says_if_it_works_only_here() {
    let room = FakeRoom::placing("{}");
    for (address, link, is_only_here) in [
        (
            "http://192.168.1.20:7878/sea/",
            "http://192.168.1.20:7878/sea/K7MQ2X",
            false,
        ),
        (
            "wss://games.example.org",
            "https://games.example.org/K7MQ2X",
            false,
        ),
        (
            "http://localhost:7878/",
            "http://localhost:7878/K7MQ2X",
            true,
        ),
        ("http://[::1]:7878/", "http://[::1]:7878/K7MQ2X", true),
        ("javascript:alert(1)", "K7MQ2X", false),
    ] {
        let (_, frame) = FakePage::inside(&room, json!({"address": address}));
        let invitation = &frame["entered"]["invitation"];
        assert_eq!(invitation["link"], link);
        assert_eq!(invitation["isOnlyHere"], is_only_here);
        assert!(invitation["qr"][0].as_str().unwrap().starts_with("f7"));
    }
}

#[test]
fn the_token_is_shown_only_in_the_fragment_of_a_link_that_was_asked_for() {
    let (mut page, mut first) = FakePage::inside(&FakeRoom::placing("{}"), Value::Null);
    // This part only names the seat that the page is to store.
    assert_eq!(first["seat"]["token"].take(), TOKEN);
    assert!(!first.to_string().contains(TOKEN));
    assert_eq!(
        page.ask(json!({"type": "transfer"}))["transfer"]["link"],
        format!("http://192.168.1.20:7878/sea/K7MQ2X#seat={TOKEN}")
    );
}

#[test]
fn an_unanswered_move_is_made_again_only_if_it_did_not_count() {
    let mut room = FakeRoom::fighting(r#"{"turn":"salvo"}"#, 1);
    let (first, _) = FakePage::inside(&room, Value::Null);
    let returning = json!({"bookmark": first.bookmark});
    let shot = json!({"type": "move", "id": 1, "seen": first.bookmark, "what": {"type": "fire", "at": "B7"}});

    let (mut second, _) = FakePage::inside(&room, returning.clone());
    second.ask(shot.clone());
    assert_eq!(
        second.requests[0].encode(),
        r#"{"type":"fire","at":"B7","id":1,"game":1}"#
    );

    room.fire("B7".parse().unwrap());
    let (mut third, frame) = FakePage::inside(&room, returning);
    assert_eq!(third.ask(shot), json!({"settled": [1]}));
    assert!(third.requests.is_empty());
    let said = frame["says"][0]["text"].as_str().unwrap();
    assert!(said.starts_with("Connected again. B7: "), "{said}");
}

#[test]
fn after_the_store_fails_the_tab_joins_again_and_repeats_its_move() {
    let room = FakeRoom::fighting("{}", 1);
    let (mut page, _) = FakePage::inside(&room, Value::Null);
    page.make_move(json!({"type": "fire", "at": "A1"}));
    let failed = Refusal::new(ErrorCode::Unavailable, "").answering(Some(1.into()));
    assert_eq!(
        page.hear(ServerMessage::Error(failed))["headline"]["mood"],
        "trouble"
    );

    assert_eq!(page.wake().0.as_secs(), 1);
    page.hear(room.attached());
    let [shot, rejoin, again] = &page.requests[..] else {
        panic!("{:?}", page.requests);
    };
    assert!(rejoin.encode().starts_with(r#"{"type":"join""#));
    assert_eq!(again, shot);
}
