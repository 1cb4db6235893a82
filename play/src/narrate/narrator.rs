//! Who is who, whose turn it is, and what a shot did.

use std::borrow::Cow;

use battleship_protocol::{ChatLine, EndedBy, Outcome, Phase, Seat, Shot, TurnRule, View};
use battleship_words::{Words, say};

use super::{
    capitalised,
    names::name_of,
    sentences,
    ships::{Article, ship_gender, ship_name},
    sight::Sight,
};
use crate::Captain;

/// Words a view for its viewer.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub words: &'a Words,
    pub view: &'a View,
}

impl<'a> Narrator<'a> {
    /// A player's name. Two players with one nick are numbered.
    pub fn name(self, seat: Seat) -> String {
        let Some(name) = self.bare_name(seat) else {
            return say!(self.words, "nobody-yet");
        };
        if self.are_namesakes() {
            return format!("{name} ({})", seat.index() + 1);
        }
        name.into_owned()
    }

    fn are_namesakes(self) -> bool {
        let [Some(first), Some(second)] = Seat::BOTH.map(|seat| self.bare_name(seat)) else {
            return false;
        };
        let [first, second] = [&first, &second].map(|it| it.chars().flat_map(char::to_lowercase));
        first.eq(second)
    }

    fn bare_name(self, seat: Seat) -> Option<Cow<'a, str>> {
        let player = self.view.player(seat)?;
        Some(match player.computer {
            Some(level) => Captain::of(level).name(self.words).into(),
            None => name_of(self.words, &player.nick),
        })
    }

    /// Somebody who goes on from a tournament's finished game is not away.
    pub fn is_away(self, seat: Seat) -> bool {
        let view = self.view;
        let has_gone_on = view.tournament.is_some() && view.winner.is_some();
        view.player(seat).is_some_and(|player| !player.online) && !has_gone_on
    }

    /// The viewer's seat, or the first for a spectator.
    pub fn near(self) -> Seat {
        self.view.seat.unwrap_or(Seat::Creator)
    }

    pub(super) fn is_me(self, seat: Seat) -> bool {
        self.view.seat == Some(seat)
    }

    /// The message `mine` for the viewer, else `theirs` with the player's name.
    pub(super) fn about(self, seat: Seat, mine: &str, theirs: &str) -> String {
        if self.is_me(seat) {
            return say!(self.words, mine);
        }
        say!(self.words, theirs, nick = self.name(seat))
    }

    pub fn ship(self, ship: usize, article: Article) -> String {
        ship_name(self.words, &self.view.rules, ship, article)
    }

    pub(super) fn gender(self, ship: usize) -> String {
        ship_gender(self.words, &self.view.rules, ship)
    }

    /// Whose turn it is, or else what the game is waiting for.
    pub fn turn(self) -> String {
        let Self { words, view } = self;
        if view.phase == Phase::Over {
            return self.result();
        }
        if let Some(shooter) = view.turn {
            return self.shooters_turn(shooter);
        }
        if view.phase == Phase::Waiting {
            return say!(words, "turn-waiting");
        }
        match view.me() {
            None => say!(words, "turn-both-placing"),
            Some(me) if !me.placed => say!(words, "turn-place"),
            Some(_) => say!(
                words,
                "turn-they-place",
                nick = self.name(self.near().other())
            ),
        }
    }

    fn shooters_turn(self, shooter: Seat) -> String {
        if self.view.rules.turn() != TurnRule::Salvo {
            return self.about(shooter, "turn-yours", "turn-theirs");
        }
        let key = if self.is_me(shooter) {
            "turn-yours-salvo"
        } else {
            "turn-theirs-salvo"
        };
        say!(
            self.words,
            key,
            nick = self.name(shooter),
            shots = self.view.shots_left
        )
    }

    /// Who won, and how. Empty until someone has.
    pub fn result(self) -> String {
        let Some(winner) = self.view.winner else {
            return String::new();
        };
        let loser = winner.other();
        let how = match self.view.ended_by {
            Some(EndedBy::Resigned) => self.about(loser, "end-you-resigned", "end-they-resigned"),
            Some(EndedBy::Absent) => self.about(loser, "end-you-absent", "end-they-absent"),
            Some(EndedBy::Clock) => self.about(loser, "end-you-clock", "end-they-clock"),
            _ => String::new(),
        };
        sentences([how, self.about(winner, "end-you-win", "end-they-win")])
    }

    /// Who has offered a rematch. Empty unless a person has, and the other has yet to accept.
    pub fn rematch_offer(self) -> String {
        let players = &self.view.players;
        let is_between_people = players.iter().all(|player| player.computer.is_none());
        let has_offered = |&seat: &Seat| self.view.player(seat).is_some_and(|it| it.wants_rematch);
        match Seat::BOTH.into_iter().find(has_offered) {
            _ if !is_between_people => String::new(),
            Some(me) if self.is_me(me) => {
                say!(self.words, "rematch-offered", nick = self.name(me.other()))
            }
            Some(seat) => say!(self.words, "rematch-seen", nick = self.name(seat)),
            None => String::new(),
        }
    }

    /// Whether the viewer was given their seat during this game, and so is not shown its ships.
    pub fn is_own_fleet_hidden(self) -> bool {
        let me = self.view.me();
        me.is_some_and(|me| me.placed && me.ships.contains(&None))
    }

    /// The games that each has won in this room. It is empty in a tournament, where a room has only one.
    pub fn score(self) -> String {
        if self.view.tournament.is_some() {
            return String::new();
        }
        let near = self.near();
        let wins = |seat| self.view.player(seat).map_or(0, |player| player.wins);
        // A number after each name would read as part of the score.
        let key = if self.are_namesakes() && self.is_me(near) {
            "score-namesakes"
        } else {
            "score"
        };
        say!(
            self.words,
            key,
            nick = self.name(near),
            wins = wins(near),
            other = self.name(near.other()),
            losses = wins(near.other())
        )
    }

    /// "Hit!"
    pub fn outcome(self, shot: &Shot) -> String {
        let gender = || self.gender(shot.ship.map_or(0, usize::from));
        match shot.result {
            Outcome::Miss => say!(self.words, "result-miss"),
            Outcome::Hit => say!(self.words, "result-hit"),
            Outcome::Sunk => say!(self.words, "result-sunk", gender = gender()),
        }
    }

    /// A shot's cell and result.
    pub fn shot(self, shot: &Shot) -> String {
        self.shot_with_flourish(shot, false)
    }

    /// The same. With `titanic`, a sinking is greeted with a joke.
    pub(crate) fn shot_with_flourish(self, shot: &Shot, titanic: bool) -> String {
        let words = self.words;
        let result = match shot.ship {
            Some(ship) if titanic => {
                say!(words, "result-titanic", gender = self.gender(ship.into()))
            }
            _ => self.outcome(shot),
        };
        let cell = shot.at.to_string();
        let fact = if self.is_me(shot.by) {
            say!(words, "shot-mine", cell = cell, result = result)
        } else {
            say!(
                words,
                "shot-theirs",
                nick = self.name(shot.by),
                cell = cell,
                result = result
            )
        };
        let lateness = shot.timed_out.then(|| say!(words, "shot-timed-out"));
        sentences([fact, self.ship_struck(shot), lateness.unwrap_or_default()])
    }

    /// A shot in as few words as will do: "B7 hit.", "B8 sunk, cruiser."
    pub(crate) fn shot_briefly(self, shot: &Shot) -> String {
        let words = self.words;
        let cell = shot.at.to_string();
        let fact = if let Some(sunk) = shot.ship.map(usize::from) {
            let result = say!(words, "sight-sunk-ship", gender = self.gender(sunk));
            let ship = self.ship(sunk, Article::None);
            say!(
                words,
                "heard-sinking",
                cell = cell,
                result = result,
                ship = ship
            )
        } else {
            let result = match shot.result {
                Outcome::Miss => say!(words, "sight-miss"),
                Outcome::Hit => say!(words, "sight-hit"),
                Outcome::Sunk => say!(words, "sight-sunk"),
            };
            say!(words, "heard-shot", cell = cell, result = result)
        };
        let lateness = shot.timed_out.then(|| say!(words, "shot-timed-out"));
        sentences([fact, lateness.unwrap_or_default()])
    }

    /// Which ship a shot sank, or which of the viewer's own it hit. Else empty.
    fn ship_struck(self, shot: &Shot) -> String {
        let words = self.words;
        let target = shot.by.other();
        let Some(sunk) = shot.ship.map(usize::from) else {
            return match Sight::of(self.view, target, shot.at).ship() {
                Some(ship) if self.is_me(target) => {
                    let name = self.ship(ship, Article::Your);
                    capitalised(&say!(
                        words,
                        "hit-yours",
                        ship = name,
                        gender = self.gender(ship)
                    ))
                }
                _ => String::new(),
            };
        };
        let (key, article) = if self.is_me(target) {
            ("sank-yours", Article::Your)
        } else if self.is_me(shot.by) {
            ("sank-by-you", Article::The)
        } else {
            ("sank-by-them", Article::The)
        };
        say!(
            words,
            key,
            nick = self.name(shot.by),
            ship = self.ship(sunk, article)
        )
    }

    pub fn chat_line(self, line: &ChatLine) -> String {
        say!(
            self.words,
            "chat-line",
            nick = self.name(line.seat),
            text = line.text.as_str()
        )
    }
}
