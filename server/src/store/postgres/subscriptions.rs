//! The tables for notifications, on PostgreSQL.

use anyhow::{Context, Result};
use battleship_protocol::{Code, Seat};
use tokio_postgres::{Row, types::ToSql};

use super::pool::Pool;
use crate::store::StoredSubscription;

pub struct Subscriptions<'a>(pub(super) &'a Pool);

impl Subscriptions<'_> {
    pub async fn key(&self, candidate: Vec<u8>) -> Result<Vec<u8>> {
        let sql = "INSERT INTO push_key VALUES (1, $1) ON CONFLICT DO NOTHING";
        self.0.query(sql, &[&candidate]).await?;
        let rows = self.0.query("SELECT pkcs8 FROM push_key", &[]).await?;
        Ok(rows.first().context("the key has gone")?.try_get(0)?)
    }

    pub async fn find(&self, code: Code, seat: Seat) -> Result<Option<StoredSubscription>> {
        let sql = "SELECT told, body FROM subscriptions WHERE code = $1 AND seat = $2";
        let rows = self.0.query(sql, &[&code.as_str(), &index(seat)]).await?;
        let parse = |row: &Row| {
            Ok(StoredSubscription {
                told: row.try_get(0)?,
                body: row.try_get(1)?,
            })
        };
        rows.first().map(parse).transpose()
    }

    pub async fn set(&self, code: Code, seat: Seat, body: String) -> Result<bool> {
        let sql = "INSERT INTO subscriptions SELECT code, $2, 0, $3 FROM rooms WHERE code = $1 AND seq > 0
            ON CONFLICT (code, seat) DO UPDATE SET body = $3 RETURNING seat";
        self.change(sql, code, seat, &body).await
    }

    pub async fn remove(&self, code: Code, seat: Seat, body: String) -> Result<bool> {
        let sql =
            "DELETE FROM subscriptions WHERE code = $1 AND seat = $2 AND body = $3 RETURNING seat";
        self.change(sql, code, seat, &body).await
    }

    pub async fn claim(&self, code: Code, seat: Seat, change: i64) -> Result<bool> {
        let sql = "UPDATE subscriptions SET told = $3 WHERE code = $1 AND seat = $2 AND told < $3 RETURNING seat";
        self.change(sql, code, seat, &change).await
    }

    /// Says whether a row was changed.
    async fn change(
        &self,
        sql: &str,
        code: Code,
        seat: Seat,
        value: &(dyn ToSql + Sync),
    ) -> Result<bool> {
        let rows = self
            .0
            .query(sql, &[&code.as_str(), &index(seat), value])
            .await?;
        Ok(!rows.is_empty())
    }
}

fn index(seat: Seat) -> i16 {
    seat.index() as i16
}
