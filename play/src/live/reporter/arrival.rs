//! What a viewer is told when they enter a room, or come back to it.

use std::time::Instant;

use battleship_protocol::{Attached, Level, Phase};
use battleship_words::say;

use super::{Reporter, commentary::land, missed};
use crate::{
    Bookmark, Captain,
    effect::Effects,
    live::{room::Room, transition::Transition},
    narrate::sentences,
};

impl Reporter {
    /// On entering: what has happened since the last visit to this game, and how things stand.
    pub fn news_on_entering(
        &mut self,
        attached: &Attached,
        last_visit: Option<&Bookmark>,
        lost_change: String,
        room: &Room,
        now: Instant,
    ) -> String {
        self.chat.skip_to_own_line(&attached.chat, room);
        sentences([
            self.seat_news(attached, room),
            self.chat.catch_up(&attached.chat, room),
            lost_change,
            missed::moves_since(last_visit, room),
            room.status(),
            room.time_left_text(now),
        ])
    }

    /// After a lost link: the chat that was missed, and the shots after the first `shots_seen`.
    pub fn missed(
        &mut self,
        attached: &Attached,
        shots_seen: usize,
        transition: &Transition,
        room: &Room,
        effects: &mut Effects,
    ) -> String {
        self.presence.note_told(room);
        let missed_placing = transition.new_phase && shots_seen == 0;
        let fleets = missed_placing.then(|| missed::late_fleets(room));
        let shots = attached.shots.get(shots_seen..).unwrap_or_default();
        if let Some(&last) = shots.last() {
            land(last, room, effects);
        }
        sentences([
            self.chat.catch_up(&attached.chat, room),
            fleets.unwrap_or_default(),
            missed::shots(shots, room),
        ])
    }

    /// That the link is back, with what was `missed` and how things stand.
    pub fn link_back(
        &mut self,
        attached: &Attached,
        missed: String,
        transition: &Transition,
        room: &Room,
        now: Instant,
    ) -> String {
        // An ending tells of an offer itself.
        let offer = (!transition.ended).then(|| room.rematch_offer());
        sentences([
            say!(room.voice.words, "link-back"),
            self.seat_news(attached, room),
            missed,
            room.status(),
            offer.unwrap_or_default(),
            room.time_left_text(now),
        ])
    }

    /// That the game has gone backwards, and where it now stands.
    pub fn setback(&mut self, attached: &Attached, room: &Room, now: Instant) -> String {
        self.postscript = None;
        self.taken_back = attached.taken_back;
        self.presence.note_told(room);
        let words = room.voice.words;
        let mut parts = vec![say!(words, "link-back"), say!(words, "moves-lost")];
        parts.push(self.chat.catch_up(&attached.chat, room));
        if let Some(last) = attached.shots.last() {
            parts.push(say!(words, "missed-last-shot"));
            parts.push(room.narrator().shot(last));
        }
        if room.view().phase != Phase::Over {
            parts.push(room.status());
            parts.push(room.time_left_text(now));
        }
        sentences(parts)
    }

    /// That the seat was somebody else's for a while, or hides its ships. Mostly it is empty.
    fn seat_news(&mut self, attached: &Attached, room: &Room) -> String {
        let times_told = std::mem::replace(&mut self.taken_back, attached.taken_back);
        if attached.taken_back > times_told {
            room.with_name("seat-was-given-away", room.near().other())
        } else if room.narrator().is_own_fleet_hidden() {
            say!(room.voice.words, "seat-hides-fleet")
        } else {
            String::new()
        }
    }
}

pub fn greeting(room: &Room) -> String {
    let words = room.voice.words;
    let other = room.narrator().name(room.near().other());
    if room.view().seat.is_none() {
        let nick = room.narrator().name(room.near());
        let key = if room.is_shared {
            "greet-shared"
        } else {
            "greet-watching"
        };
        return say!(words, key, nick = nick, other = other);
    }
    match room.invite() {
        Some(invite) if room.view().phase == Phase::Waiting => {
            let send_it = say!(words, "greet-invitation", invitation = invite.link.as_str());
            format!("{send_it}\n{}", invite.reach.text(words))
        }
        _ if room.shots().is_empty() => sentences([
            say!(words, "greet-playing", other = other),
            what_is_remembered(room),
        ]),
        _ => say!(words, "greet-resumed", other = other),
    }
}

/// Whoever meets the admiral is told what it knows of them. For any other opponent, it is empty.
fn what_is_remembered(room: &Room) -> String {
    match room.view().opponent().and_then(|it| it.computer) {
        Some(Level::Admiral) => Captain::of(Level::Admiral).about(room.voice.words),
        _ => String::new(),
    }
}
