//! Where each ship could lie, and where turning it would take it.

use battleship_play::{Play, Preview};
use battleship_protocol::{Cell, Direction, FleetError, Ship};
use battleship_words::say;

use crate::channel::{Lie, Placements, ShipPlacements, Verdict};

pub fn of(play: &Play) -> Placements {
    let rules = &play.view().rules;
    let mut legend = Legend::default();
    let mut ships = Vec::new();
    for (ship, &length) in rules.fleet().iter().enumerate() {
        let across = play.previews_of(ship, Direction::Horizontal);
        let down = play.previews_of(ship, Direction::Vertical);
        ships.push(ShipPlacements {
            h: Lie {
                span: span(length, Direction::Horizontal),
                mask: legend.mask(&across, &down),
            },
            v: Lie {
                span: span(length, Direction::Vertical),
                mask: legend.mask(&down, &across),
            },
        });
    }
    let verdict = |entry: Entry| match entry {
        Ok(shift) => Verdict::Fits(shift),
        Err(fault) => Verdict::Misfit(play.misfit(fault)),
    };
    Placements {
        ships,
        legend: legend.entries.into_iter().map(verdict).collect(),
        free: say!(play.voice().words, "web-place-free"),
    }
}

fn span(length: u8, dir: Direction) -> [u8; 2] {
    let at = Cell::default();
    let last = Ship { at, dir }.cells(length).last().unwrap_or(at);
    [last.col() + 1, last.row() + 1]
}

/// A ship turns into the nearest place that has room for it. Gives that place's index.
fn nearest_fit(from: Cell, fitting: &[(usize, Cell)]) -> Option<usize> {
    let squared_distance = |to: Cell| {
        let right = u32::from(to.col().abs_diff(from.col()));
        let down = u32::from(to.row().abs_diff(from.row()));
        right * right + down * down
    };
    let &(index, _) = fitting
        .iter()
        .min_by_key(|&&(_, to)| squared_distance(to))?;
    Some(index)
}

/// A [`Verdict`], before it is worded.
type Entry = Result<i16, FleetError>;

/// Gives each different verdict a character, from `#`: that leaves the most that take one byte in JSON.
#[derive(Default)]
struct Legend {
    entries: Vec<Entry>,
    latest: usize,
}

impl Legend {
    /// Both lists have a preview for each cell, in reading order.
    fn mask(&mut self, previews: &[Preview], turned: &[Preview]) -> String {
        let fitting = turned.iter().enumerate().filter(|(_, it)| it.fits.is_ok());
        let fitting: Vec<_> = fitting.map(|(index, it)| (index, it.ship.at)).collect();
        let mut mask = String::with_capacity(previews.len());
        for (index, preview) in previews.iter().enumerate() {
            let entry = match preview.fits {
                Ok(()) if turned[index].fits.is_ok() => Ok(0),
                Ok(()) => {
                    // With no room anywhere, it is tried where it is, so that the player hears why not.
                    let target = nearest_fit(preview.ship.at, &fitting).unwrap_or(index);
                    Ok(target as i16 - index as i16)
                }
                Err(fault) => Err(whichever_ship_moves(fault)),
            };
            mask.push(self.letter_for(entry));
        }
        mask
    }

    fn letter_for(&mut self, entry: Entry) -> char {
        // Neighbours mostly have the same verdict.
        let known = match self.entries.get(self.latest) {
            Some(&latest) if latest == entry => Some(self.latest),
            _ => self.entries.iter().position(|&known| known == entry),
        };
        self.latest = known.unwrap_or_else(|| {
            self.entries.push(entry);
            self.entries.len() - 1
        });
        ('#'..)
            .nth(self.latest)
            .expect("a grid has only a few hundred verdicts")
    }
}

/// A reason names only the ship that is in the way.
fn whichever_ship_moves(fault: FleetError) -> FleetError {
    match fault {
        FleetError::Overlap { other, .. } => FleetError::Overlap { ship: 0, other },
        FleetError::Touching { other, .. } => FleetError::Touching { ship: 0, other },
        _ => FleetError::OffGrid { ship: 0 },
    }
}
