//! A knockout's rounds, from its draw to its final.

use battleship_protocol::{PlayerNumber, Tie};

/// Empty for an arena, and until the start.
#[derive(Clone, Default)]
pub(super) struct Bracket {
    rounds: Vec<Vec<Tie>>,
}

impl Bracket {
    /// The byes are spread over the first round, so that they meet as late as they can.
    pub fn new(draw: &[PlayerNumber]) -> Self {
        let ties = draw.len().next_power_of_two() / 2;
        let sizes = std::iter::successors(Some(ties), |size| Some(size / 2));
        let rounds = sizes.take_while(|&size| size > 0);
        let mut bracket = Self {
            rounds: rounds.map(|size| vec![Tie::default(); size]).collect(),
        };
        let byes = (2 * ties).saturating_sub(draw.len());
        let mut drawn = draw.iter().copied();
        for index in 0..ties {
            let has_bye = index * byes / ties != (index + 1) * byes / ties;
            let first = drawn.next();
            let second = if has_bye { None } else { drawn.next() };
            bracket.rounds[0][index].players = [first, second];
            if has_bye {
                bracket.send_on(0, index, first);
            }
        }
        bracket
    }

    pub fn rounds(&self) -> &[Vec<Tie>] {
        &self.rounds
    }

    /// The two players of each tie that is still to be decided, earliest round first.
    pub fn due(&self) -> impl Iterator<Item = [PlayerNumber; 2]> {
        let ties = self.rounds.iter().flatten();
        ties.filter_map(|tie| match (tie.players, tie.winner) {
            ([Some(one), Some(other)], None) => Some([one, other]),
            _ => None,
        })
    }

    /// The round and the index of the tie that a player is still in.
    pub fn place_of(&self, player: PlayerNumber) -> Option<(usize, usize)> {
        let is_theirs = |tie: &Tie| tie.winner.is_none() && tie.players.contains(&Some(player));
        let mut rounds = self.rounds.iter().enumerate();
        rounds.find_map(|(round, ties)| Some((round, ties.iter().position(is_theirs)?)))
    }

    /// Gives a player the tie that they are in, if they are in one.
    pub fn award(&mut self, winner: PlayerNumber) {
        if let Some((round, index)) = self.place_of(winner) {
            self.send_on(round, index, Some(winner));
        }
    }

    pub fn has_champion(&self) -> bool {
        let last = self.rounds.last().and_then(|ties| ties.first());
        last.is_some_and(|tie| tie.winner.is_some())
    }

    fn send_on(&mut self, round: usize, index: usize, winner: Option<PlayerNumber>) {
        self.rounds[round][index].winner = winner;
        if let Some(next) = self.rounds.get_mut(round + 1) {
            next[index / 2].players[index % 2] = winner;
        }
    }
}
