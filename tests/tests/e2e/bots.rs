//! The kit in `examples`, as a pupil runs it. Name a Python in `BATTLESHIP_TEST_PYTHON` if not `python3`.

use std::{fs, process::Command};

use battleship_protocol::{Action, Format, Order, Phase, Rules, TournamentPhase, TournamentState};
use battleship_tests::{Follower, Piped, Proxy, ServerProcess, root, rules};
use tempfile::{TempDir, tempdir};

/// A pupil's home, with their copies of the bot.
struct Pupil(TempDir);

impl Pupil {
    fn new() -> Self {
        let pupil = Self(tempdir().unwrap());
        pupil.write("bot.py", "");
        pupil
    }

    /// The example, with `changes` after its functions.
    fn write(&self, name: &str, changes: &str) {
        let example = fs::read_to_string(root().join("examples/bot.py")).unwrap();
        let text = example.replace("if __name__", &format!("{changes}\nif __name__"));
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let python = std::env::var("BATTLESHIP_TEST_PYTHON");
        let mut bot = Command::new(python.as_deref().unwrap_or("python3"));
        bot.args(arguments).current_dir(&self.0);
        bot.env("HOME", self.0.path()).env("no_proxy", "*");
        bot.env("PYTHONPATH", root().join("examples"));
        bot
    }

    fn start(&self, arguments: &[&str]) -> Piped {
        Piped::start(self.command(arguments))
    }

    /// What it complains of, as it fails.
    async fn complaint(&self, arguments: &[&str]) -> String {
        let mut command = self.command(arguments);
        let ended = tokio::task::spawn_blocking(move || command.output().unwrap());
        let ended = ended.await.unwrap();
        assert!(!ended.status.success());
        String::from_utf8(ended.stderr).unwrap().trim().to_owned()
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Python with websockets"]
async fn it_plays_a_friend_by_a_link_or_a_code_and_through_a_crash() {
    let mut server = ServerProcess::start(&["--no-rate-limits"]).await;
    let proxy = Proxy::start(server.address).await;
    let (pupil, address) = (Pupil::new(), proxy.address);
    for is_link in [false, true] {
        let mut ada = server.peer("Ada").await;
        let code = ada.create(Rules::default(), None).await.unwrap();
        let bot = match is_link {
            true => pupil.start(&["bot.py", &format!(" http://{address}/{code}/?lang=fr.")]),
            false => pupil.start(&["bot.py", &format!("ws://{address}/ws"), code.as_str()]),
        };
        ada.place().await.unwrap();
        ada.until(|view| view.is_my_turn()).await;
        server.restart().await;
        proxy.point_at(server.address);
        let mut ada = server.peer("Ada").await.being(&ada);
        ada.join(code).await.unwrap();
        let end = ada.play_on().await;
        let said = if end.winner == end.seat {
            "I lost.\n"
        } else {
            "I won.\n"
        };
        assert_eq!(bot.finish().await, said);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Python with websockets"]
async fn an_illegal_move_is_explained_and_the_mended_bot_gets_its_seat_back() {
    let server = ServerProcess::start(&["--no-rate-limits"]).await;
    let pupil = Pupil::new();
    let address = server.address.to_string();
    let ships = |places: &str| {
        format!("def place(rules): return [Ship(at, 'h') for at in '{places}'.split()]")
    };
    let aim = |cell: &str| format!("def aim(board): return {cell}");
    for (mistake, complaint) in [
        (
            ships("A1 A3"),
            "`place` gave 2 ships, but the fleet [5, 4, 3, 3, 2] has 5.",
        ),
        (
            ships("G1 A3 A5 A7 A9"),
            "the ship of length 5 at G1 goes off the grid.",
        ),
        (
            ships("A1 C1 A5 A7 A9"),
            "length 4 at C1 overlaps the ship of length 5 at A1.",
        ),
        (
            ships("A1 F2 A5 A7 A9"),
            "length 4 at F2 touches the ship of length 5 at A1, which these rules forbid.",
        ),
        (
            aim("None"),
            "`aim` gave None, which is not a cell such as \"B7\" or Cell(1, 6).",
        ),
        (
            aim("(10, 0)"),
            "`aim` gave K1, but the grid goes from A1 to J10.",
        ),
        (
            aim("'b7'"),
            "B7, which it has already fired at. Choose from `board.untried`.",
        ),
        ("del aim".to_owned(), "bot.py has no function called `aim`."),
        (aim("1 / 0"), "ZeroDivisionError: division by zero"),
    ] {
        pupil.write("bot.py", &mistake);
        let said = pupil
            .complaint(&["bot.py", &address, "--against=easy"])
            .await;
        assert!(said.ends_with(complaint), "{said}");
    }

    let mut ada = server.peer("Ada").await;
    let link = format!(
        "{address}/{}",
        ada.create(Rules::default(), None).await.unwrap()
    );
    pupil.write("bot.py", &ships("A1"));
    assert!(
        pupil
            .complaint(&["bot.py", &link])
            .await
            .starts_with("In bot.py")
    );
    let stranger = Pupil::new().complaint(&["bot.py", &link]).await;
    assert_eq!(stranger, "That game already has both its players.");
    pupil.write("bot.py", "");
    let bot = pupil.start(&["bot.py", &link]);
    ada.place().await.unwrap();
    assert_eq!(ada.play_on().await.phase, Phase::Over);
    assert!(bot.finish().await.starts_with("I "));

    let again = pupil.start(&["bot.py", &link]);
    ada.act(Action::Rematch).await.unwrap();
    ada.until(|view| view.game == 2).await;
    ada.act(Action::Resign).await.unwrap();
    assert_eq!(again.finish().await, "I won.\n");
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Python with websockets"]
async fn two_of_them_play_a_tournament_through_a_crash() {
    let mut server = ServerProcess::start(&[]).await;
    let teacher = server.peer("Teacher").await;
    let small = rules(r#"{"size":6,"fleet":[3,2]}"#);
    let mut teacher = Follower::organise(teacher, Format::Knockout, small)
        .await
        .unwrap();
    let (pupil, code) = (Pupil::new(), teacher.code());
    let proxy = Proxy::start(server.address).await;
    let link = format!("http://{}/{code}", proxy.address);
    let first = pupil.start(&["bot.py", &link]);
    teacher.until(|it| it.standings.players.len() == 1).await;
    let namesake = Pupil::new().complaint(&["bot.py", &link]).await;
    assert!(
        namesake.ends_with("Choose your own with --name."),
        "{namesake}"
    );
    let second = pupil.start(&["bot.py", &link, "--name=Bea"]);
    teacher.until(|it| it.standings.players.len() == 2).await;

    teacher.order(Order::StartTournament).await.unwrap();
    server.restart().await;
    proxy.point_at(server.address);
    let mut watcher = Follower::watch(server.peer("Projector").await, code)
        .await
        .unwrap();
    watcher
        .until(|it| it.standings.phase == TournamentPhase::Over)
        .await;
    let mut said = [first.finish().await, second.finish().await];
    said.sort();
    assert_eq!(
        said,
        [
            "I lost.\nThe tournament is over. My place is 2 of 2.\n",
            "I won.\nThe tournament is over. My place is 1 of 2.\n"
        ]
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Python with websockets"]
async fn a_series_keeps_within_the_default_limits_and_ends_with_its_win_rate() {
    let server = ServerProcess::start(&["--create-password=blue whale"]).await;
    let (pupil, address) = (Pupil::new(), server.address.to_string());
    let refused = pupil
        .complaint(&["bot.py", &address, "--against=hard"])
        .await;
    assert!(refused.ends_with("Give it with --password."), "{refused}");

    // It would repeat a shot if games shared its list.
    let plodder = "left = []
def place(rules):
    left[:] = [Cell(col, row) for col in range(rules.size) for row in range(rules.size)]
    return random_fleet(rules)
def aim(board): return left.pop()";
    pupil.write("plodder.py", plodder);
    let crowded = r#"--rules={"fleet":[6,6,5,4,4,4,3,3,3,3,1,1]}"#;
    for (choices, games) in [
        (["--against=admiral", "--name=Ada"], 48),
        (["--against=plodder.py", "--name=Bea"], 41),
        (["--against=easy", crowded], 8),
    ] {
        let count = format!("--games={games}");
        let usual = ["bot.py", &address, "--password=blue whale", &count];
        let bot = pupil.start(&[&usual[..], &choices].concat());
        let mut progress = bot.errors.clone();
        let verdict = bot.finish().await;
        let progress = progress.end().await;
        assert!(
            verdict.contains(&format!(" of {games}. The win rate is ")),
            "{verdict}"
        );
        assert!(progress.contains(&format!("#] {games} of {games} played")));
        assert!(!progress.contains("lost"), "{}", progress);
    }

    let sum = "from battleship_kit.series import verdict; print(verdict(80, 200), verdict(0, 10))";
    assert_eq!(
        pupil.start(&["-Xutf8", "-c", sum]).finish().await,
        "Won 80 of 200. The win rate is 40% ± 7%, or between 33% and 47%. \
         Won 0 of 10. The win rate is 0% ± 14%, or between 0% and 28%.\n"
    );
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Python with websockets, and waits for a clock"]
async fn one_that_loses_on_the_clock_asks_an_arena_for_its_next_game() {
    let server = ServerProcess::start(&[]).await;
    let teacher = server.peer("Teacher").await;
    let timed = rules(r#"{"size":8,"fleet":[6,6],"turn":"salvo","clock_ms":5000}"#);
    let mut teacher = Follower::organise(teacher, Format::Arena, timed)
        .await
        .unwrap();
    let (pupil, link) = (
        Pupil::new(),
        format!("{}/{}", server.address, teacher.code()),
    );
    // Its first shot is held up until the game is lost.
    let slow = "import os, time
def aim(board):
    while not os.path.exists('go'): time.sleep(0.05)
    return board.untried[0]";
    pupil.write("slow.py", slow);
    let _bots = ["slow.py", "bot.py"].map(|file| pupil.start(&[file, &link]));
    teacher.until(|it| it.standings.players.len() == 2).await;
    teacher.order(Order::StartTournament).await.unwrap();
    let games = |state: &TournamentState| {
        state
            .standings
            .players
            .iter()
            .map(|it| it.losses)
            .sum::<u32>()
    };
    teacher.until(|it| games(it) == 1).await;
    pupil.write("go", "");
    teacher.until(|it| games(it) > 1).await;
}
