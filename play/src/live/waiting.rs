//! Waiting for a friend who may not be back today.

use battleship_protocol::Phase;
use battleship_words::say;

use super::room::Room;

/// Whether the game waits for a person at another device, and not for the viewer.
pub fn is_for_friend(room: &Room) -> bool {
    let view = room.view();
    let Some(me) = view.seat else {
        return false;
    };
    if room.is_shared || room.against_computer() || view.tournament.is_some() {
        return false;
    }
    match view.phase {
        Phase::Waiting => room.has_placed(),
        _ => room.owes_move(me.other()) && !room.owes_move(me),
    }
}

/// A message for the viewer to send to that friend, if they are away. It ends with the game's link.
pub fn reminder(room: &Room) -> Option<String> {
    let is_away = room.view().opponent().is_some_and(|friend| !friend.online);
    let invite = room.invite().filter(|_| is_away && is_for_friend(room))?;
    Some(format!(
        "{} {}",
        say!(room.voice.words, "reminder"),
        invite.link
    ))
}
