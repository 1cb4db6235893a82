//! Text that one person writes and another reads.

use std::{fmt, str::FromStr, sync::Arc};

use unicode_width::UnicodeWidthChar;

use crate::json::string_form;

/// Why a text cannot be a nick or a chat message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum BadText {
    #[error("the text shows nothing")]
    Empty,
    #[error("the text is longer than {limit} characters")]
    TooLong { limit: usize },
    #[error("the text holds a control or direction character")]
    Unprintable,
}

/// Whether a character is safe in a terminal or a log: it cannot move the cursor or reorder a line.
///
/// Joiners are printable, since Persian, Indic scripts and emoji need them.
pub fn is_printable(c: char) -> bool {
    let directs = matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{206F}');
    let breaks = matches!(
        c,
        '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}'
    );
    !(c.is_control() || directs || breaks)
}

/// Stored games are read back through this check, so it may loosen but never tighten.
fn checked(text: &str, limit: usize) -> Result<Arc<str>, BadText> {
    let is_blank_letter = |c| matches!(c, '\u{115F}' | '\u{2800}' | '\u{3164}' | '\u{FFA0}');
    let shows = |c: char| !c.is_whitespace() && !is_blank_letter(c) && c.width() != Some(0);
    let trimmed = text.trim();
    if !text.chars().all(is_printable) {
        Err(BadText::Unprintable)
    } else if !trimmed.chars().any(shows) {
        Err(BadText::Empty)
    } else if trimmed.chars().count() > limit {
        Err(BadText::TooLong { limit })
    } else {
        Ok(trimmed.into())
    }
}

macro_rules! checked_text {
    ($(#[$doc:meta])* $name:ident, $limit:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct $name(Arc<str>);

        impl $name {
            /// The most characters that it may have.
            pub const LIMIT: usize = $limit;

            /// The text, without the spaces around it.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = BadText;

            fn from_str(text: &str) -> Result<Self, BadText> {
                checked(text, Self::LIMIT).map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        string_form!($name, { "minLength": 1, "maxLength": $limit });
    };
}

checked_text!(
    /// A player's name, in any script, safe to show.
    Nick,
    32
);
checked_text!(
    /// One line of chat, safe to show.
    ChatText,
    200
);
