use super::table::{Table, spoken, voice};
use crate::{BadRecord, Effect, Record, Report, Review, ReviewIntent};

const RELEASED: &str = include_str!("../../../tests/fixtures/record-v1.json");

fn shots_in(text: &str) -> Result<usize, BadRecord> {
    Ok(Record::read(text.as_bytes())?.story()?.shots.len())
}

#[test]
fn a_released_record_opens_and_is_written_back_the_same() {
    let count = RELEASED.matches("\"by\"").count();
    assert_eq!(shots_in(RELEASED), Ok(count));
    assert_eq!(
        shots_in(&format!("\u{FEFF}{}", RELEASED.replace('\n', "\r\n"))),
        Ok(count)
    );
    assert_eq!(
        Record::read(RELEASED.as_bytes()).unwrap().write(),
        RELEASED.trim_end()
    );
}

#[test]
fn a_tampered_record_names_its_fault() {
    let all_hits = RELEASED.replace("\"miss\"", "\"hit\"");
    for (text, fault) in [
        (
            RELEASED.replace("\"format\": 1", "\"format\": 2"),
            BadRecord::Newer,
        ),
        (
            RELEASED.replacen("\"game\":", "\"game\"", 1),
            BadRecord::Damaged { line: 5 },
        ),
        (RELEASED.replacen("\"A3\"", "\"A2\"", 1), BadRecord::Fleet),
        (
            all_hits.replacen("\"hit\"", "\"sunk\"", 1),
            BadRecord::Shot(1),
        ),
        (
            RELEASED.replace("\"ended_by\": \"sunk\"", "\"ended_by\": \"resigned\""),
            BadRecord::Ending,
        ),
        (
            RELEASED.to_owned() + &" ".repeat(Record::SIZE_LIMIT),
            BadRecord::TooLarge,
        ),
    ] {
        assert_eq!(shots_in(&text), Err(fault));
    }
}

#[test]
fn a_review_steps_through_the_shots_and_hides_what_the_player_did_not_know() {
    let mut table = Table::fighting(r#"{"fleet":[2]}"#, None);
    let record = table.shots("J1 J1 A1 B1").plays[0].record().unwrap();
    let heard = |effects: Vec<Effect>| {
        effects
            .iter()
            .filter_map(spoken)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let (mut review, opening) = Review::begin(record.story().unwrap(), voice("en"));
    assert!(
        heard(opening)
            .starts_with("[Review] Shot 1 of 4. J1: Miss. Its chance was 1%. The best was")
    );
    assert_eq!(review.shown_view().players[1].ships, [None]);

    assert_eq!(
        heard(review.intend(ReviewIntent::Back)),
        "The game goes no further that way."
    );
    assert_eq!(
        heard(review.intend(ReviewIntent::Forward)),
        "Shot 2 of 4. Bob fires at J1: Miss."
    );
    review.intend(ReviewIntent::OwnAfter);
    review.intend(ReviewIntent::OwnAfter);
    let row = heard(review.intend(ReviewIntent::Report(Report::Row)));
    assert_eq!(row, "Row 1: A1, hit. B1, 50%. C1 to I1, 0%. J1, miss.");
    let appraisal = review.appraisal().unwrap();
    assert_eq!(appraisal.heat(appraisal.best), 9);

    let summary = heard(review.intend(ReviewIntent::OwnAfter));
    assert!(
        summary.starts_with("You win!\nAda: accuracy 67%, with 2 hits in 3 shots."),
        "{summary}"
    );
    assert_eq!(heard(review.intend(ReviewIntent::GoTo(5))), summary);
}

#[test]
fn the_key_shots_are_the_luckiest_hit_the_costliest_miss_and_the_turn_of_the_tide() {
    let mut table = Table::fighting(r#"{"fleet":[3]}"#, None);
    table.shots("A1 J10 A1 B1 J10 B1 J9 C1");
    let story = table.plays[0].record().unwrap().story().unwrap();
    let key_shots = story.key_shots(voice("en").words);
    let told: Vec<_> = key_shots
        .iter()
        .map(|shot| (shot.number, shot.text.as_str()))
        .collect();
    assert_eq!(
        told,
        [
            (1, "Your luckiest hit: A1, with a chance of 1%."),
            (7, "Your costliest miss: J9, when another cell had 100%."),
            (8, "With C1, Bob took the lead for good."),
        ]
    );
}
