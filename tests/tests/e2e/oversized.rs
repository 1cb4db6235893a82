//! A request that is too large gets its answer, and harms nobody else.

use std::net::SocketAddr;

use battleship_tests::ServerProcess;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

/// Each request, and the status that it should get.
pub fn requests(host: SocketAddr) -> [(String, &'static str); 3] {
    let start = |method: &str| format!("{method} / HTTP/1.1\r\nHost: {host}\r\n");
    let body = format!("Content-Length: 3000000\r\n\r\n{}", "x".repeat(3_000_000));
    let cookie = format!("Cookie: {}\r\n\r\n", "x".repeat(500_000));
    [
        (start("POST") + &body, " 405 "),
        (start("GET") + &body, " 200 "),
        (start("GET") + &cookie, " 431 "),
    ]
}

#[tokio::test]
async fn a_client_that_sends_all_before_it_reads_gets_its_answer() {
    let server = ServerProcess::start(&[]).await;
    for (request, expected) in requests(server.address) {
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        for piece in request.as_bytes().chunks(16 * 1024) {
            stream.write_all(piece).await.unwrap();
        }
        let mut status = String::new();
        BufReader::new(stream).read_line(&mut status).await.unwrap();
        assert!(status.contains(expected), "{status}");
    }
}
