//! The named choices that flags, settings, menus and forms share.

use std::ops::RangeInclusive;

use battleship_protocol::{Level, Rules, RulesError, Setup, TurnRule};
use battleship_words::{Words, say};

/// A value that a player can choose.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Named<T> {
    /// As it is typed and stored. It never changes.
    pub name: &'static str,
    /// The message that words it.
    pub key: &'static str,
    pub value: T,
}

impl<T> Named<T> {
    pub const fn new(name: &'static str, key: &'static str, value: T) -> Self {
        Self { name, key, value }
    }

    pub fn label(&self, words: &Words) -> String {
        say!(words, self.key)
    }
}

pub const LEVELS: &[Named<Level>] = &[
    Named::new("easy", "level-easy", Level::Easy),
    Named::new("normal", "level-normal", Level::Normal),
    Named::new("hard", "level-hard", Level::Hard),
    Named::new("admiral", "level-admiral", Level::Admiral),
];

/// Each is worded as an answer to "Play again after a hit".
pub const TURNS: &[Named<TurnRule>] = &[
    Named::new(
        "again-after-hit",
        "extra-shot-after-hit",
        TurnRule::AgainAfterHit,
    ),
    Named::new("alternate", "extra-shot-never", TurnRule::Alternate),
    Named::new("salvo", "extra-shot-salvo", TurnRule::Salvo),
];

pub const YES_NO: &[Named<bool>] = &[
    Named::new("yes", "yes", true),
    Named::new("no", "no", false),
];

const USUAL_FLEET: &[u8] = &[5, 4, 3, 3, 2];
const RUSSIAN_FLEET: &[u8] = &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
const QUICK_FLEET: &[u8] = &[3, 2, 2];
pub const FLEETS: [&[u8]; 3] = [USUAL_FLEET, RUSSIAN_FLEET, QUICK_FLEET];

/// The grids that have room for a fleet of the usual size.
const ROOMY_SIZES: RangeInclusive<u8> = 8..=*Rules::SIZES.end();

/// The times for a shot that a tournament is offered with, and the lengths of an arena.
pub const TOURNAMENT_CLOCKS_MS: [u32; 4] = [10_000, 20_000, 30_000, 60_000];
pub const ARENA_MINUTES: [u32; 7] = [5, 10, 15, 20, 30, 45, 60];

/// The time limits on offer, in milliseconds.
pub const CLOCKS_MS: [Option<u32>; 10] = [
    None,
    Some(15_000),
    Some(30_000),
    Some(60_000),
    Some(120_000),
    Some(300_000),
    Some(900_000),
    Some(3_600_000),
    Some(28_800_000),
    Some(86_400_000),
];

pub const PRESETS: &[Named<Preset>] = &[
    Named::new(
        "french",
        "preset-french",
        Preset {
            size: None,
            fleet: USUAL_FLEET,
            touching: false,
            turn: TurnRule::AgainAfterHit,
        },
    ),
    Named::new(
        "italian",
        "preset-italian",
        Preset {
            size: None,
            fleet: USUAL_FLEET,
            touching: true,
            turn: TurnRule::AgainAfterHit,
        },
    ),
    Named::new(
        "classic",
        "preset-classic",
        Preset {
            size: None,
            fleet: USUAL_FLEET,
            touching: true,
            turn: TurnRule::Alternate,
        },
    ),
    Named::new(
        "russian",
        "preset-russian",
        Preset {
            size: None,
            fleet: RUSSIAN_FLEET,
            touching: false,
            turn: TurnRule::AgainAfterHit,
        },
    ),
    Named::new(
        "quick",
        "preset-quick",
        Preset {
            size: Some(6),
            fleet: QUICK_FLEET,
            touching: false,
            turn: TurnRule::AgainAfterHit,
        },
    ),
];

/// A well-known way to play. It leaves the clock alone.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Preset {
    /// `None` if any roomy grid will do.
    pub size: Option<u8>,
    pub fleet: &'static [u8],
    pub touching: bool,
    pub turn: TurnRule,
}

impl Preset {
    /// The preset that these choices amount to, if any.
    pub fn of(setup: &Setup) -> Option<Self> {
        let mut presets = PRESETS.iter().map(|named| named.value);
        presets.find(|preset| {
            preset.size.is_none_or(|size| size == setup.size)
                && preset.fleet == setup.fleet
                && preset.touching == setup.touching
                && preset.turn == setup.turn
        })
    }

    /// The name of the preset that these choices amount to, or that they are the player's own.
    pub fn label(setup: &Setup, words: &Words) -> String {
        match Self::of(setup) {
            Some(preset) => entry_of(PRESETS, &preset).label(words),
            None => say!(words, "preset-custom"),
        }
    }

    pub fn apply(self, setup: &mut Setup) {
        let roomy = Some(setup.size).filter(|size| ROOMY_SIZES.contains(size));
        setup.size = self.size.or(roomy).unwrap_or(Rules::default().size());
        setup.fleet = self.fleet.to_vec();
        setup.touching = self.touching;
        setup.turn = self.turn;
    }
}

/// What a menu or a form starts from in this language. Flags start from the default in any.
pub fn usual_setup(words: &Words) -> Setup {
    let mut setup = Setup::default();
    if let Some(preset) = named(PRESETS, &say!(words, "usual-preset")) {
        preset.apply(&mut setup);
    }
    setup
}

/// Whether a new game first asks for the size, and then whether a hit earns another shot.
///
/// The Italian game does.
pub fn asks_before_a_game(words: &Words) -> bool {
    say!(words, "usual-preset") == "italian"
}

/// The sizes that a menu or a form offers. An opening question comes before any fleet is chosen.
pub fn sizes_on_offer(words: &Words) -> RangeInclusive<u8> {
    if asks_before_a_game(words) {
        ROOMY_SIZES
    } else {
        Rules::SIZES
    }
}

/// The value with this name, in any letter case, with `_` for `-`.
pub fn named<T: Copy>(choices: &[Named<T>], name: &str) -> Option<T> {
    let name = name.trim().replace('_', "-");
    let entry = choices
        .iter()
        .find(|entry| entry.name.eq_ignore_ascii_case(&name))?;
    Some(entry.value)
}

/// The entry for a value. One that is newer than this list gets the first.
pub fn entry_of<'a, T: PartialEq>(choices: &'a [Named<T>], value: &T) -> &'a Named<T> {
    let entry = choices.iter().find(|entry| entry.value == *value);
    entry.unwrap_or(&choices[0])
}

/// Reads lengths such as `5,4,3,3,2`.
pub fn read_fleet(text: &str) -> Option<Vec<u8>> {
    let lengths = text.split([',', ' ']).filter(|length| !length.is_empty());
    lengths.map(|length| length.parse().ok()).collect()
}

/// Reads a time such as `90`, `90s`, `2m`, `8h` or `1d`, as a number of seconds.
pub fn read_seconds(text: &str) -> Option<u32> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "" | "s" => 1,
        "m" | "min" => 60,
        "h" => 3600,
        "d" => 86_400,
        _ => return None,
    };
    let count: u32 = number.trim_end().parse().ok()?;
    Some(count.saturating_mul(unit))
}

/// The rules, if a server would accept them. A crowded fleet takes a millisecond or two to check.
pub fn playable(setup: &Setup) -> Result<Rules, RulesError> {
    let rules = Rules::try_from(setup.clone())?;
    rules.check_room()?;
    Ok(rules)
}
