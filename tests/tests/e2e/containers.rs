//! A game through each compose file, with the manual's own commands. `tests/engine/with-engine` runs these.

use std::{fs, path::PathBuf, process::Command, sync::Arc};

use battleship_protocol::Rules;
use battleship_system::tls::Roots;
use battleship_tests::{Match, Peer, eventually, root, run};
use tempfile::{TempDir, tempdir};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_rustls::{TlsConnector, client::TlsStream};

const COMMIT: &str =
    "git add -A && git -c user.name=test -c user.email=test@example.org commit -qm change";

/// The block of commands on a page of the manual that holds this text, for a server called `localhost`.
fn manual(page: &str, text: &str) -> String {
    let page = fs::read_to_string(root().join("docs").join(page)).unwrap();
    let blocks = page.split("```sh\n").skip(1);
    let mut blocks = blocks.filter_map(|rest| rest.split("```").next());
    let block = blocks.find(|block| block.contains(text)).expect(text);
    block.replace("games.example.org", "localhost")
}

/// An operator's clone, and the repository that it pulls from. Dropping it takes its containers down.
struct Deployment(TempDir);

impl Deployment {
    fn new() -> Self {
        let engine = std::env::var_os("BATTLESHIP_TEST_ENGINE");
        assert!(engine.is_some(), "run this under tests/engine/with-engine");
        let folder = tempdir().unwrap();
        let copy = format!(
            "git init -q \"$0/origin\" && git ls-files -z | xargs -0 cp --parents -t \"$0/origin\" \
            && cd \"$0/origin\" && {COMMIT} && git clone -q . ../clone"
        );
        run(Command::new("sh")
            .args(["-ec", &copy])
            .arg(folder.path())
            .current_dir(root()));
        Self(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("clone").join(name)
    }

    fn command(&self, script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.path(""));
        shell
    }

    fn sh(&self, script: &str) -> String {
        run(&mut self.command(script))
    }

    async fn until_it_succeeds(&self, script: &str) {
        let attempt = async || {
            let status = self.command(script).output().unwrap().status;
            status.success().then_some(())
        };
        eventually(script, attempt).await;
    }

    /// Waits until Caddy has made its own authority for `localhost`.
    async fn trust_caddy(&self) {
        let copy = "docker compose cp caddy:/data/caddy/pki/authorities/local/root.crt .";
        self.until_it_succeeds(copy).await;
    }

    async fn dial(&self) -> Option<TlsStream<TcpStream>> {
        let roots = Roots::from_file(&self.path("root.crt")).unwrap();
        let tls = TlsConnector::from(Arc::new(roots.client_config()));
        let stream = TcpStream::connect("127.0.0.1:443").await.ok()?;
        tls.connect("localhost".try_into().unwrap(), stream)
            .await
            .ok()
    }

    /// By HTTPS. It waits until Caddy finds a server.
    async fn peer(&self, nick: &str) -> Peer {
        let connect = async || Peer::over(self.dial().await?, nick, None).await.ok();
        eventually("a way through Caddy", connect).await
    }

    /// Both players come back, and this gives how many changes they find.
    async fn rejoin(&self, game: &mut Match) -> u64 {
        let mut changes = 0;
        for peer in &mut game.peers {
            *peer = self.peer("Again").await.being(peer);
            changes = peer.join(game.code).await.unwrap().seq;
        }
        changes
    }

    /// A game goes back to a backup, and then through an upgrade to its end.
    async fn play_through(&self, backup: &str, restore: &str, server: &str) {
        self.trust_caddy().await;
        let peers = [self.peer("Ada").await, self.peer("Bob").await];
        let mut game = Match::begin(peers, Rules::default()).await;
        let backed_up = game.shot().await.seq;
        self.sh(backup);
        game.shot().await;
        self.sh(restore);
        assert_eq!(self.rejoin(&mut game).await, backed_up);

        let before_upgrade = game.shot().await.seq;
        self.upgrade(server).await;
        assert_eq!(self.rejoin(&mut game).await, before_upgrade);
        game.finish().await;
        let rooms = self.sh(&format!(
            "docker compose exec {server} battleship-server rooms"
        ));
        assert!(rooms.contains(&format!("{}  over", game.code)), "{rooms}");
    }

    /// To a release that changes both the server and the Caddyfile.
    async fn upgrade(&self, server: &str) {
        let container = || self.sh(&format!("docker compose ps -q {server}"));
        let before = container();
        self.sh(&format!(
            "cd ../origin && echo >>client/src/main.rs \
            && sed -i 's/^{{$DOMAIN}} {{$/&\\n\\theader X-Release next/' deploy/Caddyfile && {COMMIT}"
        ));
        self.sh(&manual("operating.md", "git pull"));
        // A node that cannot reach its database at first ends, and is started again. The game can go on
        // meanwhile on the other, but a command inside this one would be killed with it.
        let health = format!("docker compose exec {server} battleship-server health");
        self.until_it_succeeds(&health).await;
        assert_ne!(container(), before);
        let has_new_header = async || {
            let mut stream = self.dial().await?;
            let request = b"GET /healthz HTTP/1.0\r\nHost: localhost\r\n\r\n";
            stream.write_all(request).await.ok()?;
            let mut answer = String::new();
            stream.read_to_string(&mut answer).await.ok()?;
            answer.contains("X-Release: next").then_some(())
        };
        eventually("the new Caddyfile", has_new_header).await;
    }
}

impl Drop for Deployment {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.command("docker compose logs --tail 20").status();
        }
        let _ = self
            .command("docker compose down --volumes --timeout 0")
            .output();
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a container engine: see tests/engine/with-engine"]
async fn one_server_is_played_on_backed_up_restored_and_upgraded_and_its_tunnels_are_trusted() {
    let deployment = Deployment::new();
    // Every way in at once, with no password.
    let settings = manual("internet.md", "COMPOSE_PROFILES=internet").replace("CREATE_", "#")
        + &manual("internet.md", "COMPOSE_PROFILES=funnel")
        + "COMPOSE_PROFILES=internet,funnel,quick-tunnel";
    fs::write(deployment.path(".env"), settings).unwrap();
    deployment.sh(&manual("self-hosting.md", "docker compose up"));
    assert!(deployment.sh("docker compose ps caddy").contains("443/udp"));

    let backup = manual("operating.md", "backup - >");
    let restore = manual("operating.md", "restore - <");
    deployment.play_through(&backup, &restore, "server").await;

    // The published port, and the two tunnels' stand-ins.
    for way_in in ["127.0.0.1:7878", "172.16.78.248:80", "172.16.78.249:80"] {
        let connect = async |nick| {
            let attempt = async || {
                Peer::try_connect(way_in.parse().unwrap(), nick, None)
                    .await
                    .ok()
            };
            eventually(way_in, attempt).await
        };
        let peers = [connect("Ada").await, connect("Bob").await];
        Match::begin(peers, crate::tiny()).await.finish().await;
    }
    let log = deployment.sh("docker compose logs server");
    assert!(log.contains("ADDRESS from its network settings"), "{log}");
    assert!(!log.contains("172.16.") && !log.contains("WARN"), "{log}");

    let commands = manual("operating.md", "copies --delete");
    let (list, delete) = commands.split_once('\n').unwrap();
    let listing = deployment.sh(list);
    let replaced = listing.trim().rsplit(' ').next().unwrap();
    assert!(replaced.starts_with("battleship.db.replaced-") && listing.lines().count() == 1);
    deployment.sh(&delete.replace("NAME", replaced));
    assert!(deployment.sh(list).starts_with("No backup"));
    let health =
        "docker inspect --format '{{.State.Health.Status}}' $(docker compose ps -q server)";
    let is_healthy = async || (deployment.sh(health).trim() == "healthy").then_some(());
    eventually("the image's health check", is_healthy).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs a container engine: see tests/engine/with-engine"]
async fn two_nodes_are_played_on_backed_up_restored_and_upgraded() {
    let deployment = Deployment::new();
    deployment.sh(&manual("postgresql.md", "POSTGRES_PASSWORD"));
    let backup = manual("postgresql.md", "pg_dump");
    let restore = manual("postgresql.md", "pg_restore") + &manual("postgresql.md", "dropdb");
    deployment.play_through(&backup, &restore, "node1").await;
}
