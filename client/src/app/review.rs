//! Opening a review, and what each instruction does in one.

use battleship_play::{Play, Report, Review, ReviewIntent, Story};
use battleship_words::say;

use super::{App, game::report_for};
use crate::{
    fault::Fault,
    input::{Command, Instruction},
};

pub const COMMANDS: &[Command] = &[
    Command::Left,
    Command::Right,
    Command::Up,
    Command::Down,
    Command::Confirm,
    Command::Info,
    Command::First,
    Command::Last,
    Command::Row,
    Command::Column,
    Command::Fleet,
    Command::Enemy,
    Command::Rules,
];

impl App {
    pub(super) fn story_loaded(&mut self, story: Result<Box<Story>, Fault>) {
        match story {
            Ok(story) => self.begin_review(*story),
            Err(fault) => self.report_or_quit(&fault),
        }
    }

    pub(super) fn review_this_game(&mut self) {
        let record = self.play().and_then(Play::record);
        match record.and_then(|record| record.story().ok()) {
            Some(story) => self.begin_review(story),
            None => self
                .announcer
                .refuse(say!(self.words(), "nothing-to-review")),
        }
    }

    fn begin_review(&mut self, story: Story) {
        let (review, effects) = Review::begin(story, self.voice());
        self.review = Some(review);
        self.present(effects);
    }

    pub(super) fn obey_in_review(&mut self, instruction: &Instruction) {
        if let Some(review) = &mut self.review
            && let Some(intent) = intent_for(instruction)
        {
            let effects = review.intend(intent);
            self.present(effects);
        } else {
            self.refuse_for_now();
        }
    }
}

fn intent_for(instruction: &Instruction) -> Option<ReviewIntent> {
    Some(match *instruction {
        Instruction::Do(Command::Left) => ReviewIntent::Back,
        Instruction::Do(Command::Right | Command::Confirm) => ReviewIntent::Forward,
        Instruction::Do(Command::Up) => ReviewIntent::OwnBefore,
        Instruction::Do(Command::Down) => ReviewIntent::OwnAfter,
        Instruction::Do(Command::First) => ReviewIntent::GoTo(1),
        Instruction::Do(Command::Last) => ReviewIntent::Report(Report::Situation),
        Instruction::Do(command) => ReviewIntent::Report(report_for(command)?),
        Instruction::Read(line) => ReviewIntent::Report(Report::Line(line)),
        Instruction::Number(number) => ReviewIntent::GoTo(number),
        Instruction::Cell(..) | Instruction::Say(_) | Instruction::RandomNow => return None,
    })
}
