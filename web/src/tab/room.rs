//! The screen of a room: its game, or in front of that the game's review.

use std::{ops::ControlFlow, time::Instant};

use battleship_play::{Move, Play, ReviewIntent, Story};
use battleship_protocol::{Phase, ServerMessage};
use battleship_words::say;

use super::{
    context::Context, cost::Cost, input::TabInput, live_game::LiveGame, reviewer::Reviewer, tally,
};
use crate::{
    channel::{PageMessage, PageRequest, ReviewStep},
    picture::{Backdrop, Painter, countdown},
};

pub struct Room {
    game: LiveGame,
    reviewer: Option<Reviewer>,
    painter: Painter,
}

impl Room {
    /// With a `review_step`, the page goes back into the review that it was in.
    pub fn open(
        game: LiveGame,
        review_step: Option<usize>,
        backdrop: Option<Backdrop>,
        cx: &mut Context,
    ) -> Box<Self> {
        let mut room = Box::new(Self {
            game,
            reviewer: None,
            painter: Painter::default(),
        });
        room.painter.backdrop = backdrop;
        if review_step.is_some()
            && let Some(story) = room.story()
        {
            // The ending was told before the review was first opened.
            cx.frame.says.clear();
            room.open_review(story, review_step, cx);
        }
        room.paint(cx);
        room
    }

    /// Breaks if the server has put the tab out of the room.
    pub fn handle(&mut self, input: TabInput, cx: &mut Context) -> ControlFlow<()> {
        match input {
            TabInput::Page(PageMessage(PageRequest::Ping)) => {
                // The page may have slept, and its own clock with it.
                let play = self.game.play();
                cx.frame.clock = play.turn_ends_at().map(|_| countdown(play, cx.now));
                return ControlFlow::Continue(());
            }
            TabInput::Page(PageMessage(request)) => {
                let is_a_shot = matches!(request.sound_move(), Some(Move::Fire { .. }));
                self.answer(request, cx);
                // One that has been sent changes nothing that is drawn, until its answer comes.
                if is_a_shot && !cx.requests.is_empty() {
                    return ControlFlow::Continue(());
                }
            }
            TabInput::Server(message) => self.game.hear(message, cx)?,
            TabInput::Tick => self.game.tick(cx),
        }
        self.paint(cx);
        ControlFlow::Continue(())
    }

    pub fn play(&self) -> &Play {
        self.game.play()
    }

    pub fn set_backdrop(&mut self, backdrop: Backdrop, cx: &mut Context) {
        if self.painter.backdrop.as_ref() != Some(&backdrop) {
            self.painter.backdrop = Some(backdrop);
            self.paint(cx);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.game.wake_at()
    }

    pub fn cost<'a>(&'a self, input: &'a TabInput) -> Cost<'a> {
        let view = self.game.play().view();
        match input {
            TabInput::Page(PageMessage(request))
                if matches!(
                    request.sound_move(),
                    Some(Move::Shuffle | Move::PutShip { .. })
                ) =>
            {
                Cost::Placing(&view.rules)
            }
            TabInput::Page(PageMessage(PageRequest::Report { .. })) if self.reviewer.is_some() => {
                Cost::Study
            }
            // Only a new game draws a fleet.
            TabInput::Server(ServerMessage::Update(update)) => {
                if update.view.phase == Phase::Placing && update.view.game != view.game {
                    Cost::NextGame(&update.view.rules)
                } else {
                    Cost::Slight
                }
            }
            _ => Cost::usual(input),
        }
    }

    fn answer(&mut self, request: PageRequest, cx: &mut Context) {
        match request {
            PageRequest::Prefer(_) => self.game.apply_settings(cx),
            PageRequest::Move { id, seen, what } => self.game.make_move(id, seen, what, cx),
            PageRequest::Report { what, side, at } => match &mut self.reviewer {
                Some(reviewer) => {
                    let intent = ReviewIntent::Report(what.at(at));
                    reviewer.intend(intent, &mut self.painter, Some(self.game.play()), cx);
                }
                None => self.game.report(what.at(at), side, at, cx),
            },
            PageRequest::Review { step } => self.step_review(step, cx),
            PageRequest::Transfer => self.game.offer_transfer(cx),
            PageRequest::Tally(request) => {
                if let Some(tally) = tally::recount(*request, cx) {
                    self.game.tell_tally(tally, cx);
                }
            }
            _ => {}
        }
    }

    fn step_review(&mut self, step: ReviewStep, cx: &mut Context) {
        match (step, &mut self.reviewer) {
            (ReviewStep::Open, _) => match self.story() {
                Some(story) => self.open_review(story, None, cx),
                None => {
                    let why_not = say!(cx.words(), "nothing-to-review");
                    self.game.complain(why_not, cx);
                }
            },
            (ReviewStep::Close, _) => self.close_review(cx),
            (step, Some(reviewer)) => {
                reviewer.step(step, &mut self.painter, Some(self.game.play()), cx);
            }
            (_, None) => {}
        }
    }

    /// `None` unless the game is over, and shots were fired in it.
    fn story(&self) -> Option<Story> {
        self.game.play().record()?.story().ok()
    }

    fn open_review(&mut self, story: Story, step: Option<usize>, cx: &mut Context) {
        let play = Some(self.game.play());
        self.reviewer = Some(Reviewer::open(story, step, &mut self.painter, play, cx));
    }

    fn close_review(&mut self, cx: &mut Context) {
        self.reviewer = None;
        cx.frame.clear = true;
    }

    fn paint(&mut self, cx: &mut Context) {
        // A rematch has begun, and must not wait behind the last game's review.
        if self.reviewer.is_some() && self.game.play().view().phase != Phase::Over {
            self.close_review(cx);
        }
        let play = self.game.play();
        match &self.reviewer {
            Some(reviewer) => reviewer.paint_headline(&mut self.painter, play, cx),
            None => self.painter.paint_game(play, cx.now, &mut cx.frame),
        }
        let bookmark = play.bookmark();
        self.painter.paint_room(play, &bookmark, &mut cx.frame);
        if let Some(seat) = self.game.update_seat(bookmark) {
            self.painter.paint_seat(seat, &mut cx.frame);
        }
    }
}
