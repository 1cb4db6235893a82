//! In a room: the page's moves go to the play, and so does the server's news.

use std::time::{Duration, Instant};

use battleship_play::{
    Announcement, Effect, Intent, Line, News, Record, Report, Review, ReviewIntent, Sound, Tone,
    narrate::bad_text,
};
use battleship_protocol::{Cell, ErrorCode, Refusal, Ship, Update};
use battleship_words::say;

use super::{Answer, Tab, Whereabouts};
use crate::channel::{BoardSide, Cause, Failure, Move, ReviewStep, Topic};

/// The wait before joining again, after the store has failed.
const REJOIN_AFTER: Duration = Duration::from_secs(1);

impl Tab {
    pub(super) fn make_move(&mut self, what: Move, now: Instant, answer: &mut Answer) {
        let intent = match what {
            Move::Fire { at } => Intent::FireAt(at),
            Move::PutShip { ship, at, dir } => Intent::MoveShip {
                ship,
                to: Ship { at, dir },
            },
            Move::Shuffle => Intent::DrawFleet,
            Move::Ready => Intent::SendFleet,
            Move::Resign => Intent::Resign,
            Move::Claim => Intent::Claim,
            Move::Rematch => Intent::Rematch,
            Move::Confirm { question } => Intent::Confirm(question.into()),
            Move::Say { text } => match text.parse() {
                Ok(text) => Intent::Say(text),
                Err(fault) => return self.complain(bad_text(self.voice.words, fault), answer),
            },
        };
        if let Whereabouts::Inside(stay) = &mut self.whereabouts {
            let effects = stay.play.intend(intent, now);
            self.present(effects, answer);
        }
    }

    fn complain(&self, text: String, answer: &mut Answer) {
        let complaint = Effect::Announce(Announcement::new(text, Tone::Bad));
        self.present(
            vec![Effect::Sound(Sound::Refusal.into()), complaint],
            answer,
        );
    }

    pub(super) fn report(
        &mut self,
        topic: Topic,
        side: BoardSide,
        at: Cell,
        now: Instant,
        answer: &mut Answer,
    ) {
        let report = match topic {
            Topic::Turn => Report::Turn,
            Topic::Situation => Report::Situation,
            Topic::Row => Report::Line(Line::Row(at.row())),
            Topic::Column => Report::Line(Line::Column(at.col())),
            Topic::OwnFleet => Report::OwnFleet,
            Topic::EnemyFleet => Report::EnemyFleet,
            Topic::Rules => Report::Rules,
        };
        if self.review.is_some() {
            return self.intend_in_review(ReviewIntent::Report(report), answer);
        }
        let Whereabouts::Inside(stay) = &mut self.whereabouts else {
            return;
        };
        let owner = match side {
            BoardSide::Near => stay.play.near(),
            BoardSide::Far => stay.play.near().other(),
        };
        // The page moves its own cursor, and has already said what it is on.
        stay.play.intend(Intent::Aim { owner, cell: at }, now);
        let effects = stay.play.intend(Intent::Report(report), now);
        self.present(effects, answer);
    }

    pub(super) fn updated(&mut self, update: Box<Update>, now: Instant, answer: &mut Answer) {
        self.receive(News::Update(update), now, answer);
    }

    pub(super) fn refused(&mut self, refusal: Refusal, now: Instant, answer: &mut Answer) {
        let Whereabouts::Inside(stay) = &mut self.whereabouts else {
            return;
        };
        match refusal.code {
            ErrorCode::Unavailable => stay.rejoin_at = Some(now + REJOIN_AFTER),
            // Every move has an `id`, so this is about the connection itself.
            code if refusal.id.is_none() => return self.turned_away(code, answer),
            _ => {}
        }
        self.receive(News::Refused(refusal), now, answer);
    }

    fn receive(&mut self, news: News, now: Instant, answer: &mut Answer) {
        if let Whereabouts::Inside(stay) = &mut self.whereabouts {
            let effects = stay.play.receive(news, now);
            self.present(effects, answer);
        }
    }

    pub(super) fn tick(&mut self, now: Instant, answer: &mut Answer) {
        let Whereabouts::Inside(stay) = &mut self.whereabouts else {
            return;
        };
        if stay.rejoin_at.take_if(|at| *at <= now).is_some() {
            answer.requests.push(stay.rejoin.clone());
        }
        let effects = stay.play.tick(now);
        self.present(effects, answer);
    }

    pub(super) fn step_review(&mut self, step: ReviewStep, answer: &mut Answer) {
        let intent = match step {
            ReviewStep::Open => return self.review_this_game(answer),
            ReviewStep::Close => {
                self.review = None;
                answer.frame.clear = true;
                return;
            }
            ReviewStep::Back => ReviewIntent::Back,
            ReviewStep::Forward => ReviewIntent::Forward,
            ReviewStep::OwnBefore => ReviewIntent::OwnBefore,
            ReviewStep::OwnAfter => ReviewIntent::OwnAfter,
            ReviewStep::Summary => ReviewIntent::Report(Report::Situation),
            ReviewStep::To(number) => ReviewIntent::GoTo(number),
        };
        self.intend_in_review(intent, answer);
    }

    fn intend_in_review(&mut self, intent: ReviewIntent, answer: &mut Answer) {
        let Some(review) = &mut self.review else {
            return;
        };
        let before = review.number();
        let effects = review.intend(intent);
        if review.number() != before {
            self.painter
                .paint_review(review, self.voice.words, &mut answer.frame);
        }
        self.present(effects, answer);
    }

    fn review_this_game(&mut self, answer: &mut Answer) {
        let Whereabouts::Inside(stay) = &self.whereabouts else {
            return;
        };
        let record = stay.play.record();
        if !record.is_some_and(|record| self.open_review(&record, answer)) {
            self.complain(say!(self.voice.words, "nothing-to-review"), answer);
        }
    }

    pub(super) fn replay(&mut self, stored: &serde_json::Value, answer: &mut Answer) {
        if !matches!(self.whereabouts, Whereabouts::Outside) {
            return;
        }
        let record = Record::read(stored.to_string().as_bytes());
        if !record.is_ok_and(|record| self.open_review(&record, answer)) {
            answer.frame.failure = Some(Failure {
                cause: Cause::Mistake,
                text: say!(self.voice.words, "web-bad-record"),
            });
        }
    }

    /// Says whether the record is of a game that could have happened.
    fn open_review(&mut self, record: &Record, answer: &mut Answer) -> bool {
        let Ok(story) = record.story() else {
            return false;
        };
        let (review, effects) = Review::begin(story, self.voice);
        self.painter
            .paint_review(&review, self.voice.words, &mut answer.frame);
        self.review = Some(Box::new(review));
        self.present(effects, answer);
        true
    }
}
