//! The client, in a pseudo-terminal of 80 by 24.

use std::time::{Duration, Instant};

use battleship_tests::{Account, ENTER, LEFT, RIGHT, cpu_time};

use crate::report::Samples;

const IDLE: Duration = Duration::from_secs(20);

pub async fn measure() {
    println!("The client");
    let account = Account::with_settings("pace_ms = 0");
    let [mut start, mut key] = [(); 2].map(|()| Samples::default());
    for _ in 0..21 {
        let began = Instant::now();
        let mut menu = account.terminal(&[]);
        menu.see("Q quit").await;
        start.push(began.elapsed().as_secs_f64() * 1e3);
        menu.press("q");
        menu.finish().await;
    }
    let mut game = account.terminal(&["solo"]);
    game.see("Place your").await;
    game.press(&format!("r{ENTER}"));
    game.see("► Your turn.").await;
    for (arrow, cell) in [(RIGHT, "B1, untried"), (LEFT, "A1, untried")]
        .into_iter()
        .cycle()
        .take(21)
    {
        let began = Instant::now();
        game.press(arrow);
        game.see(cell).await;
        key.push(began.elapsed().as_secs_f64() * 1e3);
    }
    start.report("start to menu", "ms");
    key.report("key to redraw", "ms");
    let used = cpu_time(game.pid());
    tokio::time::sleep(IDLE).await;
    println!(
        "  CPU in {IDLE:?} of an idle battle: {:?}, counted in steps of 10ms",
        cpu_time(game.pid()) - used
    );
}
