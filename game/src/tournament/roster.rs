//! Who has entered a tournament, and how each has done.

use std::{collections::HashMap, time::Duration};

use battleship_protocol::{Nick, PlayerNumber, Standings};
use unicode_normalization::UnicodeNormalization;

use crate::{Moment, SeatKey};

/// Those who were removed keep their numbers, so those are limited too.
const MOST_NUMBERS: usize = 8 * Standings::MOST_PLAYERS;

/// Whether a player wants a game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Will {
    Keen,
    Resting,
    /// They left their last game to the clock, so they are not paired until they show that they are back.
    TimedOut,
    Removed,
}

#[derive(Clone)]
pub(super) struct Member {
    pub nick: Nick,
    pub key: SeatKey,
    pub will: Will,
    pub wins: u32,
    pub losses: u32,
    pub hits: u32,
    /// The index of the game that they are playing.
    pub game: Option<usize>,
    /// The index of the first game that their present key can open.
    pub first_game: usize,
    pub last_opponent: Option<PlayerNumber>,
    pub times_sat_out: u16,
    pub pause: Duration,
    /// When they began to wait for a game, or will.
    pub free_at: Moment,
    /// The nick, as it is compared.
    folded: Box<str>,
}

#[derive(Clone, Default)]
pub(super) struct Roster {
    /// By number.
    members: Vec<Member>,
    /// Every key that a member has had.
    numbers: HashMap<SeatKey, PlayerNumber>,
}

impl Roster {
    pub fn get(&self, number: PlayerNumber) -> Option<&Member> {
        self.members.get(usize::from(number))
    }

    pub fn get_mut(&mut self, number: PlayerNumber) -> Option<&mut Member> {
        self.members.get_mut(usize::from(number))
    }

    /// Those who have not been removed, in the order that they entered.
    pub fn players(&self) -> impl Iterator<Item = (PlayerNumber, &Member)> {
        let numbered = (0..).zip(&self.members);
        numbered.filter(|(_, member)| member.will != Will::Removed)
    }

    pub fn is_player(&self, number: PlayerNumber) -> bool {
        self.get(number).is_some_and(|it| it.will != Will::Removed)
    }

    /// The player whose place this key opens now.
    pub fn holder(&self, key: SeatKey) -> Option<PlayerNumber> {
        let number = *self.numbers.get(&key)?;
        (self.is_player(number) && self.get(number)?.key == key).then_some(number)
    }

    /// Whether this key opens a place, or ever has.
    pub fn has_known(&self, key: SeatKey) -> bool {
        self.numbers.contains_key(&key)
    }

    /// The player whose name would be taken for this one.
    pub fn namesake(&self, nick: &Nick) -> Option<PlayerNumber> {
        let folded = fold(nick);
        let found = self.players().find(|(_, member)| member.folded == folded);
        found.map(|(number, _)| number)
    }

    pub fn is_full(&self) -> bool {
        self.members.len() >= MOST_NUMBERS || self.players().count() >= Standings::MOST_PLAYERS
    }

    pub fn add(&mut self, nick: &Nick, key: SeatKey, pause: Duration, now: Moment) -> Option<()> {
        let number = self.members.len().try_into().ok()?;
        self.numbers.insert(key, number);
        self.members.push(Member {
            nick: nick.clone(),
            key,
            will: Will::Keen,
            wins: 0,
            losses: 0,
            hits: 0,
            game: None,
            first_game: 0,
            last_opponent: None,
            times_sat_out: 0,
            pause,
            free_at: now,
            folded: fold(nick),
        });
        Some(())
    }

    pub fn rename(&mut self, number: PlayerNumber, nick: &Nick) -> Option<()> {
        let member = self.get_mut(number)?;
        member.nick = nick.clone();
        member.folded = fold(nick);
        Some(())
    }

    /// `games` is how many the tournament has begun.
    pub fn reissue(&mut self, number: PlayerNumber, key: SeatKey, games: usize) -> Option<()> {
        let member = self.get_mut(number)?;
        member.key = key;
        member.first_game = member.game.unwrap_or(games);
        self.numbers.insert(key, number);
        Some(())
    }
}

/// Names that differ only in letter case, in spaces, or in marks that nobody sees, are one name.
fn fold(nick: &Nick) -> Box<str> {
    let is_unseen = |c: char| {
        c.is_whitespace()
            || matches!(c, '\u{AD}' | '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FE00}'..='\u{FE0F}')
    };
    let seen: String = nick.as_str().nfkc().filter(|&c| !is_unseen(c)).collect();
    seen.to_uppercase().into()
}
