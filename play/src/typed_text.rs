//! A name or a line of chat, as a person typed or pasted it.

use std::str::FromStr;

use battleship_protocol::{BadText, is_printable};

/// Reads a nick or a line of chat.
///
/// Text that was copied beside Arabic or Hebrew brings direction marks that nobody sees. A server
/// refuses those, so they are dropped.
pub fn read_text<T: FromStr<Err = BadText>>(typed: &str) -> Result<T, BadText> {
    let is_invisible_mark = |c: char| !is_printable(c) && !c.is_control() && !c.is_whitespace();
    typed.replace(is_invisible_mark, "").parse()
}

#[cfg(test)]
mod tests {
    use battleship_protocol::Nick;

    use super::*;

    #[test]
    fn direction_marks_are_dropped_and_control_characters_are_still_refused() {
        let read = |typed| read_text::<Nick>(typed).map(|nick| nick.to_string());
        assert_eq!(read("\u{202B}\u{200F}דנה\u{202C}"), Ok("דנה".to_owned()));
        assert_eq!(read("\u{2068}ليلى\u{2069}\u{61C}"), Ok("ليلى".to_owned()));
        assert_eq!(read("\u{200E}"), Err(BadText::Empty));
        assert_eq!(read("Ada\u{1B}[2J"), Err(BadText::Unprintable));
    }
}
