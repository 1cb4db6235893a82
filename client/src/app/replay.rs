//! Stepping through a finished game, with a review of each of the player's shots.

use battleship_protocol::{Cell, Mark, Odds, Seat, Shot, View};
use battleship_words::{Words, say};

use super::{
    Command, Order, Sound,
    narrate::{Narrator, percent},
    out::{Out, sentences},
};
use crate::record::Story;

const LIKELIEST_NAMED: usize = 5;

/// Luck of less than this many hits, either way, is not worth the name.
const ORDINARY_LUCK: f32 = 1.0;

pub struct Replay {
    pub story: Story,
    /// The index of the shot shown. One past the last is the summary.
    pub step: usize,
}

/// One of the player's shots, beside what they knew then.
pub struct Review {
    pub shot: Shot,
    pub odds: Odds,
    pub best: Cell,
}

pub fn rounded_percent(chance: f32) -> u32 {
    (chance * 100.0).round() as u32
}

impl Replay {
    pub(super) fn begin(story: Story, out: &mut Out) -> Self {
        let replay = Self {
            step: story
                .shots
                .iter()
                .position(|shot| shot.by == story.me)
                .unwrap_or(0),
            story,
        };
        out.clear_screen();
        out.aside(say!(out.words, "replay-advice"));
        replay.tell(out);
        replay
    }

    pub fn shot(&self) -> Option<Shot> {
        self.story.shots.get(self.step).copied()
    }

    /// The grids before a shot that is reviewed, and after any other.
    pub fn view(&self) -> &View {
        match self.shot() {
            Some(shot) if shot.by == self.story.me => &self.story.views[self.step],
            Some(_) => &self.story.views[self.step + 1],
            None => &self.story.ending,
        }
    }

    pub fn review(&self) -> Option<Review> {
        let (shot, view) = (
            self.shot().filter(|shot| shot.by == self.story.me)?,
            self.view(),
        );
        let odds = view.opponent()?.odds(&view.rules);
        let best = odds.best();
        let best = if best.contains(&shot.at) {
            shot.at
        } else {
            *best.first()?
        };
        Some(Review { shot, odds, best })
    }

    pub fn heading(&self, words: &Words) -> String {
        match self.shot() {
            Some(_) => say!(
                words,
                "replay-step",
                number = self.step + 1,
                count = self.story.shots.len()
            ),
            None => Narrator {
                words,
                view: &self.story.ending,
            }
            .result(),
        }
    }

    pub(super) fn commands() -> Vec<Command> {
        use Command::*;
        vec![
            Left, Right, Up, Down, Confirm, Info, Row, Column, Fleet, Enemy, Rules,
        ]
    }

    pub(super) fn obey(&mut self, order: &Order, out: &mut Out) {
        let (shots, me) = (&self.story.shots, self.story.me);
        let is_stop = |&step: &usize| shots.get(step).is_none_or(|shot| shot.by == me);
        let narrator = Narrator {
            words: &out.words,
            view: self.view(),
        };
        let wanted = match *order {
            Order::Do(Command::Left) => self.step.checked_sub(1),
            Order::Do(Command::Right | Command::Confirm) => Some(self.step + 1),
            Order::Do(Command::Up) => (0..self.step).rev().find(is_stop),
            Order::Do(Command::Down) => (self.step + 1..).find(is_stop),
            Order::Do(Command::Info) => Some(shots.len()),
            Order::Number(number) => number.checked_sub(1),
            Order::Do(Command::Fleet) => return out.reply(narrator.fleet(me)),
            Order::Do(Command::Enemy) => return out.reply(narrator.fleet(me.other())),
            Order::Do(Command::Rules) => return out.reply(sentences(narrator.rules())),
            Order::Do(which) => {
                return out.reply(self.line(
                    which,
                    self.shot().map(|shot| shot.at).unwrap_or_default(),
                    &out.words,
                ));
            }
            Order::Read(which, cell) if cell.is_on(self.view().rules.size()) => {
                return out.reply(self.line(which, cell, &out.words));
            }
            _ => return out.refuse(say!(out.words, "not-now")),
        };
        match wanted.filter(|&step| step <= shots.len()) {
            Some(step) => {
                self.step = step;
                out.clear_screen();
                self.tell(out);
            }
            None => {
                out.play(Sound::Edge);
                out.point(say!(out.words, "replay-no-further"));
            }
        }
    }

    /// A row or column of the grid that was fired at: for a reviewed shot, of its heat map.
    fn line(&self, which: Command, through: Cell, words: &Words) -> String {
        let narrator = Narrator {
            words,
            view: self.view(),
        };
        let target = self.shot().map_or(self.story.me, |shot| shot.by).other();
        let Some(Review { odds, .. }) = self.review() else {
            return narrator.line(target, which, through);
        };
        narrator.line_of(which, through, |cell| {
            match self.view().players[target.index()].grid.mark(cell) {
                Mark::Untried => say!(words, "percent", value = rounded_percent(odds.at(cell))),
                Mark::Miss => say!(words, "sight-miss"),
                Mark::Hit => say!(words, "sight-hit"),
                Mark::Sunk => say!(words, "sight-sunk"),
            }
        })
    }

    fn tell(&self, out: &mut Out) {
        let words = &out.words;
        let Some(shot) = self.shot() else {
            let lines = [
                self.heading(words),
                self.verdict(self.story.me, words),
                self.verdict(self.story.me.other(), words),
            ];
            return out.reply(lines.join("\n"));
        };
        let told = Narrator {
            words,
            view: &self.story.views[self.step + 1],
        }
        .shot(&shot, false);
        let review = self
            .review()
            .map(|review| self.review_words(&review, words))
            .unwrap_or_default();
        out.reply(sentences([self.heading(words), told, review]));
    }

    fn review_words(&self, Review { shot, odds, best }: &Review, words: &Words) -> String {
        let chance = |cell| rounded_percent(odds.at(cell));
        let key = if *best == shot.at {
            "review-best"
        } else {
            "review-better"
        };
        let verdict = say!(
            words,
            key,
            chance = chance(shot.at),
            best = best.to_string(),
            odds = chance(*best)
        );
        let mut likeliest: Vec<Cell> = Cell::all(self.view().rules.size())
            .filter(|&cell| odds.at(cell) > 0.0)
            .collect();
        likeliest.sort_by_key(|&cell| std::cmp::Reverse(chance(cell)));
        let named = likeliest
            .iter()
            .take(LIKELIEST_NAMED)
            .map(|&cell| format!("{cell} {}", say!(words, "percent", value = chance(cell))));
        sentences([
            verdict,
            say!(
                words,
                "review-likeliest",
                cells = named.collect::<Vec<_>>().join(", ")
            ),
        ])
    }

    /// Luck is the hits made, less the hits that the same shots would make on average.
    fn verdict(&self, seat: Seat, words: &Words) -> String {
        let grid = &self.story.ending.players[seat.other().index()].grid;
        let expected = self.story.expected_hits(seat);
        let luck = match grid.hits() as f32 - expected {
            luck if luck >= ORDINARY_LUCK => "luck-good",
            luck if luck <= -ORDINARY_LUCK => "luck-bad",
            _ => "luck-even",
        };
        say!(
            words,
            "review-verdict",
            nick = Narrator {
                words,
                view: &self.story.ending
            }
            .name(seat),
            hits = grid.hits(),
            shots = grid.shots(),
            accuracy = percent(grid.hits(), grid.shots()),
            expected = expected.round(),
            luck = say!(words, luck),
        )
    }
}
