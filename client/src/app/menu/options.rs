//! The choices that make up a new game.

use std::time::Duration;

use battleship_play::{
    narrate::{duration, fleet_lengths},
    presets::{
        CLOCKS_MS, FLEETS, LEVELS, PRESETS, Preset, TURNS, entry_of, playable, read_fleet,
        sizes_on_offer, usual_setup,
    },
};
use battleship_protocol::{DEFAULT_PORT, Level, RulesError, Setup};
use battleship_words::{Language, Words, say};
use smart_default::SmartDefault;

use super::MenuOutcome;
use crate::{
    app::dialog::MenuPrompt,
    files::GameServer,
    settings::{neighbour, values, yes_or_no},
    visit::{VisitPlan, on_every_address},
};

/// Lower ports need a privilege.
const LOWEST_PORT: u16 = 1024;

/// The sort of game that is being set up.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NewGame {
    /// Against the computer, after only the questions that the language always asks.
    Quick,
    Solo,
    Hosted,
    /// On a server whose address is asked for last.
    OnServer,
}

/// One row of the options.
#[derive(Debug, Clone, Copy)]
pub enum GameOption {
    Preset,
    Size,
    Touching,
    Turn,
    Fleet,
    Clock,
    Port,
    Opponent,
}

impl GameOption {
    /// Those that every sort of game has.
    pub const RULES: [Self; 6] = [
        Self::Preset,
        Self::Size,
        Self::Touching,
        Self::Turn,
        Self::Fleet,
        Self::Clock,
    ];

    /// The same, where the size and the turn are the game's opening questions.
    pub const QUESTIONS_FIRST: [Self; 6] = [
        Self::Size,
        Self::Turn,
        Self::Preset,
        Self::Touching,
        Self::Fleet,
        Self::Clock,
    ];

    pub fn label(self, words: &Words) -> String {
        let key = match self {
            Self::Preset => "option-preset",
            Self::Size => "option-size",
            Self::Touching => "option-touching",
            Self::Turn => "option-turn",
            Self::Fleet => "option-fleet",
            Self::Clock => "option-clock",
            Self::Port => "option-port",
            Self::Opponent => "option-opponent",
        };
        say!(words, key)
    }
}

#[derive(SmartDefault)]
pub struct GameOptions {
    /// The arrows may leave it unplayable. It is checked when the game starts.
    setup: Setup,
    /// The language whose usual rules `setup` started from.
    language: Language,
    /// For a hosted game.
    #[default(DEFAULT_PORT)]
    port: u16,
    /// For a game on a server. With none, the opponent is a friend.
    computer: Option<Level>,
}

impl GameOptions {
    /// Starts again from the usual rules for a quick game, or if the language has changed.
    pub(super) fn prepare(&mut self, new_game: NewGame, words: &Words) {
        if self.language != words.language() || new_game == NewGame::Quick {
            self.language = words.language();
            self.setup = usual_setup(words);
        }
    }

    pub fn fleet(&self) -> &[u8] {
        &self.setup.fleet
    }

    /// Takes typed lengths, unless they cannot be played under the other options.
    pub fn set_fleet(&mut self, typed: &str) -> Result<(), RulesError> {
        let mut setup = self.setup.clone();
        setup.fleet = read_fleet(typed).unwrap_or_default();
        playable(&setup)?;
        self.setup = setup;
        Ok(())
    }

    pub(super) fn shown(&self, option: GameOption, words: &Words) -> String {
        let setup = &self.setup;
        match option {
            GameOption::Preset => Preset::label(setup, words),
            GameOption::Size => say!(words, "size-value", size = setup.size),
            GameOption::Touching => yes_or_no(setup.touching, words),
            GameOption::Turn => entry_of(TURNS, &setup.turn).label(words),
            GameOption::Fleet => fleet_lengths(&setup.fleet),
            GameOption::Clock => match setup.clock_ms {
                Some(ms) => duration(words, Duration::from_millis(ms.into())),
                None => yes_or_no(false, words),
            },
            GameOption::Port => self.port.to_string(),
            GameOption::Opponent => match self.computer {
                Some(level) => {
                    let level = entry_of(LEVELS, &level).label(words);
                    say!(words, "opponent-computer", level = level)
                }
                None => say!(words, "opponent-friend"),
            },
        }
    }

    /// Moves an option to its next value, for 1, or to the one before, for -1.
    pub(super) fn change(&mut self, option: GameOption, by: i8) {
        let setup = &mut self.setup;
        match option {
            GameOption::Preset => neighbour(&values(PRESETS), Preset::of(setup), by).apply(setup),
            GameOption::Size => {
                let sizes: Vec<u8> = sizes_on_offer(self.language.words()).collect();
                setup.size = neighbour(&sizes, Some(setup.size), by);
            }
            GameOption::Touching => setup.touching = !setup.touching,
            GameOption::Turn => setup.turn = neighbour(&values(TURNS), Some(setup.turn), by),
            GameOption::Fleet => setup.fleet = neighbour(&FLEETS, Some(&setup.fleet), by).to_vec(),
            GameOption::Clock => setup.clock_ms = neighbour(&CLOCKS_MS, Some(setup.clock_ms), by),
            GameOption::Port => {
                self.port = self.port.saturating_add_signed(by.into()).max(LOWEST_PORT);
            }
            GameOption::Opponent => {
                let mut opponents = vec![None];
                opponents.extend(values(LEVELS).into_iter().map(Some));
                self.computer = neighbour(&opponents, Some(self.computer), by);
            }
        }
    }

    /// `solo_level` is the computer's, if the game is a solo one.
    pub(super) fn start(&self, new_game: NewGame, solo_level: Level) -> MenuOutcome {
        let rules = match playable(&self.setup) {
            Ok(rules) => rules,
            Err(fault) => return MenuOutcome::BadRules(fault),
        };
        match new_game {
            NewGame::Quick | NewGame::Solo => MenuOutcome::Visit(VisitPlan::Create {
                server: GameServer::Solo,
                rules,
                computer: Some(solo_level),
                is_named: false,
            }),
            NewGame::Hosted => MenuOutcome::Visit(VisitPlan::Create {
                server: GameServer::Hosted(on_every_address(self.port)),
                rules,
                computer: None,
                is_named: false,
            }),
            NewGame::OnServer => MenuOutcome::Prompt(MenuPrompt::Server {
                rules,
                computer: self.computer,
            }),
        }
    }
}
