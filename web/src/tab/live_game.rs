//! A room's game: the page's moves go to the play, and so does the server's news.

use std::{ops::ControlFlow, time::Instant};

use battleship_play::{
    Announcement, Bookmark, Effect, GameResult, Intent, Move, Pending, Play, Position, Report,
    SavedSeat, Sound, Tally, Tone,
};
use battleship_protocol::{Cell, ServerMessage};
use battleship_words::say;

use super::{
    context::Context,
    invitation,
    visit::{Heard, Visit},
};
use crate::channel::{BoardSide, Stored};

pub struct LiveGame {
    play: Play,
    visit: Visit,
    /// The number and the result of the game that has just ended, until the page has counted it.
    ended: Option<(u32, GameResult)>,
}

impl LiveGame {
    /// The `effects` are those that the play opened with.
    pub fn begin(play: Play, visit: Visit, effects: Vec<Effect>, cx: &mut Context) -> Self {
        let mut game = Self {
            play,
            visit,
            ended: None,
        };
        game.present(effects, cx);
        game
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Brings the seat up to date with the play, and gives it. `None` for a spectator.
    pub fn update_seat(&mut self, bookmark: Bookmark) -> Option<&SavedSeat> {
        let seat = self.visit.seat_mut()?;
        seat.note_progress(bookmark, self.play.unanswered());
        Some(seat)
    }

    pub fn apply_settings(&mut self, cx: &Context) {
        self.play.set_voice(cx.presenter.voice());
    }

    /// Breaks if the server has put the tab out of the room.
    pub fn hear(&mut self, message: ServerMessage, cx: &mut Context) -> ControlFlow<()> {
        let Ok(news) = self.visit.hear(message, cx) else {
            return ControlFlow::Break(());
        };
        if let Some(Heard::News(news)) = news {
            let effects = self.play.receive(news, cx.now);
            self.present(effects, cx);
        }
        ControlFlow::Continue(())
    }

    pub fn tick(&mut self, cx: &mut Context) {
        self.visit.tick(cx);
        let effects = self.play.tick(cx.now);
        self.present(effects, cx);
    }

    pub fn wake_at(&self) -> Option<Instant> {
        let times = [self.play.wake_at(), self.visit.wake_at()];
        times.into_iter().flatten().min()
    }

    /// A move that names no position is for the one that the game is at.
    pub fn make_move(
        &mut self,
        id: u64,
        seen: Option<Stored<Position>>,
        what: Stored<Move>,
        cx: &mut Context,
    ) {
        let seen = seen.unwrap_or_else(|| Stored::Sound(self.play.bookmark().position()));
        let (Stored::Sound(seen), Stored::Sound(what)) = (seen, what) else {
            cx.frame.settled.push(id);
            return self.complain(say!(cx.words(), "missed-own-move"), cx);
        };
        let effects = self.play.make(Pending { id, seen, what }, cx.now);
        self.present(effects, cx);
    }

    /// The page's cursor is on this cell of this grid.
    pub fn report(&mut self, report: Report, side: BoardSide, cell: Cell, cx: &mut Context) {
        let owner = match side {
            BoardSide::Near => self.play.near(),
            BoardSide::Far => self.play.near().other(),
        };
        // The page moves its own cursor, and has already said what it is on.
        self.play.intend(Intent::Aim { owner, cell }, cx.now);
        let effects = self.play.intend(Intent::Report(report), cx.now);
        self.present(effects, cx);
    }

    pub fn complain(&mut self, text: String, cx: &mut Context) {
        let sound = Effect::Sound(Sound::Refusal.into());
        let complaint = Effect::Announce(Announcement::new(text, Tone::Bad));
        self.present(vec![sound, complaint], cx);
    }

    /// Says what the game that has just ended has changed, if it is the tally's latest.
    pub fn tell_tally(&mut self, tally: Tally, cx: &mut Context) {
        if let Some((game, _)) = self.ended.take_if(|(_, result)| tally.ends_with(result)) {
            let effects = self.play.add_postscript(game, tally);
            self.present(effects, cx);
        }
    }

    /// Gives the page the link that moves this seat to another device.
    pub fn offer_transfer(&self, cx: &mut Context) {
        if let (Some(seat), Some(invite)) = (self.visit.seat(), self.play.invite()) {
            let private = invitation::to_seat(invite, seat.token);
            cx.frame.transfer = Some(Box::new(invitation::shared(&private, cx.words())));
        }
    }

    fn present(&mut self, effects: Vec<Effect>, cx: &mut Context) {
        for effect in &effects {
            if let Effect::Keep(record) = effect
                && let Some(seat) = self.visit.seat_mut()
            {
                seat.note_record(record);
                // The tally's news is for one player.
                self.ended = (!self.play.is_shared()).then(|| (record.game, record.result()));
            }
        }
        cx.present(effects, Some(&self.play));
    }
}
