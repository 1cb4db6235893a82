//! What each viewer may know. A viewer is a seat, or `None` for a spectator.

use std::time::Duration;

use battleship_protocol::{Attached, Event, Mark, Player, Seat, Update, View};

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
        let player = |seat| Some(self.player(seat, self.sitters[seat].as_ref()?, viewer, scene));
        let mut view = View::new(
            self.code,
            self.rules.clone(),
            Seat::BOTH.into_iter().filter_map(player).collect(),
        );
        view.game = self.round.number;
        view.phase = self.phase();
        view.seat = viewer;
        view.turn = self.round.battle().and_then(|battle| battle.turn());
        view.shots_left = self.round.battle().map_or(0, |battle| battle.shots_left());
        view.winner = self.round.ending.map(|ending| ending.winner);
        view.ended_by = self.round.ending.map(|ending| ending.by);
        view.last_shot = self.round.shots.last().copied();
        view.spectators = scene.spectators;
        view.turn_left_ms = self.turn_left(scene.now).map(millis);
        view
    }

    fn player(&self, seat: Seat, sitter: &Sitter, viewer: Option<Seat>, scene: &Scene) -> Player {
        let mut player = Player::new(sitter.nick.clone(), &self.rules);
        if let Stage::Battle(battle) = &self.round.stage {
            player.grid = *battle.grid(seat);
        }
        if let Some(fleet) = self.round.fleet(seat) {
            player.placed = true;
            let all_shown = viewer == Some(seat) || self.round.ending.is_some();
            for (shown, &ship) in player.ships.iter_mut().zip(fleet.ships()) {
                *shown = (all_shown || player.grid.mark(ship.at) == Mark::Sunk).then_some(ship);
            }
        }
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

fn millis(span: Duration) -> u64 {
    span.as_millis().try_into().unwrap_or(u64::MAX)
}
