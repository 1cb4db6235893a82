//! A tournament that a test runs, under virtual time. Every step goes through its stored text.

use std::sync::Arc;

use battleship_protocol::{JoinTournament, LiveGame, Order, Standings, Token};
use rand::{SeedableRng, rngs::StdRng};

use crate::tournament::*;

pub const ORGANISER: u16 = u16::MAX;

pub fn token(holder: u16) -> Token {
    let mut bytes = [0; 16];
    bytes[..2].copy_from_slice(&holder.to_le_bytes());
    Token::from_random(bytes)
}

pub struct Event {
    pub tournament: Arc<Tournament>,
    pub history: Vec<(Moment, String)>,
    pub present: Present,
    pub now: Moment,
    pub rng: StdRng,
}

impl Event {
    /// The players are called P0, P1 and so on, and are all present.
    pub fn new(format: Format, players: u16, seed: u64) -> Self {
        let mut create = CreateTournament::new(token(ORGANISER), Rules::default());
        create.format = format;
        let history = vec![(Moment(0), Tournament::found(&create).unwrap().text())];
        let mut event = Self {
            tournament: Arc::new(Tournament::replay(Code::from_random(0), &history).unwrap()),
            history,
            present: (0..players).collect(),
            now: Moment(0),
            rng: StdRng::seed_from_u64(seed),
        };
        event.decide(|session, _| {
            (0..players).for_each(|it| session.join(&join(it, &format!("P{it}")), true).unwrap())
        });
        event
    }

    pub fn started(format: Format, players: u16, seed: u64) -> Self {
        let mut event = Self::new(format, players, seed);
        event.order(ORGANISER, Order::StartTournament).unwrap();
        event
    }

    /// One of a director's rounds.
    pub fn decide<T>(&mut self, decide: impl FnOnce(&mut Session, &mut StdRng) -> T) -> T {
        let mut session = Session::new(self.tournament.clone(), self.now);
        let outcome = decide(&mut session, &mut self.rng);
        session.advance(&self.present, &mut self.rng);
        if let Some((batch, next)) = session.close() {
            assert!(Batch::is_one(&batch.text()));
            self.history.push((self.now, batch.text()));
            self.tournament = next;
        }
        outcome
    }

    pub fn order(&mut self, by: u16, order: Order) -> Result<(), ErrorCode> {
        let key = Some(token(by).into());
        self.decide(|session, rng| session.obey(&order, key, rng))
            .map_err(|it| it.code)
    }

    pub fn join(&mut self, holder: u16, nick: &str) -> Result<(), ErrorCode> {
        self.decide(|session, _| session.join(&join(holder, nick), true))
            .map_err(|it| it.code)
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now = self.now.plus(Duration::from_secs(seconds));
        self.decide(|_, _| ());
    }

    pub fn standings(&self) -> Standings {
        self.tournament.standings(&self.present, |_| true, self.now)
    }

    pub fn game_of(&self, player: PlayerNumber) -> Option<LiveGame> {
        self.standings()
            .games
            .into_iter()
            .find(|game| game.players.contains(&player))
    }

    pub fn opponent(&self, player: PlayerNumber) -> Option<PlayerNumber> {
        self.game_of(player)?
            .players
            .into_iter()
            .find(|&it| it != player)
    }

    pub fn win(&mut self, player: PlayerNumber, ended_by: EndedBy, hits: u32) {
        let game = self.game_of(player).expect("they have a game");
        let winner = Seat::BOTH[usize::from(game.players[1] == player)];
        let hits = Seat::BOTH.map(|seat| if seat == winner { hits } else { 0 });
        let score = GameScore {
            winner,
            ended_by,
            shots: hits,
            hits,
        };
        // As two nodes might.
        let present = self.present.clone();
        for _ in 0..2 {
            self.decide(|session, _| session.record(game.code, score, &present));
        }
    }

    pub fn sink(&mut self, player: PlayerNumber) {
        self.win(player, EndedBy::Sunk, 17);
    }

    pub fn wins(&self, player: PlayerNumber) -> u32 {
        self.standings().find(player).unwrap().1.wins
    }

    pub fn assert_replays(&self) {
        let replayed = Tournament::replay(self.tournament.code, &self.history).unwrap();
        assert_eq!(
            replayed.standings(&self.present, |_| true, self.now),
            self.standings()
        );
        assert_eq!(replayed.stored(), self.tournament.stored());
    }
}

pub fn join(holder: u16, nick: &str) -> JoinTournament {
    JoinTournament::new(
        Some(nick.parse().unwrap()),
        token(holder),
        Code::from_random(0),
    )
}
