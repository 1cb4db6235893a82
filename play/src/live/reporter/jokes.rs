//! The jokes that follow a shot. None comes twice in a game.
//!
//! Each follows from the game and its shots alone, so a player who comes back gets none again.

use battleship_protocol::{Outcome, Shot};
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
    let mut jokes = match shot.result {
        Outcome::Miss => room.voice.words.list("jokes"),
        Outcome::Hit => room.voice.words.list("cheers"),
        Outcome::Sunk => return String::new(),
    };
    let earlier = earlier_like(shot, room);
    let index = match earlier.checked_sub(OPENING) {
        None => earlier,
        Some(since) if since % APART == 0 => OPENING + since / APART,
        Some(_) => return String::new(),
    };
    jokes.shuffle(&mut dice_of_game(room));
    jokes.into_iter().nth(index).unwrap_or_default()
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
