//! How a tournament stands, in words. Each text is empty when it has nothing to say.

use std::time::Duration;

use battleship_protocol::{
    Activity, Entrant, Format, LiveGame, PlayerNumber, Stall, Standings, Tie, TournamentPhase,
    TournamentState,
};
use battleship_words::{Words, say};

use crate::narrate::{Rule, duration, sentences};

/// How many of the leaders are read out.
const LEADERS: usize = 5;

const PODIUM: usize = 3;

#[derive(Clone, Copy)]
pub struct Bulletin<'a> {
    pub words: &'a Words,
    pub state: &'a TournamentState,
}

impl<'a> Bulletin<'a> {
    pub fn standings(self) -> &'a Standings {
        &self.state.standings
    }

    /// The follower's rank and how they stand, if they are a player.
    pub fn me(self) -> Option<(usize, &'a Entrant)> {
        self.standings().find(self.state.you?)
    }

    /// Whether the follower is a player who gets no game until they ask for one.
    pub fn is_sitting_out(self) -> bool {
        self.state.sitting_out
    }

    /// Whether the follower could sit out, or come back from that.
    pub fn can_sit_out(self) -> bool {
        let Standings {
            format,
            phase,
            ending,
            ..
        } = *self.standings();
        self.me().is_some() && format == Format::Arena && phase != TournamentPhase::Over && !ending
    }

    pub fn title(self) -> String {
        let format = Self::format_name(self.standings().format, self.words);
        say!(self.words, "tournament-title", format = format)
    }

    pub fn format_name(format: Format, words: &Words) -> String {
        match format {
            Format::Arena => say!(words, "tournament-arena"),
            Format::Knockout => say!(words, "tournament-knockout"),
        }
    }

    /// How that format is won.
    pub fn format_rule(format: Format, words: &Words) -> String {
        match format {
            Format::Arena => say!(words, "tournament-arena-rule"),
            Format::Knockout => say!(words, "tournament-knockout-rule"),
        }
    }

    /// A sentence for the format, and one for each rule of its games.
    pub fn rules(self) -> Vec<String> {
        let Standings { format, rules, .. } = self.standings();
        let of_games = Rule::all_in(rules).map(|rule| rule.text(self.words));
        [Self::format_rule(*format, self.words)]
            .into_iter()
            .chain(of_games)
            .collect()
    }

    pub fn head_count(self) -> String {
        say!(
            self.words,
            "tournament-players",
            count = self.standings().players.len()
        )
    }

    /// What matters most to this follower now.
    pub fn headline(self) -> String {
        let words = self.words;
        let standings = self.standings();
        let me = self.me().map(|(_, me)| me);
        let key = match (standings.phase, me.map(|me| me.state)) {
            (TournamentPhase::Over, _) => return self.verdict(),
            (_, Some(Activity::Playing)) if self.state.game.is_some() => "tournament-you-are-due",
            (_, Some(Activity::Out)) => "tournament-you-are-out",
            _ if standings.ending => "tournament-ending",
            (_, Some(Activity::Resting)) => "tournament-you-rest",
            (_, Some(Activity::TimedOut)) => "tournament-you-timed-out",
            (TournamentPhase::Waiting, _) => {
                return match me {
                    Some(me) => say!(words, "tournament-you-are-in", nick = me.nick.as_str()),
                    None => say!(words, "tournament-gathering", players = self.head_count()),
                };
            }
            _ if standings.stalled == Some(Stall::ServerFull) => "tournament-server-full",
            _ if standings.stalled.is_some() => "tournament-too-few",
            (_, Some(_)) if standings.format == Format::Knockout => "tournament-you-go-on",
            (_, Some(_)) => "tournament-you-wait",
            _ if standings.games.is_empty() => "tournament-pairing",
            _ => "tournament-games",
        };
        say!(words, key, count = standings.games.len())
    }

    fn verdict(self) -> String {
        match self.podium().first() {
            None => say!(self.words, "tournament-over"),
            Some(first) if Some(first.number) == self.state.you => {
                say!(self.words, "tournament-you-win")
            }
            Some(first) => say!(
                self.words,
                "tournament-champion",
                nick = first.nick.as_str()
            ),
        }
    }

    /// The first three. It is empty until the end, and if nobody has won a game.
    pub fn podium(self) -> &'a [Entrant] {
        let Standings { phase, players, .. } = self.standings();
        let has_winner = *phase == TournamentPhase::Over && players.iter().any(|it| it.wins > 0);
        let places = if has_winner {
            PODIUM.min(players.len())
        } else {
            0
        };
        &players[..places]
    }

    /// The follower's own rank, once they have finished a game.
    pub fn own_rank(self) -> String {
        let Some((rank, me)) = self.me().filter(|(_, me)| me.wins > 0 || me.losses > 0) else {
            return String::new();
        };
        let count = self.standings().players.len();
        let rank = say!(
            self.words,
            "tournament-your-rank",
            rank = rank,
            count = count,
            score = self.score(me)
        );
        let withheld = || say!(self.words, "tournament-win-withheld");
        sentences(
            [rank]
                .into_iter()
                .chain(self.state.win_withheld.then(withheld)),
        )
    }

    pub fn score(self, player: &Entrant) -> String {
        say!(
            self.words,
            "tally-score",
            wins = player.wins,
            losses = player.losses
        )
    }

    /// A sentence for each of these players, who are the first in rank.
    pub fn lines(self, leaders: &[Entrant]) -> impl Iterator<Item = String> {
        (1usize..).zip(leaders).map(move |(rank, player)| {
            let nick = player.nick.as_str();
            say!(
                self.words,
                "tournament-line",
                rank = rank,
                nick = nick,
                score = self.score(player)
            )
        })
    }

    /// The standings for a listener: their own rank first, then the leaders, then the time left.
    pub fn report(self, time_left: Option<Duration>) -> String {
        let Standings { phase, players, .. } = self.standings();
        if *phase == TournamentPhase::Waiting {
            return say!(
                self.words,
                "tournament-gathering",
                players = self.head_count()
            );
        }
        let leaders = self.lines(&players[..LEADERS.min(players.len())]);
        let time = time_left.filter(|left| !left.is_zero());
        let time = time.map(|left| {
            say!(
                self.words,
                "tournament-time-left",
                time = duration(self.words, left)
            )
        });
        sentences([self.own_rank()].into_iter().chain(leaders).chain(time))
    }

    /// What a player is doing, in a word. It is empty for one who only waits, and after the end.
    pub fn activity(self, player: &Entrant) -> String {
        let key = match player.state {
            _ if self.standings().phase == TournamentPhase::Over => return String::new(),
            Activity::Playing => "tournament-is-playing",
            Activity::Resting | Activity::TimedOut => "tournament-is-resting",
            Activity::Away => "tournament-is-away",
            Activity::Out => "tournament-is-out",
            _ => return String::new(),
        };
        say!(self.words, key)
    }

    /// A player who was removed has no name any more.
    pub fn name(self, player: PlayerNumber) -> &'a str {
        self.standings()
            .find(player)
            .map_or("–", |(_, it)| it.nick.as_str())
    }

    /// "Ada against Bob".
    pub fn pairing(self, game: &LiveGame) -> String {
        let [nick, other] = game.players.map(|player| self.name(player));
        say!(self.words, "listing-pair", nick = nick, other = other)
    }

    pub fn round_name(self, round: &[Tie]) -> String {
        match round.len() {
            1 => say!(self.words, "tournament-final"),
            2 => say!(self.words, "tournament-semi-finals"),
            4 => say!(self.words, "tournament-quarter-finals"),
            ties => say!(self.words, "tournament-round-of", count = 2 * ties),
        }
    }
}
