//! Steps through a finished game, on whichever screen shows it.

use battleship_play::{Play, Report, Review, ReviewIntent, Story};

use super::context::Context;
use crate::{channel::ReviewStep, picture::Painter};

/// In each method, `play` is that of the room behind the review, if there is one.
pub struct Reviewer {
    review: Box<Review>,
}

impl Reviewer {
    /// It opens on the summary, or with a `step` goes on from the shot with that number.
    pub fn open(
        story: Story,
        step: Option<usize>,
        painter: &mut Painter,
        play: Option<&Play>,
        cx: &mut Context,
    ) -> Self {
        let key_shots = story.key_shots(cx.words()).into_iter();
        cx.frame.key_shots = Some(key_shots.map(|shot| (shot.number, shot.text)).collect());
        let number = step.unwrap_or(usize::MAX);
        let (review, effects) = Review::begin_at(number, story, cx.presenter.voice());
        let reviewer = Self {
            review: Box::new(review),
        };
        reviewer.paint(painter, play, cx);
        cx.present(effects, play);
        reviewer
    }

    /// Opening and closing are for the screen to do.
    pub fn step(
        &mut self,
        step: ReviewStep,
        painter: &mut Painter,
        play: Option<&Play>,
        cx: &mut Context,
    ) {
        let intent = match step {
            ReviewStep::Open | ReviewStep::Close => return,
            ReviewStep::Back => ReviewIntent::Back,
            ReviewStep::Forward => ReviewIntent::Forward,
            ReviewStep::OwnBefore => ReviewIntent::OwnBefore,
            ReviewStep::OwnAfter => ReviewIntent::OwnAfter,
            ReviewStep::Summary => ReviewIntent::Report(Report::Situation),
            ReviewStep::To(number) => ReviewIntent::GoTo(number),
        };
        self.intend(intent, painter, play, cx);
    }

    pub fn intend(
        &mut self,
        intent: ReviewIntent,
        painter: &mut Painter,
        play: Option<&Play>,
        cx: &mut Context,
    ) {
        let before = self.review.number();
        let effects = self.review.intend(intent);
        if self.review.number() != before {
            self.paint(painter, play, cx);
        }
        cx.present(effects, play);
    }

    /// An offer of a rematch shows even in front of the room.
    pub fn paint_headline(&self, painter: &mut Painter, play: &Play, cx: &mut Context) {
        let offer = play.narrator().rematch_offer();
        painter.paint_review_headline(&self.review, offer, &mut cx.frame);
    }

    fn paint(&self, painter: &mut Painter, play: Option<&Play>, cx: &mut Context) {
        let offer = play.map(|play| play.narrator().rematch_offer());
        let offer = offer.unwrap_or_default();
        painter.paint_review(&self.review, offer, cx.words(), &mut cx.frame);
    }
}
