use battleship_protocol::{Cell, Event, Mark, Phase, Seat, Update};
use battleship_words::Language;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use super::{
    ADA, BOB, SECOND, cell,
    table::{Table, Wire, opening, voice},
};
use crate::{Ability, Effect, FirstLayout, Intent, Opening, Play, Question, Report};

#[test]
fn both_players_hear_a_game_through_to_a_rematch() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, None);
    for (seat, at) in [(ADA, "J1"), (BOB, "A1"), (BOB, "B1")] {
        table.intend(seat, Intent::FireAt(cell(at)));
    }
    assert_eq!(
        table.heard(ADA),
        [
            "J1: Miss. Bob's turn.",
            "Bob fires at A1: Hit! That was your destroyer. Bob's turn.",
            "Bob fires at B1: Sunk! Bob sank your destroyer. Bob wins. Score: Ada 0, Bob 1. [AfterTheGame]",
            "Bob's fleet: destroyer, A1 to B1.",
        ]
    );
    assert_eq!(
        table.heard(BOB).pop().unwrap(),
        "B1: Sunk! You sank the destroyer. You win! Score: Bob 1, Ada 0. [AfterTheGame]"
    );

    table
        .intend(ADA, Intent::Rematch)
        .intend(BOB, Intent::Rematch);
    assert_eq!(
        table.heard(BOB),
        [
            "Ada wants a rematch. [AcceptRematch]",
            "Game 2 begins. Score: Bob 1, Ada 0. Place your destroyer: 2 cells."
        ]
    );
}

/// Whatever drops and whenever, each player hears of each shot once, and keeps one true record.
#[test]
fn seeded_games_over_bad_links_tell_every_shot_once() {
    for seed in 0..30 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let turn = ["again_after_hit", "alternate", "salvo"][seed as usize % 3];
        let rules = format!(r#"{{"size":8,"touching":true,"turn":"{turn}"}}"#);
        let mut table = Table::placing(&rules, None, FirstLayout::Random);
        table
            .intend(ADA, Intent::SendFleet)
            .intend(BOB, Intent::SendFleet);
        while let Some(shooter) = table.referee.view(None, table.now).turn {
            let unlucky = Seat::BOTH[rng.random_range(0..2)];
            table.wires[unlucky] = [Wire::Whole, Wire::Deaf, Wire::Cut][rng.random_range(0..3)];
            let grid = table.plays[shooter].view().opponent().unwrap().grid;
            let at = grid.marked(Mark::Untried).choose(rng).unwrap();
            table.intend(shooter, Intent::FireAt(at)).wait(SECOND);
            if table.wires[unlucky] != Wire::Whole {
                table.reconnect(unlucky);
            }
        }
        for seat in Seat::BOTH {
            assert_told_once(&mut table, seat);
        }
    }
}

fn assert_told_once(table: &mut Table, seat: Seat) {
    let effects = table.effects(seat);
    let heard: String = effects.iter().filter_map(super::table::spoken).collect();
    for at in Cell::all(8) {
        let fired = table.referee.shots.iter().filter(|shot| shot.at == at);
        assert_eq!(
            heard.matches(&format!("{at}: ")).count(),
            fired.count(),
            "{at} in {heard}"
        );
    }
    let mut records = effects.iter().filter_map(|effect| match effect {
        Effect::Keep(record) => Some(record),
        _ => None,
    });
    assert_eq!(
        records.next().unwrap().story().unwrap().shots,
        table.referee.shots
    );
    assert_eq!(records.next(), None);
}

#[test]
fn resigning_asks_first_and_the_question_lapses_with_the_game() {
    let mut table = Table::fighting("{}", None);
    assert_eq!(
        table.intend(ADA, Intent::Resign).effects(ADA),
        [Effect::Ask(Question::Resign)]
    );
    table
        .intend(BOB, Intent::Confirm(Question::Resign))
        .heard(ADA);
    assert!(!table.plays[ADA].can(Question::Resign.needs()));
    table.intend(ADA, Intent::Confirm(Question::Resign));
    assert_eq!(table.heard(ADA), ["That does nothing just now. [Help]"]);
    assert_eq!(table.plays[ADA].view().winner, Some(ADA));
}

#[test]
fn a_wasted_shot_goes_only_if_the_player_insists_or_is_a_script() {
    let mut table = Table::fighting("{}", None);
    table.shots("B1").heard(ADA);
    let warning = |at| format!("No ship can be at {at}, since ships may not touch. [FireAnyway]");
    for at in ["A2", "C2", "A2"] {
        assert_eq!(
            table.intend(ADA, Intent::FireAt(cell(at))).heard(ADA),
            [warning(at)]
        );
    }
    assert_eq!(
        table.intend(ADA, Intent::Act).heard(ADA),
        ["A2: Miss. Bob's turn."]
    );

    let mut script = voice("en");
    script.preferences.careful = false;
    table.plays[ADA].set_voice(script);
    table.shots("J1").heard(ADA);
    assert_eq!(
        table.intend(ADA, Intent::FireAt(cell("C2"))).heard(ADA),
        ["C2: Miss. Bob's turn."]
    );
}

#[test]
fn a_spectator_can_look_and_do_nothing_else() {
    let mut table = Table::fighting("{}", None);
    table.shots("A1");
    let update = Update::new(
        1,
        table.referee.attached(),
        table.referee.view(None, table.now),
    );
    let (mut play, greeting) = Play::begin(update, opening(FirstLayout::Random), table.now);
    let heard = |effects: Vec<Effect>| {
        effects
            .iter()
            .filter_map(super::table::spoken)
            .collect::<String>()
    };
    assert_eq!(
        heard(greeting),
        "You are watching Ada against Bob. Ada's turn."
    );
    assert_eq!(
        heard(play.intend(Intent::ActAt(cell("A1"), None), table.now)),
        "A1, hit"
    );
    for intent in [
        Intent::FireAt(cell("B1")),
        Intent::Resign,
        Intent::Rematch,
        Intent::DrawFleet,
    ] {
        assert_eq!(
            heard(play.intend(intent, table.now)),
            "Spectators cannot do that."
        );
    }
    assert!(!play.can(Ability::Chat) && play.view().phase == Phase::Battle);
}

#[test]
fn muted_chat_is_neither_announced_nor_listed() {
    let mut table = Table::fighting("{}", None);
    let say = |text: &str| Intent::Say(text.parse().unwrap());
    table.intend(BOB, say("{ $nick } ahoy"));
    assert_eq!(
        table.heard(ADA),
        [r#"Bob says: "{ $nick } ahoy" Your turn."#]
    );

    let mut muted = voice("en");
    muted.preferences.mute_chat = true;
    table.plays[ADA].set_voice(muted);
    assert!(table.intend(BOB, say("boo")).heard(ADA).is_empty());
    table.intend(ADA, say("hush"));
    let listed: Vec<_> = table.plays[ADA]
        .chat()
        .map(|line| line.text.as_str())
        .collect();
    assert_eq!(listed, ["hush"]);
}

#[test]
fn no_joke_is_told_twice_in_a_game_even_to_a_player_who_keeps_coming_back() {
    for language in Language::ALL {
        let mut table = Table::fighting(r#"{"size":12,"fleet":[1]}"#, None);
        let mut joking = opening(FirstLayout::Empty);
        joking.voice = voice(language.code());
        joking.voice.preferences.brief = false;
        for at in Cell::all(12).skip(1) {
            let attached = table.update(ADA, table.referee.attached());
            let opening = Opening {
                invite: None,
                ..joking
            };
            table.plays[ADA] = Play::begin(attached, opening, table.now).0;
            table.shots(&format!("{at} {at}"));
        }
        let heard = table.heard(ADA).concat();
        for joke in joking.voice.words.list("jokes") {
            assert_eq!(heard.matches(&joke).count(), 1, "{joke}");
        }
    }
}

#[test]
fn a_player_is_told_once_of_each_coming_and_going() {
    let mut table = Table::fighting("{}", None);
    let presence = |online| Event::Presence { seat: BOB, online };
    assert!(table.tell(ADA, presence(true)).heard(ADA).is_empty());
    table.referee.online[BOB] = false;
    table
        .tell(ADA, presence(false))
        .intend(ADA, Intent::Report(Report::Turn));
    assert_eq!(
        table.heard(ADA),
        [
            "Bob has lost the connection or left. Your turn.",
            "Bob is away. Your turn."
        ]
    );
}
