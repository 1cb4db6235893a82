//! A room as it is told from outside: in a list of games, or on an invitation.

use std::time::Duration;

use battleship_protocol::{Phase, Player, Seat, Status, View};
use battleship_words::{Words, say};

use super::{narrator::Narrator, person, sentences, time::rough_duration};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listing {
    /// Who plays: "Against Bob".
    pub title: String,
    /// Whose turn it is, with the time left.
    pub state: String,
    /// One sentence for each rule.
    pub rules: Vec<String>,
    /// The game is waiting for the asker.
    pub is_my_move: bool,
}

impl Listing {
    pub fn of(status: &Status, words: &Words) -> Self {
        let view = view_without_grids(status);
        let narrator = Narrator { words, view: &view };
        // A status does not count the shots of a salvo.
        let turn = match view.turn {
            Some(shooter) => narrator.about(shooter, "turn-yours", "turn-theirs"),
            None => narrator.turn(),
        };
        let time_left = status.turn_left_ms.or(status.placing_left_ms).map(|ms| {
            let time = rough_duration(words, Duration::from_millis(ms));
            say!(words, "listing-time-left", time = time)
        });
        let seat_request = view.opponent().filter(|them| them.asked_for).map(|them| {
            say!(
                words,
                "listing-seat-asked",
                nick = person(words, &them.nick)
            )
        });
        Self {
            title: title(narrator),
            state: sentences([
                turn,
                time_left.unwrap_or_default(),
                narrator.rematch_offer(),
                seat_request.unwrap_or_default(),
            ]),
            rules: narrator.rules(),
            is_my_move: Self::awaits_asker(status),
        }
    }

    /// Whether the game is waiting for the asker's fleet, shot or answer.
    pub fn awaits_asker(status: &Status) -> bool {
        let Some(me) = status.seat else {
            return false;
        };
        let lacks_fleet = status.players.get(me.index()).is_some_and(|me| !me.placed);
        let opponent = status.players.get(me.other().index());
        let is_asked = opponent.is_some_and(|them| them.wants_rematch || them.asked_for);
        is_asked || status.turn == Some(me) || (status.phase == Phase::Placing && lacks_fleet)
    }
}

fn title(narrator: Narrator<'_>) -> String {
    let Narrator { words, view } = narrator;
    let [creator, joiner] = Seat::BOTH.map(|seat| narrator.name(seat));
    match (view.seat, view.phase) {
        (None, Phase::Waiting) => say!(words, "listing-invites", nick = creator),
        (None, _) => say!(words, "listing-pair", nick = creator, other = joiner),
        (Some(_), Phase::Waiting) => say!(words, "listing-alone"),
        (Some(me), _) => say!(words, "listing-against", other = narrator.name(me.other())),
    }
}

fn view_without_grids(status: &Status) -> View {
    let players = status.players.iter().map(|known| {
        let mut player = Player::new(known.nick.clone(), &status.rules);
        player.placed = known.placed;
        player.computer = known.computer;
        player.wants_rematch = known.wants_rematch;
        player.asked_for = known.asked_for;
        player
    });
    let mut view = View::new(status.code, status.rules.clone(), players.collect());
    view.phase = status.phase;
    view.seat = status.seat;
    view.turn = status.turn;
    view.winner = status.winner;
    view
}
