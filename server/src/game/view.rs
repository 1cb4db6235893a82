//! What each viewer may know. A viewer is a seat, or `None` for a spectator.

use std::time::Duration;

use battleship_protocol::{Attached, Event, Fleet, Player, Seat, Update, View};

use super::{Game, Identity, Scene, Sitter, Stage};

impl Game {
    /// The update that tells this viewer of an event, unless they must not learn of it.
    pub fn update(&self, viewer: Option<Seat>, event: &Event, scene: &Scene) -> Option<Update> {
        if viewer.is_none() && matches!(event, Event::Chat(_)) {
            return None;
        }
        // Counting chat would show spectators when the players talk.
        let seq = self.stored - u64::from(self.lines_said());
        Some(Update::new(seq, event.clone(), self.view(viewer, scene)))
    }

    /// What a viewer who has just arrived may have missed.
    pub fn attached(&self, viewer: Option<Seat>, public_url: Option<String>) -> Event {
        let mut attached = Attached::default();
        attached.shots = self.round.shots.clone();
        attached.chat = self
            .chat
            .iter()
            .filter(|_| viewer.is_some())
            .cloned()
            .collect();
        attached.public_url = public_url;
        Event::Attached(attached)
    }

    pub fn view(&self, viewer: Option<Seat>, scene: &Scene) -> View {
        let player = |seat| Some(self.player(seat, self.sitters[seat].as_ref()?, scene));
        let mut view = View::new(
            self.code,
            self.rules.clone(),
            Seat::BOTH.into_iter().filter_map(player).collect(),
        );
        view.game = self.round.number;
        view.phase = self.phase();
        view.seat = viewer;
        view.winner = self.round.ending.map(|ending| ending.winner);
        view.ended_by = self.round.ending.map(|ending| ending.by);
        view.last_shot = self.round.shots.last().copied();
        view.spectators = scene.spectators;
        view.turn_left_ms = self.turn_left(scene.now).map(millis);
        match &self.round.stage {
            Stage::Placing(fleets) => show_placing(&mut view, fleets),
            Stage::Battle(battle) => view.show_battle(battle),
        }
        view
    }

    fn player(&self, seat: Seat, sitter: &Sitter, scene: &Scene) -> Player {
        let mut player = Player::new(sitter.nick.clone(), &self.rules);
        match sitter.identity {
            Identity::Person(_) => player.online = scene.away_since[seat].is_none(),
            Identity::Computer(level) => player.computer = Some(level),
        }
        player.wins = sitter.wins;
        player.wants_rematch = self
            .round
            .ending
            .is_some_and(|ending| ending.wants_rematch[seat]);
        player.claimable_in_ms = self.claimable_in(seat, scene).map(millis);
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

fn millis(span: Duration) -> u64 {
    span.as_millis().try_into().unwrap_or(u64::MAX)
}
