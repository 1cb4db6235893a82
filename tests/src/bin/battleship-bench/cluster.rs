//! Nodes on PostgreSQL, behind Caddy and without it.

use std::{fs, net::SocketAddr, time::Duration};

use battleship_tests::{Caddy, Postgres, ServerProcess, cpu_time};
use futures_util::future::join_all;

use crate::{
    load::{Measured, begin_games, play},
    report::Samples,
    server::start,
};

#[derive(Clone, Copy)]
enum Layout {
    /// So many nodes, and the shipped Caddyfile picks each game's.
    BehindCaddy(usize),
    /// One node, or two with a player of each game on either.
    Direct(usize),
}

/// Each is compared with the first of its kind.
const LAYOUTS: [(Layout, &str); 5] = [
    (Layout::BehindCaddy(1), "One node behind Caddy"),
    (Layout::BehindCaddy(2), "Two nodes behind Caddy"),
    (Layout::BehindCaddy(4), "Four nodes behind Caddy"),
    (Layout::Direct(1), "One node, with no proxy"),
    (
        Layout::Direct(2),
        "Two nodes, with each game split between them",
    ),
];

struct Cluster {
    caddy: Option<Caddy>,
    nodes: Vec<ServerProcess>,
    database: Postgres,
}

impl Cluster {
    async fn start(layout: Layout) -> Self {
        let (Layout::BehindCaddy(count) | Layout::Direct(count)) = layout;
        let database = Postgres::start();
        let url = format!("{}?sslmode=disable", database.url());
        let flags = ["--database", &url];
        let nodes = join_all((0..count).map(|_| start(&flags))).await;
        let addresses: Vec<_> = nodes.iter().map(|node| node.address).collect();
        let caddy = match layout {
            Layout::BehindCaddy(_) => Some(Caddy::without_tls(&addresses).await),
            Layout::Direct(_) => None,
        };
        Self {
            caddy,
            nodes,
            database,
        }
    }

    fn ways_in(&self) -> Vec<SocketAddr> {
        match &self.caddy {
            Some(caddy) => vec![caddy.address()],
            None => self.nodes.iter().map(|node| node.address).collect(),
        }
    }

    /// The nodes', and the database's.
    fn cpu_times(&self) -> [Duration; 2] {
        let main = self.database.pid();
        let backends = fs::read_to_string(format!("/proc/{main}/task/{main}/children")).unwrap();
        let backends = backends.split_whitespace().map(|pid| pid.parse().unwrap());
        // The main process answers for those that have ended.
        let database = backends.chain([main]).map(cpu_time).sum();
        let nodes = self.nodes.iter().map(|node| cpu_time(node.pid())).sum();
        [nodes, database]
    }

    async fn play(&self, games: u64, pause: Option<Duration>) -> Measured<2> {
        let games = begin_games(&self.ways_in(), games).await;
        play(games, pause, Duration::from_secs(5), || self.cpu_times()).await
    }
}

#[derive(Default)]
struct Figures {
    cpu: Samples,
    ratio: Samples,
    rate: Samples,
    paced_nodes: Samples,
    paced_database: Samples,
    p99: Samples,
}

pub async fn measure() {
    println!("PostgreSQL: 200 games in closed loop, and 2,500 that each fire once a second");
    let mut figures = LAYOUTS.map(|_| Figures::default());
    // Every layout has a turn in each round, so that all meet the same noise.
    for _ in 0..3 {
        let mut one_node = 0.0;
        for ((layout, _), figures) in LAYOUTS.into_iter().zip(&mut figures) {
            let cluster = Cluster::start(layout).await;
            let closed = cluster.play(200, None).await;
            let cpu_us = closed.cpu_us.iter().sum();
            if cluster.nodes.len() == 1 {
                one_node = cpu_us;
            }
            figures.cpu.push(cpu_us);
            figures.ratio.push(cpu_us / one_node);
            figures.rate.push(closed.shots_a_second);

            let paced = cluster.play(2500, Some(Duration::from_secs(1))).await;
            let [nodes, database] = paced.cpu_us;
            figures.paced_nodes.push(nodes);
            figures.paced_database.push(database);
            figures.p99.push(paced.p99_ms);
        }
    }
    for ((_, name), figures) in LAYOUTS.into_iter().zip(figures) {
        println!("\r{name}");
        figures
            .cpu
            .report("nodes' and database's CPU for a shot", "µs");
        figures.ratio.report("over one node's", "");
        figures.rate.report("stored shots a second", "");
        figures
            .paced_nodes
            .report("paced: nodes' CPU for a shot", "µs");
        figures
            .paced_database
            .report("paced: database's CPU for a shot", "µs");
        figures
            .p99
            .report("paced: shot to both, 99th percentile", "ms");
    }
}
