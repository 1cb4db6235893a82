//! The banner, and what the page should offer beside it.

use battleship_play::{Ability, Contact, Narrator, Play, Review, narrate::sentences};
use battleship_protocol::Phase;
use battleship_words::say;

use super::{Backdrop, side_of};
use crate::channel::{BoardSide, Headline, Mood, Offer, Reminder, SceneName};

pub fn of_game(play: &Play, backdrop: Option<&Backdrop>) -> Headline {
    let view = play.view();
    let scene = match view.phase {
        Phase::Over => SceneName::Over,
        _ if play.is_placing() => SceneName::Placing,
        _ => SceneName::Battle,
    };
    let banner = match play.contact() {
        Contact::Fine => play.next_step(),
        Contact::Lost | Contact::Stalled => say!(play.voice().words, "banner-stalled"),
    };
    Headline {
        scene,
        banner,
        mood: mood(play),
        target: view
            .turn
            .map(|shooter| side_of(shooter.other(), play.near())),
        aim: side_of(play.target(), play.near()),
        cover: cover(play),
        facts: facts(play, backdrop),
        offers: offers(play, backdrop),
        reminder: play.reminder().map(|text| {
            let is_main = view.rules.clock().is_none();
            Box::new(Reminder { text, is_main })
        }),
        steps: None,
    }
}

pub fn of_review(review: &Review, facts: String) -> Headline {
    let story = review.story();
    Headline {
        scene: SceneName::Review,
        banner: review.heading(),
        mood: Mood::Calm,
        target: Some(side_of(review.target(), story.me)),
        aim: BoardSide::Far,
        cover: None,
        facts,
        offers: vec![Offer::Record],
        reminder: None,
        steps: Some([review.number(), story.shots.len() + 1]),
    }
}

fn mood(play: &Play) -> Mood {
    let view = play.view();
    if play.contact() != Contact::Fine {
        return Mood::Trouble;
    }
    match view.winner {
        None if play.may_fire() || play.has_ships_to_send() => Mood::MyMove,
        Some(winner) if view.seat == Some(winner) || play.is_shared() => Mood::Won,
        Some(_) if view.seat.is_some() => Mood::Lost,
        _ => Mood::Calm,
    }
}

fn cover(play: &Play) -> Option<String> {
    let placer = play.view().seat.filter(|_| play.is_shared())?;
    let [nick, other] = [placer, placer.other()].map(|seat| play.narrator().name(seat));
    Some(say!(
        play.voice().words,
        "web-cover",
        nick = nick,
        other = other
    ))
}

fn facts(play: &Play, backdrop: Option<&Backdrop>) -> String {
    let narrator = play.narrator();
    let Narrator { words, view } = narrator;
    let mut facts = Vec::new();
    if view.phase == Phase::Over {
        facts.push(backdrop.map_or_else(|| narrator.score(), |it| it.own_rank.clone()));
        facts.push(narrator.rematch_offer());
    }
    if play.can(Ability::AnswerForSeat) {
        let nick = narrator.name(play.near().other());
        facts.push(say!(words, "listing-seat-asked", nick = nick));
    }
    if view.spectators > 0 {
        facts.push(say!(words, "spectators", count = view.spectators));
    }
    sentences(facts)
}

fn offers(play: &Play, backdrop: Option<&Backdrop>) -> Vec<Offer> {
    let view = play.view();
    let has_offered_rematch = view.me().is_some_and(|me| me.wants_rematch);
    let is_playing = view.seat.is_some() || play.is_shared();
    let candidates = [
        (Offer::Place, play.can(Ability::Place)),
        (Offer::Ready, play.has_ships_to_send()),
        (Offer::Fire, play.may_fire()),
        (Offer::Wait, play.awaits_friend()),
        (
            Offer::Invite,
            view.seat.is_some() && view.phase == Phase::Waiting,
        ),
        (Offer::Share, play.can(Ability::Invite)),
        (Offer::Seat, is_playing),
        (
            Offer::Transfer,
            is_playing && !play.is_shared() && backdrop.is_none(),
        ),
        (Offer::Home, backdrop.is_none() && !is_playing),
        (
            Offer::Onward,
            backdrop.is_some() && (!is_playing || view.phase == Phase::Over),
        ),
        (
            Offer::SitOut,
            is_playing && backdrop.is_some_and(|it| it.may_sit_out),
        ),
        (
            Offer::Organise,
            play.can(Ability::Resign) && backdrop.is_some_and(|it| it.is_organiser),
        ),
        (Offer::Pass, play.is_shared()),
        (Offer::Watch, !is_playing),
        (Offer::Chat, play.can(Ability::Chat)),
        (Offer::Claim, play.can(Ability::Claim) && play.may_claim()),
        (Offer::AnswerForSeat, play.can(Ability::AnswerForSeat)),
        (Offer::Resign, play.can(Ability::Resign)),
        (
            Offer::Rematch,
            play.can(Ability::Rematch) && !has_offered_rematch,
        ),
        (
            Offer::Record,
            play.can(Ability::Review) && !play.shots().is_empty(),
        ),
    ];
    let applying = candidates.into_iter().filter(|&(_, applies)| applies);
    applying.map(|(offer, _)| offer).collect()
}
