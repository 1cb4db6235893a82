//! What each piece of news from the server does, and how it is announced.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use battleship_protocol::{
    Action, Attached, Cell, ChatLine, ClientMessage, ErrorCode, Event, Id, Mark, Outcome, Phase,
    Refusal, Request, Seat, Shot, Update, View,
};
use battleship_words::say;
use rand::RngExt;

use super::{Contact, Game, Placing, pan};
use crate::{
    app::{
        Cue, Effect, News, Sound, Venue,
        out::{Out, Tone, sentences},
    },
    fault::Fault,
    record::Record,
};

/// Every cell of both of the largest grids.
const MOST_SHOTS: usize = 288;

/// A shot's sound has about ended by then.
const AFTER_A_SHOT: Duration = Duration::from_millis(1000);

impl Game {
    pub(in crate::app) fn begin(update: Update, venue: Venue, now: Instant, out: &mut Out) -> Self {
        let Update { event, view, .. } = update;
        let attached = if let Event::Attached(attached) = event {
            attached
        } else {
            Attached::default()
        };
        let mut game = Self {
            placing: Placing::resume(&view),
            view,
            venue,
            contact: Contact::Fine,
            looking_at: Seat::Creator,
            touched: false,
            shots: attached.shots,
            cursors: [Cell::default(); 2],
            unanswered: Vec::new(),
            last_id: 0,
            inbox: VecDeque::new(),
            last_shot_shown: now,
            as_of: now,
            warned_of_clock: false,
            told_of_claim: false,
            told_gone: [false; 2],
            chat_seen: 0,
        };
        game.face_the_action();
        game.told_gone =
            Seat::BOTH.map(|seat| game.view.player(seat).is_some_and(|player| !player.online));
        out.code = Some(game.view.code);
        game.greet(&attached.chat, out);
        game
    }

    fn greet(&mut self, chat: &[ChatLine], out: &mut Out) {
        let (words, view, narrator) = (&out.words, &self.view, self.narrator(&out.words));
        let [nick, other] = [self.near(), self.near().other()].map(|seat| narrator.name(seat));
        let greeting = match (
            view.seat,
            self.invitation(words)
                .filter(|_| view.phase == Phase::Waiting),
        ) {
            (None, _) => say!(words, "greet-watching", nick = nick, other = other),
            (_, Some((invitation, reach))) => {
                format!(
                    "{}\n{reach}",
                    say!(
                        words,
                        "greet-invitation",
                        invitation = invitation.to_string()
                    )
                )
            }
            _ if self.shots.is_empty() => say!(words, "greet-playing", other = other),
            _ => say!(words, "greet-resumed", other = other),
        };
        let rules = sentences(narrator.rules());
        // Since this player last fired.
        let unseen = self
            .shots
            .iter()
            .rev()
            .take_while(|shot| view.seat.is_some_and(|me| shot.by != me))
            .count();
        let missed = self.shots[self.shots.len() - unseen..]
            .iter()
            .map(|shot| narrator.shot(shot, false));
        let news = sentences(missed.chain([self.status(words)]));
        let chat = self.hear(chat, out);
        if self.is_placing() {
            // The screen shows all of this beside the grid.
            out.aside([greeting, rules].join("\n"));
            self.conclude(sentences([chat, news]), Tone::Plain, false, out);
        } else {
            self.conclude(
                sentences([greeting, chat, news]),
                Tone::Plain,
                self.view.phase == Phase::Over,
                out,
            );
        }
    }

    fn face_the_action(&mut self) {
        self.looking_at = if self.is_placing() || self.view.phase == Phase::Waiting {
            self.near()
        } else {
            self.near().other()
        };
    }

    pub(in crate::app) fn receive(&mut self, news: News, now: Instant, out: &mut Out) {
        self.inbox.push_back((now, news));
        self.show_due_news(now, out);
    }

    pub(super) fn next_news_at(&self, out: &Out) -> Option<Instant> {
        let (arrived, news) = self.inbox.front()?;
        let by_computer = |shot: &Shot| {
            self.view
                .player(shot.by)
                .is_some_and(|player| player.computer.is_some())
        };
        let is_paced = matches!(news, News::Update(update) if matches!(&update.event, Event::Shot(shot) if by_computer(shot)));
        let pace = Duration::from_millis(out.settings.pace_ms.into());
        Some(if is_paced && self.inbox.len() < MOST_SHOTS {
            self.last_shot_shown + pace
        } else {
            *arrived
        })
    }

    pub(super) fn show_due_news(&mut self, now: Instant, out: &mut Out) {
        while self.next_news_at(out).is_some_and(|due| due <= now)
            && let Some((arrived, news)) = self.inbox.pop_front()
        {
            match news {
                News::Update(update) => self.update(*update, arrived, now, out),
                News::Refused(refusal) => self.refused(&refusal, out),
                News::Lost | News::Failed(_) => {
                    self.contact = Contact::Lost;
                    out.refuse(say!(out.words, "link-lost"));
                }
            }
        }
    }

    fn answered(&mut self, id: Option<&Id>) {
        if id.is_some() {
            self.unanswered.retain(|request| request.id.as_ref() != id);
            self.contact = Contact::Fine;
        }
    }

    fn refused(&mut self, refusal: &Refusal, out: &mut Out) {
        if refusal.code == ErrorCode::Unavailable {
            // The link joins again, and the move is then sent again if it did not count.
            if std::mem::replace(&mut self.contact, Contact::Stalled) != Contact::Stalled {
                out.report(&Fault::Refused(refusal.code));
            }
            return;
        }
        self.answered(refusal.id.as_ref());
        if self.contact == Contact::Fine {
            out.refuse(sentences([
                Fault::Refused(refusal.code).words(&out.words),
                self.next_step(&out.words),
            ]));
        }
    }

    fn update(&mut self, update: Update, arrived: Instant, now: Instant, out: &mut Out) {
        let Update {
            id, event, view, ..
        } = update;
        self.answered(id.as_ref());
        let before = std::mem::replace(&mut self.view, view);
        self.as_of = arrived;
        let is_new_game = (before.game, &before.rules, before.seat)
            != (self.view.game, &self.view.rules, self.view.seat);
        if is_new_game {
            (self.placing, self.cursors, self.shots) =
                (Placing::resume(&self.view), Default::default(), Vec::new());
        }
        let entered = |phase| self.view.phase == phase && (is_new_game || before.phase != phase);
        let (battle_began, ended) = (entered(Phase::Battle), entered(Phase::Over));
        if is_new_game || before.phase != self.view.phase {
            self.face_the_action();
            out.focus.clear();
        }
        if battle_began {
            self.last_shot_shown = now;
        }
        self.told_of_claim &= self
            .view
            .opponent()
            .is_some_and(|opponent| opponent.claimable_in_ms.is_some());
        self.warned_of_clock &= before.last_shot == self.view.last_shot && !is_new_game;

        let was_shot = self.shots.len();
        let Some((text, tone)) = self.describe(&event, out).or_else(|| {
            (is_new_game || battle_began || ended).then(|| (String::new(), Tone::Plain))
        }) else {
            return;
        };
        let after = if self.shots.len() > was_shot {
            AFTER_A_SHOT
        } else {
            Duration::ZERO
        };
        if !after.is_zero() {
            self.last_shot_shown = now;
            out.focus = self.under_cursor(&out.words);
        }
        if let Some(sound) = self.fanfare(&before, ended) {
            out.play(Cue {
                after,
                ..sound.into()
            });
        }
        let new_game = is_new_game.then(|| {
            sentences([
                say!(out.words, "new-game", number = self.view.game),
                self.narrator(&out.words).score(),
            ])
        });
        let battle = battle_began.then(|| say!(out.words, "battle-begins"));
        self.conclude(
            sentences([Some(text), new_game, battle].into_iter().flatten()),
            tone,
            ended,
            out,
        );
    }

    fn fanfare(&self, before: &View, ended: bool) -> Option<Sound> {
        match (ended, self.view.seat) {
            (true, Some(me)) if self.view.winner != Some(me) => Some(Sound::Defeat),
            (true, _) => Some(Sound::Victory),
            _ => (self.view.is_my_turn() && !before.is_my_turn()).then_some(Sound::Turn),
        }
    }

    /// Announces an event in one piece, which ends with whose turn it is.
    fn conclude(&self, text: String, tone: Tone, ended: bool, out: &mut Out) {
        let (narrator, is_over) = (self.narrator(&out.words), self.view.phase == Phase::Over);
        let next = if is_over && !ended {
            String::new()
        } else {
            self.next_step(&out.words)
        };
        if !ended {
            return if text.is_empty() {
                out.aside(next)
            } else {
                out.announce(sentences([text, next]), tone)
            };
        }
        let what_now = self
            .view
            .seat
            .map(|_| say!(out.words, "after-the-game"))
            .unwrap_or_default();
        let reveal = self
            .view
            .winner
            .filter(|&winner| Some(winner) != self.view.seat && !self.shots.is_empty());
        let reveal = reveal.map(|winner| narrator.fleet(winner));
        let ending = sentences([text, next, narrator.score(), what_now]);
        out.effects.extend(
            Record::of(&self.view, &self.shots).map(|record| Effect::SaveRecord(Box::new(record))),
        );
        out.announce(ending, tone);
        reveal.into_iter().for_each(|fleet| out.aside(fleet));
    }

    /// An event's own words, unless it is not worth any.
    fn describe(&mut self, event: &Event, out: &mut Out) -> Option<(String, Tone)> {
        let (words, me) = (&out.words, self.view.seat);
        let name = |seat| self.narrator(words).name(seat);
        let text = match *event {
            Event::Shot(shot) => return Some(self.shot(shot, out)),
            Event::Attached(ref attached) => {
                return self
                    .reattached(attached, out)
                    .map(|text| (text, Tone::Good));
            }
            Event::Chat(ref line) => {
                return Some((self.hear(std::slice::from_ref(line), out), Tone::Chat))
                    .filter(|(text, _)| !text.is_empty());
            }
            Event::Joined { seat } => {
                let joined = say!(words, "joined", nick = name(seat));
                out.play(Sound::Arrival);
                joined
            }
            Event::Placed { seat } if Some(seat) == me => say!(words, "placed-yours"),
            Event::Placed { .. } if self.against_computer() => return None,
            Event::Placed { seat } => say!(words, "placed-theirs", nick = name(seat)),
            Event::Rematch { .. } if self.view.phase != Phase::Over || self.against_computer() => {
                return None;
            }
            Event::Rematch { seat } if Some(seat) == me => {
                say!(words, "rematch-offered", nick = name(seat.other()))
            }
            Event::Rematch { seat } => {
                say!(
                    words,
                    if me.is_some() {
                        "rematch-wanted"
                    } else {
                        "rematch-seen"
                    },
                    nick = name(seat)
                )
            }
            Event::Presence { seat, online } => {
                let text = say!(
                    words,
                    if online { "came-back" } else { "went-away" },
                    nick = name(seat)
                );
                // Across nodes, a newcomer's presence can follow their arrival.
                if std::mem::replace(&mut self.told_gone[seat], !online) != online {
                    return None;
                }
                if online {
                    out.play(Sound::Arrival);
                }
                text
            }
            Event::Spectators { count } if me.is_some() => say!(words, "spectators", count = count),
            _ => return None,
        };
        Some((text, Tone::Plain))
    }

    fn shot(&mut self, shot: Shot, out: &mut Out) -> (String, Tone) {
        self.shots.truncate(MOST_SHOTS - 1);
        self.shots.push(shot);
        let incoming = self.sound(&shot, out);
        let titanic = !out.settings.brief && out.rng.random_bool(0.3);
        let joke = (shot.result == Outcome::Miss)
            .then(|| out.joke())
            .flatten()
            .unwrap_or_default();
        let tone = match (shot.result, incoming) {
            (Outcome::Miss, _) => Tone::Plain,
            (_, true) => Tone::Bad,
            (_, false) => Tone::Good,
        };
        (
            sentences([self.narrator(&out.words).shot(&shot, titanic), joke]),
            tone,
        )
    }

    /// Plays a shot, and says whether it was incoming.
    fn sound(&self, shot: &Shot, out: &mut Out) -> bool {
        let sound = match shot.result {
            Outcome::Miss => Sound::Miss,
            Outcome::Hit => Sound::Hit,
            Outcome::Sunk => Sound::Sunk,
        };
        let incoming = shot.by != self.near();
        out.play(Cue {
            pan: pan(shot.at, self.view.rules.size()),
            incoming,
            ..sound.into()
        });
        incoming
    }

    /// The lines of chat not yet seen.
    fn hear(&mut self, chat: &[ChatLine], out: &Out) -> String {
        let seen = self.chat_seen;
        self.chat_seen = chat.iter().map(|line| line.number).fold(seen, u32::max);
        let wanted = |line: &&ChatLine| {
            line.number > seen && (!out.settings.mute_chat || Some(line.seat) == self.view.seat)
        };
        let words = |line: &ChatLine| {
            say!(
                out.words,
                "chat-line",
                nick = self.narrator(&out.words).name(line.seat),
                text = line.text.as_str()
            )
        };
        sentences(chat.iter().filter(wanted).map(words))
    }

    fn reattached(&mut self, attached: &Attached, out: &mut Out) -> Option<String> {
        let was = self.contact;
        let unanswered = std::mem::take(&mut self.unanswered);
        self.unanswered = unanswered
            .into_iter()
            .filter(|request| self.still_needs(request, attached))
            .collect();
        out.effects
            .extend(self.unanswered.iter().cloned().map(Effect::Send));

        let missed = attached.shots.get(self.shots.len()..).unwrap_or_default();
        self.shots.clone_from(&attached.shots);
        if let Some(last) = missed.last() {
            self.sound(last, out);
        }
        let chat = self.hear(&attached.chat, out);
        let narrator = self.narrator(&out.words);
        let news = sentences(
            [chat]
                .into_iter()
                .chain(missed.iter().map(|shot| narrator.shot(shot, false))),
        );
        self.told_gone =
            Seat::BOTH.map(|seat| self.view.player(seat).is_some_and(|player| !player.online));
        // Reading can work while writing still fails. Only the answer to a move shows that it is over.
        if was == Contact::Stalled && !self.unanswered.is_empty() {
            return Some(news).filter(|news| !news.is_empty());
        }
        self.contact = Contact::Fine;
        Some(sentences([
            say!(out.words, "link-back"),
            news,
            self.status(&out.words),
        ]))
    }

    /// Whether a move that got no answer did not count, and still makes sense.
    fn still_needs(&self, request: &Request, attached: &Attached) -> bool {
        let (ClientMessage::Action(action), view) = (&request.message, &self.view) else {
            return false;
        };
        request.game == Some(view.game)
            && match action {
                Action::Fire { at } => {
                    view.is_my_turn()
                        && view
                            .opponent()
                            .is_some_and(|them| them.grid.mark(*at) == Mark::Untried)
                }
                Action::Place { .. } => self.is_placing(),
                Action::Rematch => view.phase == Phase::Over,
                Action::Chat { text } => {
                    let is_it = |line: &ChatLine| {
                        line.number > self.chat_seen
                            && Some(line.seat) == view.seat
                            && line.text == *text
                    };
                    !attached.chat.iter().any(is_it)
                }
                _ => view.phase != Phase::Over,
            }
    }
}
