//! What the viewer is told of each event, and what they have been told already.

mod arrival;
mod chat;
mod commentary;
mod jokes;
mod long_runs;
mod missed;
mod presence;
pub mod remarks;

use std::time::Instant;

use battleship_protocol::{Event, Phase, Seat};
use battleship_words::say;

pub use self::arrival::greeting;
use self::{chat::Chat, presence::Presence};
use super::{Bookmark, pacer::Pacer, room::Room};
use crate::{
    Ability, Announcement, Effect, Sound, Tally, Tone, effect::Effects, narrate::sentences,
};

pub struct Reporter {
    chat: Chat,
    presence: Presence,
    /// Whose fleets the viewer knows to have been ready, in this game.
    fleets_told: [bool; 2],
    /// How often the viewer has been told that their seat had been given away.
    taken_back: Option<u32>,
    /// The tally to tell of with the end of the game with this number.
    postscript: Option<(u32, Box<Tally>)>,
}

impl Reporter {
    pub fn new(last_visit: Option<&Bookmark>, room: &Room) -> Self {
        let mut reporter = Self {
            chat: Chat::new(last_visit.map_or(0, |visit| visit.chat_heard)),
            presence: Presence::default(),
            fleets_told: [false; 2],
            taken_back: last_visit.and_then(|visit| visit.taken_back),
            postscript: None,
        };
        reporter.presence.note_told(room);
        reporter
    }

    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    pub fn taken_back(&self) -> Option<u32> {
        self.taken_back
    }

    pub fn begin_game(&mut self) {
        self.fleets_told = [false; 2];
    }

    /// Whether somebody else, who has been ready before, has only changed their mind. The room must
    /// not have the event's view yet.
    pub fn is_anothers_new_fleet(&mut self, event: &Event, room: &Room) -> bool {
        let &Event::Placed { seat } = event else {
            return false;
        };
        let was_told = std::mem::replace(&mut self.fleets_told[seat], true);
        let was_ready = room.view().player(seat).is_some_and(|player| player.placed);
        room.view().seat != Some(seat) && (was_told || was_ready)
    }

    /// Sounds an event that the room has taken in, and gives its words, which may be empty.
    pub fn describe(
        &mut self,
        event: &Event,
        room: &Room,
        pacer: &mut Pacer,
        effects: &mut Effects,
        now: Instant,
    ) -> Announcement {
        let text = match *event {
            Event::Shot(shot) => {
                commentary::land(shot, room, effects);
                return commentary::on(shot, room, pacer);
            }
            Event::Chat(ref line) => {
                let text = self.chat.hear(std::slice::from_ref(line), room);
                return Announcement::new(text, Tone::Chat);
            }
            Event::Joined { seat } => {
                effects.sound(Sound::Arrival);
                room.with_name("joined", seat)
            }
            Event::Placed { seat } => placed(seat, room),
            // An offer that is accepted at once is told as the new game.
            Event::Rematch { .. } => room.rematch_offer(),
            Event::SeatAsked { .. } if room.can(Ability::AnswerForSeat) => {
                effects.sound(Sound::Arrival);
                room.seat_request()
            }
            Event::SeatGiven { seat } => room.with_name("seat-given", seat),
            Event::SeatRefused { seat } => room.with_name("seat-refused", seat),
            Event::SeatTakenBack { seat } => room.with_name("seat-taken-back", seat),
            Event::Presence { seat, online } => self
                .presence
                .player_changed(seat, online, room, effects, now),
            Event::Spectators { count } => self.presence.spectators_changed(count, room, now),
            _ => String::new(),
        };
        Announcement::new(text, Tone::Plain)
    }

    /// When [`Reporter::sum_up`] next has something to say.
    pub fn sum_up_at(&self) -> Option<Instant> {
        self.presence.sum_up_at()
    }

    /// Who is there, after more coming and going than could be told. Mostly it is empty.
    pub fn sum_up(&mut self, room: &Room, effects: &mut Effects, now: Instant) -> String {
        self.presence.sum_up(room, effects, now)
    }

    /// Announces what ended the game and who won, and tells anyone else where the winner's fleet lay.
    pub fn tell_ending(&mut self, cause: Announcement, room: &Room, effects: &mut Effects) {
        let narrator = room.narrator();
        let ending = sentences([
            narrator.result(),
            narrator.score(),
            remarks::at_the_end(room),
            room.after_the_game(),
        ]);
        effects.push(Effect::Announce(Announcement {
            text: sentences([cause.text, ending.clone()]),
            tone: cause.tone,
            heard: cause.heard.map(|heard| sentences([heard, ending])),
        }));
        let was_fought = !room.shots().is_empty();
        if let Some(winner) = room.view().winner
            && was_fought
            && Some(winner) != room.view().seat
        {
            effects.push(Effect::Aside(narrator.fleet(winner)));
        }
        self.tell_postscript(room, effects);
    }

    /// Tells what a game changed in the tally, once its end has been told.
    pub fn add_postscript(&mut self, game: u32, tally: Tally, room: &Room, effects: &mut Effects) {
        self.postscript = Some((game, Box::new(tally)));
        self.tell_postscript(room, effects);
    }

    fn tell_postscript(&mut self, room: &Room, effects: &mut Effects) {
        let view = room.view();
        let is_due = |(game, _): &mut (u32, Box<Tally>)| {
            *game < view.game || (*game == view.game && view.phase == Phase::Over)
        };
        let Some((_, tally)) = self.postscript.take_if(is_due) else {
            return;
        };
        let wins_here = [view.me(), view.opponent()].map(|it| it.map_or(0, |player| player.wins));
        let news = tally.news(room.voice.words, wins_here);
        if !news.is_empty() {
            effects.push(Effect::Postscript(news));
        }
    }
}

fn placed(seat: Seat, room: &Room) -> String {
    if let Some(text) = room.narrator().late_fleet(seat) {
        text
    } else if room.view().seat == Some(seat) {
        say!(room.voice.words, "placed-yours")
    } else if room.against_computer() {
        String::new()
    } else {
        room.with_name("placed-theirs", seat)
    }
}
