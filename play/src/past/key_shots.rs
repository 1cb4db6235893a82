//! The few shots of a game that mattered most.

use battleship_protocol::{Outcome, Seat};
use battleship_words::{Words, say};

use super::Story;
use crate::{Narrator, narrate::rounded_percent};

/// A miss is worth a look if the best cell's chance was higher by this much.
const WORTH_A_LOOK: f32 = 0.1;

#[derive(Debug, Clone, PartialEq)]
pub struct KeyShot {
    /// From 1, as a review counts.
    pub number: usize,
    /// Why it mattered.
    pub text: String,
}

/// One of the player's own shots, and the odds that it faced.
struct Weighed {
    index: usize,
    is_hit: bool,
    chance: f32,
    best_chance: f32,
}

impl Story {
    /// At most three, in the order that they were fired. It takes milliseconds.
    pub fn key_shots(&self, words: &Words) -> Vec<KeyShot> {
        let own = self.own_shots();
        let hits = own.iter().filter(|shot| shot.is_hit);
        let luckiest = hits.min_by(|one, other| one.chance.total_cmp(&other.chance));
        let waste = |shot: &Weighed| shot.best_chance - shot.chance;
        let misses = own
            .iter()
            .filter(|shot| !shot.is_hit && waste(shot) >= WORTH_A_LOOK);
        let costliest = misses.max_by(|one, other| waste(one).total_cmp(&waste(other)));
        let candidates = [
            luckiest.map(|shot| (shot.index, "key-shot-lucky", shot.chance)),
            costliest.map(|shot| (shot.index, "key-shot-costly", shot.best_chance)),
            self.turning_point()
                .map(|index| (index, "key-shot-lead", 0.0)),
            Some((self.shots.len() - 1, "key-shot-last", 0.0)),
        ];

        let narrator = Narrator {
            words,
            view: &self.ending,
        };
        let mut chosen: Vec<KeyShot> = Vec::new();
        for (index, key, chance) in candidates.into_iter().flatten() {
            let number = index + 1;
            if chosen.len() < 3 && chosen.iter().all(|other| other.number != number) {
                let shot = self.shots[index];
                let cell = shot.at.to_string();
                let nick = narrator.name(shot.by);
                let chance = rounded_percent(chance);
                let text = say!(words, key, cell = cell, nick = nick, chance = chance);
                chosen.push(KeyShot { number, text });
            }
        }
        chosen.sort_by_key(|shot| shot.number);
        chosen
    }

    fn own_shots(&self) -> Vec<Weighed> {
        let weigh = |index: usize| {
            let shot = self.shots[index];
            let odds = self.odds_before(index);
            Weighed {
                index,
                is_hit: shot.result != Outcome::Miss,
                chance: odds.at(shot.at),
                best_chance: odds.best().first().map_or(0.0, |&best| odds.at(best)),
            }
        };
        let own = (0..self.shots.len()).filter(|&index| self.shots[index].by == self.me);
        own.map(weigh).collect()
    }

    /// The index of the shot from which the winner had more hits, to the end.
    fn turning_point(&self) -> Option<usize> {
        let winner = self.ending.winner?;
        let leads_after = |index: usize| {
            let hits_on = |seat: Seat| self.views[index + 1].players[seat.index()].grid.hits();
            hits_on(winner.other()) > hits_on(winner)
        };
        let backwards = (0..self.shots.len()).rev();
        backwards.take_while(|&index| leads_after(index)).last()
    }
}
