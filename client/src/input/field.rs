//! One line of text, edited as a shell's is. It moves and erases by grapheme.

use battleship_protocol::is_printable;
use unicode_segmentation::UnicodeSegmentation;

use super::Key;

/// In characters: enough for a pasted message with an invitation somewhere in it.
const LONGEST: usize = 4000;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct TextField {
    before_cursor: String,
    after_cursor: String,
}

impl TextField {
    /// With the cursor at its end.
    pub fn holding(text: String) -> Self {
        Self {
            before_cursor: text,
            after_cursor: String::new(),
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before_cursor, self.after_cursor)
    }

    pub fn before_cursor(&self) -> &str {
        &self.before_cursor
    }

    pub fn after_cursor(&self) -> &str {
        &self.after_cursor
    }

    /// The same line, with a star for each grapheme.
    pub fn in_stars(&self) -> Self {
        let stars = |text: &str| "*".repeat(text.graphemes(true).count());
        Self {
            before_cursor: stars(&self.before_cursor),
            after_cursor: stars(&self.after_cursor),
        }
    }

    /// Inserts as much as there is room for, on one line and without control characters.
    pub fn insert(&mut self, text: &str) {
        let room = LONGEST.saturating_sub(self.text().chars().count());
        let flat = text.replace(char::is_whitespace, " ");
        let printable = flat.chars().filter(|&c| is_printable(c));
        self.before_cursor.extend(printable.take(room));
    }

    /// Obeys an editing key, and gives the text that it passed over or erased.
    ///
    /// `None` for any other key.
    pub fn edit(&mut self, key: Key) -> Option<String> {
        Some(match key {
            Key::Left => self.move_back_to(self.start_of_previous()),
            Key::Home => self.move_back_to(0),
            Key::Right => self.move_on_by(self.length_of_next()),
            Key::End => self.move_on_by(self.after_cursor.len()),
            Key::Backspace => self.before_cursor.split_off(self.start_of_previous()),
            Key::EraseWord => self.before_cursor.split_off(self.start_of_word()),
            Key::EraseToStart => self.before_cursor.split_off(0),
            Key::Delete => self.after_cursor.drain(..self.length_of_next()).collect(),
            _ => return None,
        })
    }

    fn move_back_to(&mut self, offset: usize) -> String {
        let passed = self.before_cursor.split_off(offset);
        self.after_cursor.insert_str(0, &passed);
        passed
    }

    fn move_on_by(&mut self, bytes: usize) -> String {
        let passed: String = self.after_cursor.drain(..bytes).collect();
        self.before_cursor.push_str(&passed);
        passed
    }

    fn start_of_previous(&self) -> usize {
        let previous = self.before_cursor.grapheme_indices(true).next_back();
        previous.map_or(0, |(start, _)| start)
    }

    fn length_of_next(&self) -> usize {
        self.after_cursor.graphemes(true).next().map_or(0, str::len)
    }

    fn start_of_word(&self) -> usize {
        let up_to_its_end = self.before_cursor.trim_end();
        up_to_its_end.rfind(' ').map_or(0, |space| space + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::{Key::*, *};

    #[test]
    fn each_editing_key_takes_whole_graphemes() {
        for (keys, expected) in [
            (&[Left][..], "ahoy Zoe\u{308}|👩‍👩‍👧"),
            (&[Left, Backspace], "ahoy Zo|👩‍👩‍👧"),
            (&[Left, Left, Delete], "ahoy Zo|👩‍👩‍👧"),
            (&[Left, EraseWord], "ahoy |👩‍👩‍👧"),
            (&[EraseWord, EraseWord], "|"),
            (&[Left, EraseToStart], "|👩‍👩‍👧"),
            (&[Home, Left, Backspace, Right], "a|hoy Zoe\u{308}👩‍👩‍👧"),
            (&[Home, End, Right, Delete], "ahoy Zoe\u{308}👩‍👩‍👧|"),
        ] {
            let mut field = TextField::holding("ahoy Zoe\u{308}👩‍👩‍👧".to_owned());
            for &key in keys {
                field.edit(key).unwrap();
            }
            field.insert("|");
            assert_eq!(field.text(), expected, "{keys:?}");
        }
    }
}
