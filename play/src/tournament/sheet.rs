//! A tournament's results as CSV, in which a name stays text.

use battleship_protocol::{EndedBy, GameReport, Nick};
use battleship_words::{Words, say};
use serde::Deserialize;

use super::Bulletin;

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sheet {
    Standings,
    /// It needs a state that has its `results`.
    Games,
}

impl Sheet {
    pub fn file_name(self, bulletin: Bulletin<'_>) -> String {
        let code = bulletin.standings().code;
        match self {
            Self::Standings => format!("battleship-{code}-standings.csv"),
            Self::Games => format!("battleship-{code}-games.csv"),
        }
    }

    pub fn text(self, bulletin: Bulletin<'_>) -> String {
        let rows = match self {
            Self::Standings => standings(bulletin),
            Self::Games => games(bulletin),
        };
        let separator = say!(bulletin.words, "sheet-separator").bytes().next();
        // Without the byte order mark, Excel does not take it for UTF-8.
        let mut writer = csv::WriterBuilder::new()
            .delimiter(separator.unwrap_or(b','))
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{FEFF}"));
        for row in rows {
            writer
                .write_record(row)
                .expect("every row is as long as the headings");
        }
        let bytes = writer.into_inner().expect("a vector takes any write");
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

fn headings(keys: &[&str], words: &Words) -> Vec<String> {
    keys.iter().map(|key| say!(words, key)).collect()
}

fn standings(bulletin: Bulletin<'_>) -> Vec<Vec<String>> {
    let keys = [
        "tournament-rank",
        "tournament-name",
        "tournament-wins",
        "tournament-losses",
        "tournament-hits",
    ];
    let mut rows = vec![headings(&keys, bulletin.words)];
    for (rank, player) in (1u32..).zip(&bulletin.standings().players) {
        let mut row = vec![rank.to_string(), as_text(&player.nick)];
        row.extend([player.wins, player.losses, player.hits].map(|figure| figure.to_string()));
        rows.push(row);
    }
    rows
}

fn games(bulletin: Bulletin<'_>) -> Vec<Vec<String>> {
    let words = bulletin.words;
    let keys = [
        "sheet-game",
        "sheet-round",
        "sheet-winner",
        "sheet-loser",
        "sheet-ending",
        "sheet-counted",
        "sheet-winner-shots",
        "sheet-winner-hits",
        "sheet-loser-shots",
        "sheet-loser-hits",
    ];
    let mut rows = vec![headings(&keys, words)];
    for (number, game) in (1u32..).zip(bulletin.state.results.iter().flatten()) {
        let GameReport {
            round,
            nicks,
            score,
            counted,
            ..
        } = game;
        let seats = [score.winner, score.winner.other()];
        let ending = match score.ended_by {
            EndedBy::Sunk => "sheet-sunk",
            EndedBy::Resigned => "sheet-resigned",
            _ => "sheet-timed-out",
        };
        let mut row = vec![
            number.to_string(),
            round.map(|it| it.to_string()).unwrap_or_default(),
        ];
        row.extend(seats.map(|seat| as_text(&nicks[seat])));
        row.extend([ending, if *counted { "yes" } else { "no" }].map(|key| say!(words, key)));
        let figures = seats
            .into_iter()
            .flat_map(|seat| [score.shots[seat], score.hits[seat]]);
        row.extend(figures.map(|figure| figure.to_string()));
        rows.push(row);
    }
    rows
}

/// A spreadsheet runs a cell such as `=1+1`, and turns `007` or `TRUE` into something else. An apostrophe stops both.
///
/// One that expects another separator splits a name there, quoted or not, so each such part is guarded too.
fn as_text(nick: &Nick) -> String {
    const TRUTHS: [&str; 6] = ["true", "false", "vrai", "faux", "vero", "falso"];
    let mut text = String::new();
    for part in nick.as_str().split_inclusive([',', ';']) {
        let is_a_word = part.trim_start().starts_with(char::is_alphabetic);
        if !is_a_word || TRUTHS.iter().any(|truth| part.eq_ignore_ascii_case(truth)) {
            text.push('\'');
        }
        text += part;
    }
    text
}
