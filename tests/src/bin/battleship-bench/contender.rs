//! Comparing two servers' CPU, side by side.

use std::time::{Duration, Instant};

use battleship_tests::{ServerProcess, cpu_time};

use crate::load::{Endless, burst};

/// One of two servers that take turns under load. It pays for its idle time too.
pub struct Contender<G> {
    server: ServerProcess,
    games: Vec<G>,
    cpu_before: Duration,
    played: Duration,
    shots: u32,
}

impl<G: Endless> Contender<G> {
    /// Short, so that both servers meet the same noise from whatever shares the machine.
    const TURN: Duration = Duration::from_millis(250);

    pub async fn warm(mut games: Vec<G>, server: ServerProcess) -> Self {
        burst(&mut games, 2 * Self::TURN).await;
        Self {
            cpu_before: cpu_time(server.pid()),
            server,
            games,
            played: Duration::ZERO,
            shots: 0,
        }
    }

    pub async fn take_turn(&mut self) {
        let began = Instant::now();
        self.shots += burst(&mut self.games, Self::TURN).await;
        self.played += began.elapsed();
    }

    pub fn shots_a_second(&self) -> f64 {
        f64::from(self.shots) / self.played.as_secs_f64()
    }

    pub fn cpu_us(&self) -> f64 {
        (cpu_time(self.server.pid()) - self.cpu_before).as_secs_f64() * 1e6 / f64::from(self.shots)
    }
}
