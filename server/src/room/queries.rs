//! Looking at a room without entering it.
//!
//! Nothing here loads a room or catches it up, so no alarm is set and nobody is told anything.

use battleship_game::{Circumstances, Game};
use battleship_protocol::{
    Code, FinishedGame, RecordQuery, Refusal, Seat, Status, StatusQuery, Subscribe,
};

use super::{Rooms, credentials};
use crate::{account::Account, push, store::Attendance};

impl Rooms {
    /// How a room stands, for the token's holder or for anybody.
    pub async fn status(&self, query: &StatusQuery, account: &Account) -> Result<Status, Refusal> {
        let asker = query.token.map(|token| credentials(token, query.device));
        let status_of = |game: &Game, circumstances: &Circumstances| {
            let mut status = game.status(asker, circumstances)?;
            // To anybody else, it would show when the players talk.
            if asker.is_some() {
                status.expires_in_ms = Some(self.store.expires_in(game).as_millis() as u64);
            }
            Ok(status)
        };
        self.look_at(query.code, account, status_of).await
    }

    /// One of a room's finished games, for one of its players.
    pub async fn record(
        &self,
        query: &RecordQuery,
        account: &Account,
    ) -> Result<FinishedGame, Refusal> {
        let number = query.number;
        let latest = |game: &Game, circumstances: &Circumstances| {
            let seat = game.seat_of(query.token.into())?;
            let is_earlier = (1..game.number()).contains(&number);
            let found = (!is_earlier).then(|| game.finished_game(seat, number, circumstances));
            Ok((seat, *circumstances, found))
        };
        let (seat, circumstances, found) = self.look_at(query.code, account, latest).await?;
        if let Some(found) = found {
            return found;
        }
        let earlier = self.load_game(query.code, number, account).await?;
        earlier.finished_game(seat, number, &circumstances)
    }

    /// A device that no longer holds its seat is not refused, and changes nothing.
    pub async fn subscribe(&self, request: Subscribe, account: &Account) -> Result<(), Refusal> {
        let notifier = self.notifier.as_ref().ok_or_else(push::turned_off)?;
        let asker = credentials(request.token, request.device);
        let seat_held = |game: &Game, _: &Circumstances| {
            let seat = game.seat_of(asker.key)?;
            Ok((game.holder(seat) == Some(asker)).then_some(seat))
        };
        let Some(seat) = self.look_at(request.code, account, seat_held).await? else {
            return Ok(());
        };
        let place = (request.code, seat);
        match request.subscription {
            Some(subscription) => {
                notifier
                    .subscribe(place, asker, subscription, account)
                    .await
            }
            None => Ok(notifier.unsubscribe(place, request.endpoint).await?),
        }
    }

    async fn look_at<T>(
        &self,
        code: Code,
        account: &Account,
        look: impl FnOnce(&Game, &Circumstances) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut here = Attendance::default();
        if let Some(room) = self.loaded(code) {
            let state = room.state.lock().await;
            if state.is_surely_current(self) {
                return look(&state.game, &state.circumstances(self));
            }
            here = state.audience.here();
        }

        let stored = self.load(code, account).await?;
        let now = self.store.now();
        // A look says whether a player is away, but not since when, nor who watches.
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
        look(&stored.game, &circumstances)
    }
}
