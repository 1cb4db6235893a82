//! What each viewer may know. A viewer is a seat, or `None` for a spectator.

use std::time::Duration;

use battleship_protocol::{Attached, Event, Fleet, Player, Seat, Update, View};

use super::{Circumstances, Game, Identity, Occupant, RoundStage};

impl Game {
    /// The update that tells this viewer of an event, unless they must not learn of it.
    pub fn update(
        &self,
        viewer: Option<Seat>,
        event: &Event,
        circumstances: &Circumstances,
    ) -> Option<Update> {
        if viewer.is_none() && matches!(event, Event::Chat(_)) {
            return None;
        }
        // Counting chat would show spectators when the players talk.
        let seq = self.stored - u64::from(self.lines_said());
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
        if viewer.is_some() {
            attached.chat = self.chat.iter().cloned().collect();
        }
        attached.public_url = public_url;
        Event::Attached(attached)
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
        view.seat = viewer;
        view.winner = self.round.verdict.map(|verdict| verdict.winner);
        view.ended_by = self.round.verdict.map(|verdict| verdict.by);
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
        view
    }

    /// What everyone may know of a player. The grid and the ships are added afterwards.
    fn player(&self, seat: Seat, occupant: &Occupant, circumstances: &Circumstances) -> Player {
        let mut player = Player::new(occupant.nick.clone(), &self.rules);
        match occupant.identity {
            Identity::Person(_) => player.online = circumstances.away_since[seat].is_none(),
            Identity::Computer(level) => player.computer = Some(level),
        }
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
