//! Saved seats: a token goes to a new address only when its player says so.

use std::{fs, io::ErrorKind, net::TcpListener};

use battleship_tests::{Account, Proxy, ServerProcess};

/// Leaves a seat in a new game at this address, and gives the game's code.
async fn seated(account: &Account, server: &str) -> String {
    let mut client = account.piped(&["create", "--server", server]);
    let code = client.code().await;
    client.ask("random", "Your fleet is ready.").await;
    client.finish().await;
    code
}

fn saved_seat(account: &Account) -> String {
    let seats = account.files("seats");
    assert_eq!(seats.len(), 1);
    fs::read_to_string(&seats[0]).unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn without_a_yes_neither_address_is_dialled_and_the_seat_is_untouched() {
    let server = ServerProcess::start(&[]).await;
    let old = Proxy::start(server.address).await;
    let account = Account::new("Ada");
    let code = seated(&account, &old.address.to_string()).await;
    let seat = saved_seat(&account);

    // From here on, a call to either address reaches this door.
    let door = TcpListener::bind("127.0.0.1:0").unwrap();
    let new = door.local_addr().unwrap();
    old.point_at(new);
    let join = ["join", &format!("{new}/{code}")];

    for line in ["no", "random"] {
        let mut script = account.piped(&join);
        script.send(line);
        script.until("Type yes or no.").await;
        assert!(script.errors.end().await.starts_with("Nothing was sent"));
    }
    let mut screen = account.terminal(&join);
    screen.see("Y for yes, any other key for no.").await;
    screen.press("n");
    assert!(screen.output.end().await.contains("Nothing was sent"));

    door.set_nonblocking(true).unwrap();
    assert_eq!(door.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(saved_seat(&account), seat);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_yes_moves_the_seat_in_every_mode() {
    let server = ServerProcess::start(&[]).await;
    let account = Account::new("Ada");
    let code = seated(&account, &server.address.to_string()).await;
    let mut proxies = Vec::new();

    for flags in [&[][..], &["--plain"]] {
        let new = Proxy::start(server.address).await;
        let invitation = format!("{}/{code}", new.address);
        let mut client = account.terminal(&[&["join", &invitation], flags].concat());
        client.see("Y for yes").await;
        client.press("y");
        client.see("Waiting for an opponent.").await;
        client.press("q");
        client.finish().await;
        assert!(saved_seat(&account).contains(&new.address.to_string()));
        proxies.push(new);
    }

    let mut script = account.piped(&["join", &format!("{}/{code}", server.address)]);
    script.send("yes\nfleet");
    script.until("Your fleet: carrier, ").await;
    assert!(saved_seat(&account).contains(&server.address.to_string()));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_yes_to_the_wrong_server_does_not_cost_the_seat() {
    let right = ServerProcess::start(&[]).await;
    let wrong = ServerProcess::start(&[]).await;
    let account = Account::new("Ada");
    let code = seated(&account, &right.address.to_string()).await;
    let seat = saved_seat(&account);

    let mut client = account.piped(&["join", &format!("{}/{code}", wrong.address)]);
    client.send("yes");
    assert!(client.errors.end().await.contains("No game has that code"));
    assert_eq!(saved_seat(&account), seat);
    assert_eq!(account.piped(&["resume"]).code().await, code);
}

#[tokio::test(flavor = "multi_thread")]
async fn another_name_for_this_computer_or_a_bare_code_needs_no_question() {
    let server = ServerProcess::start(&[]).await;
    let account = Account::new("Ada");
    let code = seated(&account, &server.address.to_string()).await;
    // This one becomes the last server, which a bare code would otherwise mean.
    let other = ServerProcess::start(&[]).await;
    seated(&account, &other.address.to_string()).await;

    let by_name = format!("localhost:{}/{code}", server.address.port());
    for invitation in [&code, &by_name] {
        let mut client = account.piped(&["join", invitation]);
        client.ask("fleet", "Your fleet: carrier, ").await;
        assert!(!client.finish().await.contains("yes or no"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_comes_back_by_their_own_invitation() {
    let account = Account::new("Ada");
    let mut host = account.piped(&["host", "--listen", "127.0.0.1:0"]);
    let greeting = host.until("Send your friend").await;
    host.finish().await;

    let invitation = greeting.rsplit(' ').next().unwrap();
    let mut host = account.piped(&["join", invitation]);
    assert_eq!(
        host.until_any(&["Send your friend", "yes or no"]).await,
        greeting
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_saved_game_that_cannot_be_opened_is_explained_in_the_players_language() {
    let account = Account::new("Ada");
    let mut solo = account.piped(&["solo"]);
    solo.until("Place your carrier").await;
    solo.finish().await;
    let database = account.files("seats")[0].with_extension("db");
    let shown = database.display();

    fs::write(&database, "a shopping list\n".repeat(100)).unwrap();
    assert_eq!(
        account.error(&["resume", "--lang=fr"]).await,
        format!(
            "La partie enregistrée {shown} est abîmée ; elle est laissée telle quelle. \
             Remets une copie, ou commence une autre partie.\n"
        )
    );

    fs::remove_file(&database).unwrap();
    fs::create_dir(&database).unwrap();
    let error = account.error(&["resume", "--lang=it"]).await;
    assert!(
        error.contains(&shown.to_string()) && error.contains("cartella"),
        "{error}"
    );
}
