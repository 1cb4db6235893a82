//! The real client, and what its variables ask of it.

use std::net::SocketAddr;

use battleship_tests::{Account, ServerProcess};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional},
    net::{TcpListener, TcpStream},
};

/// A proxy that knows one name, `sea.test:7878`, and one user, `ada:secret`.
async fn forward_proxy(server: SocketAddr) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(pass_on(client, server));
        }
    });
    address
}

async fn pass_on(mut client: TcpStream, server: SocketAddr) -> std::io::Result<()> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head.push(client.read_u8().await?.into());
    }
    if !head.starts_with("CONNECT sea.test:7878 ") || !head.contains("Basic YWRhOnNlY3JldA==") {
        return client.write_all(b"HTTP/1.1 407 Who are you\r\n\r\n").await;
    }
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    copy_bidirectional(&mut client, &mut TcpStream::connect(server).await?).await?;
    Ok(())
}

#[tokio::test(flavor = "multi_thread")]
async fn a_far_server_is_reached_through_the_proxy_and_a_near_one_is_not() {
    let server = ServerProcess::start(&[]).await;
    let proxy = forward_proxy(server.address).await;
    let far = ["create", "--server", "sea.test:7878"];

    let known = Account::new("Ada").with("HTTP_PROXY", &format!("http://ada:secret@{proxy}"));
    known.piped(&far).until("http://sea.test:7878/").await;

    let stranger = Account::new("Bob").with("http_proxy", &format!("http://bob:guess@{proxy}"));
    let error = stranger.error(&far).await;
    assert!(error.starts_with("Your proxy will not") && !error.contains("guess"));
    let near = ["create", "--server", &server.address.to_string()];
    stranger.piped(&near).until("Send your friend").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_ca_file_is_sought_beside_the_settings_or_in_the_home_folder() {
    let server = ServerProcess::start(&[]).await;
    let secure = format!("wss://{}/K7MQ2X", server.address);
    for (written, end) in [("my-ca.pem", "my-ca.pem"), ("~/my-ca.pem", "ada/my-ca.pem")] {
        let account = Account::with_settings(&format!("ca_file = '{written}'"));
        let expected = account.home().join(end);
        let home = account.home().join("ada");
        let account = account.with("HOME", home.to_str().unwrap());
        let error = account.error(&["join", &secure]).await;
        assert!(error.contains(expected.to_str().unwrap()), "{error}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn lc_all_wins_over_lang() {
    let account = Account::new("Ada").with("LANG", "fr_FR.UTF-8");
    account.piped(&["solo"]).until("Place ton").await;
    account
        .with("LC_ALL", "C")
        .piped(&["solo"])
        .until("Place your")
        .await;
}
