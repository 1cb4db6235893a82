//! Running one test on an SQLite server, and again on two PostgreSQL nodes.

use std::process::Command;

use battleship_protocol::Rules;
use battleship_tests::{Match, Peer, Postgres, ServerProcess};

/// The servers that a test plays on.
pub struct Site {
    pub nodes: Vec<ServerProcess>,
    postgres: Option<Postgres>,
}

impl Site {
    pub async fn start(postgres: Option<Postgres>, times: &[&str]) -> Self {
        let url = postgres.as_ref().map(Postgres::url);
        let mut flags = vec!["--max-spectators=2", "--chat-per-minute=3"];
        flags.extend(times);
        flags.extend(url.iter().flat_map(|url| ["--database", url]));
        let mut nodes = vec![ServerProcess::start(&flags).await];
        if postgres.is_some() {
            nodes.push(ServerProcess::start(&flags).await);
        }
        Self { nodes, postgres }
    }

    pub fn node(&self, node: usize) -> &ServerProcess {
        &self.nodes[node % self.nodes.len()]
    }

    pub async fn peer(&self, node: usize, nick: &str) -> Peer {
        self.node(node).peer(nick).await
    }

    /// The server's program, pointed at the site's database and awaiting a command.
    pub fn operator(&self) -> Command {
        let database = match &self.postgres {
            Some(postgres) => postgres.url().into(),
            None => self.node(0).database().into_os_string(),
        };
        ServerProcess::command(&["--database".into(), database])
    }

    pub async fn begin(&self, rules: Rules) -> Match {
        Match::begin(
            [self.peer(0, "Ada").await, self.peer(1, "Bob").await],
            rules,
        )
        .await
    }

    pub async fn crash(&mut self) {
        self.nodes.iter_mut().for_each(ServerProcess::kill);
        for node in &mut self.nodes {
            node.restart().await;
        }
    }
}

/// Makes two tests of each function that takes a [`Site`]. Unless `times` gives other flags, a
/// claim needs no waiting.
macro_rules! on_both_stores {
    ($($name:ident),* $(,)?) => {
        on_both_stores!(times = ["--claim-after=1ms"]; $($name),*);
    };
    (times = $times:expr; $($name:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            pub async fn $name() {
                super::$name($crate::site::Site::start(None, &$times).await).await;
            })*
        }
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            pub async fn $name() {
                super::$name($crate::site::Site::start(Some(battleship_tests::Postgres::start()), &$times).await).await;
            })*
        }
    };
}

pub(crate) use on_both_stores;
