//! A game written down whole, so that loading its room need not replay every game before it.
//!
//! A checkpoint is only a cache of the stored changes. One that cannot be read is passed over, so
//! this form is free to change.

use battleship_protocol::{Battle, Cell, Code, Fleet, Rules, Seat, Ship, Shot};
use serde::{Deserialize, Serialize};

use super::{Chat, Counts, Fixture, Game, Keys, Moment, Occupant, Round, RoundStage, Verdict};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Checkpoint {
    rules: Rules,
    occupants: [Option<Occupant>; 2],
    keys: Keys,
    chat: Chat,
    counts: Counts,
    changed_at: i64,
    is_cancelled: bool,
    fixture: Option<Box<Fixture>>,
    number: u32,
    stage: Stage,
    drafts: [Vec<Ship>; 2],
    move_came_due: i64,
    placed_by_clock: [bool; 2],
    timeouts_in_a_row: [u8; 2],
    verdict: Option<Verdict>,
}

#[derive(Serialize, Deserialize)]
enum Stage {
    Placing([Option<Vec<Ship>>; 2]),
    Battle {
        fleets: [Vec<Ship>; 2],
        first: Seat,
        /// Each with whether the clock fired it.
        shots: Vec<(Cell, bool)>,
    },
}

impl Checkpoint {
    pub fn of(game: &Game) -> Self {
        let round = &game.round;
        Self {
            rules: game.rules.clone(),
            occupants: game.occupants.clone(),
            keys: game.keys.clone(),
            chat: game.chat.clone(),
            counts: game.counts,
            changed_at: game.changed_at.0,
            is_cancelled: game.is_cancelled,
            fixture: game.fixture.clone(),
            number: round.number,
            stage: Stage::of(round),
            drafts: round.drafts.clone(),
            move_came_due: round.move_came_due.0,
            placed_by_clock: round.placed_by_clock,
            timeouts_in_a_row: round.timeouts_in_a_row,
            verdict: round.verdict,
        }
    }

    /// `None` if it does not keep to its own rules.
    pub fn into_game(self, code: Code) -> Option<Game> {
        let (stage, shots) = self.stage.play(&self.rules)?;
        let round = Round {
            number: self.number,
            stage,
            drafts: self.drafts,
            shots,
            move_came_due: Moment(self.move_came_due),
            placed_by_clock: self.placed_by_clock,
            timeouts_in_a_row: self.timeouts_in_a_row,
            verdict: self.verdict,
        };
        Some(Game {
            code,
            rules: self.rules,
            occupants: self.occupants,
            keys: self.keys,
            round,
            chat: self.chat,
            counts: self.counts,
            changed_at: Moment(self.changed_at),
            is_cancelled: self.is_cancelled,
            fixture: self.fixture,
        })
    }
}

impl Stage {
    fn of(round: &Round) -> Self {
        let ships = |fleet: &Fleet| fleet.ships().to_vec();
        let RoundStage::Battle(battle) = &round.stage else {
            return Self::Placing(Seat::BOTH.map(|seat| round.fleet(seat).map(ships)));
        };
        let fired_first = round.shots.first().map(|shot| shot.by);
        let first = fired_first.or(battle.turn());
        let shots = round.shots.iter().map(|shot| (shot.at, shot.timed_out));
        Self::Battle {
            fleets: Seat::BOTH.map(|seat| ships(battle.fleet(seat))),
            first: first.expect("a battle with no shot has a turn"),
            shots: shots.collect(),
        }
    }

    /// Places the fleets and fires the shots again, by the rules.
    fn play(self, rules: &Rules) -> Option<(RoundStage, Vec<Shot>)> {
        let legal = |ships: &[Ship]| Fleet::new(rules, ships).ok();
        match self {
            Self::Placing(placed) => {
                let mut fleets = [None, None];
                for seat in Seat::BOTH {
                    if let Some(ships) = &placed[seat] {
                        fleets[seat] = Some(legal(ships)?);
                    }
                }
                Some((RoundStage::Placing(fleets), Vec::new()))
            }
            Self::Battle {
                fleets: [creator, joiner],
                first,
                shots,
            } => {
                let fleets = [legal(&creator)?, legal(&joiner)?];
                let mut battle = Battle::new(rules.clone(), fleets, first);
                let mut fired = Vec::with_capacity(shots.len());
                for (at, timed_out) in shots {
                    let mut shot = battle.fire(battle.turn()?, at).ok()?;
                    shot.timed_out = timed_out;
                    fired.push(shot);
                }
                Some((RoundStage::Battle(battle), fired))
            }
        }
    }
}
