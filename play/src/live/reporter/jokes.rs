//! The jokes that follow a shot. None comes twice in a game.
//!
//! Each follows from the game and its shots alone, so a player who comes back gets none again.

use std::sync::OnceLock;

use battleship_protocol::{Outcome, Shot};
use battleship_words::{Language, Words};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::live::room::Room;

/// So many misses each get a joke, and so do so many hits.
const OPENING: usize = 6;

/// After those, one in so many does, so that they last. It is odd, so both players get their share.
const APART: usize = 3;

/// The Titanic is one of so many ships that sink first.
const TITANIC_AMONG: usize = 6;

/// The joke for the room's latest shot, or else nothing. A sinking has enough words of its own.
pub fn after(shot: &Shot, room: &Room) -> String {
    let [for_a_miss, for_a_hit] = lists(room.voice.words);
    let jokes = match shot.result {
        Outcome::Miss => for_a_miss,
        Outcome::Hit => for_a_hit,
        Outcome::Sunk => return String::new(),
    };
    let earlier = earlier_like(shot, room);
    let index = match earlier.checked_sub(OPENING) {
        None => earlier,
        Some(since) if since % APART == 0 => OPENING + since / APART,
        Some(_) => return String::new(),
    };
    let mut jokes: Vec<&str> = jokes.iter().map(String::as_str).collect();
    jokes.shuffle(&mut dice_of_game(room));
    jokes.get(index).copied().unwrap_or_default().to_owned()
}

fn lists(words: &Words) -> &'static [Vec<String>; 2] {
    static LISTS: [OnceLock<[Vec<String>; 2]>; Language::ALL.len()] =
        [const { OnceLock::new() }; _];
    LISTS[words.language().index()].get_or_init(|| [words.list("jokes"), words.list("cheers")])
}

/// Whether the room's latest shot sank the one ship of this game that is greeted as the Titanic.
pub fn sank_the_titanic(shot: &Shot, room: &Room) -> bool {
    shot.result == Outcome::Sunk
        && earlier_like(shot, room) == dice_of_game(room).random_range(0..TITANIC_AMONG)
}

/// How many shots before the latest had the same result.
fn earlier_like(latest: &Shot, room: &Room) -> usize {
    let earlier = room.shots().iter().rev().skip(1);
    earlier.filter(|shot| shot.result == latest.result).count()
}

fn dice_of_game(room: &Room) -> StdRng {
    let view = room.view();
    let code = view.code.as_str().bytes();
    let seed = code.fold(u64::from(view.game), |seed, byte| {
        seed << 8 | u64::from(byte)
    });
    StdRng::seed_from_u64(seed)
}
