//! How both players are doing: in sentences for the ear, or as a table for the eye.

use battleship_protocol::Seat;
use battleship_words::say;

use super::{Narrator, percent};

/// What one player has done to the other.
struct Damage {
    ships: u32,
    sunk: u32,
    hits: u32,
    parts_left: u32,
    accuracy: u32,
}

impl Narrator<'_> {
    /// One line for each player, about what that player has done to the other.
    pub fn situation(self) -> String {
        let near = self.near();
        match (self.progress(near), self.progress(near.other())) {
            (Some(ours), Some(theirs)) => format!("{ours}\n{theirs}"),
            _ => self.turn(),
        }
    }

    /// Who is ahead, in a few seconds of speech. `None` until there are two players.
    pub(crate) fn situation_briefly(self) -> Option<String> {
        let near = self.near();
        let dealt = self.damage_by(near)?;
        let taken = self.damage_by(near.other())?;
        Some(say!(
            self.words,
            "heard-situation",
            nick = self.name(near),
            ships = taken.ships - taken.sunk,
            other = self.name(near.other()),
            theirs = dealt.ships - dealt.sunk,
            hits = dealt.hits,
            taken = taken.hits,
        ))
    }

    /// The situation as headings and a row for each player. `None` until there are two.
    pub fn situation_table(self) -> Option<[[String; 5]; 3]> {
        let keys = [
            "table-shooter",
            "table-sunk",
            "table-hits",
            "table-left",
            "table-accuracy",
        ];
        let headings = keys.map(|key| say!(self.words, key));
        let near = self.near();
        Some([
            headings,
            self.table_row(near)?,
            self.table_row(near.other())?,
        ])
    }

    fn damage_by(self, shooter: Seat) -> Option<Damage> {
        let rules = &self.view.rules;
        let target = self.view.player(shooter.other())?;
        let ships = rules.fleet().len() as u32;
        let parts: u32 = rules.fleet().iter().copied().map(u32::from).sum();
        let hits = target.grid.hits();
        Some(Damage {
            ships,
            sunk: ships - target.afloat(rules).count() as u32,
            hits,
            parts_left: parts.saturating_sub(hits),
            accuracy: percent(hits, target.grid.shots()),
        })
    }

    fn progress(self, shooter: Seat) -> Option<String> {
        let damage = self.damage_by(shooter)?;
        Some(say!(
            self.words,
            "situation",
            nick = self.name(shooter),
            other = self.name(shooter.other()),
            sunk = damage.sunk,
            hits = damage.hits,
            ships = damage.ships - damage.sunk,
            parts = damage.parts_left,
            accuracy = damage.accuracy,
            progress = percent(damage.sunk, damage.ships),
        ))
    }

    fn table_row(self, shooter: Seat) -> Option<[String; 5]> {
        let words = self.words;
        let damage = self.damage_by(shooter)?;
        let progress = say!(words, "percent", value = percent(damage.sunk, damage.ships));
        let afloat = damage.ships - damage.sunk;
        Some([
            self.name(shooter),
            format!("{} ({progress})", damage.sunk),
            damage.hits.to_string(),
            say!(
                words,
                "table-ships-and-parts",
                ships = afloat,
                parts = damage.parts_left
            ),
            say!(words, "percent", value = damage.accuracy),
        ])
    }
}
