//! Waiting for the store, for a time that does not run while this process is frozen.

use std::{pin::pin, time::Duration};

use tokio::time::{error::Elapsed, timeout};

/// However long a machine sleeps, that uses up only one of these.
const SLICES: u32 = 5;

/// As [`timeout`], but work that was under way when the machine went to sleep is not blamed for it.
pub async fn wait<T>(patience: Duration, work: impl Future<Output = T>) -> Result<T, Elapsed> {
    let mut work = pin!(work);
    let mut slices_left = SLICES;
    loop {
        slices_left -= 1;
        let outcome = timeout(patience / SLICES, &mut work).await;
        if outcome.is_ok() || slices_left == 0 {
            return outcome;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::pending;

    use tokio::{
        sync::oneshot,
        task::yield_now,
        time::{Instant, advance},
    };

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(5);

    #[tokio::test(start_paused = true)]
    async fn a_night_s_sleep_is_not_held_against_the_work() {
        let (finish, work) = oneshot::channel();
        let waiting = tokio::spawn(wait(PATIENCE, work));
        yield_now().await;
        advance(Duration::from_secs(8 * 3600)).await;
        yield_now().await;
        finish.send("stored").unwrap();
        assert_eq!(waiting.await.unwrap(), Ok(Ok("stored")));
    }

    #[tokio::test(start_paused = true)]
    async fn work_that_never_ends_is_given_up_on_time() {
        let began = Instant::now();
        assert!(wait(PATIENCE, pending::<()>()).await.is_err());
        assert_eq!(began.elapsed(), PATIENCE);
    }
}
