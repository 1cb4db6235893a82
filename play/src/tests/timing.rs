use std::time::Duration;

use battleship_protocol::{Event, Level};

use super::{
    ADA, BOB, SECOND,
    table::{Table, spoken, voice},
};
use crate::{Cue, Effect, Intent, Preferences, Question, Report, Sound, narrate::duration};

#[test]
fn shots_are_panned_by_column_and_the_computers_are_paced() {
    let mut table = Table::fighting("{}", Some(Level::Hard));
    let pace = Preferences::default().pace;
    assert_eq!(
        table.shots("J1 A1 J1").cues(ADA),
        [Cue {
            pan: 1.0,
            ..Sound::Miss.into()
        }]
    );
    assert!(table.plays[ADA].expects_news());
    assert_eq!(
        table.wait(pace).cues(ADA),
        [Cue {
            pan: -1.0,
            incoming: true,
            ..Sound::Hit.into()
        }]
    );
    let sounds: Vec<_> = table
        .wait(pace)
        .cues(ADA)
        .iter()
        .map(|cue| cue.sound)
        .collect();
    assert_eq!(sounds, [Sound::Miss, Sound::Turn]);
    assert_eq!(
        table.plays[ADA].wake_at(),
        None,
        "nothing is left to wake for"
    );
}

#[test]
fn pacing_spends_under_a_second_of_the_players_clock_at_any_pace() {
    for (clock_ms, pace_ms) in [
        (5000, 1250),
        (5000, 5000),
        (60_000, 250),
        (86_400_000, 1250),
    ] {
        let rules = format!(r#"{{"turn":"salvo","clock_ms":{clock_ms}}}"#);
        let mut table = Table::fighting(&rules, Some(Level::Easy));
        let mut paced = voice("en");
        paced.preferences.pace = Duration::from_millis(pace_ms);
        table.plays[ADA].set_voice(paced);
        table.shots("J1 J2 J3 J4 J5").heard(ADA);

        let clock_began = table.now;
        let timeline = table.shots("J1 J2 J3 J4 J5").wait(2 * SECOND).timeline(ADA);
        let told: Vec<_> = timeline
            .iter()
            .filter_map(|(at, effect)| Some((*at, spoken(effect)?)))
            .collect();
        assert_eq!(told.len(), 5);
        assert!(
            told.windows(2).all(|pair| pair[0].0 < pair[1].0),
            "each shot still has its moment"
        );
        let (told_at, text) = &told[4];
        assert!(text.ends_with("Your turn: 5 shots left."), "{text}");
        assert!(
            *told_at - clock_began < SECOND,
            "{:?}",
            *told_at - clock_began
        );
    }
}

#[test]
fn the_record_is_kept_while_the_winning_shot_is_still_held_back() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, Some(Level::Hard));
    let effects = table.shots("J1 A1 B1").effects(ADA);
    assert_eq!(table.plays[ADA].view().winner, None);
    let Some(Effect::Keep(record)) = effects.last() else {
        panic!("{effects:?}");
    };
    assert_eq!(record.story().unwrap().shots.len(), 3);

    let later = table.wait(10 * SECOND).effects(ADA);
    assert!(!later.iter().any(|effect| matches!(effect, Effect::Keep(_))));
    assert_eq!(table.plays[ADA].record().as_ref(), Some(&**record));
}

#[test]
fn the_turn_report_gives_the_time_left_and_the_clock_warns_once() {
    let mut table = Table::fighting(r#"{"clock_ms":90000}"#, None);
    table.wait(18 * SECOND);
    for (seat, turn) in [(ADA, "Your turn."), (BOB, "Ada's turn.")] {
        let heard = table.intend(seat, Intent::Report(Report::Turn)).heard(seat);
        assert_eq!(heard, [format!("Time left: 1 minute 12 seconds. {turn}")]);
    }
    assert!(table.wait(61 * SECOND).heard(ADA).is_empty());
    assert_eq!(
        table.wait(100 * SECOND).heard(ADA),
        ["10 seconds left! Your turn."]
    );
    assert!(table.heard(BOB).is_empty());
}

#[test]
fn a_claim_is_offered_when_it_is_due_and_asks_first() {
    let mut table = Table::fighting("{}", None);
    let too_soon = table.intend(ADA, Intent::Claim).heard(ADA);
    assert!(too_soon[0].starts_with("You can claim the win only when"));

    table.shots("J1");
    table.referee.online[BOB] = false;
    table.referee.claimable_in_ms = Some(120_000);
    table
        .tell(
            ADA,
            Event::Presence {
                seat: BOB,
                online: false,
            },
        )
        .heard(ADA);
    assert!(table.wait(119 * SECOND).heard(ADA).is_empty());
    assert_eq!(
        table.wait(SECOND).heard(ADA),
        ["Bob has been away for a while. [Claim] Bob's turn."]
    );
    assert_eq!(
        table.intend(ADA, Intent::Claim).effects(ADA),
        [Effect::Ask(Question::Claim)]
    );
    let heard = table
        .intend(ADA, Intent::Confirm(Question::Claim))
        .heard(ADA);
    assert!(heard[0].starts_with("Bob was away too long. You win!"));
}

#[test]
fn times_are_worded_as_people_say_them() {
    for (ms, language, text) in [
        (0, "en", "0 seconds"),
        (200, "en", "1 second"),
        (59_500, "en", "1 minute"),
        (90_000, "fr", "1 minute et 30 secondes"),
        (28_799_000, "en", "7 hours 59 minutes"),
        (86_400_000, "it", "1 giorno"),
    ] {
        assert_eq!(
            duration(voice(language).words, Duration::from_millis(ms)),
            text
        );
    }
}
