//! Plain mode's output. Each event is one write, and only Backspace ever erases anything.

use std::mem;

use unicode_width::UnicodeWidthStr;

/// A line that is being typed.
pub struct Typing {
    pub label: String,
    pub text: String,
}

impl Typing {
    /// What has been typed since `earlier`, if nothing else has changed.
    fn added_since(&self, earlier: &Self) -> Option<&str> {
        let added = self.text.strip_prefix(&earlier.text)?;
        (self.label == earlier.label).then_some(added)
    }

    /// What erases the end of `earlier` in place, so that a screen reader says what went.
    ///
    /// `None` if more has changed, or if the cursor would have to go up a row.
    fn erasure_since(&self, earlier: &Self, columns: usize) -> Option<String> {
        let erased = earlier.added_since(self)?.width();
        let line = format!("{} {}", earlier.label, earlier.text);
        // A wide character that does not fit at the end of a row leaves a gap there.
        let is_measurable = line.width() < columns || line.width() == line.chars().count();
        let on_last_row = line.width().checked_rem(columns)?;
        let is_in_reach = is_measurable && (1..=on_last_row).contains(&erased);
        is_in_reach.then(|| ["\x08", " ", "\x08"].map(|it| it.repeat(erased)).concat())
    }
}

pub struct LineWriter {
    newline: &'static str,
    /// What stands on the last line, with no newline after it yet.
    typing: Option<Typing>,
    /// The window's width, or 0 where nothing can be erased.
    columns: usize,
}

impl LineWriter {
    /// A terminal in `raw` mode needs a carriage return with each newline.
    pub fn new(raw: bool) -> Self {
        Self {
            newline: if raw { "\r\n" } else { "\n" },
            typing: None,
            columns: 0,
        }
    }

    pub fn set_width(&mut self, columns: u16) {
        self.columns = columns.into();
    }

    /// A line that was being typed is written again below them.
    pub fn blank_lines(&mut self, count: u16) -> String {
        self.typing.take_if(|_| count > 0);
        self.newline.repeat(count.into())
    }

    /// What to write. It is empty if nothing has happened.
    pub fn render(&mut self, printed: &[String], typing: Option<Typing>) -> String {
        let before = mem::replace(&mut self.typing, typing);
        if printed.is_empty()
            && let (Some(before), Some(now)) = (&before, &self.typing)
        {
            if let Some(added) = now.added_since(before) {
                return added.to_owned();
            }
            if let Some(erasure) = now.erasure_since(before, self.columns) {
                return erasure;
            }
        }

        // The typed text is written again, below whatever came.
        let mut output = String::new();
        if before.is_some() {
            output += self.newline;
        }
        for line in printed.iter().flat_map(|text| text.lines()) {
            output += line;
            output += self.newline;
        }
        if let Some(Typing { label, text }) = &self.typing {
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
        let mut writer = LineWriter::new(false);
        let mut step = |said: &[String], text: Option<&str>| {
            let typing = text.map(|text| Typing {
                label: "Cell:".to_owned(),
                text: text.to_owned(),
            });
            writer.render(said, typing)
        };
        assert_eq!(step(&[], None), "");
        assert_eq!(step(&[], Some("")), "Cell: ");
        assert_eq!(step(&[], Some("b")), "b");
        assert_eq!(step(&[], Some("b")), "");
        assert_eq!(step(&["Shot.".to_owned()], Some("b")), "\nShot.\nCell: b");
        assert_eq!(step(&[], Some("")), "\nCell: ");
        assert_eq!(step(&[], None), "\n");
    }

    #[test]
    fn backspace_erases_in_place_unless_the_line_has_just_wrapped() {
        for (before, after, written) in [
            ("ab", "a", "\x08 \x08"),
            ("a船", "a", "\x08\x08  \x08\x08"),
            ("abcdef", "abcde", "\x08 \x08"),
            ("abcde", "abcd", "\nSay, abcd"),
            ("abc", "ac", "\nSay, ac"),
        ] {
            let mut writer = LineWriter::new(false);
            writer.set_width(10);
            let typing = |text: &str| Typing {
                label: "Say,".to_owned(),
                text: text.to_owned(),
            };
            writer.render(&[], Some(typing(before)));
            assert_eq!(writer.render(&[], Some(typing(after))), written);
        }
    }
}
