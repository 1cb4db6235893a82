//! What RFC 6455 asks of a server that turns something down.

use battleship_protocol::ErrorCode;
use battleship_tests::{Peer, ServerProcess, get};
use futures_util::{SinkExt, StreamExt};
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

async fn close_code(peer: &mut Peer) -> u16 {
    match peer.socket.next().await {
        Some(Ok(Message::Close(Some(frame)))) => frame.code.into(),
        other => panic!("not a close: {other:?}"),
    }
}

#[tokio::test]
async fn a_close_names_its_cause_after_the_error() {
    let server = ServerProcess::start(&["--max-rooms=0"]).await;
    let create =
        r#"{"type":"create","protocol":1,"nick":"Ada","token":"00112233445566778899aabbccddeeff"}"#;
    for (text, error, code) in [
        (vec![b'x'; 8193], ErrorCode::RateLimited, 1009),
        (vec![0xC3, 0x28], ErrorCode::BadMessage, 1007),
        (create.into(), ErrorCode::ServerFull, 1008),
    ] {
        let mut peer = server.peer("Ada").await;
        let frame = Frame::message(text, OpCode::Data(Data::Text), true);
        peer.socket.send(Message::Frame(frame)).await.unwrap();
        assert_eq!(peer.error().await, Some(error));
        assert_eq!(close_code(&mut peer).await, code);
    }
}

#[tokio::test]
async fn a_refused_upgrade_names_the_version_that_is_spoken() {
    let server = ServerProcess::start(&[]).await;
    let old_handshake = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 8\r\n\
        Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";
    for headers in ["", old_handshake] {
        let response = get(server.address, "/ws", headers).await;
        assert!(response.starts_with("HTTP/1.1 426"), "{response}");
        assert!(
            response.contains("sec-websocket-version: 13\r\n"),
            "{response}"
        );
    }
}
