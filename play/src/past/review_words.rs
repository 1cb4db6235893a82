//! What a review says.

use std::cmp::{Ordering, Reverse};

use battleship_protocol::{Cell, Mark, Seat, View};
use battleship_words::say;

use super::review::{Appraisal, Review};
use crate::{
    Line, Narrator,
    narrate::{percent, rounded_percent, sentences},
};

const LIKELIEST_NAMED: usize = 5;

impl Review {
    fn narrator<'a>(&self, view: &'a View) -> Narrator<'a> {
        Narrator {
            words: self.voice.words,
            view,
        }
    }

    /// Which shot this is, or at the summary who won.
    pub fn heading(&self) -> String {
        if self.shot().is_none() {
            return self.narrator(&self.story.ending).result();
        }
        let count = self.story.shots.len();
        say!(
            self.voice.words,
            "replay-step",
            number = self.number(),
            count = count
        )
    }

    pub(super) fn step_text(&mut self) -> String {
        let Some(shot) = self.shot() else {
            let summary = self.summary.take().unwrap_or_else(|| self.summary_text());
            return self.summary.insert(summary).clone();
        };
        let told = self.narrator(&self.story.views[self.step + 1]).shot(&shot);
        let appraised = self
            .appraisal()
            .map(|appraisal| self.appraisal_text(&appraisal));
        sentences([self.heading(), told, appraised.unwrap_or_default()])
    }

    /// A row or column of the grid that was fired at: for an appraised shot, of its heat map.
    pub(super) fn line_text(&self, line: Line) -> String {
        let words = self.voice.words;
        let narrator = self.narrator(self.view());
        let Some(appraisal) = self.appraisal() else {
            return narrator.line(self.target(), line);
        };
        let grid = &self.view().players[self.target().index()].grid;
        narrator.line_described(line, |cell| match grid.mark(cell) {
            Mark::Untried => self.chance_text(&appraisal, cell),
            Mark::Miss => say!(words, "sight-miss"),
            Mark::Hit => say!(words, "sight-hit"),
            Mark::Sunk => say!(words, "sight-sunk"),
        })
    }

    /// "12%".
    pub fn chance_text(&self, appraisal: &Appraisal, cell: Cell) -> String {
        say!(
            self.voice.words,
            "percent",
            value = rounded_percent(appraisal.odds.at(cell))
        )
    }

    fn appraisal_text(&self, appraisal: &Appraisal) -> String {
        let words = self.voice.words;
        let Appraisal { shot, odds, best } = appraisal;
        let chance = |cell| rounded_percent(odds.at(cell));
        let verdict = if *best == shot.at {
            say!(words, "review-best", chance = chance(shot.at))
        } else {
            say!(
                words,
                "review-better",
                chance = chance(shot.at),
                best = best.to_string(),
                odds = chance(*best)
            )
        };

        let cells = Cell::all(self.view().rules.size());
        let mut likeliest: Vec<Cell> = cells.filter(|&cell| odds.at(cell) > 0.0).collect();
        likeliest.sort_by_key(|&cell| Reverse(chance(cell)));
        likeliest.truncate(LIKELIEST_NAMED);
        let with_chance = |cell| format!("{cell} {}", self.chance_text(appraisal, cell));
        let named: Vec<String> = likeliest.into_iter().map(with_chance).collect();
        sentences([
            verdict,
            say!(words, "review-likeliest", cells = named.join(", ")),
        ])
    }

    fn summary_text(&self) -> String {
        let me = self.story.me;
        [self.heading(), self.verdict(me), self.verdict(me.other())].join("\n")
    }

    fn verdict(&self, seat: Seat) -> String {
        let words = self.voice.words;
        let grid = &self.story.ending.players[seat.other().index()].grid;
        let expected = self.story.expected_hits(seat);
        let luck = match expected.luck_of(grid.hits()) {
            Ordering::Greater if seat == self.story.me => "luck-good-yours",
            Ordering::Less if seat == self.story.me => "luck-bad-yours",
            Ordering::Greater => "luck-good",
            Ordering::Less => "luck-bad",
            Ordering::Equal => "luck-even",
        };
        say!(
            words,
            "review-verdict",
            nick = self.narrator(&self.story.ending).name(seat),
            hits = grid.hits(),
            shots = grid.shots(),
            accuracy = percent(grid.hits(), grid.shots()),
            expected = expected.mean.round(),
            luck = say!(words, luck),
        )
    }
}
