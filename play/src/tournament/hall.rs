//! Where a tournament's follower belongs at each moment, and what they are told between games.

use std::time::{Duration, Instant};

use battleship_protocol::{
    Activity, ClientMessage, Code, Id, Nick, Order, Phase, Refusal, Request, Stall,
    TournamentPhase, TournamentState,
};
use battleship_words::say;

use super::Bulletin;
use crate::{
    Contact, Effect, News, Play, Sound, Tone, Voice,
    effect::Effects,
    narrate::{refusal, sentences},
};

/// How long a game's result stays in front.
const RESULT_SHOWN: Duration = Duration::from_secs(7);

/// The time between a person's games: enough for the result, and then a look at the standings.
pub const PAUSE_MS: u16 = 12_000;

/// The `id` of every order, and of every request for a record. A move's is far larger.
const ORDER_ID: u64 = 1;
pub const RECORD_ID: u64 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Place {
    /// Between games, with the standings.
    Hall,
    Playing(Code),
    Watching(Code),
}

impl Place {
    pub fn room(self) -> Option<Code> {
        match self {
            Self::Hall => None,
            Self::Playing(code) | Self::Watching(code) => Some(code),
        }
    }
}

/// As much of a state as is worth an announcement when it changes.
#[derive(PartialEq)]
struct Gist {
    phase: TournamentPhase,
    is_ending: bool,
    stalled: Option<Stall>,
    /// A player's activity, wins and losses.
    own: Option<(Activity, u32, u32)>,
}

/// After every input, a front end asks [`Hall::move_on`], and goes where that says.
pub struct Hall {
    state: TournamentState,
    /// When the state arrived: its time counts from then.
    as_of: Instant,
    voice: Voice,
    contact: Contact,
    place: Place,
    /// Where the follower has asked to be.
    wish: Option<Place>,
    /// When the follower was told that the game at their place is over.
    ended_at: Option<Instant>,
    /// Their latest finished game, which a state may still name for a moment.
    finished: Option<Code>,
    /// An organiser's own game, which they have left for a moment to see to the tournament.
    stepped_out_of: Option<Code>,
    told: Option<Gist>,
    effects: Effects,
}

impl Hall {
    /// `last_room` is where the follower was before a lost link. They go back there if no other game is due.
    pub fn open(
        state: TournamentState,
        last_room: Option<Code>,
        voice: Voice,
        now: Instant,
    ) -> Self {
        let is_live = |room| state.standings.games.iter().any(|game| game.code == room);
        let wish = match last_room {
            Some(room) if state.played.last() == Some(&room) => Some(Place::Playing(room)),
            Some(room) if is_live(room) => Some(Place::Watching(room)),
            _ => None,
        };
        Self {
            state,
            as_of: now,
            voice,
            contact: Contact::Fine,
            place: Place::Hall,
            wish,
            ended_at: None,
            finished: None,
            stepped_out_of: None,
            told: None,
            effects: Effects::default(),
        }
    }

    /// Whether a refusal answers one of the tournament's requests, and not one of a game's.
    pub fn owns(refusal: &Refusal) -> bool {
        [ORDER_ID, RECORD_ID]
            .map(|id| Some(Id::from(id)))
            .contains(&refusal.id)
    }

    pub fn bulletin(&self) -> Bulletin<'_> {
        Bulletin {
            words: self.voice.words,
            state: &self.state,
        }
    }

    pub fn place(&self) -> Place {
        self.place
    }

    pub fn contact(&self) -> Contact {
        self.contact
    }

    pub fn set_voice(&mut self, voice: Voice) {
        self.voice = voice;
    }

    /// The time in which an arena still starts games.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        let left = Duration::from_millis(self.state.left_ms?);
        let passed = if self.is_clock_running() {
            now - self.as_of
        } else {
            Duration::ZERO
        };
        Some(left.saturating_sub(passed))
    }

    pub fn is_clock_running(&self) -> bool {
        self.state.standings.phase == TournamentPhase::Running && self.contact == Contact::Fine
    }

    pub fn hear(&mut self, state: TournamentState, now: Instant) {
        let nick = |hall: &Self| hall.bulletin().me().map(|(_, me)| me.nick.clone());
        let nick_before = nick(self);
        self.state = state;
        self.as_of = now;
        let words = self.voice.words;
        if std::mem::take(&mut self.contact) == Contact::Lost && self.place == Place::Hall {
            self.effects.reply(say!(words, "link-back"));
        }
        if let Some(nick) =
            nick(self).filter(|nick| nick_before.is_some_and(|before| before != *nick))
        {
            self.effects
                .reply(say!(words, "tournament-renamed", nick = nick.as_str()));
        }
    }

    /// Takes a refusal, or the loss of the link. A game in front tells of that loss itself.
    pub fn hear_trouble(&mut self, news: &News) {
        let words = self.voice.words;
        match news {
            News::Refused(why) if why.id == Some(ORDER_ID.into()) => {
                self.effects.refuse(refusal(words, why.code))
            }
            News::Lost => {
                self.contact = Contact::Lost;
                if self.place == Place::Hall {
                    self.effects.refuse(say!(words, "link-lost"));
                }
            }
            _ => {}
        }
    }

    /// Its answer is a state with an `id`, or a refusal. A lost one is not sent again.
    pub fn order(&mut self, order: Order) {
        let mut request = Request::new(ClientMessage::Order(order));
        request.id = Some(ORDER_ID.into());
        self.effects.push(Effect::Send(Box::new(request)));
    }

    /// The organiser enters as a player.
    pub fn play_too(&mut self, nick: Nick) {
        self.order(Order::PlayToo {
            nick,
            pause_ms: PAUSE_MS,
        });
    }

    /// Does nothing if that game has just ended, or the follower's own is due.
    pub fn watch(&mut self, room: Code) {
        if self
            .state
            .standings
            .games
            .iter()
            .any(|game| game.code == room)
        {
            self.wish = Some(Place::Watching(room));
        }
    }

    /// Whether the follower may leave their place for the hall: it is not an unfinished game of their own.
    pub fn may_come_back(&self) -> bool {
        matches!(self.place, Place::Watching(_)) || self.ended_at.is_some()
    }

    pub fn come_back(&mut self) {
        self.wish = self.may_come_back().then_some(Place::Hall);
    }

    /// An organiser who plays too goes to the hall, while their game and its clock go on.
    pub fn step_out(&mut self) {
        if self.state.organiser {
            self.stepped_out_of = self.state.game;
            self.come_back();
        }
    }

    pub fn has_stepped_out(&self) -> bool {
        self.state.game.is_some() && self.state.game == self.stepped_out_of
    }

    pub fn step_back_in(&mut self) {
        self.stepped_out_of = None;
    }

    /// Reads the standings out, and leaves a finished game for them.
    pub fn report(&mut self, now: Instant) {
        if self.ended_at.is_some() {
            self.come_back();
        }
        let report = self.bulletin().report(self.time_left(now));
        self.effects.reply(report);
    }

    /// Takes in how far the game at the follower's place has been told.
    pub fn note_play(&mut self, play: &Play, now: Instant) {
        let view = play.view();
        if view.phase == Phase::Over && Some(view.code) == self.place.room() {
            self.ended_at.get_or_insert(now);
        }
    }

    /// When [`Hall::move_on`] is next needed.
    pub fn wake_at(&self) -> Option<Instant> {
        Some(self.ended_at? + RESULT_SHOWN)
    }

    /// The new place, if the follower must leave the last. [`Hall::take_effects`] then has any news.
    pub fn move_on(&mut self, now: Instant) -> Option<Place> {
        let wish = self.wish.take();
        let has_seen_enough =
            wish == Some(Place::Hall) || self.wake_at().is_some_and(|at| at <= now);
        if let Place::Playing(room) = self.place
            && has_seen_enough
        {
            self.finished = Some(room);
        }
        let is_wanted = |&room: &Code| ![self.finished, self.stepped_out_of].contains(&Some(room));
        let due = self.state.game.filter(is_wanted);
        let is_over = self.state.standings.phase == TournamentPhase::Over;
        let stays = match self.place {
            _ if has_seen_enough => false,
            Place::Hall => false,
            // Otherwise the game will never count, as when the organiser has ended everything.
            Place::Playing(room) => due == Some(room) || self.state.played.contains(&room),
            Place::Watching(_) => due.is_none() && (!is_over || self.ended_at.is_some()),
        };
        let next = match (due, wish) {
            _ if stays => self.place,
            (Some(room), _) => Place::Playing(room),
            (None, Some(wished)) => wished,
            (None, None) => Place::Hall,
        };
        let has_moved = std::mem::replace(&mut self.place, next) != next;
        if has_moved {
            self.ended_at = None;
        }
        if next == Place::Hall {
            self.tell_news(has_moved);
        } else if has_moved && due.is_some() {
            self.effects.sound(Sound::Arrival);
        }
        has_moved.then_some(next)
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        self.effects.take()
    }

    fn tell_news(&mut self, has_come_back: bool) {
        let bulletin = self.bulletin();
        let standings = bulletin.standings();
        let me = bulletin.me();
        let gist = Gist {
            phase: standings.phase,
            is_ending: standings.ending,
            stalled: standings.stalled,
            own: me.map(|(_, me)| (me.state, me.wins, me.losses)),
        };
        let awaits_result = self.state.game.is_some() && self.state.game == self.finished;
        if awaits_result || (self.told.as_ref() == Some(&gist) && !has_come_back) {
            return;
        }
        let mut parts = vec![bulletin.headline(), bulletin.own_rank()];
        parts.extend(bulletin.lines(bulletin.podium()));
        if self.told.is_none() && standings.phase == TournamentPhase::Waiting {
            parts.push(Bulletin::format_rule(standings.format, self.voice.words));
        }
        let has_just_ended = self
            .told
            .as_ref()
            .is_some_and(|told| told.phase != gist.phase)
            && !bulletin.podium().is_empty();
        if has_just_ended {
            self.effects.sound(Sound::Victory);
        }
        self.effects.announce(sentences(parts), Tone::Plain);
        self.told = Some(gist);
    }
}
