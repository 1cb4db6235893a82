//! Store first, then tell. Killing a server cannot show this, since the kernel keeps what was
//! written but not flushed. So the server's system calls are watched instead.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use battleship_protocol::Rules;
use battleship_tests::{ServerProcess, root, run};

use crate::begin;

const SHOTS: usize = 5;

fn compile_watcher(folder: &Path) -> PathBuf {
    let source = root().join("tests/tests/e2e/flush.c");
    let library = folder.join("flush.so");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o"]).arg(&library);
    run(compiler.arg(source).arg("-ldl"));
    library
}

#[tokio::test]
async fn a_shot_is_flushed_to_disk_before_either_player_is_told_of_it() {
    let folder = tempfile::tempdir().unwrap();
    // No heartbeat may lend a shot its own flush.
    let mut command = ServerProcess::command(&["--heartbeat=1h"]);
    command.current_dir(&folder);
    command.env("LD_PRELOAD", compile_watcher(folder.path()));
    let mut server = ServerProcess::from_command(command, folder).await;

    let mut game = begin(&server, Rules::default()).await;
    for _ in 0..SHOTS {
        game.shot().await;
    }
    // Not a clean stop, which would write the shots again as it folds the log into the file.
    server.kill();

    let log = server.log.end().await;
    let mut steps: Vec<&str> = log
        .lines()
        .filter_map(|line| line.strip_prefix("step: "))
        .collect();
    steps.dedup();
    assert_eq!(steps, ["written", "flushed", "told"].repeat(SHOTS));
}
