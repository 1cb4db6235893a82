//! One address's queue for long work: one job at a time, and a share of one core.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Mutex, Semaphore},
    time::{Instant, sleep_until},
};

use crate::{blocking, rate::Meter};

/// A queue that is never idle works for one part in this many.
const SHARE: u32 = 4;

/// The debt at which jobs begin to wait: half a second of work.
const BURST: Duration = Duration::from_secs(2);

/// A burst of quick jobs from many addresses would otherwise start a thread for each, and end no sooner.
static THREADS_FOR_QUICK_JOBS: Semaphore = Semaphore::const_new(8);

/// Its clones are the same queue.
#[derive(Clone)]
pub struct WorkQueue {
    /// Whoever holds the lock has the turn. `None` if no job need wait.
    meter: Option<Arc<Mutex<Meter>>>,
    threads: Option<&'static Semaphore>,
}

impl WorkQueue {
    pub const UNLIMITED: Self = Self {
        meter: None,
        threads: None,
    };

    pub fn limited() -> Self {
        Self {
            meter: Some(Arc::default()),
            threads: None,
        }
    }

    /// For jobs of a millisecond or so, which share a few threads with every other address's.
    pub fn for_quick_jobs(self) -> Self {
        let threads = Some(&THREADS_FOR_QUICK_JOBS);
        Self { threads, ..self }
    }

    /// Runs the work on another thread, when its turn comes.
    ///
    /// That can take many seconds, so the caller must hold no lock and leave no connection unread.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let Some(meter) = &self.meter else {
            return self.on_a_thread(work).await;
        };
        let mut meter = meter.clone().lock_owned().await;
        if let Some(until) = meter.overdrawn_until(BURST) {
            sleep_until(until).await;
        }
        // The job keeps its turn, and pays, even if nobody waits for it any more.
        let metered = move || {
            let began = Instant::now();
            let done = work();
            meter.owe(began.elapsed() * SHARE);
            done
        };
        self.on_a_thread(metered).await
    }

    async fn on_a_thread<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> T {
        let _thread = match self.threads {
            Some(threads) => threads.acquire().await.ok(),
            None => None,
        };
        blocking::run(work).await
    }

    pub(super) fn is_rested(&self) -> bool {
        let Some(meter) = &self.meter else {
            return true;
        };
        meter.try_lock().is_ok_and(|meter| meter.is_rested())
    }

    #[cfg(test)]
    pub async fn pretend_to_have_worked(&self, span: Duration) {
        self.meter.as_ref().unwrap().lock().await.owe(span * SHARE);
    }

    /// No job has a turn until what this gives is dropped.
    #[cfg(test)]
    pub async fn stall(&self) -> impl Sized + use<> {
        self.meter.clone().unwrap().lock_owned().await
    }
}
