//! A thousand pupils at one address, who all open a game at once, and all come back after a crash.

use std::{fs, net::SocketAddr};

use battleship_protocol::{Code, Token};
use battleship_tests::{PageDouble, ServerProcess, get, page_build, root};
use futures_util::{StreamExt, future::join_all, stream};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::Instant,
};

use crate::{report::Samples, server::folder};

const PAIRS: usize = 500;
const ROUNDS: usize = 3;

/// How many connections a browser opens to one site.
const AT_ONCE: usize = 6;

pub async fn measure() {
    println!("1,000 pupils at one address, with the default limits");
    let [mut loading, mut battle, mut back] = [(); 3].map(|()| Samples::default());
    for _ in 0..ROUNDS {
        let mut server = ServerProcess::start_in(folder(), &[]).await;
        let address = server.address;
        let build = page_build(address).await;
        let paths = paths_of_the_page(address, &build).await;

        let began = Instant::now();
        let load = async |_| {
            let fetches = stream::iter(&paths).map(|path| fetch(address, path));
            fetches.buffer_unordered(AT_ONCE).count().await;
            PageDouble::open(address, &build, None).await
        };
        let mut pages = join_all((0..2 * PAIRS).map(load)).await;
        loading.push(began.elapsed().as_secs_f64());

        let began = Instant::now();
        let seats = join_all(pages.chunks_mut(2).map(begin_battle)).await;
        battle.push(began.elapsed().as_secs_f64());

        server.kill();
        let began = Instant::now();
        server.restart().await;
        let returning = seats.iter().flatten();
        join_all(returning.map(|&seat| come_back(server.address, &build, seat))).await;
        back.push(began.elapsed().as_secs_f64());
    }
    loading.report("until all have loaded the page", "s");
    battle.report("from then until all are in a battle", "s");
    back.report("from a restart until all are back", "s");
}

/// An invitation's page, every file that it names, and the game's scripts.
async fn paths_of_the_page(server: SocketAddr, build: &str) -> Vec<String> {
    let page = get(server, "/K7MQ2X", "").await;
    let quoted = page.split('"').filter(|text| text.starts_with("static/"));
    let files = quoted.filter(|text| text.contains('.'));
    let mut paths: Vec<String> = files.map(|file| format!("/{file}")).collect();
    for script in fs::read_dir(root().join("web/page/game")).unwrap() {
        let name = script.unwrap().file_name();
        paths.push(format!("/static/{build}/game/{}", name.display()));
    }
    assert!(paths.len() > 20, "{paths:?}");
    paths.push("/K7MQ2X".to_owned());
    paths
}

async fn fetch(server: SocketAddr, path: &str) {
    let request = format!("GET {path} HTTP/1.1\r\nHost: school\r\nAccept-Encoding: gzip\r\n\r\n");
    let mut stream = TcpStream::connect(server).await.unwrap();
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut response = Vec::new();
    stream.read_to_end(&mut response).await.unwrap();
    assert!(response.starts_with(b"HTTP/1.1 200"), "{path}");
}

async fn begin_battle(pair: &mut [PageDouble]) -> [(Code, Token); 2] {
    let created = pair[0].create().await;
    let code = serde_json::from_value(created["entered"]["code"].clone());
    let code = code.unwrap_or_else(|_| panic!("{created}"));
    pair[1].join(code).await;
    for page in &mut *pair {
        page.make_move(json!({"type": "ready"})).await;
    }
    for page in &mut *pair {
        page.until(r#""phase":"battle""#).await;
    }
    [0, 1].map(|seat| (code, pair[seat].token))
}

async fn come_back(server: SocketAddr, build: &str, (code, token): (Code, Token)) -> PageDouble {
    let mut page = PageDouble::open(server, build, None).await;
    page.token = token;
    let answer = page.join(code).await;
    assert_eq!(answer["bookmark"]["phase"], "battle", "{answer}");
    page
}
