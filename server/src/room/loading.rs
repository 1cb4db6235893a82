//! Reading a room's game from the store, at about the cost of the game that is being played.

use battleship_game::{Game, unknown_code};
use battleship_protocol::{Code, Refusal};

use super::{Rooms, broken, is_a_tournament};
use crate::{
    account::Account,
    store::{Attendance, Checkpoint, Rows, Since, Unavailable, is_tournament},
};

/// How many changes lie between two checkpoints: about five games.
const CHECKPOINT_SPACING: u64 = 512;

pub struct Loaded {
    pub game: Game,
    /// Who is attached on the other nodes.
    pub elsewhere: Attendance,
}

impl Rooms {
    pub(super) async fn load(&self, code: Code, account: &Account) -> Result<Loaded, Refusal> {
        for since in [Since::Checkpoint, Since::Change(0)] {
            let rows = self.store.read_rows(code, since).await?;
            let rows = rows.ok_or_else(unknown_code)?;
            if is_tournament(&rows.entries) {
                return Err(is_a_tournament());
            }
            let elsewhere = rows.elsewhere;
            // The room is older than checkpoints, or a crash kept one from being stored.
            let lacks_checkpoint = rows.entries.len() as u64 >= CHECKPOINT_SPACING;
            let game = if rows.is_short() {
                replay(code, rows)?
            } else if lacks_checkpoint {
                account.slow.run(move || replay(code, rows)).await?
            } else {
                account.quick.run(move || replay(code, rows)).await?
            };
            let Some(game) = game else { continue };
            if game.is_cancelled() {
                return Err(unknown_code());
            }
            if lacks_checkpoint {
                self.save_checkpoint(code, &game);
            }
            return Ok(Loaded { game, elsewhere });
        }
        Err(Unavailable.into())
    }

    /// The room as it stood when an earlier game of it ended.
    pub(super) async fn load_game(
        &self,
        code: Code,
        number: u32,
        account: &Account,
    ) -> Result<Game, Refusal> {
        let rows = self.store.read_rows(code, Since::Change(0)).await?;
        let rows = rows.ok_or_else(unknown_code)?;
        let replay = move || {
            let backlog = rows.parse().map_err(|fault| broken(code, fault))?;
            Game::replay_game(code, &backlog.entries, number).map_err(|fault| broken(code, fault))
        };
        Ok(account.slow.run(replay).await?)
    }

    /// Follows each change that this node has stored.
    pub(super) fn checkpoint_if_due(&self, code: Code, game: &Game) {
        if game.stored().is_multiple_of(CHECKPOINT_SPACING) {
            self.save_checkpoint(code, game);
        }
    }

    /// Nobody waits for it. If it fails, the next load takes longer, and tries again.
    fn save_checkpoint(&self, code: Code, game: &Game) {
        let checkpoint = Checkpoint::of(game);
        let store = self.store.clone();
        tokio::spawn(async move { store.set_checkpoint(code, checkpoint).await });
    }
}

/// `None` if the rows begin at a checkpoint that is of no use.
fn replay(code: Code, mut rows: Rows) -> Result<Option<Game>, Unavailable> {
    let checkpoint = rows.checkpoint.take();
    let backlog = rows.parse().map_err(|fault| broken(code, fault))?;
    let Some(checkpoint) = checkpoint else {
        let game = Game::replay(code, &backlog.entries).map_err(|fault| broken(code, fault))?;
        return Ok(Some(game));
    };
    let Some(mut game) = Game::restore(code, &checkpoint.body) else {
        return Ok(None);
    };
    let is_in_place = game.stored().cast_signed() == checkpoint.seq;
    let mut later = backlog.entries.iter();
    let follows = is_in_place && later.all(|entry| game.apply(entry).is_ok());
    Ok(follows.then_some(game))
}
