//! One node's copy of a tournament, kept in step with its stored changes.

use std::sync::Arc;

use battleship_game::{
    Moment,
    tournament::{Session, Tournament},
    unknown_code,
};
use battleship_protocol::{Code, ErrorCode, Refusal};

use crate::{
    account::Account,
    room::broken,
    store::{Append, Since, Store, Tip, Unavailable, is_tournament},
};

pub struct Ledger {
    store: Arc<Store>,
    tournament: Arc<Tournament>,
    /// Which change it ends with, where a failover could put another in that one's place.
    tip: Option<Tip>,
}

impl Ledger {
    pub async fn load(store: Arc<Store>, code: Code, account: &Account) -> Result<Self, Refusal> {
        let rows = store.read_rows(code, Since::Change(0)).await?;
        let rows = rows.filter(|rows| is_tournament(&rows.entries));
        let rows = rows.ok_or_else(unknown_code)?;
        let tip = rows.lineage.map(|lineage| lineage.tip);
        let is_short = rows.is_short();
        let replay = move || Tournament::replay(code, &rows.entries);
        let replayed = if is_short {
            replay()
        } else {
            account.slow.run(replay).await
        };
        Ok(Self {
            store,
            tournament: Arc::new(replayed.map_err(|fault| broken(code, fault))?),
            tip,
        })
    }

    pub fn tournament(&self) -> &Arc<Tournament> {
        &self.tournament
    }

    /// Reads what has been stored since this copy.
    pub async fn catch_up(&mut self) -> Result<(), Refusal> {
        let code = self.tournament.code();
        let known = Since::Change(self.tournament.stored());
        let Some(rows) = self.store.read_rows(code, known).await? else {
            let reason = "the tournament has expired, or was closed";
            return Err(Refusal::new(ErrorCode::UnknownCode, reason));
        };
        if rows
            .lineage
            .is_some_and(|lineage| !lineage.continues(self.tip))
        {
            tracing::warn!(%code, "the database has lost changes to a tournament");
            *self = Self::load(self.store.clone(), code, &Account::unlimited()).await?;
        } else if !rows.entries.is_empty() {
            let mut later = Tournament::clone(&self.tournament);
            later
                .catch_up(&rows.entries)
                .map_err(|fault| broken(code, fault))?;
            self.tournament = Arc::new(later);
            self.tip = rows.lineage.map(|lineage| lineage.tip);
        }
        Ok(())
    }

    /// Stores what a session has decided at this moment. False if another node changed the tournament first.
    pub async fn commit(&mut self, session: Session, at: Moment) -> Result<bool, Unavailable> {
        let Some((batch, next)) = session.close() else {
            return Ok(true);
        };
        let (code, expected) = (next.code(), self.tournament.stored());
        let append = Append::of_tournament(code, expected, &batch, at, next.phase());
        let tip = append.tip();
        let has_won = self.store.append(append.following(self.tip)).await?;
        if has_won {
            self.tournament = next;
            self.tip = Some(tip);
        }
        Ok(has_won)
    }
}
