//! The named choices that flags, settings and menus share. A name is also the end of its Fluent key.

use battleship_protocol::{Level, Rules, RulesError, Setup, TurnRule};

pub type Names<T> = [(&'static str, T)];

pub const LEVELS: &Names<Level> = &[
    ("easy", Level::Easy),
    ("normal", Level::Normal),
    ("hard", Level::Hard),
];

pub const TURNS: &Names<TurnRule> = &[
    ("again-after-hit", TurnRule::AgainAfterHit),
    ("alternate", TurnRule::Alternate),
    ("salvo", TurnRule::Salvo),
];

pub const YES_NO: &Names<bool> = &[("yes", true), ("no", false)];

pub const FLEETS: [&[u8]; 2] = [&[5, 4, 3, 3, 2], &[4, 3, 3, 2, 2, 2, 1, 1, 1, 1]];

pub const PRESETS: &Names<Preset> = &[
    (
        "french",
        Preset {
            fleet: FLEETS[0],
            touching: false,
            turn: TurnRule::AgainAfterHit,
        },
    ),
    (
        "italian",
        Preset {
            fleet: FLEETS[0],
            touching: true,
            turn: TurnRule::AgainAfterHit,
        },
    ),
    (
        "classic",
        Preset {
            fleet: FLEETS[0],
            touching: true,
            turn: TurnRule::Alternate,
        },
    ),
    (
        "russian",
        Preset {
            fleet: FLEETS[1],
            touching: false,
            turn: TurnRule::AgainAfterHit,
        },
    ),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Preset {
    fleet: &'static [u8],
    touching: bool,
    turn: TurnRule,
}

impl Preset {
    pub fn of(setup: &Setup) -> Option<Self> {
        let is_it = |preset: &Self| {
            (preset.fleet, preset.touching, preset.turn)
                == (&setup.fleet, setup.touching, setup.turn)
        };
        PRESETS.iter().map(|&(_, preset)| preset).find(is_it)
    }

    pub fn apply(self, setup: &mut Setup) {
        (setup.fleet, setup.touching, setup.turn) = (self.fleet.to_vec(), self.touching, self.turn);
    }
}

pub fn named<T: Copy>(names: &Names<T>, name: &str) -> Option<T> {
    let name = name.trim().replace('_', "-");
    names
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(&name))
        .map(|&(_, value)| value)
}

pub fn name_of<T: PartialEq>(names: &Names<T>, value: &T) -> &'static str {
    names
        .iter()
        .find(|(_, known)| known == value)
        .unwrap_or(&names[0])
        .0
}

/// Reads lengths such as `5,4,3,3,2`.
pub fn read_fleet(text: &str) -> Option<Vec<u8>> {
    text.split([',', ' '])
        .filter(|length| !length.is_empty())
        .map(|length| length.parse().ok())
        .collect()
}

/// The rules, if a server would accept them.
pub fn playable(setup: &Setup) -> Result<Rules, RulesError> {
    Rules::try_from(setup.clone()).and_then(|rules| rules.check_room().map(|()| rules))
}
