//! Reading a room's history a step at a time, so that other rooms get their turn at the connections.

use anyhow::{Result, ensure};
use battleship_game::Moment;
use battleship_protocol::Code;
use tokio_postgres::{Row, types::ToSql};

use super::pool::Pool;
use crate::store::{Attendance, Checkpoint, Lineage, READ_STEP, Rows, Since, Tip};

/// `node` is the reader's own, whose attendance is left out.
pub async fn read(pool: &Pool, node: i64, code: Code, since: Since) -> Result<Option<Rows>> {
    let mut known = match since {
        Since::Change(known) => Some(known.cast_signed()),
        Since::Checkpoint => None,
    };
    let mut so_far: Option<Rows> = None;
    loop {
        let sql = include_str!("read.sql");
        let values: [&(dyn ToSql + Sync); _] = [&code.as_str(), &known, &node, &READ_STEP];
        let Some(row) = pool.query(sql, &values).await?.pop() else {
            return Ok(None);
        };
        let step = parse(&row)?;
        let checkpoint = step.checkpoint.as_ref().map(|checkpoint| checkpoint.seq);
        let reached = known.or(checkpoint).unwrap_or(0) + READ_STEP;
        let rows = match so_far {
            Some(earlier) => join(earlier, step)?,
            None => step,
        };
        if reached >= row.try_get("seq")? {
            return Ok(Some(rows));
        }
        known = Some(reached);
        so_far = Some(rows);
    }
}

/// The read begins as its first step did, and the rest is as the latest step found it.
fn join(mut earlier: Rows, later: Rows) -> Result<Rows> {
    let known_at = |rows: &Rows| rows.lineage.and_then(|lineage| lineage.known_at);
    let last_at = earlier.entries.last().map(|&(at, _)| at);
    ensure!(known_at(&later) == last_at, "it changed while being read");

    let lineage = later.lineage.map(|lineage| Lineage {
        known_at: known_at(&earlier),
        ..lineage
    });
    earlier.entries.extend(later.entries);
    Ok(Rows {
        checkpoint: earlier.checkpoint,
        entries: earlier.entries,
        lineage,
        ..later
    })
}

fn parse(row: &Row) -> Result<Rows> {
    let moment = |name| anyhow::Ok(row.try_get::<_, Option<i64>>(name)?.map(Moment));
    let times: Vec<i64> = row.try_get("times")?;
    let bodies: Vec<String> = row.try_get("bodies")?;
    let checkpoint = match (
        row.try_get("checkpoint_seq")?,
        row.try_get("checkpoint_body")?,
    ) {
        (Some(seq), Some(body)) => Some(Checkpoint { seq, body }),
        _ => None,
    };
    let tip = Tip {
        at: Moment(row.try_get("tip_at_ms")?),
        idle_from: Moment(row.try_get("active_ms")?),
    };
    Ok(Rows {
        checkpoint,
        entries: times.into_iter().map(Moment).zip(bodies).collect(),
        elsewhere: Attendance {
            seats: [moment("seat0")?, moment("seat1")?],
            spectators: row.try_get::<_, i64>("spectators")?.try_into()?,
        },
        away_since: [moment("away0_ms")?, moment("away1_ms")?],
        lineage: Some(Lineage {
            known_at: moment("known_at_ms")?,
            tip,
        }),
    })
}
