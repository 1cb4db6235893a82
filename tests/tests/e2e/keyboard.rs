//! The real client, and what terminals and shells do to it.

use std::{io::Read, process::Command};

use battleship_protocol::Action;
use battleship_tests::{Account, ENTER, ServerProcess, Terminal, eventually};

async fn in_battle(account: &Account, flags: &[&str]) -> Terminal {
    let mut ada = account.terminal(&[&["solo"], flags].concat());
    ada.see("Place your carrier").await;
    ada.press(&format!("r{ENTER}"));
    ada.see("Your turn.").await;
    ada
}

/// A script for `sh`, in which `$0` is the client.
fn in_a_shell(account: &Account, script: &str) -> Terminal {
    let mut shell = Command::new("/bin/sh");
    shell.envs(account.variables.iter().cloned());
    shell.args(["-c", script]).arg(&account.program);
    Terminal::start(&shell, 80, 24)
}

#[tokio::test(flavor = "multi_thread")]
async fn a_paste_is_never_keys_and_one_without_an_end_lets_ctrl_c_through() {
    for flags in [&[][..], &["--plain"]] {
        let account = Account::new("Ada");
        let mut ada = in_battle(&account, flags).await;
        assert!(ada.see("").await.bracketed_paste());
        ada.press("\x1b[200~proxy\x1b[201~");
        ada.see("Pasted text is not").await;
        // With the keypad's Enter.
        ada.press("b7\x1bOM");
        // On the full screen the computer's reply can push the news away, but the cell's label stays.
        ada.see_any(&[
            "B7: Miss", "B7: Hit", "B7, miss", "B7, hit", "B7 miss", "B7 hit",
        ])
        .await;
        ada.press("\x1b[200~proxy\x03");
        assert!(ada.finish().await.contains("Your game is saved"));
    }

    let account = Account::new("Ada").with("TERM", "dumb");
    let mut ada = in_battle(&account, &[]).await;
    ada.press("proxy");
    ada.see("Pasted text is not").await;
    assert!(!ada.output.text().contains('\x1b'));
}

#[tokio::test(flavor = "multi_thread")]
async fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let account = Account::new("Ada");
    let script = r#"set -m; "$0" solo; echo "The shell has it."; read -r line; fg"#;
    let mut ada = in_a_shell(&account, script);
    ada.see("Place your carrier").await;
    ada.press("\x1a");
    let screen = ada.see("The shell has it.").await;
    assert!(!screen.alternate_screen() && !screen.bracketed_paste());
    ada.press("\n");
    ada.see("Place your carrier").await;
    ada.press("v");
    ada.see("A1 to A5").await;
    ada.press("q");
    ada.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn the_client_ends_when_its_terminal_goes_away_without_a_signal() {
    let account = Account::new("Ada");
    let pair = portable_pty::native_pty_system()
        .openpty(Default::default())
        .unwrap();
    let mut command = portable_pty::CommandBuilder::new(&account.program);
    command.env_clear();
    for (name, value) in &account.variables {
        command.env(name, value);
    }
    command.args(["solo", "--plain"]);
    // Only a controlling terminal sends SIGHUP.
    command.set_controlling_tty(false);
    let mut client = pair.slave.spawn_command(command).unwrap();
    let mut first = [0];
    pair.master
        .try_clone_reader()
        .unwrap()
        .read_exact(&mut first)
        .unwrap();
    eventually("a seat", async || account.files("seats").pop()).await;
    drop(pair);
    eventually("the client's end", async || client.try_wait().unwrap()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_shot_where_no_ship_can_be_needs_a_second_press() {
    let server = ServerProcess::start(&[]).await;
    let account = Account::new("Ada");
    let mut bob = server.peer("Bob").await;
    let rules = battleship_tests::rules(r#"{"fleet":[2]}"#);
    let code = bob.create(rules, None).await.unwrap();
    let ships = serde_json::from_str(r#"[{"at":"A1","dir":"h"}]"#).unwrap();
    bob.act(Action::Place { ships }).await.unwrap();

    let mut ada = account.terminal(&["join", &format!("{}/{code}", server.address)]);
    ada.see("Place your destroyer").await;
    ada.press(ENTER);
    if ada
        .see_any(&["begins! Your turn.", "begins! Bob's turn."])
        .await
        == 1
    {
        let at = "J10".parse().unwrap();
        bob.act(Action::Fire { at }).await.unwrap();
    }
    ada.see("► Your turn.").await;
    ada.press(&format!("a1{ENTER}"));
    ada.see("A1: Hit!").await;
    ada.press(&format!("b2{ENTER}"));
    ada.see("No ship can be at B2").await;
    ada.press(ENTER);
    ada.see("B2: Miss.").await;
}
