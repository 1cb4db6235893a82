//! A record, played through under its rules.

use battleship_protocol::{Battle, EndedBy, Fleet, Odds, Phase, Player, Seat, Shot, View};

use super::{
    luck::ExpectedHits,
    record::{BadRecord, Record},
};

/// A game that has been checked shot by shot. Its views show both fleets.
#[derive(Debug, Clone)]
pub struct Story {
    pub me: Seat,
    /// At least one.
    pub shots: Vec<Shot>,
    /// The view before the first shot, and after each.
    pub(super) views: Vec<View>,
    pub ending: View,
}

impl Record {
    pub fn story(&self) -> Result<Story, BadRecord> {
        let first = self.shots.first().ok_or(BadRecord::NoShots)?.by;
        let fleets = [self.fleet(Seat::Creator)?, self.fleet(Seat::Joiner)?];
        let mut battle = Battle::new(self.rules.clone(), fleets, first);
        let mut views = vec![self.view(&battle, None)];
        for (number, &shot) in (1..).zip(&self.shots) {
            let replayed = battle.fire(shot.by, shot.at);
            if !replayed.is_ok_and(|real| real.result == shot.result && real.ship == shot.ship) {
                return Err(BadRecord::Shot(number));
            }
            views.push(self.view(&battle, Some(shot)));
        }
        let winner_by_sinking = (self.ended_by == EndedBy::Sunk).then_some(self.winner);
        if battle.winner() != winner_by_sinking {
            return Err(BadRecord::Ending);
        }
        let mut ending = self.view(&battle, self.shots.last().copied());
        ending.phase = Phase::Over;
        ending.winner = Some(self.winner);
        ending.ended_by = Some(self.ended_by);
        Ok(Story {
            me: self.seat,
            shots: self.shots.clone(),
            views,
            ending,
        })
    }

    fn fleet(&self, seat: Seat) -> Result<Fleet, BadRecord> {
        Fleet::new(&self.rules, &self.players[seat].ships).map_err(|_| BadRecord::Fleet)
    }

    fn view(&self, battle: &Battle, last_shot: Option<Shot>) -> View {
        let players = self.players.iter().map(|side| {
            let mut player = Player::new(side.nick.clone(), &self.rules);
            player.computer = side.computer;
            player
        });
        let mut view = View::new(self.code, self.rules.clone(), players.collect());
        view.phase = Phase::Battle;
        view.seat = Some(self.seat);
        view.last_shot = last_shot;
        // With hindsight, both fleets are on show from the first shot.
        view.winner = Some(self.winner);
        view.show_battle(battle);
        view.winner = None;
        view
    }
}

impl Story {
    /// The odds that the shot with this index faced, from what its player knew.
    pub(super) fn odds_before(&self, index: usize) -> Odds {
        let before = &self.views[index];
        let target = self.shots[index].by.other();
        before.players[target.index()].odds(&before.rules)
    }

    pub(super) fn expected_hits(&self, seat: Seat) -> ExpectedHits {
        let theirs = (0..self.shots.len()).filter(|&index| self.shots[index].by == seat);
        ExpectedHits::of(theirs.map(|index| self.odds_before(index).at(self.shots[index].at)))
    }
}
