//! A person's name, as each viewer reads it.

use std::{borrow::Cow, sync::LazyLock};

use battleship_protocol::Nick;
use battleship_words::{Language, Words, say};

/// What a player who gives no name is sent to a server as, in each language.
pub fn usual_nicks() -> &'static [String] {
    static NICKS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let usual_in = |&language: &Language| say!(Words::new(language), "default-nick");
        Language::ALL.iter().map(usual_in).collect()
    });
    &NICKS
}

/// Their nick, unless they gave none: then the name follows the viewer's language.
pub fn person(words: &Words, nick: &Nick) -> String {
    name_of(words, nick).into_owned()
}

pub(super) fn name_of<'a>(words: &Words, nick: &'a Nick) -> Cow<'a, str> {
    if usual_nicks().iter().any(|usual| usual == nick.as_str()) {
        return say!(words, "default-nick").into();
    }
    nick.as_str().into()
}
