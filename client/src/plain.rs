//! Plain mode's output. It only ever appends, and each event is one write.

/// The line being typed: its label and its text.
pub type Typing = Option<(String, String)>;

pub struct Plain {
    newline: &'static str,
    /// What stands on the last line, with no newline after it yet.
    typing: Typing,
}

impl Plain {
    /// A terminal in raw mode needs a carriage return with each newline.
    pub fn new(raw: bool) -> Self {
        Self {
            newline: if raw { "\r\n" } else { "\n" },
            typing: None,
        }
    }

    /// What to write. It is empty if nothing has happened.
    pub fn render(&mut self, announcements: &[String], typing: Typing) -> String {
        let before = std::mem::replace(&mut self.typing, typing);
        if let (Some((old_label, old)), Some((label, text)), []) =
            (&before, &self.typing, announcements)
            && let Some(added) = text.strip_prefix(old).filter(|_| label == old_label)
        {
            return added.to_owned();
        }
        // Nothing is ever erased. The typed text is written again, below whatever came.
        let finished = before
            .map(|_| "")
            .into_iter()
            .chain(announcements.iter().flat_map(|text| text.lines()));
        let mut output: String = finished.flat_map(|line| [line, self.newline]).collect();
        if let Some((label, text)) = &self.typing {
            output += &format!("{label} {text}");
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_survives_an_announcement_and_nothing_is_erased() {
        let mut plain = Plain::new(false);
        let mut step = |said: &[String], text: Option<&str>| {
            plain.render(said, text.map(|text| ("Cell:".to_owned(), text.to_owned())))
        };
        assert_eq!(step(&[], None), "");
        assert_eq!(step(&[], Some("")), "Cell: ");
        assert_eq!(step(&[], Some("b")), "b");
        assert_eq!(step(&[], Some("b")), "");
        assert_eq!(step(&["Shot.".to_owned()], Some("b")), "\nShot.\nCell: b");
        assert_eq!(step(&[], Some("")), "\nCell: ");
        assert_eq!(step(&[], None), "\n");
    }
}
