//! The room as the viewer has been told of it, and what follows from that alone.

use std::{
    sync::{Arc, OnceLock},
    time::{Duration, Instant},
};

use battleship_protocol::{Phase, Seat, Shot, View};

use super::Opening;
use crate::{Ability, Invite, Narrator, Position, Voice};

/// Every cell of both of the largest grids. Only a faulty server could send more.
pub const MOST_SHOTS: usize = 288;

/// How things stand with the server.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Contact {
    #[default]
    Fine,
    /// The link dropped, and is being made again.
    Lost,
    /// The server is there, but cannot store moves.
    Stalled,
}

pub struct Room {
    pub voice: Voice,
    pub contact: Contact,
    /// Both players are at this device. The view has a seat only while that player places.
    pub is_shared: bool,
    invite: Option<Invite>,
    /// A front end may keep it, to see later what has changed.
    view: Arc<View>,
    /// When the view arrived: its times count from then.
    as_of: Instant,
    /// This game's shots, in order.
    shots: Vec<Shot>,
    /// What [`Narrator::turn`] makes of the view. A shot's news needs it three times.
    turn_text: OnceLock<String>,
}

impl Room {
    pub fn new(view: View, opening: Opening, now: Instant) -> Self {
        Self {
            voice: opening.voice,
            contact: Contact::Fine,
            is_shared: opening.is_shared,
            invite: opening.invite,
            view: Arc::new(view),
            as_of: now,
            shots: Vec::new(),
            turn_text: OnceLock::new(),
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn shared_view(&self) -> Arc<View> {
        self.view.clone()
    }

    pub fn set_view(&mut self, view: View, as_of: Instant) {
        self.view = Arc::new(view);
        self.as_of = as_of;
        self.turn_text.take();
    }

    pub fn set_voice(&mut self, voice: Voice) {
        self.voice = voice;
        self.turn_text.take();
    }

    /// Whose turn it is, or else what the game is waiting for.
    pub fn turn_text(&self) -> String {
        self.turn_text
            .get_or_init(|| self.narrator().turn())
            .clone()
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn set_shots(&mut self, shots: &[Shot]) {
        self.shots = shots.to_vec();
    }

    pub fn add_shot(&mut self, shot: Shot) {
        self.shots.truncate(MOST_SHOTS - 1);
        self.shots.push(shot);
    }

    pub fn position(&self) -> Position {
        Position {
            game: self.view.game,
            shots_seen: self.shots.len(),
            last_shot: self.shots.last().map(|shot| shot.at),
            placer: self.placer(),
        }
    }

    pub fn invite(&self) -> Option<&Invite> {
        self.invite.as_ref()
    }

    pub fn narrator(&self) -> Narrator<'_> {
        Narrator {
            words: self.voice.words,
            view: &self.view,
        }
    }

    /// The viewer's seat, or the first for a spectator.
    pub fn near(&self) -> Seat {
        self.narrator().near()
    }

    /// On a shared device: whose fleet is being placed.
    pub fn placer(&self) -> Option<Seat> {
        self.view.seat.filter(|_| self.is_shared)
    }

    /// Whose shots the viewer fires. On a shared device, whoever's turn it is.
    pub fn shooter(&self) -> Option<Seat> {
        self.view.seat.or(self.view.turn.filter(|_| self.is_shared))
    }

    pub fn target(&self) -> Seat {
        self.shooter().unwrap_or(self.near()).other()
    }

    pub fn may_fire(&self) -> bool {
        self.view.turn.is_some() && self.view.turn == self.shooter()
    }

    /// Whether a shot was aimed at the viewer's side.
    pub fn is_incoming(&self, shot: &Shot) -> bool {
        !self.is_shared && shot.by != self.near()
    }

    /// Whose record of the game this device keeps. `None` for a spectator.
    pub fn keeper(&self) -> Option<Seat> {
        if self.is_shared {
            Some(Seat::Creator)
        } else {
            self.view.seat
        }
    }

    pub fn size(&self) -> u8 {
        self.view.rules.size()
    }

    /// Whether the viewer has a fleet to arrange, because the battle has not begun.
    pub fn is_placing(&self) -> bool {
        let view = &self.view;
        let is_before_battle = matches!(view.phase, Phase::Waiting | Phase::Placing);
        view.seat.is_some() && is_before_battle && !self.narrator().is_own_fleet_hidden()
    }

    /// Whether the server holds a fleet for the viewer.
    pub fn has_placed(&self) -> bool {
        self.view.me().is_some_and(|me| me.placed)
    }

    pub fn is_computer(&self, seat: Seat) -> bool {
        let player = self.view.player(seat);
        player.is_some_and(|player| player.computer.is_some())
    }

    pub fn against_computer(&self) -> bool {
        self.view
            .seat
            .is_some_and(|me| self.is_computer(me.other()))
    }

    /// Whether the game is waiting for this player's fleet or shot.
    pub fn owes_move(&self, seat: Seat) -> bool {
        let lacks_fleet = self.view.player(seat).is_some_and(|player| !player.placed);
        self.view.turn == Some(seat) || (self.view.phase == Phase::Placing && lacks_fleet)
    }

    /// Whether the computer has yet to place, fire or accept a rematch.
    pub fn awaits_computer(&self) -> bool {
        let view = &self.view;
        let opponent_is_due = match view.phase {
            Phase::Battle => !view.is_my_turn(),
            Phase::Over => view.me().is_some_and(|me| me.wants_rematch),
            Phase::Waiting | Phase::Placing => view.opponent().is_some_and(|them| !them.placed),
        };
        opponent_is_due && self.against_computer()
    }

    pub fn can(&self, ability: Ability) -> bool {
        let view = &self.view;
        let is_seated = self.keeper().is_some();
        let is_at_stake = is_seated && matches!(view.phase, Phase::Placing | Phase::Battle);
        let has_company = view.opponent().is_some() && !self.against_computer() && !self.is_shared;
        match ability {
            Ability::Place => self.is_placing(),
            Ability::Fire => is_seated && view.phase == Phase::Battle,
            Ability::Act => is_seated && view.phase != Phase::Over,
            Ability::SwitchGrid => !self.is_placing() && view.phase != Phase::Waiting,
            Ability::Invite => self.invite.is_some(),
            Ability::Chat => has_company && !view.chat_off,
            Ability::Claim => is_at_stake && has_company,
            Ability::Resign => is_at_stake,
            Ability::AnswerForSeat => view.opponent().is_some_and(|them| them.asked_for),
            // A tournament moves on. Its games are reviewed afterwards, from their records.
            Ability::Rematch | Ability::Review => {
                is_seated && view.phase == Phase::Over && view.tournament.is_none()
            }
        }
    }

    /// When a time in the view is up. `None` while the view may be stale, and for a time that only
    /// a faulty server would name.
    pub fn deadline(&self, ms: u64) -> Option<Instant> {
        if self.contact != Contact::Fine {
            return None;
        }
        self.as_of.checked_add(Duration::from_millis(ms))
    }

    /// When the next shot, or a fleet that is missing, will be late, if a clock is running.
    pub fn turn_ends_at(&self) -> Option<Instant> {
        let view = &self.view;
        self.deadline(view.turn_left_ms.or(view.placing_left_ms)?)
    }

    pub fn turn_left(&self, now: Instant) -> Option<Duration> {
        Some(self.turn_ends_at()?.saturating_duration_since(now))
    }
}
