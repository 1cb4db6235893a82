//! What an operator sees: health, metrics, logs, and the page for browsers.

use battleship_protocol::{ErrorCode, Rules};
use battleship_tests::{Account, ServerProcess, get, program, root, run};

use crate::begin;

#[tokio::test]
async fn metrics_count_what_happened_and_stay_off_the_public_port() {
    let mut server =
        ServerProcess::start(&["--metrics-listen=127.0.0.1:0", "--log-format=json"]).await;
    let mut game = begin(&server, Rules::default()).await;
    game.shot().await;
    assert_eq!(
        game.by_turn()[1].fire("A1").await,
        Err(ErrorCode::NotYourTurn)
    );
    for (name, value) in [
        ("battleship_connections", 2.0),
        ("battleship_rooms{phase=\"battle\"}", 1.0),
        ("battleship_rooms{phase=\"over\"}", 0.0),
        ("battleship_shots_total", 1.0),
        ("battleship_refusals_total{code=\"not_your_turn\"}", 1.0),
        ("battleship_shot_seconds_count", 1.0),
        ("battleship_store_seconds_count", 5.0),
    ] {
        assert_eq!(server.metric(name).await, Some(value), "{name}");
    }
    assert!(
        !get(server.address, "/metrics", "")
            .await
            .contains("battleship_shots")
    );
    server.terminate().await;
    assert!(server.log.text().lines().all(|line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["message"].is_string()
    }));
}

#[tokio::test]
async fn an_empty_variable_counts_as_unset() {
    let help = run(&mut ServerProcess::command(&["--help"]));
    let variables: Vec<&str> = help
        .split([' ', '=', ']'])
        .filter(|word| word.starts_with("BATTLESHIP_"))
        .collect();
    assert!(variables.len() > 25, "{variables:?}");

    let folder = tempfile::tempdir().unwrap();
    let mut command = ServerProcess::command(&["--listen=127.0.0.1:0"]);
    command.current_dir(&folder);
    command.envs(variables.iter().map(|name| (name, "")));
    let server = ServerProcess::from_command(command, folder).await;
    let mut ada = server.peer("Ada").await;
    assert!(ada.create(Rules::default(), None).await.is_ok());
    assert!(server.database().exists());
}

#[tokio::test]
async fn the_health_command_needs_no_other_program() {
    let mut server = ServerProcess::start(&[]).await;
    let mut health = ServerProcess::command(&["health"]);
    health.env("BATTLESHIP_LISTEN", server.address.to_string());
    run(&mut health);
    server.kill();
    assert_eq!(health.output().unwrap().status.code(), Some(1));
}

#[tokio::test]
async fn the_page_says_how_to_join_reveals_no_room_and_echoes_nothing_harmful() {
    let server = ServerProcess::start(&[]).await;
    let code = server
        .peer("Ada")
        .await
        .create(Rules::default(), None)
        .await
        .unwrap();
    let page = async |path: &str, headers| {
        get(server.address, path, headers)
            .await
            .split_once("\r\n\r\n")
            .unwrap()
            .1
            .replace("&#x2F;", "/")
    };

    let real = page(&format!("/sea/{code}"), "").await;
    assert!(
        real.contains(&format!(
            "battleship join http://{}/sea/{code}",
            server.address
        )),
        "{real}"
    );
    assert_eq!(
        real.replace(code.as_str(), "222222"),
        page("/sea/222222", "").await
    );
    assert!(
        page("/", "Accept-Language: de, it-CH;q=0.8\r\n")
            .await
            .contains("<html lang=\"it\"")
    );
    for (path, headers) in [
        ("/", "Host: \"><script>alert(1)</script>\r\n"),
        ("/$(reboot);'/K7MQ2X", ""),
    ] {
        let page = page(path, headers).await;
        assert!(
            !page.contains("alert(1)") && !page.contains("reboot"),
            "{page}"
        );
    }
}

#[tokio::test]
async fn an_invitation_uses_the_public_url_and_never_localhost() {
    let public = ServerProcess::start(&["--public-url=https://games.example.org/sea/"]).await;
    let account = Account::new("Ada");
    let mut ada = account.piped(&[
        "create",
        "--server",
        &format!("ws://{}/any/prefix/ws", public.address),
    ]);
    ada.until("invitation: https://games.example.org/sea/")
        .await;
    assert_eq!(
        ada.line().await,
        "Anyone who can reach that server can use it."
    );

    let private = ServerProcess::start(&[]).await;
    let mut ada = account.piped(&[
        "create",
        "--server",
        &format!("localhost:{}", private.address.port()),
    ]);
    let (invitation, reach) = (ada.until("invitation").await, ada.line().await);
    // A machine with no network has only the loopback address to offer, and says so.
    assert!(
        !invitation.contains("localhost")
            && invitation.contains("127.0.0.1") == reach.starts_with("Only this computer")
    );
}

#[test]
fn a_database_password_shows_in_no_help_or_error() {
    let closed = battleship_tests::free_port();
    for url in [
        format!("postgres://me:s3cret@127.0.0.1:{closed}/db"),
        "postgres://me:s3cret@/?bad=s3cret".into(),
        "postgres:/me:s3cret@127.0.0.1/db".into(),
        "host=127.0.0.1 password=s3cret".into(),
        "postgres://me:x@s3cret@127.0.0.1:1/".into(),
    ] {
        for flags in [
            &["--help"][..],
            &[],
            &["backup", "copy.db"],
            &["restore", "copy.db"],
            &["rooms"],
            &["close", "K7MQ2X"],
        ] {
            let output = ServerProcess::command(flags)
                .env("BATTLESHIP_DATABASE", &url)
                .output()
                .unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert!(!text.is_empty() && !text.contains("s3cret"), "{text}");
        }
    }
}

#[test]
fn both_programs_have_a_version_and_completions_and_the_docs_name_every_flag() {
    let account = Account::new("Ada");
    let docs: String = [
        "server-reference",
        "operating",
        "terminal-reference",
        "rules",
    ]
    .map(|page| std::fs::read_to_string(root().join(format!("docs/{page}.md"))).unwrap())
    .concat();
    for name in ["battleship", "battleship-server"] {
        let ask = |arguments: &[&str]| {
            run(std::process::Command::new(program(name))
                .env_clear()
                .env("BATTLESHIP_HOME", account.home())
                .args(arguments))
        };
        assert_eq!(
            ask(&["--version"]).trim(),
            format!("{name} {}", env!("CARGO_PKG_VERSION"))
        );
        let completions = ask(&["completions", "fish"]);
        let flags: Vec<&str> = completions
            .lines()
            .filter(|line| line.starts_with("complete"))
            .filter_map(|line| line.split_once(" -l ")?.1.split(' ').next())
            .collect();
        assert!(flags.len() > 15);
        for flag in flags.into_iter().filter(|&flag| flag != "help") {
            assert!(
                docs.contains(&format!("--{flag}")),
                "the docs lack {name} --{flag}"
            );
        }
    }
    assert!(run(&mut account.command(&["man"])).contains(".SH NAME"));
    for (language, usage) in [("en", "Usage:"), ("fr", "Utilisation :"), ("it", "Uso:")] {
        assert!(run(&mut account.command(&["host", "--help", "--lang", language])).contains(usage));
    }
}

#[tokio::test]
async fn forwarding_headers_that_are_ignored_are_logged_once_with_the_remedy() {
    for (flags, warnings) in [(&[][..], 1), (&["--trusted-proxy=127.0.0.1"], 0)] {
        let mut server = ServerProcess::start(flags).await;
        for _ in 0..3 {
            get(server.address, "/", "X-Forwarded-For: 203.0.113.7\r\n").await;
        }
        server.terminate().await;
        let log = server.log.text();
        let remedy = "add --trusted-proxy 127.0.0.1,";
        assert_eq!(log.matches(remedy).count(), warnings, "{log}");
    }
}
