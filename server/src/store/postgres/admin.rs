//! Listing and closing rooms without becoming a node.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use battleship_game::Moment;
use battleship_protocol::Code;
use tokio::time::timeout;
use tokio_postgres::Row;

use super::{
    MIGRATIONS,
    connect::{Endpoint, without_rows},
    pool::Pool,
};
use crate::{
    Config,
    store::{
        ListedRoom, Summary,
        admin::{PAGE, require_current},
    },
};

const CANNOT_USE: &str = "cannot use the PostgreSQL database";

/// For one statement. Sorting a million rooms takes longer than a move may, and no player waits.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Admin {
    pool: Pool,
}

impl Admin {
    pub async fn open(config: &Config) -> Result<Self> {
        let open = async {
            let pool = Pool::new(&Endpoint::new(config)?, 1, PATIENCE)?;
            let connected = timeout(config.times.store_timeout, pool.connect()).await;
            drop(connected.context("it is not answering")??);
            let version = format_version(&pool).await?;
            require_current(MIGRATIONS, version)?;
            anyhow::Ok(Self { pool })
        };
        open.await.map_err(without_rows).context(CANNOT_USE)
    }

    pub async fn each_room(&self, mut visit: impl FnMut(ListedRoom) -> Result<()>) -> Result<()> {
        let codes = self.codes_by_age().await.context(CANNOT_USE)?;
        for page in codes.chunks(PAGE) {
            let rooms = self.list(page).await.context(CANNOT_USE)?;
            rooms.into_iter().try_for_each(&mut visit)?;
        }
        Ok(())
    }

    pub async fn find(&self, codes: &[Code]) -> Result<Vec<ListedRoom>> {
        let codes: Vec<String> = codes.iter().map(Code::to_string).collect();
        self.list(&codes).await.context(CANNOT_USE)
    }

    /// Those of the rooms that exist.
    async fn list(&self, codes: &[String]) -> Result<Vec<ListedRoom>> {
        let sql = include_str!("histories.sql");
        let mut rooms = Vec::new();
        for row in self.pool.query(sql, &[&codes]).await? {
            rooms.push(ListedRoom {
                code: row.try_get("code")?,
                summary: summary(&row),
            });
        }
        Ok(rooms)
    }

    async fn codes_by_age(&self) -> Result<Vec<String>> {
        let sql = "SELECT ARRAY(
            SELECT r.code FROM rooms r LEFT JOIN events e ON e.code = r.code AND e.seq = 1
            ORDER BY e.at_ms, r.code)";
        Ok(only_row(&self.pool, sql).await?.try_get(0)?)
    }

    pub async fn close_rooms(&self, codes: &[Code]) -> Result<usize> {
        let sql = include_str!("close.sql");
        let mut count = 0;
        for code in codes {
            let closed = self.pool.query(sql, &[&code.as_str()]).await;
            count += closed.context(CANNOT_USE)?.len();
        }
        Ok(count)
    }
}

async fn format_version(pool: &Pool) -> Result<i32> {
    let sql = "SELECT to_regclass('format') IS NOT NULL AND to_regclass('rooms') IS NOT NULL";
    let is_ours: bool = only_row(pool, sql).await?.try_get(0)?;
    ensure!(is_ours, "no Battleship server has used it");
    let sql = "SELECT coalesce(max(version), 0) FROM format";
    Ok(only_row(pool, sql).await?.try_get(0)?)
}

async fn only_row(pool: &Pool, sql: &str) -> Result<Row> {
    let mut rows = pool.query_afresh(sql).await?;
    rows.pop().context("it gave no answer")
}

/// `None` if the room is damaged.
fn summary(row: &Row) -> Option<Summary> {
    let times: Vec<i64> = row.try_get("times").ok()?;
    let bodies: Vec<String> = row.try_get("bodies").ok()?;
    let history: Vec<_> = times.into_iter().map(Moment).zip(bodies).collect();
    let now = Moment(row.try_get("now_ms").ok()?);
    Summary::of(row.try_get("code").ok()?, &history, now)
}
