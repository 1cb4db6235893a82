//! Getting into a room, or being told why not.

use std::time::Instant;

use battleship_play::{
    Bookmark, FirstLayout, Opening, PasswordOffer, Play,
    narrate::{bad_rules, bad_text, eviction, refusal, spelled},
    presets::read_fleet,
};
use battleship_protocol::{
    ClientMessage, Create, ErrorCode, Event, Join, Nick, Request, Rules, Setup, Update, Watch,
};
use battleship_words::say;

use super::{Answer, Stay, Tab, Whereabouts, invitation};
use crate::channel::{Cause, Entered, Failure, Knock, Move, RulesForm, WayIn};

/// A request to enter, and what to do once it is granted.
pub struct Admission {
    message: ClientMessage,
    /// `None` unless the request is for a new room.
    password: Option<PasswordOffer>,
    address: String,
    bookmark: Option<Bookmark>,
    last_visit: Option<Bookmark>,
    unanswered: Option<Move>,
}

impl Tab {
    pub(super) fn knock(&mut self, entry: Knock, answer: &mut Answer) {
        if !matches!(self.whereabouts, Whereabouts::Outside) {
            return;
        }
        let password = match &entry.way {
            WayIn::Create { password, .. } => Some(password.clone()),
            WayIn::Join { .. } | WayIn::Watch { .. } => None,
        };
        match self.message_for(entry.way) {
            Ok(message) => {
                answer.requests.push(Request::new(message.clone()));
                self.whereabouts = Whereabouts::AtTheDoor(Box::new(Admission {
                    message,
                    password,
                    address: entry.address,
                    bookmark: entry.bookmark,
                    last_visit: serde_json::from_value(entry.last_visit).ok(),
                    unanswered: entry.unanswered,
                }));
            }
            Err(text) => {
                let cause = Cause::Mistake;
                answer.frame.failure = Some(Failure { cause, text });
            }
        }
    }

    /// The error is a sentence for the player.
    fn message_for(&self, way: WayIn) -> Result<ClientMessage, String> {
        Ok(match way {
            WayIn::Create { .. } if !self.may_create => {
                return Err(say!(self.voice.words, "web-invitation-only"));
            }
            WayIn::Create {
                nick,
                token,
                rules,
                computer,
                password,
            } => {
                let mut create = Create::new(self.nick(&nick)?, token, self.rules(rules)?);
                create.computer = computer;
                create.password = Some(password.password());
                ClientMessage::Create(create)
            }
            WayIn::Join { nick, token, code } => {
                ClientMessage::Join(Join::new(self.nick(&nick)?, token, code))
            }
            WayIn::Watch { code } => ClientMessage::Watch(Watch::new(code)),
        })
    }

    /// Whoever gives no name gets the usual one.
    fn nick(&self, typed: &str) -> Result<Nick, String> {
        let words = self.voice.words;
        let parsed = match typed.trim() {
            "" => say!(words, "default-nick").parse(),
            typed => typed.parse(),
        };
        parsed.map_err(|fault| bad_text(words, fault))
    }

    /// Whether the fleet has room is left to the server, which charges for the search.
    fn rules(&self, form: RulesForm) -> Result<Rules, String> {
        let mut setup = Setup::default();
        setup.size = form.size;
        setup.touching = form.touching;
        setup.turn = form.turn;
        setup.fleet = read_fleet(&form.fleet).unwrap_or_default();
        setup.clock_ms = form.clock_ms;
        Rules::try_from(setup).map_err(|fault| bad_rules(self.voice.words, fault))
    }

    pub(super) fn admitted(&mut self, update: Update, now: Instant, answer: &mut Answer) {
        let Event::Attached(attached) = &update.event else {
            return;
        };
        let Whereabouts::AtTheDoor(admission) =
            std::mem::replace(&mut self.whereabouts, Whereabouts::Outside)
        else {
            return;
        };
        let words = self.voice.words;
        let code = update.view.code;
        let address = attached.public_url.as_ref().unwrap_or(&admission.address);
        let invite = invitation::invite(address, code);
        answer.frame.entered = Some(Entered {
            code,
            nick: update.view.me().map(|me| me.nick.clone()),
            invitation: invitation::shared(&invite, words),
            spelled: say!(
                words,
                "invitation-spelled",
                code = spelled(words, code.as_str())
            ),
        });

        let opening = Opening {
            voice: self.voice,
            invite: Some(invite),
            first_layout: FirstLayout::Random,
            seed: self.seed,
        };
        let (play, effects) = match &admission.bookmark {
            Some(bookmark) => Play::reopen(update, opening, bookmark, now),
            None => Play::resume(update, opening, admission.last_visit.as_ref(), now),
        };
        // If anything has happened since, the move either counted or was meant for another moment.
        let nothing_happened = admission.bookmark == Some(play.bookmark());
        let rejoin = match admission.message {
            ClientMessage::Create(create) => {
                ClientMessage::Join(Join::new(create.nick, create.token, code))
            }
            other => other,
        };
        self.review = None;
        self.whereabouts = Whereabouts::Inside(Box::new(Stay {
            play,
            rejoin: Request::new(rejoin),
            rejoin_at: None,
        }));
        self.present(effects, answer);
        if let Some(unanswered) = admission.unanswered.filter(|_| nothing_happened) {
            self.make_move(unanswered, now, answer);
        }
    }

    /// The server has refused to let the tab in, or has put it out.
    pub(super) fn turned_away(&mut self, code: ErrorCode, answer: &mut Answer) {
        let question = self.password_question(code);
        answer.frame.failure = Some(question.unwrap_or_else(|| failure(code, self.reason(code))));
        self.whereabouts = Whereabouts::Outside;
        self.review = None;
        self.painter = Default::default();
    }

    /// Whoever comes back with a bookmark, of this visit or of the last, has been in the room.
    fn reason(&self, code: ErrorCode) -> String {
        let was_inside = match &self.whereabouts {
            Whereabouts::Outside => false,
            Whereabouts::AtTheDoor(admission) => {
                admission.bookmark.is_some() || admission.last_visit.is_some()
            }
            Whereabouts::Inside(_) => true,
        };
        if was_inside {
            eviction(self.voice.words, code)
        } else {
            refusal(self.voice.words, code)
        }
    }

    /// `None` unless a password from the player could overcome this refusal.
    fn password_question(&self, code: ErrorCode) -> Option<Failure> {
        let Whereabouts::AtTheDoor(admission) = &self.whereabouts else {
            return None;
        };
        let offer = admission.password.as_ref()?;
        Some(Failure {
            cause: Cause::Password,
            text: offer.reason_to_ask(code, self.voice.words)?,
        })
    }
}

pub fn failure(code: ErrorCode, text: String) -> Failure {
    let cause = match code {
        ErrorCode::Replaced => Cause::Replaced,
        ErrorCode::GameFull => Cause::Full,
        ErrorCode::UnknownCode => Cause::Unknown,
        ErrorCode::RateLimited | ErrorCode::ServerFull | ErrorCode::Unavailable => Cause::Passing,
        _ => Cause::Mistake,
    };
    Failure { cause, text }
}
