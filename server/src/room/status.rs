//! Looking at a room without entering it.

use battleship_game::{Circumstances, Game};
use battleship_protocol::{Code, Refusal, Seat, Status, Token};

use super::{Rooms, unknown_code};
use crate::{account::Account, store::Attendance};

impl Rooms {
    /// How a room stands, for the token's holder or for anybody.
    ///
    /// It never loads the room or catches it up, so no alarm is set and nobody is told anything.
    pub async fn status(
        &self,
        code: Code,
        token: Option<Token>,
        account: &Account,
    ) -> Result<Status, Refusal> {
        let mut here = Attendance::default();
        if let Some(room) = self.loaded(code) {
            let state = room.state.lock().await;
            if state.is_surely_current(self) {
                return status_for(token, &state.game, &state.circumstances(self));
            }
            here = state.audience.here();
        }

        let stored = self.load(code, account).await?;
        let now = self.store.now();
        // A status says whether a player is away, but not since when, nor who watches.
        let away_since = Seat::BOTH.map(|seat| {
            let is_online = here.seats[seat].is_some() || stored.elsewhere.seats[seat].is_some();
            if is_online { None } else { Some(now) }
        });
        let circumstances = Circumstances {
            now,
            away_since,
            spectators: 0,
            claim_after: self.claim_after,
        };
        status_for(token, &stored.game, &circumstances)
    }
}

fn status_for(
    token: Option<Token>,
    game: &Game,
    circumstances: &Circumstances,
) -> Result<Status, Refusal> {
    let viewer = match token {
        // A wrong token must not show that the code is right.
        Some(token) => Some(game.seat_of(token.into()).ok_or_else(unknown_code)?),
        None => None,
    };
    Ok(Status::of(&game.view(viewer, circumstances)))
}
