//! What a screen is lent while it handles one input.

use std::{net::SocketAddr, time::Instant};

use battleship_play::{Effect, Play, Tone};
use battleship_protocol::Request;
use battleship_words::Words;

use super::presenter::{Presenter, as_written};
use crate::{
    channel::{Confirmation, FinishedGame, Frame, Saying, SoundCue},
    picture::impact,
    site::sound_name,
};

pub struct Context {
    pub now: Instant,
    pub presenter: Presenter,
    pub may_create: bool,
    pub network_address: Option<SocketAddr>,
    /// For random fleets.
    pub seed: u64,
    /// The answer to the page, so far.
    pub frame: Frame,
    /// The requests to the server, so far.
    pub requests: Vec<Request>,
}

impl Context {
    pub fn words(&self) -> &'static Words {
        self.presenter.voice().words
    }

    /// Puts effects into the answer. `play` is the room's, if the tab is in one.
    pub fn present(&mut self, effects: Vec<Effect>, play: Option<&Play>) {
        let words = self.words();
        let code = play.map(|play| play.view().code);
        let saying = |text, heard, tone| self.presenter.saying(text, heard, tone, code);
        let may_be_heard = self.presenter.voice().may_be_heard;
        let frame = &mut self.frame;
        for effect in effects {
            let is_of_a_live_shot = !frame.impacts.is_empty() && frame.entered.is_none();
            match effect {
                Effect::Announce(said) if is_of_a_live_shot && !may_be_heard => {
                    frame.says.push(as_written(said.text, Some(said.tone)));
                }
                Effect::Announce(said) => {
                    let tone = Some(said.tone);
                    frame.says.extend(saying(said.text, said.heard, tone));
                }
                Effect::Postscript(text) => {
                    let postscript = saying(text, None, Some(Tone::Plain));
                    frame.says.extend(postscript.map(|it| Saying {
                        is_postscript: true,
                        ..it
                    }));
                }
                Effect::Describe(text) | Effect::Aside(text) | Effect::Point(text) => {
                    frame.says.extend(saying(text, None, None));
                }
                Effect::Focus(_) => {}
                Effect::Clear => frame.clear = true,
                Effect::Ask(question) => {
                    let text = question.text(words);
                    frame.ask = Some(Confirmation { question, text });
                }
                Effect::Land(shot) => frame.impacts.extend(play.map(|play| impact(shot, play))),
                Effect::Sound(cue) => frame.sounds.push(SoundCue {
                    name: sound_name(cue.sound, cue.incoming),
                    pan: cue.stereo_position(),
                    after_ms: cue.after.as_millis() as u64,
                }),
                Effect::Send(request) => self.requests.push(*request),
                Effect::Settled(id) => frame.settled.push(id),
                Effect::Unsaid(text) => frame.unsaid.push(text),
                Effect::Keep(record) => frame.keep = Some(FinishedGame::of(*record)),
            }
        }
    }
}
