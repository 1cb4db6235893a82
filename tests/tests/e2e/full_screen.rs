//! The real client in a pseudo-terminal, by keys.

use battleship_protocol::{Action, Cell};
use battleship_tests::{Account, DOWN, ENTER, LEFT, RIGHT, ServerProcess, Terminal, UP};

/// By Enter alone, against the left edge on rows 1, 3, 5, 7 and 9.
async fn place_by_keys(terminal: &mut Terminal) {
    for ship in ["carrier", "battleship", "cruiser", "submarine", "destroyer"] {
        terminal.see(&format!("► Place your {ship}")).await;
        terminal.press(ENTER);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn two_clients_play_by_keys_from_the_menu_to_the_win() {
    let server = ServerProcess::start(&[]).await;
    let accounts = [Account::with_settings("mute = true"), Account::new("Bob")];
    let mut ada = accounts[0].terminal(&[]);
    ada.see("Create a game on someone's server").await;
    ada.press(&format!("{DOWN}{DOWN}{DOWN}{ENTER}"));
    ada.see("Ships may touch").await;
    ada.press(&format!("{DOWN}{RIGHT}{ENTER}"));
    ada.see("Server address:").await;
    ada.press(&format!("{}{ENTER}", server.address));
    ada.see("Your name:").await;
    ada.press(&format!("Ada{ENTER}"));
    let invitation = ada.invitation().await;
    place_by_keys(&mut ada).await;
    ada.see("Your fleet is ready. Waiting for an opponent.")
        .await;

    let code = invitation.rsplit('/').next().unwrap().to_lowercase();
    let mut bob = accounts[1].terminal(&[
        "join",
        &format!(" HTTP://{}/{}-{} ", server.address, &code[..3], &code[3..]),
    ]);
    bob.see("Grid 11 by 11.").await;
    place_by_keys(&mut bob).await;
    bob.see("The battle begins!").await;
    if ada
        .see_any(&["► Your turn.", "The battle begins! Bob's turn."])
        .await
        == 1
    {
        bob.press(&format!(":k11{ENTER}"));
        ada.see("Bob fires at K11: Miss.").await;
    }

    // An Enter right after the one that sent the fleet would be taken for a slip.
    ada.press("t");
    let mut cursor = Cell::default();
    for (row, length) in (0..).step_by(2).zip([5, 4, 3, 3, 2]) {
        for cell in (0..length).filter_map(|col| Cell::new(col, row)) {
            ada.steer(std::mem::replace(&mut cursor, cell), cell);
            ada.press(ENTER);
            ada.see(&format!(
                "> {cell}: {}",
                if cell.col() + 1 == length {
                    "Sunk!"
                } else {
                    "Hit!"
                }
            ))
            .await;
        }
    }
    assert!(
        ada.see("You win!")
            .await
            .contents()
            .contains("■  ■  ■  ■  ■")
    );
    bob.see("Ada sank your destroyer. Ada wins.").await;
    bob.press("Q");
    ada.press("V");
    ada.see("Likeliest cells").await;
    ada.press("\x03");
    tokio::join!(ada.finish(), bob.finish());

    let settings = std::fs::read_to_string(accounts[0].home().join("settings.toml")).unwrap();
    assert!(
        settings.contains("nick = \"Ada\"") && settings.contains(&server.address.to_string()),
        "{settings}"
    );
    assert_eq!(
        accounts.map(|account| account.files("records").len()),
        [1, 1]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_click_aims_any_resize_is_safe_and_ctrl_c_leaves_from_anywhere() {
    let account = Account::new("Ada");
    let mut ada = account.terminal(&["solo"]);
    ada.see("Place your carrier").await;
    ada.press(&format!("R{ENTER}"));
    ada.see("► Your turn.").await;
    ada.press(&format!("{UP}{LEFT}"));
    ada.see("Edge. A1").await;
    let on_a1 = |screen: &vt100::Screen| {
        let (row, col) = screen.cursor_position();
        (screen.cell(row, col.checked_sub(1)?)?.contents() == "[").then_some((row, col))
    };
    let (row, col) = ada.find("the cursor", on_a1).await;
    ada.press(&format!("\x1b[<0;{};{}M", col + 1 + 2 * 3, row + 1 + 4));
    ada.see("C5, untried").await;

    for (cols, rows) in [(2, 2), (200, 60), (13, 50), (300, 3), (30, 12)] {
        ada.resize(cols, rows);
    }
    ada.see("Make the window larger").await;
    ada.resize(120, 40);
    ada.see("Captain Robot's waters").await;
    ada.press("x");
    ada.see("Resign and lose this game?").await;
    ada.press("\x03");
    assert!(ada.finish().await.contains("battleship resume"));
}

#[tokio::test(flavor = "multi_thread")]
async fn without_utf_8_and_colour_the_terminal_gets_neither() {
    let account = Account::new("Zoë").with("LANG", "C").with("NO_COLOR", "1");
    let mut zoe = account.terminal(&["solo", "--lang", "fr"]);
    zoe.see("Place ton porte-avions").await;
    zoe.press(&format!("r{ENTER}"));
    zoe.see(">> A toi de jouer.").await;
    let written = zoe.output.text();
    assert!(written.is_ascii() && !written.contains("38;5") && !written.contains("48;5"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_is_warned_before_quitting_and_the_guest_returns_when_they_resume() {
    let (host, guest) = (Account::new("Ada"), Account::new("Bob"));
    let mut ada = host.terminal(&["host", "--listen", "127.0.0.1:0"]);
    let invitation = ada.invitation().await;
    ada.see("Only this computer can reach").await;
    let mut bob = guest.terminal(&["join", &invitation]);
    ada.see("Bob has joined.").await;
    ada.press(&format!("r{ENTER}q"));
    ada.see("Leaving stops the server").await;
    bob.see("Ada's fleet is ready.").await;
    ada.press("y");
    assert!(ada.finish().await.contains("The server has stopped"));
    bob.see("Connection lost.").await;

    let mut ada = host.terminal(&[]);
    ada.see("> 0 Resume").await;
    ada.press(ENTER);
    bob.see("Connected again.").await;
    bob.press(&format!("r{ENTER}"));
    ada.see("The battle begins!").await;
    // A closed window, and then the same invitation.
    drop(ada);
    host.terminal(&["join", &invitation])
        .see("Bob's waters")
        .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn plain_mode_only_appends_and_keeps_what_is_being_typed() {
    let server = ServerProcess::start(&[]).await;
    let ways = [
        (Account::new("Ada"), &["--plain"][..]),
        (Account::new("Ada").with("ACCESSIBLE", "1"), &[]),
        (Account::new("Ada").with("TERM", "dumb"), &[]),
        (
            Account::with_settings("nick = 'Ada'\nmute = true\nplain = true"),
            &[],
        ),
    ];
    for (account, flags) in ways {
        let mut bob = server.peer("Bob").await;
        let invitation = format!(
            "{}/{}",
            server.address,
            bob.create(crate::tiny(), None).await.unwrap()
        );
        bob.place().await.unwrap();
        let mut ada = account.terminal(&[&["join", &invitation], flags].concat());
        ada.see("Place your destroyer").await;
        ada.press(&format!("{DOWN}{ENTER}"));
        if ada
            .see_any(&["begins! Your turn.", "begins! Bob's turn."])
            .await
            == 0
        {
            ada.press(&format!(":h8{ENTER}"));
        }
        bob.until(|view| view.is_my_turn()).await;
        ada.press(":b");
        ada.see("Cell or command, b").await;
        bob.act(Action::Fire {
            at: "A2".parse().unwrap(),
        })
        .await
        .unwrap();
        ada.see("A2 hit. Your turn.").await;
        let is_typed_again = |screen: &vt100::Screen| {
            let text = screen.contents().replace('\n', "");
            let (_, since_the_shot) = text.split_once("A2 hit.")?;
            since_the_shot.ends_with("Cell or command, b").then_some(())
        };
        ada.find("the line, after the shot", is_typed_again).await;
        ada.press(&format!("7{ENTER}"));
        ada.see("B7 miss.").await;
        ada.press(&format!("{RIGHT}q"));
        let mut output = ada.output.clone();
        ada.finish().await;
        // Asking the terminal to mark pastes is all that is not text.
        let written = output
            .end()
            .await
            .replace("\x1b[?2004h", "")
            .replace("\x1b[?2004l", "");
        assert!(
            written.trim_start().starts_with("Plain mode.")
                && written.contains("\r\nC7, untried\r\n"),
            "{written}"
        );
        assert!(
            written
                .replace("\r\n", "")
                .chars()
                .all(|c| c.is_ascii() && !c.is_control()),
            "{written:?}"
        );
    }
}
