//! What a process has used, as Linux counts it.

use std::{fs, time::Duration};

/// User and system time, of its threads and of children that have ended. The kernel reports hundredths of a second.
pub fn cpu_time(pid: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    Duration::from_millis(
        after_name
            .split_whitespace()
            .skip(11)
            .take(4)
            .map(|ticks| 10 * ticks.parse::<u64>().unwrap())
            .sum(),
    )
}

pub fn resident_kib(pid: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    status
        .lines()
        .find_map(|line| {
            line.strip_prefix("VmRSS:")?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        })
        .unwrap()
}
