//! What may be told of a tournament. It holds no key.

use std::{cmp::Reverse, collections::HashMap};

use battleship_protocol::{
    Activity, Code, Entrant, Format, GameReport, LiveGame, PlayerNumber, Stall, Standings,
};

use super::{Pairing, Present, Stage, Tournament, Will, roster::Member};
use crate::Moment;

impl Tournament {
    /// A game is named only once its room `exists`, since its code may prove to be another's.
    pub fn standings(
        &self,
        present: &Present,
        exists: impl Fn(Code) -> bool,
        now: Moment,
    ) -> Standings {
        let mut standings = Standings::new(self.code, self.format, self.rules.clone());
        standings.phase = self.phase();
        standings.open = self.takes_newcomers(now);
        standings.chat = self.has_chat;
        standings.ending = self.is_ending(now);
        standings.players = self.ranking(present);
        standings.bracket = self.bracket.rounds().to_vec();

        let ranks: HashMap<_, _> = standings
            .players
            .iter()
            .map(|it| it.number)
            .zip(0..)
            .collect();
        let best_rank = |game: &LiveGame| game.players.iter().filter_map(|it| ranks.get(it)).min();
        for index in self
            .under_way()
            .filter(|&index| exists(self.games[index].code))
        {
            let Pairing { code, players, .. } = self.games[index];
            standings.games.push(LiveGame { code, players });
        }
        standings.games.sort_by_cached_key(best_rank);

        let is_pairing =
            self.format == Format::Arena && self.stage == Stage::Running && !standings.ending;
        let takes_part = |it: &&Entrant| matches!(it.state, Activity::Waiting | Activity::Playing);
        if is_pairing && standings.players.iter().filter(takes_part).count() < 2 {
            standings.stalled = Some(Stall::TooFewPlayers);
        }
        standings
    }

    /// The rooms of the finished games that a player's present key opens, oldest first.
    pub fn played_by(&self, player: PlayerNumber) -> Vec<Code> {
        let first = self
            .roster
            .get(player)
            .map_or(0, |member| member.first_game);
        let games = self.games.iter().skip(first);
        let theirs = games.filter(|game| game.result.is_some() && game.players.contains(&player));
        theirs.map(|game| game.code).collect()
    }

    pub fn is_sitting_out(&self, player: PlayerNumber) -> bool {
        let member = self.roster.get(player);
        member.is_some_and(|it| matches!(it.will, Will::Resting | Will::TimedOut))
    }

    /// Whether the player won their latest game, and got no win for it.
    pub fn is_win_withheld(&self, player: PlayerNumber) -> bool {
        let Some(game) = self.games.iter().rfind(|it| it.players.contains(&player)) else {
            return false;
        };
        matches!(game.result, Some((score, false)) if game.players[score.winner] == player)
    }

    /// Every finished game, in the order that they began.
    pub fn reports(&self) -> Vec<GameReport> {
        let report = |game: &Pairing| {
            let (score, counted) = game.result?;
            let [one, other] = game.players.map(|player| self.roster.get(player));
            Some(GameReport {
                code: game.code,
                round: game.round,
                nicks: [one?, other?].map(|member| member.nick.clone()),
                score,
                counted,
            })
        };
        self.games.iter().filter_map(report).collect()
    }

    /// By how far they got in a knockout, then by wins, hits and losses, and last by who entered first.
    fn ranking(&self, present: &Present) -> Vec<Entrant> {
        let mut rounds_won: HashMap<PlayerNumber, u32> = HashMap::new();
        for winner in self
            .bracket
            .rounds()
            .iter()
            .flatten()
            .filter_map(|tie| tie.winner)
        {
            *rounds_won.entry(winner).or_default() += 1;
        }
        let entrant = |(number, member): (PlayerNumber, &Member)| {
            let mut entrant = Entrant::new(number, member.nick.clone());
            entrant.wins = member.wins;
            entrant.losses = member.losses;
            entrant.hits = member.hits;
            entrant.state = self.activity(member, present.contains(&number));
            entrant
        };
        let mut players: Vec<Entrant> = self.roster.players().map(entrant).collect();
        players.sort_by_cached_key(|it| {
            let progress = (it.state != Activity::Out, rounds_won.get(&it.number));
            (Reverse((progress, it.wins, it.hits)), it.losses)
        });
        players
    }

    fn activity(&self, member: &Member, is_present: bool) -> Activity {
        match member.will {
            _ if self.format == Format::Knockout && member.losses > 0 => Activity::Out,
            _ if member.game.is_some() && self.stage != Stage::Over => Activity::Playing,
            _ if !is_present => Activity::Away,
            Will::Resting => Activity::Resting,
            Will::TimedOut => Activity::TimedOut,
            Will::Keen | Will::Removed => Activity::Waiting,
        }
    }
}
