//! What happened while a player was not looking.

use battleship_protocol::{Outcome, Seat, Shot};
use battleship_words::say;

use super::Narrator;

impl Narrator<'_> {
    /// That the clock placed this player's fleet, if it did.
    pub(crate) fn late_fleet(self, seat: Seat) -> Option<String> {
        let was_late = self.view.player(seat)?.placed_by_clock;
        was_late.then(|| self.about(seat, "placed-late-yours", "placed-late-theirs"))
    }

    /// What one player's shots among these came to. Empty if there are none.
    pub(crate) fn volley(self, shooter: Seat, shots: &[Shot]) -> String {
        let own: Vec<&Shot> = shots.iter().filter(|shot| shot.by == shooter).collect();
        if own.is_empty() {
            return String::new();
        }
        let hits = own.iter().filter(|shot| shot.result != Outcome::Miss);
        let sinkings = own.iter().filter(|shot| shot.result == Outcome::Sunk);
        say!(
            self.words,
            "missed-shots",
            nick = self.name(shooter),
            shots = own.len(),
            hits = hits.count(),
            sunk = sinkings.count()
        )
    }
}
