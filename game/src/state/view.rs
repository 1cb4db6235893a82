//! What each viewer may know. A viewer is a seat, or `None` for a spectator.

use std::time::Duration;

use battleship_protocol::{
    Attached, ErrorCode, Event, FinishedGame, Fleet, GameScore, Grid, Phase, Player, Refusal, Seat,
    Status, Update, View,
};

use super::{Circumstances, Credentials, Game, Glimpse, Occupant, RoundStage};

impl Game {
    /// The update that tells this viewer of an event, unless they must not learn of it.
    pub fn update(
        &self,
        viewer: Option<Seat>,
        event: &Event,
        circumstances: &Circumstances,
    ) -> Option<Update> {
        let may_know = match *event {
            Event::Chat(_) => viewer.is_some(),
            Event::Drafted { seat } => viewer == Some(seat),
            _ => true,
        };
        if !may_know {
            return None;
        }
        // Counting these would show others when a player talks, or moves a ship.
        let seq = self.counts.all - self.counts.private - u64::from(self.chat.lines_said());
        Some(Update::new(
            seq,
            event.clone(),
            self.view(viewer, circumstances),
        ))
    }

    /// What a viewer who has just arrived may have missed.
    pub fn attached(&self, viewer: Option<Seat>, public_url: Option<String>) -> Event {
        let mut attached = Attached::default();
        attached.shots = self.round.shots.clone();
        if let Some(seat) = viewer {
            let hidden_lines = self.secrets(seat).map_or(0, |secrets| secrets.lines_said);
            attached.chat = self.chat.after(hidden_lines);
            attached.draft = self.round.drafts[seat].clone();
            let times = self
                .keys
                .current(seat)
                .map(|holder| holder.times_taken_back);
            attached.taken_back = times.filter(|&times| times > 0);
        }
        attached.public_url = public_url;
        Event::Attached(attached)
    }

    /// How the room stands, for a key's holder or for anybody.
    pub fn status(
        &self,
        asker: Option<Credentials>,
        circumstances: &Circumstances,
    ) -> Result<Status, Refusal> {
        let Some(asker) = asker else {
            return Ok(Status::of(&self.view(None, circumstances)));
        };
        let seat = self.seat_of(asker.key)?;
        let mut status = Status::of(&self.view(Some(seat), circumstances));
        let holder = self.keys.find(asker.key);
        status.moved = holder.is_some_and(|(_, holder)| holder.credentials != asker);
        Ok(status)
    }

    /// The game with this number, if it is this one and is over.
    pub fn finished_game(
        &self,
        viewer: Seat,
        number: u32,
        circumstances: &Circumstances,
    ) -> Result<FinishedGame, Refusal> {
        if self.round.number != number || self.phase() != Phase::Over {
            let reason = "no finished game has this number";
            return Err(Refusal::new(ErrorCode::WrongPhase, reason));
        }
        let view = self.view(Some(viewer), circumstances);
        Ok(FinishedGame::new(view, self.round.shots.clone()))
    }

    /// What a spectator knows of the grids and the result.
    pub fn glimpse(&self) -> Glimpse {
        let grids = Seat::BOTH.map(|seat| match &self.round.stage {
            RoundStage::Placing(_) => Grid::new(&self.rules),
            RoundStage::Battle(battle) => *battle.grid(seat),
        });
        let score = self.round.verdict.map(|verdict| GameScore {
            winner: verdict.winner,
            ended_by: verdict.by,
            shots: Seat::BOTH.map(|seat| grids[seat.other()].shots()),
            hits: Seat::BOTH.map(|seat| grids[seat.other()].hits()),
        });
        Glimpse { grids, score }
    }

    pub fn view(&self, viewer: Option<Seat>, circumstances: &Circumstances) -> View {
        let mut players = Vec::with_capacity(2);
        for seat in Seat::BOTH {
            if let Some(occupant) = &self.occupants[seat] {
                players.push(self.player(seat, occupant, circumstances));
            }
        }
        let mut view = View::new(self.code, self.rules.clone(), players);
        view.game = self.round.number;
        view.phase = self.phase();
        // Whoever may not see their own fleet is shown the ships as a spectator is.
        view.seat = viewer.filter(|&seat| !self.hides_own_fleet(seat));
        view.winner = self.round.verdict.map(|verdict| verdict.winner);
        view.ended_by = self.round.verdict.map(|verdict| verdict.by);
        view.ended_at_ms = self.round.verdict.and_then(|verdict| verdict.unix_ms);
        view.tournament = self.fixture().map(|fixture| fixture.tournament);
        view.chat_off = self.is_chat_off();
        view.last_shot = self.round.shots.last().copied();
        view.spectators = circumstances.spectators;
        let time_left = self.time_left(circumstances.now).map(wire_millis);
        match &self.round.stage {
            RoundStage::Placing(fleets) => {
                view.placing_left_ms = time_left;
                show_placing(&mut view, fleets);
            }
            RoundStage::Battle(battle) => {
                view.turn_left_ms = time_left;
                view.show_battle(battle);
            }
        }
        view.seat = viewer;
        view
    }

    /// What everyone may know of a player. The grid and the ships are added afterwards.
    fn player(&self, seat: Seat, occupant: &Occupant, circumstances: &Circumstances) -> Player {
        let mut player = Player::new(occupant.nick.clone(), &self.rules);
        player.computer = occupant.computer;
        player.online = occupant.computer.is_some() || circumstances.away_since[seat].is_none();
        player.asked_for = self.keys.asked_for() == Some(seat);
        player.wins = occupant.wins;
        player.wants_rematch = self.round.wants_rematch(seat);
        player.placed_by_clock = self.round.placed_by_clock[seat];
        player.claimable_in_ms = self.claimable_in(seat, circumstances).map(wire_millis);
        player
    }
}

/// Before the battle, a fleet is shown to its owner, and to all if the game has ended there.
fn show_placing(view: &mut View, fleets: &[Option<Fleet>; 2]) {
    for (seat, player) in Seat::BOTH.into_iter().zip(&mut view.players) {
        let Some(fleet) = &fleets[seat] else { continue };
        player.placed = true;
        if view.seat == Some(seat) || view.winner.is_some() {
            player.ships = fleet.ships().iter().copied().map(Some).collect();
        }
    }
}

fn wire_millis(span: Duration) -> u64 {
    span.as_millis().try_into().unwrap_or(u64::MAX)
}
