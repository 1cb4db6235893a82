//! How a running server finds out that an operator has closed rooms, since SQLite notifies nobody.

use anyhow::Result;
use battleship_protocol::Code;
use rusqlite::Connection;

use super::{Sqlite, chain::Head};

impl Sqlite {
    /// A number that changes when another program commits, and not when this server does.
    pub(in crate::store) async fn outside_writes(&self) -> Result<i64> {
        let sql = "PRAGMA data_version";
        self.write(move |writer| Ok(writer.connection.query_row(sql, [], |row| row.get(0))?))
            .await
    }

    /// Those of the codes that name no room.
    pub(in crate::store) async fn missing(&self, codes: Vec<Code>) -> Result<Vec<Code>> {
        let look_up = move |connection: &mut Connection| {
            let snapshot = connection.transaction()?;
            let mut missing = Vec::new();
            for code in codes {
                if Head::of(&snapshot, code)?.is_none() {
                    missing.push(code);
                }
            }
            Ok(missing)
        };
        self.finish(self.scanner.run(look_up)).await
    }
}
