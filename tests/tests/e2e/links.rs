//! Real clients finish their game through a proxy that mistreats them, and past a server that dies.

use battleship_tests::{Account, Mishap, Piped, Proxy, ServerProcess};

/// Two clients in a battle on 8 by 8, each behind its own address. Ada is to fire.
pub struct Pair {
    pub ada: Piped,
    pub bob: Piped,
    _accounts: [Account; 2],
}

impl Pair {
    pub async fn begin(servers: [String; 2], flags: &[&str]) -> Self {
        let accounts = [Account::new("Ada"), Account::new("Bob")];
        let mut ada = accounts[0].piped(
            &[
                &[
                    "create",
                    "--server",
                    &servers[0],
                    "--size=8",
                    "--preset=classic",
                ],
                flags,
            ]
            .concat(),
        );
        let mut bob = accounts[1]
            .piped(&[&["join", &ada.code().await, "--server", &servers[1]], flags].concat());
        ada.send("random");
        if bob
            .ask("random", "The battle begins!")
            .await
            .ends_with("Your turn.")
        {
            bob.ask("h8", "H8: ").await;
        }
        ada.until("Your turn.").await;
        Self {
            ada,
            bob,
            _accounts: accounts,
        }
    }

    /// Plays to the end, and checks that each heard of each of the other's shots exactly once.
    pub async fn finish(mut self) {
        self.ada.send("t");
        self.bob.send("t");
        let endings = tokio::join!(self.ada.play_on(), self.bob.play_on());
        assert_ne!(
            endings.0.contains("You win!"),
            endings.1.contains("You win!")
        );
        let (ada, bob) = tokio::join!(self.ada.finish(), self.bob.finish());
        for (shooter, nick, target) in [(&ada, "Ada", &bob), (&bob, "Bob", &ada)] {
            for cell in battleship_protocol::Cell::all(8) {
                let heard = target.matches(&format!("{nick} fires at {cell}: ")).count();
                let fired = shooter.matches(&format!("{cell}: ")).count()
                    - shooter.matches(&format!("fires at {cell}: ")).count();
                assert!(
                    heard == fired && fired <= 1,
                    "{cell}: fired {fired}, heard {heard}\n{ada}\n{bob}"
                );
            }
        }
    }
}

async fn survive(mishap: Mishap) {
    let server = ServerProcess::start(&[]).await;
    let proxy = Proxy::start(server.address).await;
    let mut pair = Pair::begin([proxy.address.to_string(), server.address.to_string()], &[]).await;
    let Pair { ada, bob, .. } = &mut pair;
    // Ada loses her link on her own turn, with a shot about to go.
    proxy.inflict(mishap);
    ada.ask("g8", "Connection lost.").await;
    ada.until("Connected again.").await;
    bob.until("Ada fires at G8: ").await;
    ada.ask("t", "Bob's turn.").await;
    // And again on Bob's, so that she misses his shot.
    proxy.inflict(mishap);
    bob.ask("g8", "G8: ").await;
    ada.until("Connection lost.").await;
    ada.until("Connected again.").await;
    pair.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn links_are_cut_stalled_and_half_closed() {
    use Mishap::*;
    futures_util::future::join_all(
        [
            Cut,
            Stall,
            HalfCloseToServer,
            HalfCloseToClient,
            LoseTheAnswer,
        ]
        .map(survive),
    )
    .await;
}

#[tokio::test(flavor = "multi_thread")]
async fn clients_return_by_themselves_after_the_server_is_killed_or_stopped() {
    let mut server = ServerProcess::start(&[]).await;
    let proxy = Proxy::start(server.address).await;
    let mut pair = Pair::begin([(); 2].map(|()| proxy.address.to_string()), &[]).await;
    for gently in [false, true] {
        if gently {
            server.terminate().await;
        }
        server.restart().await;
        proxy.point_at(server.address);
        for client in [&mut pair.ada, &mut pair.bob] {
            client.until("Connection lost.").await;
            client.until("Connected again.").await;
        }
    }
    pair.finish().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_seat_is_kept_when_the_answer_to_its_first_join_is_lost() {
    let (server, account) = (ServerProcess::start(&[]).await, Account::new("Bob"));
    let mut ada = server.peer("Ada").await;
    let code = ada.create(crate::tiny(), None).await.unwrap();
    // This passes the join on, and is then gone for good.
    let (door, real) = (
        tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(),
        server.address,
    );
    let invitation = format!("{}/{code}", door.local_addr().unwrap());
    tokio::spawn(async move {
        let mut client = tokio_tungstenite::accept_async(door.accept().await.unwrap().0)
            .await
            .unwrap();
        let join = futures_util::StreamExt::next(&mut client)
            .await
            .unwrap()
            .unwrap();
        let mut relay = battleship_tests::Peer::connect(real, "Relay").await;
        relay.send(join.to_text().unwrap()).await;
        relay.next().await;
        drop(door);
    });
    account.error(&["join", &invitation]).await;
    account
        .piped(&["join", &format!("{real}/{code}")])
        .ask("yes", "You are playing Ada.")
        .await;
}
