//! A loopback proxy that can mistreat the links through it.

use std::{future::pending, net::SocketAddr};

use tokio::{
    io::{AsyncWriteExt, copy, copy_bidirectional, sink},
    net::{TcpListener, TcpStream},
    sync::{broadcast, watch},
};

#[derive(Debug, Clone, Copy)]
pub enum Mishap {
    /// Both sides are closed.
    Cut,
    /// Nothing more passes, and nobody is told.
    Stall,
    /// The server sees the end of the stream, and the client can still read.
    HalfCloseToServer,
    /// The client sees the end of the stream, and the server is left waiting.
    HalfCloseToClient,
    /// The next message reaches the server, and the link is cut before its answer passes.
    LoseTheAnswer,
}

pub struct Proxy {
    pub address: SocketAddr,
    target: watch::Sender<SocketAddr>,
    mishaps: broadcast::Sender<Mishap>,
}

impl Proxy {
    pub async fn start(target: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let this = Self {
            address: listener.local_addr().unwrap(),
            target: watch::Sender::new(target),
            mishaps: broadcast::Sender::new(4),
        };
        let target = this.target.subscribe();
        let mishaps = this.mishaps.clone();
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(carry(client, *target.borrow(), mishaps.subscribe()));
            }
        });
        this
    }

    /// Sends new links somewhere else.
    pub fn point_at(&self, target: SocketAddr) {
        self.target.send_replace(target);
    }

    /// Befalls every link that is open now.
    pub fn inflict(&self, mishap: Mishap) {
        let _ = self.mishaps.send(mishap);
    }
}

async fn carry(
    mut client: TcpStream,
    target: SocketAddr,
    mut mishaps: broadcast::Receiver<Mishap>,
) -> std::io::Result<()> {
    let mut server = TcpStream::connect(target).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let mishap = tokio::select! {
        biased;
        Ok(mishap) = mishaps.recv() => mishap,
        ended = copy_bidirectional(&mut client, &mut server) => return ended.map(drop),
    };
    match mishap {
        Mishap::Cut => {}
        Mishap::Stall => pending().await,
        Mishap::HalfCloseToServer => {
            server.shutdown().await?;
            copy(&mut server, &mut client).await?;
        }
        Mishap::HalfCloseToClient => {
            client.shutdown().await?;
            copy(&mut client, &mut sink()).await?;
            pending().await
        }
        Mishap::LoseTheAnswer => {
            let (mut from_server, mut to_server) = server.split();
            let mut first = [0];
            tokio::select! {
                _ = copy(&mut client, &mut to_server) => {}
                _ = from_server.peek(&mut first) => {}
            }
        }
    }
    Ok(())
}
