//! Whether a move that got no answer has happened, can still be made, or is too late.

use battleship_protocol::{EndedBy, Phase, Shot};
use battleship_words::say;

use super::{board::Draft, room::Room};
use crate::{Ability, Move, Pending, Question};

/// What is to become of a move that was made a while ago.
pub enum Fate {
    /// It has not happened, and still makes sense.
    Due,
    Done,
    /// The game has gone on without it. This is what the player is told.
    Missed(String),
}

impl Fate {
    pub fn of(pending: &Pending, room: &Room, draft: &Draft) -> Self {
        let view = room.view();
        let words = room.voice.words;
        let is_earlier_game = pending.seen.game < view.game;
        let is_this_game = pending.seen.game == view.game;
        let shots_since = pending.seen.shots_since(room.shots());
        match (&pending.what, shots_since) {
            // The server knows a line that it has heard.
            (Move::Say { .. }, _) => Self::Due,
            (Move::GiveSeat | Move::RefuseSeat, _) if room.can(Ability::AnswerForSeat) => Self::Due,
            (Move::GiveSeat | Move::RefuseSeat, _) => Self::Done,
            (Move::Rematch, _) if is_earlier_game => Self::Done,
            _ if is_earlier_game => Self::Missed(say!(words, "missed-earlier-game")),
            // The device has changed hands since, and one player's move must not become the other's.
            _ if pending.seen.placer != room.placer() => Self::Done,
            (what, Some(since)) if is_this_game => Self::in_this_game(what, since, room, draft),
            (what, _) => Self::missed(what, room),
        }
    }

    fn in_this_game(what: &Move, since: &[Shot], room: &Room, draft: &Draft) -> Self {
        let view = room.view();
        // On a shared device, the move is that of whoever's turn it was then.
        let turn_then = since.first().map(|shot| shot.by).or(view.turn);
        let me = view.seat.or(turn_then.filter(|_| room.is_shared));
        let is_mine = |shot: &Shot| Some(shot.by) == me;
        let is_over = view.phase == Phase::Over;
        let has_won = view.winner == view.seat;
        let (is_done, is_due) = match *what {
            Move::Fire { at } => {
                let is_it = |shot: &Shot| is_mine(shot) && shot.at == at;
                let is_same_turn = !is_over && since.iter().all(is_mine) && room.shooter() == me;
                (since.iter().any(is_it), is_same_turn)
            }
            Move::Ready if room.is_placing() => (draft.is_sent(view), true),
            Move::Ready => {
                let is_done = view.me().is_some_and(|me| me.placed && !me.placed_by_clock);
                (is_done, false)
            }
            Move::PutShip { .. } | Move::Shuffle => (false, room.is_placing()),
            Move::Rematch => (view.me().is_some_and(|me| me.wants_rematch), is_over),
            Move::Confirm { question } => {
                let is_done = match question {
                    Question::Resign => view.ended_by == Some(EndedBy::Resigned) && !has_won,
                    Question::Claim => view.ended_by == Some(EndedBy::Absent) && has_won,
                };
                // Whoever has fired since, on any device, has changed their mind.
                (is_done, !is_over && !since.iter().any(is_mine))
            }
            _ => (false, true),
        };
        match (is_done, is_due) {
            (true, _) => Self::Done,
            (false, true) => Self::Due,
            (false, false) => Self::missed(what, room),
        }
    }

    fn missed(what: &Move, room: &Room) -> Self {
        let words = room.voice.words;
        Self::Missed(match what {
            Move::Fire { at } => say!(words, "missed-own-shot", cell = at.to_string()),
            Move::PutShip { .. } | Move::Shuffle | Move::Ready => say!(words, "place-too-late"),
            _ => say!(words, "missed-own-move"),
        })
    }
}
