//! Adds games to the page's tally, and words it. Nothing of it is kept here.

use battleship_play::{Captain, Conquest, Recount, Tally};
use battleship_words::{Words, say};

use super::context::Context;
use crate::channel::{BeatenCaptain, TallyRequest, TallyUpdate};

/// Gives the whole tally, if the page has news for its player and can store it.
pub fn recount(request: TallyRequest, cx: &mut Context) -> Option<Tally> {
    let mut recount = Recount::of(request.sum, request.results);
    let sinkings = request.sinkings.into_iter().map(serde_json::from_value);
    for (level, shots) in sinkings.flatten() {
        recount.whole.note_sinking(level, shots);
    }
    let lines = recount.lines(cx.words());
    let conquests = Conquest::all(&recount.whole);
    let beaten = conquests
        .iter()
        .map(|it| in_words(it, cx.words()))
        .collect();
    let is_news = request.is_news && recount.sum.is_some();
    cx.frame.recount = Some(Box::new(TallyUpdate {
        sum: recount.sum,
        added: recount.added,
        unreadable: recount.unreadable,
        lines,
        beaten,
        receipt: request.receipt,
    }));
    is_news.then_some(recount.whole)
}

fn in_words(conquest: &Conquest, words: &Words) -> BeatenCaptain {
    let suggestion = |next: &Captain| {
        let label = say!(words, "captain-play-next", other = next.name(words));
        (next.named_level().name, label)
    };
    BeatenCaptain {
        level: conquest.captain.named_level().name,
        badge: conquest.badge(words),
        next: conquest.next.map(suggestion),
    }
}
