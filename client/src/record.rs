//! A finished game as it is saved. Every released form must stay readable.

use battleship_protocol::{
    Battle, Code, EndedBy, Fleet, Level, Nick, Phase, Player, Rules, Seat, Ship, Shot, View,
};
use serde::{Deserialize, Serialize};

const FORMAT: u64 = 1;

/// The longest game takes about 30 KiB.
pub const SIZE_LIMIT: usize = 256 * 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadRecord {
    TooLarge,
    Damaged {
        line: usize,
    },
    Newer,
    Fleet,
    /// The number, from 1, of the first shot that could not have happened.
    Shot(usize),
    Ending,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Side {
    nick: Nick,
    computer: Option<Level>,
    ships: Vec<Ship>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    format: u64,
    pub finished_at: Option<jiff::Timestamp>,
    pub code: Code,
    pub game: u32,
    /// Whose record this is.
    pub seat: Seat,
    rules: Rules,
    players: [Side; 2],
    shots: Vec<Shot>,
    winner: Seat,
    ended_by: EndedBy,
}

/// A record that has been played through: the view before the first shot, and after each.
#[derive(Debug, Clone)]
pub struct Story {
    pub me: Seat,
    pub shots: Vec<Shot>,
    pub views: Vec<View>,
    pub ending: View,
}

impl Record {
    /// The record of a player's game, if it is over and a shot was fired.
    pub fn of(view: &View, shots: &[Shot]) -> Option<Self> {
        let side = |seat| {
            let player = view.player(seat)?;
            Some(Side {
                nick: player.nick.clone(),
                computer: player.computer,
                ships: player.ships.iter().copied().collect::<Option<_>>()?,
            })
        };
        Some(Self {
            format: FORMAT,
            finished_at: None,
            code: view.code,
            game: view.game,
            seat: view.seat?,
            rules: view.rules.clone(),
            players: [side(Seat::Creator)?, side(Seat::Joiner)?],
            shots: Some(shots.to_vec()).filter(|shots| !shots.is_empty())?,
            winner: view.winner?,
            ended_by: view.ended_by?,
        })
    }

    pub fn read(bytes: &[u8]) -> Result<Self, BadRecord> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }
        if bytes.len() > SIZE_LIMIT {
            return Err(BadRecord::TooLarge);
        }
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        let damaged = |fault: serde_json::Error| BadRecord::Damaged {
            line: fault.line().max(1),
        };
        if serde_json::from_slice::<Versioned>(bytes)
            .map_err(damaged)?
            .format
            > FORMAT
        {
            return Err(BadRecord::Newer);
        }
        serde_json::from_slice(bytes).map_err(damaged)
    }

    /// Plays the record through under its rules.
    pub fn story(&self) -> Result<Story, BadRecord> {
        let fleet = |seat: Seat| {
            Fleet::new(&self.rules, &self.players[seat].ships).map_err(|_| BadRecord::Fleet)
        };
        let first = self.shots.first().ok_or(BadRecord::Shot(1))?.by;
        let mut battle = Battle::new(
            self.rules.clone(),
            [fleet(Seat::Creator)?, fleet(Seat::Joiner)?],
            first,
        );
        let mut views = vec![self.view(&battle, None)];
        for (number, &shot) in (1..).zip(&self.shots) {
            let real = battle.fire(shot.by, shot.at).ok();
            real.filter(|real| (real.result, real.ship) == (shot.result, shot.ship))
                .ok_or(BadRecord::Shot(number))?;
            views.push(self.view(&battle, Some(shot)));
        }
        if battle.winner() != (self.ended_by == EndedBy::Sunk).then_some(self.winner) {
            return Err(BadRecord::Ending);
        }
        let mut ending = self.view(&battle, self.shots.last().copied());
        (ending.phase, ending.winner, ending.ended_by) =
            (Phase::Over, Some(self.winner), Some(self.ended_by));
        Ok(Story {
            me: self.seat,
            shots: self.shots.clone(),
            views,
            ending,
        })
    }

    fn view(&self, battle: &Battle, last_shot: Option<Shot>) -> View {
        let player = |seat: Seat| {
            let side = &self.players[seat];
            let mut player = Player::new(side.nick.clone(), &self.rules);
            (player.placed, player.computer, player.grid) =
                (true, side.computer, *battle.grid(seat));
            player.ships = side.ships.iter().copied().map(Some).collect();
            player
        };
        let mut view = View::new(self.code, self.rules.clone(), Seat::BOTH.map(player).into());
        (view.phase, view.seat, view.last_shot) = (Phase::Battle, Some(self.seat), last_shot);
        view
    }
}

impl Story {
    /// The chance that the shot with this index had, from what its player knew.
    pub fn chance(&self, index: usize) -> f32 {
        let (shot, before) = (self.shots[index], &self.views[index]);
        before.players[shot.by.other().index()]
            .odds(&before.rules)
            .at(shot.at)
    }

    /// The hits that a player's shots would make on average.
    pub fn expected_hits(&self, seat: Seat) -> f32 {
        (0..self.shots.len())
            .filter(|&index| self.shots[index].by == seat)
            .map(|index| self.chance(index))
            .sum()
    }
}
