//! A connection that async code can share. Its work runs on a blocking thread, in order of asking.

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::{
    sync::Mutex,
    task::{JoinHandle, spawn_blocking},
};

use crate::store::Unusable;

/// It holds `None` once closed.
pub struct Handle<C>(Arc<Mutex<Option<C>>>);

impl<C: Send + 'static> Handle<C> {
    pub fn new(connection: C) -> Self {
        Self(Arc::new(Mutex::new(Some(connection))))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut C) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.start(work).await.await?
    }

    /// Waits for its turn, but not for the work, which goes on even if nobody waits for it.
    pub async fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut C) -> Result<T> + Send + 'static,
    ) -> JoinHandle<Result<T>> {
        let mut held = self.0.clone().lock_owned().await;
        spawn_blocking(move || {
            let connection = held.as_mut().context("the database is closed")?;
            work(connection).map_err(Unusable::explain)
        })
    }

    /// Waits for the work that was asked for earlier.
    pub async fn close(&self) -> Result<()> {
        let mut held = self.0.clone().lock_owned().await;
        Ok(spawn_blocking(move || *held = None).await?)
    }
}
