//! A tournament's hall, with as much of it as each kind of follower has room for.

use battleship_play::{Bulletin, Hall};
use battleship_protocol::{Activity, Entrant, Format, Standings, Tie, TournamentPhase};
use battleship_words::say;

use super::plates::hue_of;
use crate::channel::{HallGame, HallOffer, HallRole, HallRound, HallRow, HallScene};

/// A player sees so many leaders, and themselves.
const LEADERS: usize = 10;

/// A projector shows the standings of a whole class, and before the start the names of a small school.
const PROJECTED_ROWS: usize = 30;
const PROJECTED_NAMES: usize = 210;

const GAMES: usize = 8;

/// A larger round is shown alone, and no more of it than `MOST_TIES`.
const WIDEST_TREE: usize = 8;
const MOST_TIES: usize = 16;

pub fn scene(hall: &Hall) -> HallScene {
    let bulletin = hall.bulletin();
    let Bulletin { words, state } = bulletin;
    let standings = bulletin.standings();
    let role = match (state.organiser, state.you) {
        (true, _) => HallRole::Organiser,
        (false, Some(_)) => HallRole::Player,
        (false, None) => HallRole::Projector,
    };
    let rows = rows(bulletin, role);
    HallScene {
        role,
        phase: standings.phase,
        title: bulletin.title(),
        headline: bulletin.headline(),
        own_rank: bulletin.own_rank(),
        rule: Bulletin::format_rule(standings.format, words),
        head_count: bulletin.head_count(),
        more: more(bulletin, standings.players.len() - rows.len()),
        rows,
        games: games(bulletin, role),
        bracket: bracket(bulletin),
        podium: bulletin.podium().len(),
        offers: offers(hall),
        is_open: standings.open,
        has_chat: standings.chat,
    }
}

fn more(bulletin: Bulletin<'_>, count: usize) -> String {
    match count {
        0 => String::new(),
        _ => say!(bulletin.words, "tournament-more", count = count),
    }
}

fn rows(bulletin: Bulletin<'_>, role: HallRole) -> Vec<HallRow> {
    let Standings { phase, players, .. } = bulletin.standings();
    let shown = match (role, phase) {
        (HallRole::Organiser, _) => players.len(),
        (HallRole::Player, _) => LEADERS,
        (HallRole::Projector, TournamentPhase::Waiting) => PROJECTED_NAMES,
        (HallRole::Projector, _) => PROJECTED_ROWS,
    };
    // Before the start, everybody looks for the name that has just come.
    let skipped = match (role, phase) {
        (HallRole::Projector, TournamentPhase::Waiting) => players.len().saturating_sub(shown),
        _ => 0,
    };
    let is_me = |player: &Entrant| Some(player.number) == bulletin.state.you;
    let row = |(rank, player): (usize, &Entrant)| HallRow {
        number: player.number,
        rank,
        name: player.nick.to_string(),
        hue: hue_of(player.nick.as_str()),
        wins: player.wins,
        losses: player.losses,
        note: bulletin.activity(player),
        is_idle: !matches!(player.state, Activity::Waiting | Activity::Playing)
            && *phase != TournamentPhase::Over,
        is_me: is_me(player),
    };
    let ranked = (1..).zip(players).skip(skipped);
    ranked
        .filter(|&(rank, player)| rank <= skipped + shown || is_me(player))
        .map(row)
        .collect()
}

fn games(bulletin: Bulletin<'_>, role: HallRole) -> Vec<HallGame> {
    let grids = &bulletin.state.grids;
    let shown = if role == HallRole::Projector {
        grids.len()
    } else {
        GAMES
    };
    let live = bulletin.standings().games.iter().take(shown).enumerate();
    live.map(|(index, game)| HallGame {
        code: game.code,
        label: bulletin.pairing(game),
        names: game.players.map(|player| bulletin.name(player).to_owned()),
        grids: grids.get(index).copied(),
    })
    .collect()
}

fn bracket(bulletin: Bulletin<'_>) -> Vec<HallRound> {
    let rounds = &bulletin.standings().bracket;
    let is_undecided = |round: &Vec<Tie>| round.iter().any(|tie| tie.winner.is_none());
    let current = rounds.iter().position(is_undecided);
    let shown: Vec<usize> = match current {
        Some(index) if rounds[index].len() > WIDEST_TREE => vec![index],
        _ => (0..rounds.len())
            .filter(|&index| rounds[index].len() <= WIDEST_TREE)
            .collect(),
    };
    shown
        .into_iter()
        .map(|index| round(bulletin, &rounds[index], index == 0))
        .collect()
}

fn round(bulletin: Bulletin<'_>, ties: &[Tie], is_first: bool) -> HallRound {
    let name = |player| match player {
        Some(player) => bulletin.name(player).to_owned(),
        None if is_first => say!(bulletin.words, "tournament-bye"),
        None => String::new(),
    };
    let mut shown: Vec<&Tie> = ties.iter().collect();
    if ties.len() > MOST_TIES {
        shown.sort_by_key(|tie| tie.winner.is_some());
        shown.truncate(MOST_TIES);
    }
    let winner = |tie: &Tie| {
        tie.players
            .iter()
            .position(|&it| it.is_some() && it == tie.winner)
    };
    HallRound {
        name: bulletin.round_name(ties),
        more: more(bulletin, ties.len() - shown.len()),
        ties: shown
            .into_iter()
            .map(|tie| (tie.players.map(name), winner(tie)))
            .collect(),
    }
}

fn offers(hall: &Hall) -> Vec<HallOffer> {
    let bulletin = hall.bulletin();
    let state = bulletin.state;
    let Standings {
        phase,
        format,
        open,
        ending,
        ..
    } = *bulletin.standings();
    let is_arena = format == Format::Arena;
    let is_waiting = phase == TournamentPhase::Waiting;
    let is_running = phase == TournamentPhase::Running;
    let may_grow = is_waiting || (is_running && is_arena && !ending);
    let for_anybody = [
        (
            HallOffer::Invite,
            open && (state.organiser || state.you.is_none()),
        ),
        (
            HallOffer::SitOut,
            bulletin.can_sit_out() && !bulletin.is_sitting_out(),
        ),
        (
            HallOffer::PlayAgain,
            bulletin.can_sit_out() && bulletin.is_sitting_out(),
        ),
    ];
    let for_organiser = [
        (HallOffer::StepBackIn, hall.has_stepped_out()),
        (HallOffer::Start, is_waiting),
        (HallOffer::AddTime, is_arena && (is_waiting || is_running)),
        (HallOffer::End, is_running && !ending),
        (HallOffer::EndNow, is_waiting || ending),
        (HallOffer::Admit, may_grow),
        (HallOffer::Chat, is_waiting || is_running),
        (HallOffer::PlayToo, may_grow && state.you.is_none()),
        (HallOffer::Download, !is_waiting),
    ];
    let candidates = for_anybody
        .into_iter()
        .chain(for_organiser.into_iter().filter(|_| state.organiser));
    candidates
        .filter(|&(_, applies)| applies)
        .map(|(offer, _)| offer)
        .collect()
}
