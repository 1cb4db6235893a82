//! Plain mode's output. It only ever appends, and each event is one write.

use std::mem;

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
}

pub struct LineWriter {
    newline: &'static str,
    /// What stands on the last line, with no newline after it yet.
    typing: Option<Typing>,
}

impl LineWriter {
    /// A terminal in `raw` mode needs a carriage return with each newline.
    pub fn new(raw: bool) -> Self {
        Self {
            newline: if raw { "\r\n" } else { "\n" },
            typing: None,
        }
    }

    /// What to write. It is empty if nothing has happened.
    pub fn render(&mut self, printed: &[String], typing: Option<Typing>) -> String {
        let before = mem::replace(&mut self.typing, typing);
        if printed.is_empty()
            && let (Some(before), Some(now)) = (&before, &self.typing)
            && let Some(added) = now.added_since(before)
        {
            return added.to_owned();
        }

        // Nothing is ever erased. The typed text is written again, below whatever came.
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
}
