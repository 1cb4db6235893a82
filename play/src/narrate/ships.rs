//! Ships' names and places.

use battleship_protocol::{Cell, Rules, Ship};
use battleship_words::{Words, say};

/// What goes before a ship's name. Each language has its own forms, since they agree in gender.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Article {
    None,
    The,
    Your,
}

/// The name of the ship with this index. Namesakes are numbered.
pub fn ship_name(words: &Words, rules: &Rules, ship: usize, article: Article) -> String {
    let fleet = rules.fleet();
    let ship = ship.min(fleet.len() - 1);
    let class = ship_class(fleet, ship);
    let attribute = match article {
        Article::None => "",
        Article::The => ".the",
        Article::Your => ".your",
    };
    let name = say!(words, [class, attribute].concat());

    let namesakes_before = |end: usize| {
        (0..end)
            .filter(|&other| ship_class(fleet, other) == class)
            .count()
    };
    if namesakes_before(fleet.len()) == 1 {
        return name;
    }
    format!("{name} {}", namesakes_before(ship) + 1)
}

/// What a message needs to make its words agree with a ship's name.
pub(super) fn ship_gender(words: &Words, rules: &Rules, ship: usize) -> String {
    let fleet = rules.fleet();
    let class = ship_class(fleet, ship.min(fleet.len() - 1));
    say!(words, [class, ".gender"].concat())
}

/// A ship's kind, as the key of the message that names it. The index must be one of the fleet's.
///
/// Every second ship of three cells is a submarine.
pub fn ship_class(fleet: &[u8], ship: usize) -> &'static str {
    let threes_before = fleet[..ship].iter().filter(|&&length| length == 3).count();
    match fleet[ship] {
        1 => "ship-1",
        2 => "ship-2",
        3 if threes_before % 2 == 0 => "ship-3",
        3 => "ship-3b",
        4 => "ship-4",
        5 => "ship-5",
        _ => "ship-6",
    }
}

/// "5, 4, 3".
pub fn fleet_lengths(fleet: &[u8]) -> String {
    let lengths: Vec<String> = fleet.iter().map(u8::to_string).collect();
    lengths.join(", ")
}

/// Where a ship lies: "B2 to E2".
pub fn span(words: &Words, ship: Ship, length: u8) -> String {
    match ship.cells(length).last() {
        Some(last) if last != ship.at => between(words, ship.at, last),
        _ => ship.at.to_string(),
    }
}

pub(super) fn between(words: &Words, from: Cell, to: Cell) -> String {
    say!(
        words,
        "span",
        from = from.to_string(),
        to = to.to_string(),
        column = to.letter().to_string()
    )
}
