//! The real client through pipes, known by nothing but its lines.

use battleship_protocol::Cell;
use battleship_tests::{Account, ServerProcess};

struct Tongue {
    locale: &'static str,
    first_line: &'static str,
    ready: &'static str,
    my_turn: &'static str,
    hit: &'static str,
    sank_carrier: &'static str,
    won: &'static str,
    lost: &'static str,
    /// The words for chat, a rematch and the review, each with what it brings.
    say: [&'static str; 2],
    rematch: [&'static str; 2],
    review: [&'static str; 3],
}

const TONGUES: [Tongue; 3] = [
    Tongue {
        locale: "en_GB.UTF-8",
        first_line: "Battleship, plain mode.",
        ready: "The battle begins!",
        my_turn: "Your turn.",
        hit: "Hit!",
        sank_carrier: "You sank the carrier.",
        won: "You win!",
        lost: "Ada wins.",
        say: ["say", "Ada says:"],
        rematch: ["rematch", "Game 2 begins. Score: Ada 1, Bob 0."],
        review: ["review", "Likeliest cells:", "Ada: accuracy 100%"],
    },
    Tongue {
        locale: "fr_FR.UTF-8",
        first_line: "Bataille navale, mode texte.",
        ready: "La bataille commence !",
        my_turn: "À toi de jouer.",
        hit: "Touché !",
        sank_carrier: "Tu as coulé le porte-avions.",
        won: "Tu as gagné !",
        lost: "Ada a gagné.",
        say: ["dire", "Ada dit :"],
        rematch: ["revanche", "La partie 2 commence. Score : Ada 1, Bob 0."],
        review: [
            "analyse",
            "Cases les plus probables :",
            "Ada : 17 tirs réussis sur 17, soit 100 %",
        ],
    },
    Tongue {
        locale: "it_IT.UTF-8",
        first_line: "Battaglia navale, modalità testo.",
        ready: "La battaglia comincia!",
        my_turn: "Tocca a te.",
        hit: "Colpito!",
        sank_carrier: "Hai affondato la portaerei.",
        won: "Hai vinto!",
        lost: "Ha vinto Ada.",
        say: ["scrivi", "Ada dice:"],
        rematch: [
            "rivincita",
            "Comincia la partita 2. Punteggio: Ada 1, Bob 0.",
        ],
        review: [
            "analisi",
            "Caselle più probabili:",
            "Ada: 17 centri su 17, precisione 100%",
        ],
    },
];

const FLEET: &str = "a1 h\r\n\r\nA3 H\na 5 h\n\na-7\na9h";

#[tokio::test(flavor = "multi_thread")]
async fn a_whole_game_with_chat_a_spectator_a_review_and_a_rematch_in_each_language() {
    let server = ServerProcess::start(&[]).await;
    for (index, tongue) in TONGUES.iter().enumerate() {
        let theirs = &TONGUES[(index + 1) % 3];
        let accounts = [("Ada", tongue), ("Bob", theirs), ("Cy", tongue)]
            .map(|(nick, tongue)| Account::new(nick).with("LANG", tongue.locale));
        let mut ada = accounts[0].piped(&["create", "--server", &server.address.to_string()]);
        // Sent before there is any connection.
        ada.send(FLEET);
        assert!(ada.line().await.starts_with(tongue.first_line));
        let invitation = format!("{}/{}", server.address, ada.code().await);
        let mut bob = accounts[1].piped(&["join", &invitation]);
        bob.send(FLEET);
        if bob.until(theirs.ready).await.ends_with(theirs.my_turn) {
            bob.send("j10");
        }
        ada.until(tongue.my_turn).await;
        let mut cy = accounts[2].piped(&["watch", &invitation]);
        cy.until("Bob").await;
        ada.send(&format!("{} good luck", tongue.say[0]));
        assert!(bob.until(theirs.say[1]).await.contains("good luck"));

        for (row, length) in (0..).step_by(2).zip([5, 4, 3, 3, 2]) {
            for cell in (0..length).filter_map(|col| Cell::new(col, row)) {
                let line = ada
                    .ask(&format!("{}-{}", cell.letter(), row + 1), &cell.to_string())
                    .await;
                assert!(
                    line.starts_with(&cell.to_string()),
                    "the key fact comes first: {line}"
                );
                assert!(
                    line.ends_with(tongue.my_turn) || line.contains(tongue.won),
                    "the turn comes last: {line}"
                );
                assert_eq!(line.contains(tongue.hit), cell.col() + 1 < length, "{line}");
                assert_eq!(
                    line.contains(tongue.sank_carrier),
                    cell.to_string() == "E1",
                    "{line}"
                );
            }
        }
        bob.until(theirs.lost).await;
        cy.until(tongue.lost).await;
        ada.send(tongue.review[0]);
        ada.ask("down", tongue.review[1]).await;
        ada.ask("i", tongue.review[2]).await;
        ada.send(&format!("q\n{}", tongue.rematch[0]));
        bob.send("r");
        ada.until(tongue.rematch[1]).await;
        cy.until(tongue.rematch[1]).await;
        assert!(!cy.finish().await.contains("good luck"));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_script_plays_the_computer_leaves_resumes_and_replays() {
    let account = Account::new("Ada");
    let script = async |arguments: &[&str], lines: &str| {
        let mut client = account.piped(arguments);
        client.send(lines);
        client.finish().await
    };
    let first = script(&[], "1\nrandom\nb7\nB 7\nt\ni\nnonsense").await;
    for text in [
        "1. Play the computer",
        "\nB7: ",
        "You already fired at B7.",
        "\nAda has sunk",
        "\nCaptain Robot has sunk",
        "is not a cell",
    ] {
        assert!(first.contains(text), "{text} in {first}");
    }
    let every_cell: Vec<String> = Cell::all(10).map(|cell| cell.to_string()).collect();
    let second = script(&["resume"], &every_cell.join("\n")).await;
    assert!(
        second.contains("Back in your game") && second.contains("Press R for a rematch"),
        "{second}"
    );
    assert!(
        !second.contains("not your turn") && !second.contains("\nB7: "),
        "{second}"
    );

    let replay = script(&["replay"], "1\n1\nright\n3\nrow 1\ni").await;
    for text in [
        "against Captain Robot",
        "Shot 2 of",
        "Shot 3 of",
        "Row 1:",
        "\nAda: accuracy",
        "\nCaptain Robot: accuracy",
        "luck.",
    ] {
        assert!(replay.contains(text), "{text} in {replay}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn presets_and_flags_make_the_rules_that_the_joiner_sees() {
    let (server, account) = (ServerProcess::start(&[]).await, Account::new("Ada"));
    for (flags, told) in [
        (
            "--preset french",
            "Grid 10 by 10. Ships of 5, 4, 3, 3, 2. Ships may not touch, even at a corner. A hit earns another shot.",
        ),
        (
            "--preset Italian",
            "Ships may touch. A hit earns another shot.",
        ),
        ("--preset classic", "Ships may touch. One shot a turn."),
        (
            "--touching no --preset classic --size 12",
            "Grid 12 by 12. Ships of 5, 4, 3, 3, 2. Ships may not touch, even at a corner. One shot a turn.",
        ),
        (
            "--preset russian",
            "Ships of 4, 3, 3, 2, 2, 2, 1, 1, 1, 1. Ships may not touch",
        ),
        (
            "--fleet 6,1 --turn salvo --clock 20",
            "one shot for each ship you have afloat. 20 seconds for each shot.",
        ),
    ] {
        let address = server.address.to_string();
        let mut ada = account.piped(
            &["create", "--server", &address]
                .into_iter()
                .chain(flags.split(' '))
                .collect::<Vec<_>>(),
        );
        // The same account and nick, and the server that it remembers.
        let mut twin = account.piped(&["join", &ada.code().await]);
        twin.until("You are playing Ada (1).").await;
        assert!(twin.line().await.contains(told), "{flags}");
        twin.ask("random", "Your fleet is ready.").await;
        ada.until("Ada (2)'s fleet is ready.").await;
    }
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_seat_is_its_owners_alone_and_the_same_invitation_takes_it_back() {
    use std::os::unix::fs::PermissionsExt;

    let (server, account) = (
        ServerProcess::start(&["--claim-after=50ms"]).await,
        Account::new("Ada"),
    );
    let other = Account::new("Bob");
    let mut bob = other.piped(&["create", "--server", &server.address.to_string()]);
    let invitation = format!("{}/{}", server.address, bob.code().await);
    account
        .piped(&["join", &invitation])
        .ask("random", "Your fleet is ready.")
        .await;
    assert_eq!(
        account.files("seats")[0]
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );
    bob.until("Ada has lost the connection or left.").await;

    let mut ada = account.piped(&["join", &invitation]);
    ada.until("Waiting for Bob's fleet.").await;
    bob.until("Ada is back.").await;
    bob.ask("random", "The battle begins!").await;
    bob.ask("resign", "?").await;
    bob.ask("yes", "Ada wins.").await;
    ada.until("You win!").await;
    ada.ask("rematch", "You offered").await;
    bob.ask("rematch", "Game 2 begins.").await;
    ada.until("Game 2 begins.").await;
    // Only now does Ada owe a move for sure: her fleet.
    drop(ada);
    bob.until("Ada has lost").await;
    bob.until("Press W to claim").await;
    bob.ask("w", "Ada was away too long. You win!").await;
    account
        .piped(&["resume"])
        .until("You were away too long. Bob wins.")
        .await;
}
