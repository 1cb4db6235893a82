//! Each way of getting the programs gives ones that play a game.
//!
//! The image holds the fully optimised build. That takes many minutes and is the same code whichever
//! way it is asked for, so the other ways are tried with a debug build.

use std::{fs, path::Path, process::Command};

use battleship_tests::{
    Account, Piped, ServerProcess, cargo, root, run, without_our_cargo_variables,
};
use tempfile::tempdir;

async fn play(mut client: Piped) {
    client.send("random");
    assert!(client.play_on().await.contains("Press R for a rematch"));
    client.finish().await;
}

async fn play_with_programs_in(bin: &Path) {
    let (mut server, folder) = (
        Command::new(bin.join("battleship-server")),
        tempdir().unwrap(),
    );
    server
        .env_clear()
        .arg("--listen=127.0.0.1:0")
        .current_dir(&folder);
    let server = ServerProcess::from_command(server, folder).await;
    let mut account = Account::new("Ada");
    account.program = bin.join("battleship");
    play(account.piped(&[
        "create",
        "--server",
        &server.address.to_string(),
        "--computer=easy",
        "--size=8",
    ]))
    .await;
}

/// Has a build use what the tests have compiled, but put its programs in this folder.
fn share_compiled_crates(build: &mut Command, folder: &Path) {
    build.env("CARGO_BUILD_BUILD_DIR", root().join("target"));
    build.env("CARGO_TARGET_DIR", folder.join("target"));
}

#[test]
fn no_build_depends_on_a_cargo_configuration() {
    // `cargo install --git` would ignore it, and give other programs than those that we measure.
    let configuration = fs::read_to_string(root().join(".cargo/config.toml")).unwrap();
    let is_setting = |line: &&str| !line.is_empty() && !line.starts_with('#');
    let settings: Vec<&str> = configuration.lines().filter(is_setting).collect();
    assert_eq!(settings, ["[env]", r#"RUST_TEST_THREADS = "8""#]);
}

#[tokio::test]
#[ignore = "builds the last commit again"]
async fn cargo_install_from_git() {
    let outside = tempdir().unwrap();
    // A repository of its own, since cargo cannot fetch from a shallow clone.
    let copy = "git -C \"$0\" archive --prefix=source/ HEAD | tar -x && cd source && git init -q && git add -A \
        && git -c user.name=test -c user.email=test@example.org commit -qm copy";
    run(Command::new("sh")
        .args(["-ec", copy])
        .arg(root())
        .current_dir(&outside));

    let repository = format!("file://{}/source", outside.path().display());
    let mut install = cargo();
    install.args(["install", "--debug", "--locked", "--git", &repository]);
    install.args(["battleship", "battleship-server"]);
    install.arg("--root").arg(outside.path());
    share_compiled_crates(&mut install, outside.path());
    run(install.current_dir(&outside));
    play_with_programs_in(&outside.path().join("bin")).await;
}

#[tokio::test]
#[ignore = "builds the programs again"]
async fn the_release_archive() {
    let outside = tempdir().unwrap();
    let mut release = Command::new(root().join("deploy/release.sh"));
    release.env("PROFILE", "dev");
    share_compiled_crates(without_our_cargo_variables(&mut release), outside.path());
    let archive = run(&mut release);
    run(Command::new("tar")
        .args(["-xzf", archive.trim(), "--strip-components=1"])
        .current_dir(&outside));
    for file in [
        "man/battleship.1",
        "completions/battleship-server.zsh",
        "deploy/Caddyfile",
        "deploy/nginx.conf",
        "schema.json",
        "CHANGELOG.md",
        "LICENSE",
    ] {
        assert!(
            outside.path().join(file).metadata().unwrap().len() > 0,
            "{file}"
        );
    }
    play_with_programs_in(&outside.path().join("bin")).await;
}

#[tokio::test]
#[ignore = "needs buildah, as root"]
async fn the_container_image() {
    let work = tempdir().unwrap();
    // At the lowest priority, so that other tests can run beside it.
    let mut build = Command::new("nice");
    build.arg("-n19").arg(root().join(".ci/build-image"));
    let rebuild = run(build.arg(work.path()));
    let compiled: Vec<&str> = rebuild
        .lines()
        .filter_map(|line| line.trim().strip_prefix("Compiling "))
        .collect();
    assert!(
        !compiled.is_empty() && compiled.iter().all(|name| name.starts_with("battleship")),
        "{rebuild}"
    );

    let buildah = |arguments: &[&str]| {
        let mut buildah = Command::new("buildah");
        buildah
            .arg("--root")
            .arg(work.path().join("storage"))
            .arg("--runroot")
            .arg(work.path().join("run"));
        buildah.arg("--storage-driver=vfs").args(arguments);
        buildah
    };
    let container = run(&mut buildah(&[
        "from",
        "--pull-never",
        "localhost/battleship",
    ]))
    .trim()
    .to_owned();
    let files = run(&mut buildah(&["mount", &container]));
    let bytes: u64 = run(Command::new("du").args(["-sb", files.trim()]))
        .split('\t')
        .next()
        .unwrap()
        .parse()
        .unwrap();
    println!("the image holds {:.1} MB", bytes as f64 / 1e6);
    assert!(bytes < 30_000_000);

    let inside = |arguments: &[&str]| {
        buildah(&[&["run", "--isolation=chroot", &container, "--"], arguments].concat())
    };
    let command = inside(&["battleship-server", "--listen=127.0.0.1:0"]);
    let mut server = ServerProcess::from_command(command, tempdir().unwrap()).await;
    let pid = run(Command::new("pgrep").args([
        "-n",
        "-f",
        "^(/usr/local/bin/)?battleship-server --listen=127.0.0.1:0",
    ]));
    let status = std::fs::read_to_string(format!("/proc/{}/status", pid.trim())).unwrap();
    assert!(status.contains("Uid:\t65532\t65532"), "{status}");

    run(&mut inside(&[
        "battleship-server",
        "health",
        &format!("--listen={}", server.address),
    ]));
    let mut bob = server.peer("Bob").await;
    let code = bob.create(crate::tiny(), None).await.unwrap();
    bob.place().await.unwrap();
    let client = Piped::start(inside(&[
        "battleship",
        "--mute",
        "join",
        &format!("{}/{code}", server.address),
    ]));
    tokio::join!(play(client), bob.play_on());

    run(Command::new("sh").args(["-c", "kill -TERM $0", pid.trim()]));
    assert!(server.log.end().await.contains("stopped"));

    let backup = std::fs::File::open(crate::fixture("games-v1.db")).unwrap();
    run(inside(&["battleship-server", "restore", "-"]).stdin(backup));
}
