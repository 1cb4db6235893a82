//! What `admiral` remembers of a player.

use serde::{Deserialize, Serialize};

use crate::rules::{
    battle::{Seat, Shot},
    cell::Cell,
    fleet::Fleet,
    options::Rules,
    ship::Ship,
};

/// How a player played one finished game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "PastGameForm", into = "PastGameForm")]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
pub struct PastGame {
    rules: Rules,
    fleet: Fleet,
    opening: Vec<Cell>,
}

/// How a player played one finished game.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "PastGame"))]
struct PastGameForm {
    /// What was played.
    #[serde(default)]
    rules: Rules,
    /// The player's fleet.
    ships: Vec<Ship>,
    /// Their first shots, in order: at most 30.
    #[serde(default)]
    shots: Vec<Cell>,
}

impl PastGame {
    /// How many of a player's first shots are remembered.
    pub const OPENING_SHOTS: usize = 30;

    /// From a seat's ships and both players' shots. `None` if they are not of a game under these rules.
    pub fn of(seat: Seat, rules: &Rules, ships: &[Ship], shots: &[Shot]) -> Option<Self> {
        let chosen = shots.iter().filter(|it| it.by == seat && !it.timed_out);
        let form = PastGameForm {
            rules: rules.clone(),
            ships: ships.to_vec(),
            shots: chosen.map(|it| it.at).take(Self::OPENING_SHOTS).collect(),
        };
        form.try_into().ok()
    }

    /// What was played.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where the player hid their ships.
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// Where they fired first, in order.
    pub fn opening(&self) -> &[Cell] {
        &self.opening
    }
}

impl TryFrom<PastGameForm> for PastGame {
    type Error = String;

    fn try_from(form: PastGameForm) -> Result<Self, String> {
        let PastGameForm {
            rules,
            ships,
            shots,
        } = form;
        let fleet = Fleet::new(&rules, &ships).map_err(|flaw| format!("in the history, {flaw}"))?;
        if shots.len() > Self::OPENING_SHOTS {
            let most = Self::OPENING_SHOTS;
            return Err(format!("a game in the history has at most {most} shots"));
        }
        if let Some(stray) = shots.iter().find(|cell| !cell.is_on(rules.size())) {
            return Err(format!("in the history, the shot {stray} is off the grid"));
        }
        Ok(Self {
            rules,
            fleet,
            opening: shots,
        })
    }
}

impl From<PastGame> for PastGameForm {
    fn from(game: PastGame) -> Self {
        Self {
            rules: game.rules,
            ships: game.fleet.ships().to_vec(),
            shots: game.opening,
        }
    }
}

/// A player's latest finished games, oldest first: at most 10.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<PastGame>")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct History(Vec<PastGame>);

impl History {
    /// How many games it holds.
    pub const GAMES: usize = 10;

    /// Adds the latest game, and forgets the oldest if there are too many.
    pub fn add(&mut self, game: PastGame) {
        if self.0.len() == Self::GAMES {
            self.0.remove(0);
        }
        self.0.push(game);
    }

    /// The games that were played on a grid of this size, oldest first.
    pub fn on_grid(&self, size: u8) -> impl DoubleEndedIterator<Item = &PastGame> + Clone {
        self.0.iter().filter(move |game| game.rules.size() == size)
    }

    /// Whether it holds no game.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<PastGame> for History {
    /// It keeps the last of them.
    fn from_iter<I: IntoIterator<Item = PastGame>>(games: I) -> Self {
        let mut history = Self::default();
        games.into_iter().for_each(|game| history.add(game));
        history
    }
}

impl TryFrom<Vec<PastGame>> for History {
    type Error = String;

    fn try_from(games: Vec<PastGame>) -> Result<Self, String> {
        if games.len() > Self::GAMES {
            return Err(format!("a history has at most {} games", Self::GAMES));
        }
        Ok(Self(games))
    }
}
