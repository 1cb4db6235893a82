//! One room under the server's real rules, and the connections to it, whose messages can be held up.

use std::{collections::VecDeque, time::Duration};

use battleship_game::{
    Change, Circumstances, Credentials, Entry, Game, Moment, Proposal, SeatProposal,
};
use battleship_protocol::{
    ClientMessage, Code, ErrorCode, Event, FinishedGame, Phase, Refusal, Request, Seat,
    ServerMessage, Token,
};
use rand::rngs::StdRng;

#[derive(Default)]
pub struct Connection {
    pub up: VecDeque<Request>,
    pub down: VecDeque<ServerMessage>,
    seat: Option<Seat>,
}

pub struct Room {
    pub game: Game,
    pub history: Vec<Entry>,
    /// One for each device.
    pub connections: [Connection; 4],
    rng: StdRng,
}

pub fn code() -> Code {
    "K7MQ2X".parse().unwrap()
}

fn credentials(token: Token, device: Option<Token>) -> Credentials {
    Credentials {
        key: token.into(),
        device: device.map(Token::into),
    }
}

impl Room {
    /// Ada has created it.
    pub fn new(token: Token, device: Option<Token>, rng: StdRng) -> Self {
        let Credentials { key, device } = credentials(token, device);
        let change = Change::Created {
            rules: serde_json::from_str(r#"{"size":8,"fleet":[2,1]}"#).unwrap(),
            nick: "Ada".parse().unwrap(),
            key,
            computer: None,
            history: Default::default(),
            device,
        };
        let history = vec![Entry {
            at: Moment(0),
            change,
        }];
        Self {
            game: Game::replay(code(), &history).unwrap(),
            history,
            connections: Default::default(),
            rng,
        }
    }

    pub fn circumstances(&self) -> Circumstances {
        let is_here = |seat| self.connections.iter().any(|it| it.seat == Some(seat));
        Circumstances {
            now: Moment(0),
            away_since: Seat::BOTH.map(|seat| (!is_here(seat)).then_some(Moment(0))),
            spectators: 0,
            claim_after: Duration::from_secs(60),
        }
    }

    pub fn finished_game(&self, seat: Seat, number: u32) -> Result<FinishedGame, Refusal> {
        let game = Game::replay_game(code(), &self.history, number).unwrap();
        game.finished_game(seat, number, &self.circumstances())
    }

    /// Answers a connection's oldest request, and says whether it had one.
    pub fn serve(&mut self, from: usize) -> bool {
        let Some(request) = self.connections[from].up.pop_front() else {
            return false;
        };
        let id = request.id.clone();
        let answer = match self.answer(from, request) {
            Ok(ServerMessage::Update(mut update)) => {
                update.id = id;
                ServerMessage::Update(update)
            }
            Ok(other) => other,
            Err(refusal) => ServerMessage::Error(refusal.answering(id)),
        };
        self.connections[from].down.push_back(answer);
        true
    }

    fn answer(&mut self, from: usize, request: Request) -> Result<ServerMessage, Refusal> {
        let (seat, event) = match request.message {
            ClientMessage::Status(query) => {
                let asker = query.token.map(|token| credentials(token, query.device));
                let status = self.game.status(asker, &self.circumstances())?;
                return Ok(ServerMessage::Status(Box::new(status)));
            }
            ClientMessage::Record(query) => {
                let seat = self.game.seat_of(query.token.into())?;
                return Ok(ServerMessage::Record(Box::new(
                    self.finished_game(seat, query.number)?,
                )));
            }
            ClientMessage::Join(join) => {
                let entry = SeatProposal::Enter {
                    nick: join.nick,
                    credentials: credentials(join.token, join.device),
                    is_resuming: join.resume,
                };
                self.carry_out(from, &Proposal::Seat(entry))?;
                let seat = self.game.seat_of(join.token.into())?;
                self.admit(from, seat);
                (seat, self.game.attached(Some(seat), None))
            }
            ClientMessage::Action(action) => {
                let seat = self.connections[from].seat;
                let seat = seat.ok_or(Refusal::new(ErrorCode::NotInGame, ""))?;
                let Request { game, nonce, .. } = request;
                let event = self.carry_out(
                    from,
                    &Proposal::Move {
                        seat,
                        action,
                        game,
                        nonce,
                    },
                )?;
                (seat, event.unwrap_or(Event::Repeated))
            }
            other => panic!("{other:?}"),
        };
        let update = self.game.update(Some(seat), &event, &self.circumstances());
        Ok(ServerMessage::Update(Box::new(update.unwrap())))
    }

    fn admit(&mut self, from: usize, seat: Seat) {
        self.connections[from].seat = None;
        for other in &mut self.connections {
            if other.seat.take_if(|held| *held == seat).is_some() {
                other.up.clear();
                other
                    .down
                    .push_back(ServerMessage::Error(Refusal::new(ErrorCode::Replaced, "")));
            }
        }
        self.connections[from].seat = Some(seat);
    }

    /// Tells everyone else of any change.
    fn carry_out(&mut self, from: usize, proposal: &Proposal) -> Result<Option<Event>, Refusal> {
        let circumstances = self.circumstances();
        let Some(change) = self.game.decide(proposal, &circumstances, &mut self.rng)? else {
            return Ok(None);
        };
        let mut entry = Entry {
            at: Moment(0),
            change,
        };
        if self.game.phase() != Phase::Over && self.game.phase_after(&entry).unwrap() == Phase::Over
        {
            entry.change = Change::Ending {
                unix_ms: self.history.len() as i64,
                change: Box::new(entry.change),
            };
        }
        let event = self.game.apply(&entry).unwrap();
        self.history.push(entry);
        for (index, connection) in self.connections.iter_mut().enumerate() {
            if index != from
                && connection.seat.is_some()
                && let Some(update) = self.game.update(connection.seat, &event, &circumstances)
            {
                connection
                    .down
                    .push_back(ServerMessage::Update(Box::new(update)));
            }
        }
        Ok(Some(event))
    }
}
