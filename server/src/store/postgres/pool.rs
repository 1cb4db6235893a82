//! A fixed number of connections, on which no statement outlives our wait for it by long.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use deadpool_postgres::{Hook, HookError, Manager, Object, PoolError};
use tokio::time::timeout;
use tokio_postgres::{Row, error::SqlState, types::ToSql};

use super::connect::{Endpoint, without_rows};
use crate::store::patience;

pub struct Pool {
    connections: deadpool_postgres::Pool,
    endpoint: Endpoint,
    patience: Duration,
}

impl Pool {
    pub fn new(endpoint: &Endpoint, size: usize, patience: Duration) -> Result<Self> {
        // A little sooner than we would, so that its own error names the cause.
        let millis = (patience.as_millis() * 9 / 10).clamp(1, i32::MAX as u128);
        // A statement, since a pooler refuses settings that come with the connection.
        let limit_statements =
            Hook::async_fn(move |client: &mut deadpool_postgres::ClientWrapper, _| {
                Box::pin(async move {
                    let set = format!("SET statement_timeout = {millis}");
                    client.batch_execute(&set).await.map_err(HookError::Backend)
                })
            });
        let manager =
            Manager::from_connect(Default::default(), endpoint.clone(), Default::default());
        let connections = deadpool_postgres::Pool::builder(manager)
            .max_size(size)
            .post_create(limit_statements)
            .build()?;
        Ok(Self {
            connections,
            endpoint: endpoint.clone(),
            patience,
        })
    }

    pub async fn connect(&self) -> Result<Object> {
        let connected = timeout(self.patience, self.connections.get()).await;
        match connected.context("it is not answering")? {
            // The pool's own wording would say the cause twice.
            Err(PoolError::Backend(fault)) => Err(self.endpoint.explain(fault)),
            outcome => Ok(outcome?),
        }
    }

    pub async fn query(&self, sql: &str, values: &[&(dyn ToSql + Sync)]) -> Result<Vec<Row>> {
        self.with_connection(async |client| {
            let statement = client.prepare_cached(sql).await?;
            client.query(&statement, values).await
        })
        .await
    }

    /// Plans the statement each time. A plan that was kept from when a table was small would scan it.
    pub async fn query_afresh(&self, sql: &str) -> Result<Vec<Row>> {
        self.with_connection(async |client| client.query_typed(sql, &[]).await)
            .await
    }

    async fn with_connection(
        &self,
        work: impl AsyncFnOnce(&Object) -> Result<Vec<Row>, tokio_postgres::Error>,
    ) -> Result<Vec<Row>> {
        let mut borrowed = None;
        let query = async {
            let client = borrowed.insert(self.connections.get().await?);
            anyhow::Ok(work(client).await?)
        };
        let Ok(outcome) = patience::wait(self.patience, query).await else {
            if let Some(client) = borrowed {
                tokio::spawn(wait_out(client, self.patience));
            }
            bail!("the database is not answering");
        };
        if outcome.as_ref().is_err_and(is_from_a_replica) {
            // The next connection may reach the primary.
            drop(borrowed.map(Object::take));
        }
        outcome.map_err(without_rows)
    }
}

/// Keeps a connection's place in the pool until its abandoned statement has ended.
///
/// Closing it would not end the statement, and the one opened in its place would add another.
async fn wait_out(client: Object, patience: Duration) {
    if timeout(patience, client.batch_execute("")).await.is_err() {
        // The database has timed the statement out by now, so it is the link that is dead.
        drop(Object::take(client));
    }
}

fn is_from_a_replica(fault: &anyhow::Error) -> bool {
    let code = fault.downcast_ref().and_then(tokio_postgres::Error::code);
    code == Some(&SqlState::READ_ONLY_SQL_TRANSACTION)
}
