//! Two plays, their links to the referee, and a clock that moves only when it is told to.

use std::time::{Duration, Instant};

use battleship_protocol::{
    Action, Cell, ClientMessage, Direction, Event, Level, Refusal, Request, Seat, Update,
};
use battleship_words::Language;

use super::{cell, referee::Referee};
use crate::{Cue, Effect, FirstLayout, Intent, News, Opening, Play, Preferences, Voice};

/// It has no jokes, and each hint shows as its name in brackets.
pub fn voice(language: &str) -> Voice {
    Voice {
        shows_focus: true,
        may_be_heard: true,
        words: Language::from_tag(language).unwrap().words(),
        hints: |hint, _| format!("[{hint:?}]"),
        preferences: Preferences {
            brief: true,
            ..Preferences::default()
        },
    }
}

pub fn opening(first_layout: FirstLayout) -> Opening {
    Opening {
        is_shared: false,
        voice: voice("en"),
        invite: None,
        first_layout,
        seed: 4,
    }
}

/// What a link lets through.
#[derive(Clone, Copy, PartialEq)]
pub enum Wire {
    Whole,
    /// Requests arrive, and nothing comes back.
    Deaf,
    Cut,
}

pub struct Table {
    pub referee: Referee,
    pub plays: [Play; 2],
    pub wires: [Wire; 2],
    pub now: Instant,
    /// What each play has asked for since the test last looked, and when.
    effects: [Vec<(Instant, Effect)>; 2],
}

impl Table {
    /// Ada and Bob, about to place. With a `computer`, Bob is it, and the test makes its moves.
    pub fn placing(rules: &str, computer: Option<Level>, first_layout: FirstLayout) -> Self {
        let now = Instant::now();
        let referee = Referee::new(serde_json::from_str(rules).unwrap(), computer, now);
        let mut first_effects = Vec::new();
        let plays = Seat::BOTH.map(|seat| {
            let update = Update::new(1, referee.attached(), referee.view(Some(seat), now));
            let mut opening = opening(first_layout);
            opening.seed += seat.index() as u64;
            if seat == Seat::Joiner {
                opening.voice.preferences.pace = Duration::ZERO;
            }
            let (play, effects) = Play::begin(update, opening, now);
            first_effects.push((seat, effects));
            play
        });
        let mut table = Self {
            referee,
            plays,
            wires: [Wire::Whole; 2],
            now,
            effects: Default::default(),
        };
        for (seat, effects) in first_effects {
            table.carry_out(seat, effects);
        }
        table.effects = Default::default();
        table
    }

    /// In battle, with both fleets against the left edge on rows 1, 3, 5 and so on.
    pub fn fighting(rules: &str, computer: Option<Level>) -> Self {
        let mut table = Self::placing(rules, computer, FirstLayout::Empty);
        for seat in Seat::BOTH {
            for ship in 0..table.referee.rules.fleet().len() as u8 {
                let at = Cell::new(0, 2 * ship).unwrap();
                table.intend(seat, Intent::ActAt(at, Some(Direction::Horizontal)));
            }
        }
        table.effects = Default::default();
        table
    }

    pub fn intend(&mut self, seat: Seat, intent: Intent) -> &mut Self {
        let effects = self.plays[seat].intend(intent, self.now);
        self.carry_out(seat, effects)
    }

    pub fn receive(&mut self, seat: Seat, news: News) -> &mut Self {
        let effects = self.plays[seat].receive(news, self.now);
        self.carry_out(seat, effects)
    }

    pub fn carry_out(&mut self, seat: Seat, effects: Vec<Effect>) -> &mut Self {
        self.effects[seat].extend(effects.iter().map(|effect| (self.now, effect.clone())));
        for effect in effects {
            if let Effect::Send(request) = effect
                && self.wires[seat] != Wire::Cut
            {
                self.serve(seat, *request);
            }
        }
        self
    }

    fn serve(&mut self, seat: Seat, request: Request) {
        let ClientMessage::Action(action) = request.message else {
            panic!("a play sends only moves");
        };
        let outcome = match self.referee.is_repeated(request.nonce) {
            true => Ok(Event::Repeated),
            false => self.referee.act(seat, action, self.now),
        };
        match outcome {
            Ok(event) => {
                let mut answer = self.update(seat, event.clone());
                answer.id = request.id;
                self.deliver(seat, News::Update(Box::new(answer)));
                self.tell(seat.other(), event);
            }
            Err(code) => self.deliver(
                seat,
                News::Refused(Refusal::new(code, "").answering(request.id)),
            ),
        }
    }

    fn deliver(&mut self, seat: Seat, news: News) {
        if self.wires[seat] == Wire::Whole {
            self.receive(seat, news);
        }
    }

    pub fn update(&self, seat: Seat, event: Event) -> Update {
        Update::new(1, event, self.referee.view(Some(seat), self.now))
    }

    pub fn tell(&mut self, seat: Seat, event: Event) -> &mut Self {
        self.deliver(seat, News::Update(Box::new(self.update(seat, event))));
        self
    }

    /// Each is fired by whoever's turn it is, straight at the referee.
    pub fn shots(&mut self, cells: &str) -> &mut Self {
        for name in cells.split(' ') {
            let shooter = self.referee.view(None, self.now).turn.unwrap();
            let shot = Action::Fire { at: cell(name) };
            let event = self.referee.act(shooter, shot, self.now).unwrap();
            for seat in Seat::BOTH {
                self.tell(seat, event.clone());
            }
        }
        self
    }

    /// The link notices that it has dropped, and is made again.
    pub fn reconnect(&mut self, seat: Seat) -> &mut Self {
        self.receive(seat, News::Lost);
        self.wires[seat] = Wire::Whole;
        self.tell(seat, self.referee.attached())
    }

    pub fn wait(&mut self, span: Duration) -> &mut Self {
        let end = self.now + span;
        while let Some(next) = self.plays.iter().filter_map(Play::wake_at).min()
            && next <= end
        {
            assert!(next > self.now, "a front end would spin");
            self.now = next;
            for seat in Seat::BOTH {
                let effects = self.plays[seat].tick(self.now);
                self.carry_out(seat, effects);
            }
        }
        self.now = end;
        self
    }

    /// Everything since the test last looked, with its time.
    pub fn timeline(&mut self, seat: Seat) -> Vec<(Instant, Effect)> {
        std::mem::take(&mut self.effects[seat])
    }

    pub fn effects(&mut self, seat: Seat) -> Vec<Effect> {
        self.timeline(seat)
            .into_iter()
            .map(|(_, effect)| effect)
            .collect()
    }

    pub fn heard(&mut self, seat: Seat) -> Vec<String> {
        self.effects(seat).iter().filter_map(spoken).collect()
    }

    pub fn cues(&mut self, seat: Seat) -> Vec<Cue> {
        let cue = |effect| match effect {
            Effect::Sound(cue) => Some(cue),
            _ => None,
        };
        self.effects(seat).into_iter().filter_map(cue).collect()
    }
}

/// What a player who only listens gets from an effect.
pub fn spoken(effect: &Effect) -> Option<String> {
    match effect {
        Effect::Announce(announcement) => Some(announcement.text.clone()),
        Effect::Postscript(text) => Some(text.clone()),
        Effect::Describe(text) | Effect::Aside(text) | Effect::Point(text) => Some(text.clone()),
        _ => None,
    }
}
