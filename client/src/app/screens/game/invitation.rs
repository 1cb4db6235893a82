//! A game's invitation: its link, and what the player is told of it.

use battleship_play::{
    Effect, Invite, Play, Reach,
    narrate::{sentences, spelled},
};
use battleship_protocol::{Code, Phase};
use battleship_words::{Words, say};

use crate::{
    address::{Address, Invitation},
    app::{
        dialog::{Page, PageRow},
        io::Mode,
        ui::Ui,
    },
    visit::SharedAddress,
};

/// Adds to the greeting, which gives the link, that a browser opens it.
pub fn add_to_greeting(play: &Play, effects: &mut Vec<Effect>, ui: &mut Ui) {
    let words = ui.words();
    if let Some(invite) = play.invite()
        && play.view().phase == Phase::Waiting
        && play.view().seat.is_some()
    {
        let in_a_browser = where_it_opens(invite, words);
        // The QR code may cover the place where the full screen says who can use the link.
        ui.announcer
            .show(sentences([in_a_browser.clone(), invite.reach.text(words)]));
        let mut explanation = in_a_browser;
        // A reader takes the code for a word. The game's own speech spells it in the link.
        if ui.mode() == Mode::Plain && !ui.settings().speak {
            let spelling = spelled(words, play.view().code.as_str());
            explanation = sentences([
                say!(words, "invitation-spelled", code = spelling),
                explanation,
            ]);
        }
        let greeting = effects.iter().position(|it| matches!(it, Effect::Aside(_)));
        effects.insert(
            greeting.map_or(0, |index| index + 1),
            Effect::Aside(explanation),
        );
    }
}

/// The `other_links` lead to the same game at this computer's other addresses.
pub fn show_page(play: &Play, other_links: &[String], ui: &mut Ui) {
    let words = ui.words();
    let Some(invite) = play.invite().cloned() else {
        return;
    };
    let spelling = spelled(words, play.view().code.as_str());
    let mut paragraphs = vec![
        invite.link.clone(),
        where_it_opens(&invite, words),
        say!(words, "invitation-spelled", code = spelling),
        invite.reach.text(words),
    ];
    if let Some(reminder) = play.reminder() {
        paragraphs[0] = reminder;
        paragraphs.insert(0, say!(words, "reminder-advice"));
    }
    if !other_links.is_empty() {
        let links = other_links.join(" ");
        paragraphs.push(say!(words, "invitation-elsewhere", links = links));
    }
    paragraphs.push(say!(words, "invitation-advice"));
    let rows = paragraphs.into_iter().map(PageRow::Paragraph).collect();
    let mut page = Page::new(say!(words, "invitation-title"), rows);
    page.invite = Some(invite);
    ui.show_page(page);
}

/// A phone is promised only if it could reach the address.
fn where_it_opens(invite: &Invite, words: &Words) -> String {
    match invite.reach {
        Reach::ThisComputer => say!(words, "invitation-in-a-browser-here"),
        _ => say!(words, "invitation-in-a-browser"),
    }
}

pub fn invite(shared: SharedAddress, code: Code) -> Invite {
    let reach = match shared.address.reach() {
        Reach::Anyone if shared.is_hosted_here => Reach::AnyoneLetIn,
        reach => reach,
    };
    let link = link(&shared.address, code);
    Invite { link, reach }
}

pub fn link(server: &Address, code: Code) -> String {
    let server = server.clone();
    Invitation {
        server,
        code,
        seat: None,
    }
    .to_string()
}
