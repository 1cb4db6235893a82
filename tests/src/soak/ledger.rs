//! All that one room's players were told, to hold the store to.

use battleship_protocol::{Code, Event, Seat, Shot, Update, View};

use super::player::Move;

/// A move that was sent, and that the spectator has not been told of.
pub struct InFlight {
    pub seat: Seat,
    pub what: Move,
    pub is_answered: bool,
}

pub struct Ledger {
    pub code: Code,
    /// How many changes the room is known to have.
    pub seq: u64,
    game: u32,
    /// That game's shots.
    shots: Vec<Shot>,
    pub in_flight: Option<InFlight>,
}

impl Ledger {
    /// For a room whose creation has been answered.
    pub fn new(code: Code) -> Self {
        Self {
            code,
            seq: 1,
            game: 1,
            shots: Vec::new(),
            in_flight: None,
        }
    }

    /// Takes note of the update that tells of the move in flight.
    pub fn note(&mut self, update: &Update) {
        assert_eq!(update.seq, self.seq + 1, "a move is one change");
        self.seq = update.seq;
        self.in_flight = None;
        if update.view.game != self.game {
            self.game = update.view.game;
            self.shots.clear();
        }
        if let Event::Shot(shot) = update.event {
            self.shots.push(shot);
        }
    }

    /// Checks the room as a new server has it. Says whether it holds a move that got no answer.
    pub fn audit(&mut self, found: &Update) -> bool {
        let Event::Attached(attached) = &found.event else {
            panic!("{found:?}")
        };
        let code = self.code;
        let in_flight = self.in_flight.take();
        let is_answered = in_flight.as_ref().is_some_and(|sent| sent.is_answered);
        let least = self.seq + u64::from(is_answered);
        let most = self.seq + u64::from(in_flight.is_some());
        assert!(found.seq >= least, "{code} lost an answered move");
        assert!(found.seq <= most, "{code} has a move that nobody made");
        if found.view.game == self.game {
            assert!(
                attached.shots.starts_with(&self.shots),
                "{code} lost a shot"
            );
        }
        let landed = in_flight.filter(|_| found.seq > self.seq);
        match &landed {
            Some(sent) => assert!(self.shows(&found.view, sent), "{code} has another move"),
            None => assert_eq!(found.view.game, self.game, "{code} lost a rematch"),
        }
        self.seq = found.seq;
        self.game = found.view.game;
        self.shots.clone_from(&attached.shots);
        landed.is_some() && !is_answered
    }

    fn shows(&self, view: &View, sent: &InFlight) -> bool {
        let Some(player) = view.player(sent.seat) else {
            return false;
        };
        match sent.what {
            Move::Join => true,
            Move::Place => player.placed,
            Move::Fire(at) => view
                .last_shot
                .is_some_and(|shot| (shot.by, shot.at) == (sent.seat, at)),
            Move::Rematch => player.wants_rematch || view.game == self.game + 1,
        }
    }
}
