//! The two bars above a game: the header tells of the room, and the banner of the turn.

use std::time::Instant;

use battleship_play::{Ability, Contact, Narrator, Play, narrate::duration};
use battleship_protocol::Phase;
use battleship_words::say;
use ratatui::layout::Rect;

use super::{canvas::Canvas, theme::ink};

pub fn header(
    canvas: &mut Canvas<'_>,
    area: Rect,
    play: &Play,
    narrator: Narrator<'_>,
    is_muted: bool,
) {
    let Narrator { words, view } = narrator;
    let theme = canvas.theme;
    if view.phase == Phase::Waiting
        && let Some(invite) = play.invite()
    {
        let sentence = say!(
            words,
            "header-invitation",
            invitation = invite.link.as_str()
        );
        let fits = sentence.chars().count() <= area.width.into();
        let text = if fits { &sentence } else { &invite.link };
        return canvas.bar(area, text, theme.loud(ink::BLACK, ink::FOAM));
    }

    let mut parts = vec![say!(words, "title")];
    if play.invite().is_some() {
        parts.push(view.code.to_string());
    }
    if view.game > 1 || view.phase == Phase::Over {
        parts.push(narrator.score());
    }
    if view.spectators > 0 {
        parts.push(say!(words, "spectators", count = view.spectators));
    }
    if is_muted {
        parts.push(say!(words, "sound-off"));
    }
    parts.retain(|part| !part.is_empty());
    let parts: Vec<&str> = parts.iter().map(|it| it.trim_end_matches('.')).collect();
    let text = canvas.last_that_fit(&parts, theme.pick("  ·  ", "  |  "), area.width);
    canvas.bar(area, &text, theme.paint(ink::FOAM, ink::SHADE));
}

pub fn banner(
    canvas: &mut Canvas<'_>,
    area: Rect,
    play: &Play,
    narrator: Narrator<'_>,
    now: Instant,
) {
    let Narrator { words, view } = narrator;
    let theme = canvas.theme;
    let alarming = theme.loud(ink::WHITE, ink::FIRE);
    match play.contact() {
        Contact::Lost => return canvas.bar(area, &say!(words, "link-lost"), alarming),
        Contact::Stalled => return canvas.bar(area, &say!(words, "banner-stalled"), alarming),
        Contact::Fine => {}
    }

    let mut text = if play.has_ships_to_send() {
        play.next_step()
    } else {
        narrator.turn()
    };
    if let Some(left) = play.turn_left(now) {
        text = format!("{text}  {}", duration(words, left));
    }
    let calling = theme.loud(ink::BLACK, ink::GOLD);
    let offer = play.rematch_offer();
    if play.can(Ability::AnswerForSeat) {
        let nick = narrator.name(play.near().other());
        canvas.bar(
            area,
            &say!(words, "banner-seat-asked", nick = nick),
            calling,
        );
    } else if !offer.is_empty() {
        let text = canvas.last_that_fit(&[&text, &offer], "  ", area.width);
        canvas.bar(area, &text, calling);
    } else if play.may_claim() {
        let claim = say!(words, "banner-claim");
        let text = canvas.last_that_fit(&[&text, &claim], "  ", area.width);
        canvas.bar(area, &text, calling);
    } else if view.is_my_turn() || play.has_ships_to_send() {
        let text = format!("{} {text} {}", theme.pick("►", ">>"), theme.pick("◄", "<<"));
        canvas.bar(area, &text, calling);
    } else {
        let style = match view.winner {
            None => theme.paint(ink::WHITE, ink::SLATE),
            winner if winner == view.seat => theme.loud(ink::WHITE, ink::GREEN),
            Some(_) => theme.loud(ink::WHITE, ink::WRECK),
        };
        canvas.bar(area, &text, style);
    }
}
