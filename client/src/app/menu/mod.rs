//! The menus: which one is open, its selected row, and what an instruction comes to there.

mod games;
mod items;
mod options;
mod wording;

use std::{mem, path::PathBuf};

use battleship_play::{
    Conquest, SeatRow,
    presets::{playable, usual_setup},
};
use battleship_protocol::RulesError;

pub use self::wording::MenuRow;
use self::{
    items::MenuItem,
    options::{GameOptions, NewGame},
};
use super::{dialog::MenuPrompt, io::RowPart};
use crate::{
    files::GameServer,
    input::{Command, Instruction},
    settings::{Setting, Settings},
    visit::VisitPlan,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum MenuName {
    #[default]
    Main,
    /// The rules of a game that is about to be created.
    Options(NewGame),
    Settings,
    Records,
}

/// What an instruction came to, for the app to follow up.
pub enum MenuOutcome {
    /// Another row is selected, or the selected one has another value.
    Moved,
    /// The selected row has no value for left and right to change.
    NothingToChange,
    /// Move this setting up, for 1, or down, for -1.
    Change(Setting, i8),
    /// The instruction names none of this many rows.
    NoSuchRow {
        count: usize,
    },
    BadRules(RulesError),
    Open(MenuName),
    Prompt(MenuPrompt),
    Visit(VisitPlan),
    /// Take this game out of the list.
    Remove(Box<SeatRow>),
    Review(PathBuf),
    Tally,
    Quit,
}

#[derive(Default)]
pub struct Menu {
    name: MenuName,
    /// Empty only before the first menu is shown.
    items: Vec<MenuItem>,
    selected: usize,
    /// The first digit of a row's number, if another may follow. Else 0.
    first_digit: usize,
    /// A script cannot see a menu, so it gets the same rows and questions in every language.
    is_scripted: bool,
    /// They last from one menu, and one game, to the next.
    options: GameOptions,
    pub(super) conquests: Vec<Conquest>,
}

impl Menu {
    pub(super) fn new(is_scripted: bool) -> Self {
        Self {
            is_scripted,
            ..Self::default()
        }
    }

    pub fn name(&self) -> MenuName {
        self.name
    }

    /// The index of the selected row.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// The ships' lengths, in the options for a new game.
    pub(super) fn fleet(&self) -> &[u8] {
        self.options.fleet()
    }

    pub(super) fn set_fleet(&mut self, typed: &str) -> Result<(), RulesError> {
        self.options.set_fleet(typed)
    }

    fn show(&mut self, name: MenuName, items: Vec<MenuItem>) {
        self.name = name;
        self.items = items;
        self.selected = 0;
        self.first_digit = 0;
    }

    pub(super) fn commands(&self) -> Vec<Command> {
        use Command::{Confirm, Down, Fleet, Info, Left, Remove, Right, Up};
        match self.name {
            MenuName::Options(_) => vec![Up, Down, Left, Right, Confirm, Fleet],
            MenuName::Main if self.selected_game().is_some() => {
                vec![Up, Down, Left, Right, Confirm, Info, Remove]
            }
            MenuName::Main | MenuName::Records => vec![Up, Down, Left, Right, Confirm, Info],
            MenuName::Settings => vec![Up, Down, Left, Right, Confirm],
        }
    }

    /// The number that chooses the row with this index.
    ///
    /// Games to resume come and go, so they stand before row 1, and the first of them is 0.
    pub fn number_of(&self, index: usize) -> Option<usize> {
        match index.checked_sub(self.resumable()) {
            Some(among_the_rest) => Some(among_the_rest + 1),
            None => (index == 0).then_some(0),
        }
    }

    fn index_of(&self, number: usize) -> Option<usize> {
        (0..self.items.len()).find(|&index| self.number_of(index) == Some(number))
    }

    fn resumable(&self) -> usize {
        let is_a_game = |item: &&MenuItem| matches!(item, MenuItem::Resume(..));
        self.items.iter().take_while(is_a_game).count()
    }

    fn highest_number(&self) -> usize {
        self.items.len() - self.resumable()
    }

    pub(super) fn click(
        &mut self,
        index: usize,
        part: RowPart,
        settings: &Settings,
    ) -> MenuOutcome {
        // The menu may have changed since it was drawn.
        if index >= self.items.len() {
            return MenuOutcome::NoSuchRow {
                count: self.highest_number(),
            };
        }
        self.selected = index;
        self.first_digit = 0;
        match part {
            RowPart::Label => self.choose(settings),
            RowPart::Less => self.change(-1),
            RowPart::More => self.change(1),
        }
    }

    /// A digit chooses its row at once, unless another digit could follow: then it only selects it.
    pub(super) fn digit(&mut self, digit: usize, settings: &Settings) -> MenuOutcome {
        let count = self.highest_number();
        let longer = 10 * mem::take(&mut self.first_digit) + digit;
        let number = if longer <= count { longer } else { digit };
        let may_go_on = number > 0 && 10 * number <= count;
        if !may_go_on {
            return self.run(&Instruction::Number(number), settings);
        }
        self.selected = self.resumable() + number - 1;
        self.first_digit = number;
        MenuOutcome::Moved
    }

    pub(super) fn run(&mut self, instruction: &Instruction, settings: &Settings) -> MenuOutcome {
        let count = self.items.len();
        let no_such_row = MenuOutcome::NoSuchRow {
            count: self.highest_number(),
        };
        self.first_digit = 0;
        match *instruction {
            _ if count == 0 => no_such_row,
            Instruction::Number(number) => match self.index_of(number) {
                Some(index) => self.click(index, RowPart::Label, settings),
                None => no_such_row,
            },
            Instruction::Do(Command::Confirm) => match self.name {
                MenuName::Options(new_game) => self.options.start(new_game, settings.level),
                _ => self.choose(settings),
            },
            Instruction::Do(Command::Up) => self.select((self.selected + count - 1) % count),
            Instruction::Do(Command::Down) => self.select((self.selected + 1) % count),
            Instruction::Do(Command::Left) => self.change(-1),
            Instruction::Do(Command::Right) => self.change(1),
            Instruction::Do(Command::Remove) => match self.selected_game() {
                Some(listed) => MenuOutcome::Remove(listed.row.clone()),
                None => no_such_row,
            },
            Instruction::Do(Command::Info) => MenuOutcome::Tally,
            Instruction::Do(Command::Fleet) => MenuOutcome::Prompt(MenuPrompt::Fleet),
            _ => no_such_row,
        }
    }

    fn select(&mut self, index: usize) -> MenuOutcome {
        self.selected = index;
        MenuOutcome::Moved
    }

    /// Choosing a row that is only a value moves it on.
    fn choose(&mut self, settings: &Settings) -> MenuOutcome {
        match &self.items[self.selected] {
            MenuItem::Resume(seat) => MenuOutcome::Visit(VisitPlan::Resume {
                code: Some(seat.code),
                nick: Some(seat.row.seat.nick.clone()),
            }),
            MenuItem::Solo if self.asks_first(settings.words()) => {
                MenuOutcome::Open(MenuName::Options(NewGame::Quick))
            }
            MenuItem::Solo => MenuOutcome::Visit(VisitPlan::Create {
                server: GameServer::Solo,
                rules: playable(&usual_setup(settings.words())).unwrap_or_default(),
                computer: Some(settings.level),
                is_named: false,
            }),
            MenuItem::Record(record) => MenuOutcome::Review(record.path.clone()),
            MenuItem::Open(name) => MenuOutcome::Open(*name),
            MenuItem::Join => MenuOutcome::Prompt(MenuPrompt::Join),
            MenuItem::Watch => MenuOutcome::Prompt(MenuPrompt::Watch),
            MenuItem::Quit => MenuOutcome::Quit,
            MenuItem::Setting { setting, .. } if *setting == Setting::NICK => {
                MenuOutcome::Prompt(MenuPrompt::Nick)
            }
            MenuItem::Setting { .. } | MenuItem::Option(_) => self.change(1),
        }
    }

    fn change(&mut self, by: i8) -> MenuOutcome {
        match self.items[self.selected] {
            MenuItem::Option(option) => {
                self.options.change(option, by);
                MenuOutcome::Moved
            }
            MenuItem::Setting { setting, .. } => MenuOutcome::Change(setting, by),
            MenuItem::Solo => MenuOutcome::Change(Setting::LEVEL, by),
            _ => MenuOutcome::NothingToChange,
        }
    }
}
