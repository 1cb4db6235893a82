//! Resigning early must be no way to lift a friend in an arena.
//!
//! A player gets one such win from each opponent. Opponents who have never played a game out may be
//! one person under many names, so together they count as one.

use std::collections::HashSet;

use battleship_protocol::{EndedBy, Format, GameScore, Seat};

use super::{Pairing, Tournament};

/// Whether a game that has just ended was given away, to a winner who has had their share of those.
pub(super) fn is_one_too_many(tournament: &Tournament, game: &Pairing, score: &GameScore) -> bool {
    let fleet = tournament.rules.fleet();
    let cells: u32 = fleet.iter().copied().map(u32::from).sum();
    let is_gift = |score: &GameScore| {
        score.ended_by == EndedBy::Resigned && 2 * score.hits[score.winner] < cells
    };
    let [winner, giver] = [score.winner, score.winner.other()].map(|seat| game.players[seat]);
    // A removal is no choice of the loser's.
    let is_willing = |player| tournament.roster.is_player(player);
    if tournament.format != Format::Arena || !is_gift(score) || !is_willing(giver) {
        return false;
    }

    let mut earlier_givers = Vec::new();
    let mut have_played = HashSet::new();
    for earlier in &tournament.games {
        let Some((score, _)) = earlier.result else {
            continue;
        };
        if !is_gift(&score) {
            let fought = Seat::BOTH.into_iter().filter(|&seat| score.hits[seat] > 0);
            have_played.extend(fought.map(|seat| earlier.players[seat]));
        } else if earlier.players[score.winner] == winner {
            earlier_givers.push(earlier.players[score.winner.other()]);
        }
    }
    let identity = |player| have_played.contains(&player).then_some(player);
    let mut willing = earlier_givers.into_iter().filter(|&it| is_willing(it));
    willing.any(|earlier| identity(earlier) == identity(giver))
}
