//! Killing servers during tournaments. Every game must count once, nobody may be in two, and no
//! pairing may be lost.

use std::{
    collections::{HashMap, HashSet},
    net::SocketAddr,
    pin::pin,
};

use battleship_protocol::{
    Action, ClientMessage, Code, Event, Format, Join, JoinTournament, Order, Request,
    ServerMessage, Token, TournamentPhase, TournamentState, Update,
};
use futures_util::future::join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tokio::sync::watch;

use crate::{Follower, Peer, ServerProcess, rules, top_rows};

/// An odd number, so that a knockout has a bye, and an arena somebody who waits.
const PLAYERS: usize = 7;

/// A kill comes after at most this many answers.
const MOST_ANSWERS: u32 = 40;

/// An arena is ended once it has been through so many.
const KILLS_IN_AN_ARENA: u32 = 12;

#[derive(Default)]
pub struct TournamentReport {
    pub kills: u32,
    pub tournaments: u32,
    pub games: u32,
}

/// Plays arenas and knockouts by turns, until these nodes of one store have been killed so often.
pub async fn soak_tournaments(
    nodes: &mut [ServerProcess],
    kills: u32,
    seed: u64,
) -> TournamentReport {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut report = TournamentReport::default();
    while report.kills < kills {
        let format = [Format::Arena, Format::Knockout][report.tournaments as usize % 2];
        let short = rules(r#"{"size":6,"fleet":[2]}"#);
        let organiser = Follower::organise(nodes[0].peer("Organiser").await, format, short)
            .await
            .unwrap();
        let (code, token) = (organiser.code(), organiser.peer.token);
        let new_bot = |index| {
            Bot::new(
                format!("Bot {index}"),
                code,
                Token::from_random(rng.random()),
            )
        };
        let mut bots: Vec<Bot> = (0..PLAYERS).map(new_bot).collect();
        bots.push(Bot::new("Organiser".to_owned(), code, token));
        for round in 0.. {
            let must_end = format == Format::Arena && round >= KILLS_IN_AN_ARENA;
            if play_and_kill(nodes, &mut bots, must_end, &mut rng).await {
                break;
            }
            report.kills += 1;
        }
        report.games += check(&nodes[0], &bots).await;
        report.tournaments += 1;
    }
    report
}

/// Says whether the tournament ended before a kill was due.
async fn play_and_kill(
    nodes: &mut [ServerProcess],
    bots: &mut [Bot],
    must_end: bool,
    rng: &mut StdRng,
) -> bool {
    let answers = watch::Sender::new(0);
    let mut count = answers.subscribe();
    let addresses: Vec<SocketAddr> = nodes.iter().map(|node| node.address).collect();
    let spread = bots.iter_mut().zip(addresses.iter().cycle());
    let mut playing = pin!(join_all(
        spread.map(|(bot, &node)| bot.take_part(node, must_end, &answers))
    ));
    let enough = rng.random_range(1..=MOST_ANSWERS);
    tokio::select! {
        _ = &mut playing => return true,
        _ = count.wait_for(|&count| count >= enough) => {}
    }
    let node = &mut nodes[rng.random_range(0..addresses.len())];
    node.kill();
    let log = node.log.end().await;
    assert!(!log.contains("ERROR") && !log.contains("panicked"), "{log}");
    node.restart().await;
    false
}

struct Bot {
    nick: String,
    code: Code,
    token: Token,
    /// Each room that it has been sent to, oldest first.
    rooms: Vec<Code>,
}

impl Bot {
    fn new(nick: String, code: Code, token: Token) -> Self {
        let rooms = Vec::new();
        Self {
            nick,
            code,
            token,
            rooms,
        }
    }

    async fn connect(&self, node: SocketAddr) -> Peer {
        let mut peer = Peer::connect(node, &self.nick).await;
        peer.token = self.token;
        peer
    }

    /// Returns when the tournament is over. It is dropped before it can notice a kill.
    async fn take_part(&mut self, node: SocketAddr, must_end: bool, answers: &watch::Sender<u32>) {
        let mut peer = self.connect(node).await;
        let greeting = JoinTournament::new(Some(peer.nick.clone()), self.token, self.code);
        let mut next = Some(ClientMessage::JoinTournament(greeting));
        let mut room = None;
        let mut moved_at = None;
        loop {
            if let Some(message) = next.take() {
                peer.send(Request::new(message).encode()).await;
                answers.send_modify(|count| *count += 1);
            }
            next = match peer.next().await {
                Some(ServerMessage::Tournament(state))
                    if state.standings.phase == TournamentPhase::Over =>
                {
                    return;
                }
                Some(ServerMessage::Tournament(state)) if state.organiser => {
                    next_order(&state, must_end)
                }
                Some(ServerMessage::Tournament(state)) => {
                    self.note(&state);
                    let new = state.game.filter(|&game| room.replace(game) != Some(game));
                    new.map(|game| {
                        ClientMessage::Join(Join::new(peer.nick.clone(), self.token, game))
                    })
                }
                Some(ServerMessage::Update(update)) if Some(update.view.code) == room => {
                    let moment = Some((update.view.code, update.seq));
                    let action = next_move(&peer, &update)
                        .filter(|_| std::mem::replace(&mut moved_at, moment) != moment);
                    action.map(ClientMessage::Action)
                }
                Some(ServerMessage::Update(_)) => None,
                other => panic!("{} got {other:?}", self.nick),
            };
        }
    }

    fn note(&mut self, state: &TournamentState) {
        let playing: Vec<_> = state
            .standings
            .games
            .iter()
            .flat_map(|game| game.players)
            .collect();
        let distinct: HashSet<_> = playing.iter().collect();
        assert_eq!(
            distinct.len(),
            playing.len(),
            "somebody is in two games: {state:?}"
        );
        if let Some(game) = state.game.filter(|game| !self.rooms.contains(game)) {
            assert_eq!(
                state.played, self.rooms,
                "a new game came before the last had counted"
            );
            self.rooms.push(game);
        }
    }
}

fn next_order(state: &TournamentState, must_end: bool) -> Option<ClientMessage> {
    let standings = &state.standings;
    let order = match standings.phase {
        TournamentPhase::Waiting if standings.players.len() == PLAYERS => Order::StartTournament,
        TournamentPhase::Running if must_end && !standings.ending => {
            Order::EndTournament { now: false }
        }
        _ => return None,
    };
    Some(ClientMessage::Order(order))
}

fn next_move(peer: &Peer, update: &Update) -> Option<Action> {
    let view = &update.view;
    if view.is_my_turn() {
        return Some(Action::Fire { at: peer.aim() });
    }
    let must_place = matches!(update.event, Event::Attached(_)) && !view.me()?.placed;
    must_place.then(|| Action::Place {
        ships: top_rows(&view.rules),
    })
}

/// Holds the results to the rooms, and the standings to the results. The last bot is the organiser.
async fn check(node: &ServerProcess, bots: &[Bot]) -> u32 {
    let (organiser, players) = bots.split_last().unwrap();
    let peer = organiser.connect(node.address).await;
    let mut organiser = Follower::join(peer, organiser.code).await.unwrap();
    let state = organiser
        .order(Order::TournamentResults)
        .await
        .unwrap()
        .clone();
    let results = state.results.unwrap();
    let mut scores: HashMap<&str, [u32; 2]> = HashMap::new();
    let mut asker = node.peer("Asker").await;
    for game in &results {
        let winner = asker.status(game.code, None).await.unwrap().winner;
        assert_eq!(winner, Some(game.score.winner));
        scores
            .entry(game.nicks[game.score.winner].as_str())
            .or_default()[0] += 1;
        scores
            .entry(game.nicks[game.score.winner.other()].as_str())
            .or_default()[1] += 1;
    }
    for bot in players {
        let has_bot = |nicks: &[_; 2]| nicks.contains(&bot.nick.parse().unwrap());
        let counted: Vec<Code> = results
            .iter()
            .filter(|game| has_bot(&game.nicks))
            .map(|game| game.code)
            .collect();
        assert_eq!(counted, bot.rooms, "{}", bot.nick);
    }
    assert_eq!(state.standings.players.len(), PLAYERS);
    for player in &state.standings.players {
        let expected = scores
            .get(player.nick.as_str())
            .copied()
            .unwrap_or_default();
        assert_eq!([player.wins, player.losses], expected, "{}", player.nick);
    }
    if state.standings.format == Format::Knockout {
        assert_eq!(results.len(), PLAYERS - 1);
    }
    results.len() as u32
}
