//! Turns a game into the changes that bring the page's drawing up to date.

mod board;
pub mod hall;
mod headline;
mod placements;
mod plates;

use std::{sync::Arc, time::Instant};

use battleship_play::{
    Ability, Bookmark, Narrator, Play, Review, SavedSeat,
    narrate::{Ending, Rule},
    presets::{TURNS, entry_of},
};
use battleship_protocol::{Seat, Shot, View};
use battleship_words::Words;

use crate::channel::{
    BoardSide, Bubble, Countdown, Frame, Headline, Impact, Layout, ResultCard, SeatChange,
};

/// What the tournament behind a game adds to it.
#[derive(Default, PartialEq)]
pub struct Backdrop {
    /// The viewer's rank, once this game has been counted.
    pub own_rank: String,
    pub may_sit_out: bool,
    pub is_organiser: bool,
}

/// Remembers what the page has been sent.
#[derive(Default)]
pub struct Painter {
    /// `None` unless the page came to this game from a tournament's hall.
    pub backdrop: Option<Backdrop>,
    /// `None` if the page's grids show no game, or a review.
    view: Option<Arc<View>>,
    headline: Option<Arc<Headline>>,
    turn_ends_at: Option<Instant>,
    /// The number of the latest line of chat, and how many lines were shown.
    chat: (u32, usize),
    bookmark: Option<Bookmark>,
    seat: Option<SeatChange>,
}

impl Painter {
    pub fn paint_game(&mut self, play: &Play, now: Instant, frame: &mut Frame) {
        let view = play.shown_view();
        let narrator = Narrator {
            words: play.voice().words,
            view: &view,
        };
        let is_same_drawing =
            |before: &Arc<View>| before.game == view.game && before.seat == view.seat;
        let before = self.view.take().filter(is_same_drawing);
        let before = before.as_deref();
        if before.is_none() {
            frame.layout = Some(layout(narrator));
        }
        // A frame can be painted twice, and must keep what the first time gave it.
        frame.plates = plates::change(narrator, before).or(frame.plates.take());
        if before.map(|before| before.winner) != Some(view.winner) {
            frame.result = result_card(narrator, play.last_word());
        }
        for owner in Seat::BOTH {
            let change = board::change(narrator, before, owner, play.last_shot_at(owner));
            frame.boards.extend(change);
        }
        let own_ships = |view: &View| view.me().map(|me| me.ships.clone());
        if play.can(Ability::Place) && before.and_then(own_ships) != own_ships(&view) {
            frame.placements = Some(placements::of(play));
        }
        self.view = Some(view);
        self.paint_headline(headline::of_game(play, self.backdrop.as_ref()), frame);
        self.paint_clock(play, now, frame);
    }

    /// Each step is drawn whole, since nearly every cell's heat changes.
    pub fn paint_review(
        &mut self,
        review: &Review,
        facts: String,
        words: &Words,
        frame: &mut Frame,
    ) {
        let view = review.shown_view();
        let narrator = Narrator { words, view: &view };
        frame.layout = Some(layout(narrator));
        frame.plates = plates::change(narrator, None);
        frame.boards = Seat::BOTH
            .map(|owner| board::reviewed(narrator, review, owner))
            .into();
        self.view = None;
        self.paint_review_headline(review, facts, frame);
    }

    /// The `facts` are what the room behind the review must still show.
    pub fn paint_review_headline(&mut self, review: &Review, facts: String, frame: &mut Frame) {
        self.paint_headline(headline::of_review(review, facts), frame);
    }

    pub fn paint_seat(&mut self, seat: &SavedSeat, frame: &mut Frame) {
        if !self.seat.as_ref().is_some_and(|sent| sent.is_true_of(seat)) {
            self.seat = Some(SeatChange::of(seat));
            frame.seat = self.seat.clone().map(Box::new);
        }
    }

    /// What goes on whether the game or its review is in front.
    pub fn paint_room(&mut self, play: &Play, bookmark: &Bookmark, frame: &mut Frame) {
        let chat = (
            play.chat().last().map_or(0, |line| line.number),
            play.chat().count(),
        );
        if self.chat != chat {
            self.chat = chat;
            frame.chat = Some(bubbles(play));
        }
        if self.bookmark.as_ref() != Some(bookmark) {
            frame.bookmark = Some(bookmark.clone());
            self.bookmark = Some(bookmark.clone());
        }
    }

    fn paint_headline(&mut self, headline: Headline, frame: &mut Frame) {
        if self.headline.as_deref() != Some(&headline) {
            self.headline = Some(Arc::new(headline));
            frame.headline = self.headline.clone();
        }
    }

    fn paint_clock(&mut self, play: &Play, now: Instant, frame: &mut Frame) {
        if self.turn_ends_at != play.turn_ends_at() {
            self.turn_ends_at = play.turn_ends_at();
            frame.clock = Some(countdown(play, now));
        }
    }
}

pub fn countdown(play: &Play, now: Instant) -> Countdown {
    Countdown {
        left_ms: play.turn_left(now).map(|left| left.as_millis() as u64),
        whole_ms: play.view().rules.clock().unwrap_or_default().as_millis() as u64,
    }
}

/// Which grid on the page is this player's.
pub fn side_of(owner: Seat, near: Seat) -> BoardSide {
    if owner == near {
        BoardSide::Near
    } else {
        BoardSide::Far
    }
}

pub fn impact(shot: Shot, play: &Play) -> Impact {
    Impact {
        side: side_of(shot.by.other(), play.near()),
        at: shot.at,
        result: shot.result,
        ship: shot.ship,
        word: play.narrator().outcome(&shot),
    }
}

fn layout(narrator: Narrator<'_>) -> Layout {
    let rules = &narrator.view.rules;
    let with_drawing = |rule: Rule| (drawing_of(rule), rule.text(narrator.words));
    Layout {
        size: rules.size(),
        rules: Rule::all_in(rules).map(with_drawing).collect(),
    }
}

fn drawing_of(rule: Rule) -> &'static str {
    match rule {
        Rule::Touching(true) => "touching",
        Rule::Touching(false) => "apart",
        Rule::Turn(turn) => entry_of(TURNS, &turn).name,
        Rule::Clock(_) => "clock",
    }
}

/// `None` until the game is over.
fn result_card(narrator: Narrator<'_>, remark: String) -> Option<Box<ResultCard>> {
    let winner = narrator.view.winner?;
    Some(Box::new(ResultCard {
        title: narrator.result(),
        winner: side_of(winner, narrator.near()),
        figures: Ending(narrator).figures(),
        remark,
        emoji: Ending(narrator).in_emoji(),
    }))
}

fn bubbles(play: &Play) -> Vec<Bubble> {
    let bubbles = play.chat().map(|line| Bubble {
        number: line.number,
        name: play.narrator().name(line.seat),
        text: line.text.to_string(),
        is_mine: Some(line.seat) == play.view().seat,
    });
    bubbles.collect()
}
