//! Adds games to the page's tally, and words it. Nothing of it is kept here.

use battleship_play::{GameResult, Tally};

use super::{Answer, Tab, Whereabouts};
use crate::channel::{Recount, Uncounted};

/// With this many of the longest nicks, the tally still fits in a message from the page.
const RIVALS_KEPT: usize = 60;

impl Tab {
    pub(super) fn recount(&mut self, uncounted: Uncounted, answer: &mut Answer) {
        let words = self.voice.words;
        let mut tally: Tally = serde_json::from_value(uncounted.tally).unwrap_or_default();
        for stored in uncounted.results {
            if let Ok(result) = serde_json::from_value::<GameResult>(stored) {
                tally.add(&result);
            }
        }
        tally.keep_latest_rivals(RIVALS_KEPT);

        if let Some(game) = uncounted.news_of
            && let Whereabouts::Inside(stay) = &mut self.whereabouts
        {
            let effects = stay.play.add_postscript(game, tally.news(words));
            self.present(effects, answer);
        }
        answer.frame.recount = Some(Box::new(Recount {
            lines: tally.lines(words),
            tally,
            receipt: uncounted.receipt,
        }));
    }
}
