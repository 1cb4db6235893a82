//! A move that was answered is never lost, and never counted twice.

use battleship_tests::soak::{Report, soak};

/// `battleship-soak` does the same 10,000 times.
#[tokio::test]
async fn kills_in_every_phase_lose_no_answered_move_of_a_terminal_or_a_browser() {
    let mut report = Report::default();
    // Where a kill falls is up to the scheduler, so on some machines one round may miss a phase.
    for seed in 0..10 {
        report.add(soak(tempfile::tempdir().unwrap(), 150, seed).await);
        if report.covers_every_phase() {
            return println!("{report}");
        }
    }
    panic!("some phase had no kill:\n{report}");
}
