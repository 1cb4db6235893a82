//! Two players and a spectator, who play a game and a rematch in one room after another.

use std::{convert::Infallible, net::SocketAddr};

use battleship_protocol::{Code, Mark, Phase, Rules, Seat, ServerMessage, Token, Update, View};
use tokio::sync::watch;

use super::{
    Report,
    ledger::{InFlight, Ledger},
    player::{FrontEnd, Killed, Move, Player, unless_killed},
};
use crate::{Peer, rules};

/// A long game fills the store with shots. A short one spends much of its time in other phases.
#[derive(Clone, Copy)]
pub enum Length {
    Long,
    Short,
}

pub struct Table {
    front_ends: [FrontEnd; 2],
    tokens: [Token; 2],
    rules: Rules,
    /// Of the server's page.
    build: String,
    /// `None` between two rooms.
    room: Option<Ledger>,
    /// The rooms that it has left, and how many changes each had.
    left: Vec<(Code, u64)>,
    report: Report,
}

impl Table {
    pub fn new(front_ends: [FrontEnd; 2], length: Length, build: &str) -> Self {
        // Where ships may touch, the page warns of no shot.
        let rules = match length {
            Length::Long => rules(r#"{"size":8,"touching":true}"#),
            Length::Short => rules(r#"{"size":8,"touching":true,"fleet":[2],"turn":"alternate"}"#),
        };
        Self {
            front_ends,
            tokens: [(); 2].map(|()| Token::from_random(rand::random())),
            rules,
            build: build.to_owned(),
            room: None,
            left: Vec::new(),
            report: Report::default(),
        }
    }

    /// Checks what a new server has of the room, and plays until that server dies.
    pub async fn play(&mut self, server: SocketAddr, answered: &watch::Sender<u32>) {
        let Err(Killed) = self.play_rooms(server, answered).await;
    }

    async fn play_rooms(
        &mut self,
        server: SocketAddr,
        answered: &watch::Sender<u32>,
    ) -> Result<Infallible, Killed> {
        let mut spectator = Peer::try_connect(server, "Cy", None)
            .await
            .map_err(|_| Killed)?;
        loop {
            let mut players = [
                self.connect(Seat::Creator, server).await?,
                self.connect(Seat::Joiner, server).await?,
            ];
            let mut view = self.enter(&mut players, &mut spectator).await?;
            while let Some((seat, what)) = next_move(&view) {
                let ledger = self.room.as_mut().expect("it has entered");
                let sent = ledger.in_flight.insert(InFlight {
                    seat,
                    what,
                    is_answered: false,
                });
                if players[seat]
                    .make(what, view.code, &self.rules)
                    .await
                    .is_err()
                {
                    let moment = (self.front_ends[seat], view.phase);
                    *self.report.in_flight.entry(moment).or_default() += 1;
                    return Err(Killed);
                }
                sent.is_answered = true;
                self.report.answered += 1;
                answered.send_modify(|count| *count += 1);

                let update = next_change(&mut spectator, ledger).await?;
                ledger.note(&update);
                view = update.view;
            }
            self.left
                .extend(self.room.take().map(|room| (room.code, room.seq)));
        }
    }

    async fn connect(&self, seat: Seat, server: SocketAddr) -> Result<Player, Killed> {
        Player::connect(
            self.front_ends[seat],
            server,
            &self.build,
            self.tokens[seat],
        )
        .await
    }

    /// Goes back into its room or opens another, and checks what is stored of it.
    async fn enter(
        &mut self,
        players: &mut [Player; 2],
        spectator: &mut Peer,
    ) -> Result<View, Killed> {
        let [creator, joiner] = players;
        let ledger = match &mut self.room {
            Some(ledger) => {
                creator.make(Move::Join, ledger.code, &self.rules).await?;
                ledger
            }
            none => {
                let code = creator.create(&self.rules).await?;
                self.report.answered += 1;
                none.insert(Ledger::new(code))
            }
        };
        let found = unless_killed(spectator.watch(ledger.code).await)?;
        self.report.stored_unanswered += u64::from(ledger.audit(&found));
        if found.view.phase != Phase::Waiting {
            joiner.make(Move::Join, ledger.code, &self.rules).await?;
        }
        Ok(found.view)
    }

    /// Checks every room that it has played in, on a server that is not killed.
    pub async fn close(mut self, server: SocketAddr) -> Report {
        let mut spectator = Peer::connect(server, "Cy").await;
        if let Some(ledger) = &mut self.room {
            let found = spectator.watch(ledger.code).await.unwrap();
            self.report.stored_unanswered += u64::from(ledger.audit(&found));
        }
        for (code, seq) in self.left {
            let found = spectator.watch(code).await.unwrap();
            assert_eq!(found.seq, seq, "{code} has changed since it was left");
        }
        self.report
    }
}

/// `None` once the rematch is over.
fn next_move(view: &View) -> Option<(Seat, Move)> {
    let creator = &view.players[Seat::Creator.index()];
    let unless = |is_done| if is_done { Seat::Joiner } else { Seat::Creator };
    match view.phase {
        Phase::Waiting => Some((Seat::Joiner, Move::Join)),
        Phase::Placing => Some((unless(creator.placed), Move::Place)),
        Phase::Battle => {
            let seat = view.turn?;
            let target = view.player(seat.other())?;
            Some((seat, Move::Fire(target.grid.marked(Mark::Untried).next()?)))
        }
        Phase::Over if view.game == 1 => Some((unless(creator.wants_rematch), Move::Rematch)),
        Phase::Over => None,
    }
}

async fn next_change(spectator: &mut Peer, ledger: &Ledger) -> Result<Update, Killed> {
    loop {
        match spectator.next().await.ok_or(Killed)? {
            ServerMessage::Update(update) => {
                if update.view.code == ledger.code && update.seq != ledger.seq {
                    return Ok(*update);
                }
            }
            other => panic!("{other:?}"),
        }
    }
}
