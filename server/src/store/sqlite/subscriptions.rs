//! The tables for notifications, on SQLite.

use anyhow::Result;
use battleship_protocol::{Code, Seat};
use rusqlite::{Connection, OptionalExtension, Row, ToSql, params};

use super::{Sqlite, writing::Writer};
use crate::store::StoredSubscription;

/// The condition on a row. Its parameters are the room's code and the seat.
const OF_SEAT: &str = "room = (SELECT id FROM rooms WHERE code = ?1) AND seat = ?2";

pub struct Subscriptions<'a>(pub(super) &'a Sqlite);

impl Subscriptions<'_> {
    pub async fn key(&self, candidate: Vec<u8>) -> Result<Vec<u8>> {
        let keep_the_first = move |Writer { connection, .. }: &mut Writer| {
            connection.execute("INSERT OR IGNORE INTO push_key VALUES (1, ?1)", [candidate])?;
            Ok(connection.query_row("SELECT pkcs8 FROM push_key", [], |row| row.get(0))?)
        };
        self.0.write(keep_the_first).await
    }

    pub async fn find(&self, code: Code, seat: Seat) -> Result<Option<StoredSubscription>> {
        let parse = |row: &Row<'_>| {
            Ok(StoredSubscription {
                told: row.get(0)?,
                body: row.get(1)?,
            })
        };
        let find = move |connection: &mut Connection| {
            let sql = format!("SELECT told, body FROM subscriptions WHERE {OF_SEAT}");
            let values = params![code.as_str(), seat.index() as i64];
            let mut find = connection.prepare_cached(&sql)?;
            Ok(find.query_row(values, parse).optional()?)
        };
        self.0.finish(self.0.reader.run(find)).await
    }

    pub async fn set(&self, code: Code, seat: Seat, body: String) -> Result<bool> {
        let sql = "INSERT INTO subscriptions SELECT id, ?2, 0, ?3 FROM rooms WHERE code = ?1
            ON CONFLICT DO UPDATE SET body = ?3";
        self.change(sql.to_owned(), code, seat, body).await
    }

    pub async fn remove(&self, code: Code, seat: Seat, body: String) -> Result<bool> {
        let sql = format!("DELETE FROM subscriptions WHERE {OF_SEAT} AND body = ?3");
        self.change(sql, code, seat, body).await
    }

    pub async fn claim(&self, code: Code, seat: Seat, change: i64) -> Result<bool> {
        let sql = format!("UPDATE subscriptions SET told = ?3 WHERE {OF_SEAT} AND told < ?3");
        self.change(sql, code, seat, change).await
    }

    /// Says whether a row was changed.
    async fn change(
        &self,
        sql: String,
        code: Code,
        seat: Seat,
        value: impl ToSql + Send + 'static,
    ) -> Result<bool> {
        let change = move |Writer { connection, .. }: &mut Writer| {
            let values = params![code.as_str(), seat.index() as i64, value];
            Ok(connection.prepare_cached(&sql)?.execute(values)? > 0)
        };
        self.0.write(change).await
    }
}
