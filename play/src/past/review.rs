//! Stepping through a finished game, with an appraisal of each of the player's shots.

use battleship_protocol::{Cell, Odds, Seat, Shot, View};
use battleship_words::say;

use super::story::Story;
use crate::{
    Effect, Hint, Line, Narrator, Report, Sound, Voice, effect::Effects, narrate::sentences,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReviewIntent {
    /// One shot back, whoever fired it.
    Back,
    Forward,
    /// To the player's own shot before this one.
    OwnBefore,
    /// To the player's own next shot, or else the summary.
    OwnAfter,
    /// To the shot with this number, from 1. One past the last is the summary.
    GoTo(usize),
    /// A row or a column is the shot's own. [`Report::Situation`] goes to the summary.
    Report(Report),
}

/// One of the player's shots, beside what they knew then.
pub struct Appraisal {
    pub shot: Shot,
    pub odds: Odds,
    /// The likeliest cell: the shot's own, if none was likelier.
    pub best: Cell,
}

impl Appraisal {
    /// How likely a cell was beside the best, from 0 to 9.
    pub fn heat(&self, cell: Cell) -> u8 {
        let share = self.odds.at(cell) / self.odds.at(self.best);
        ((share * 9.0).round() as u8).min(9)
    }
}

pub struct Review {
    pub(super) story: Story,
    /// The index of the shot shown. One past the last is the summary.
    pub(super) step: usize,
    pub(super) voice: Voice,
    /// Kept once it has been worked out, which takes milliseconds.
    pub(super) summary: Option<String>,
}

impl Review {
    /// Opens at the player's first shot.
    pub fn begin(story: Story, voice: Voice) -> (Self, Vec<Effect>) {
        let first_own = story.shots.iter().position(|shot| shot.by == story.me);
        Self::begin_at(first_own.unwrap_or(0) + 1, story, voice)
    }

    /// Opens at the shot with this number, from 1. Any past the last is the summary.
    pub fn begin_at(number: usize, story: Story, voice: Voice) -> (Self, Vec<Effect>) {
        let mut review = Self {
            step: number.saturating_sub(1).min(story.shots.len()),
            story,
            voice,
            summary: None,
        };
        let mut effects = Effects::default();
        effects.push(Effect::Clear);
        effects.push(Effect::Aside(voice.hint(Hint::Review)));
        effects.reply(review.step_text());
        (review, effects.take())
    }

    pub fn story(&self) -> &Story {
        &self.story
    }

    /// The number of the shot shown, from 1. One past the last is the summary.
    pub fn number(&self) -> usize {
        self.step + 1
    }

    /// `None` at the summary.
    pub fn shot(&self) -> Option<Shot> {
        self.story.shots.get(self.step).copied()
    }

    fn own_shot(&self) -> Option<Shot> {
        self.shot().filter(|shot| shot.by == self.story.me)
    }

    /// Whose grid was fired at. At the summary, the opponent's.
    pub fn target(&self) -> Seat {
        self.shot().map_or(self.story.me, |shot| shot.by).other()
    }

    /// The grids before a shot that is appraised, and after any other, with both fleets.
    pub fn view(&self) -> &View {
        match self.shot() {
            Some(shot) if shot.by == self.story.me => &self.story.views[self.step],
            Some(_) => &self.story.views[self.step + 1],
            None => &self.story.ending,
        }
    }

    /// The view to draw. Under an appraisal it has what the player knew then, and no more.
    pub fn shown_view(&self) -> View {
        let mut view = self.view().clone();
        if self.own_shot().is_some() {
            let target = &mut view.players[self.target().index()];
            for ship in 0..target.ships.len() {
                if !target.has_lost(ship) {
                    target.ships[ship] = None;
                }
            }
        }
        view
    }

    /// `None` unless the shot shown is the player's own.
    pub fn appraisal(&self) -> Option<Appraisal> {
        let shot = self.own_shot()?;
        let view = self.view();
        let odds = view.opponent()?.odds(&view.rules);
        let likeliest = odds.best();
        let best = if likeliest.contains(&shot.at) {
            shot.at
        } else {
            *likeliest.first()?
        };
        Some(Appraisal { shot, odds, best })
    }

    pub fn intend(&mut self, intent: ReviewIntent) -> Vec<Effect> {
        let mut effects = Effects::default();
        let is_stop = |&step: &usize| {
            let shot = self.story.shots.get(step);
            shot.is_none_or(|shot| shot.by == self.story.me)
        };
        let wanted = match intent {
            ReviewIntent::Back => self.step.checked_sub(1),
            ReviewIntent::Forward => Some(self.step + 1),
            ReviewIntent::OwnBefore => (0..self.step).rev().find(is_stop),
            ReviewIntent::OwnAfter => (self.step + 1..).find(is_stop),
            ReviewIntent::GoTo(number) => number.checked_sub(1),
            ReviewIntent::Report(Report::Situation) => Some(self.story.shots.len()),
            ReviewIntent::Report(report) => {
                self.report(report, &mut effects);
                return effects.take();
            }
        };
        match wanted {
            Some(step) if step <= self.story.shots.len() => {
                self.step = step;
                effects.push(Effect::Clear);
                effects.reply(self.step_text());
            }
            _ => {
                effects.sound(Sound::Edge);
                effects.push(Effect::Point(say!(self.voice.words, "replay-no-further")));
            }
        }
        effects.take()
    }

    fn report(&self, report: Report, effects: &mut Effects) {
        let narrator = Narrator {
            words: self.voice.words,
            view: self.view(),
        };
        let here = self.shot().map(|shot| shot.at).unwrap_or_default();
        let text = match report {
            Report::Turn | Report::Situation => self.heading(),
            Report::Row => self.line_text(Line::Row(here.row())),
            Report::Column => self.line_text(Line::Column(here.col())),
            Report::Line(line) if line.is_on(narrator.view.rules.size()) => self.line_text(line),
            Report::Line(_) => return effects.refuse(narrator.off_grid()),
            Report::OwnFleet => narrator.fleet(self.story.me),
            Report::EnemyFleet => narrator.fleet(self.story.me.other()),
            Report::Rules => sentences(narrator.rules()),
        };
        effects.reply(text);
    }
}
