//! Who plays whom next in an arena.

use std::time::Duration;

use battleship_protocol::PlayerNumber;

use super::roster::Member;
use crate::Moment;

/// How long two who have just played each other wait for somebody else to come free.
const WAIT_FOR_ANOTHER: Duration = Duration::from_secs(15);

type Candidate<'a> = (PlayerNumber, &'a Member);

/// Pairs the players who are free. `others_are_busy` says that more will be, sooner or later.
pub(super) fn pair(
    mut free: Vec<Candidate<'_>>,
    others_are_busy: bool,
    now: Moment,
) -> Vec<[PlayerNumber; 2]> {
    free.sort_by_key(|&(number, member)| (member.free_at, number));
    let mut pairs: Vec<[Candidate<'_>; 2]> = Vec::new();
    while free.len() >= 2 {
        let first = free.remove(0);
        let unfitness = |&index: &usize| {
            let other = free[index];
            (
                have_just_met(first, other),
                first.1.wins.abs_diff(other.1.wins),
            )
        };
        let Some(best) = (0..free.len()).min_by_key(unfitness) else {
            break;
        };
        let second = free[best];
        let mut pair = [first, second];
        if have_just_met(first, second) && !swap_partners(&mut pair, &mut pairs) {
            let waited = now.since(first.1.free_at.max(second.1.free_at));
            if others_are_busy && waited < WAIT_FOR_ANOTHER {
                continue;
            }
        }
        free.remove(best);
        pairs.push(pair);
    }
    let numbers = |pair: [Candidate<'_>; 2]| pair.map(|(number, _)| number);
    pairs.into_iter().map(numbers).collect()
}

fn have_just_met(one: Candidate<'_>, other: Candidate<'_>) -> bool {
    one.1.last_opponent == Some(other.0) || other.1.last_opponent == Some(one.0)
}

/// Trades second players with the latest earlier pair for which that repeats no game. Says whether it could.
fn swap_partners<'a>(pair: &mut [Candidate<'a>; 2], earlier: &mut [[Candidate<'a>; 2]]) -> bool {
    let suits = |other: &&mut [Candidate<'a>; 2]| {
        !have_just_met(pair[0], other[1]) && !have_just_met(other[0], pair[1])
    };
    let Some(other) = earlier.iter_mut().rfind(suits) else {
        return false;
    };
    std::mem::swap(&mut pair[1], &mut other[1]);
    true
}
