//! An invitation's QR code, in half blocks: two squares to a character, dark on light.

use battleship_play::{Invite, Reach, qr_code};
use ratatui::layout::{Position, Rect, Size};

use super::{Theme, canvas::Canvas, theme::ink};

/// The light squares around a code. The standard asks for the most, and cameras manage the least.
const MARGINS: [usize; 4] = [4, 3, 2, 1];

pub struct QrPicture {
    /// Rows of dark squares.
    squares: Vec<Vec<bool>>,
    margin: usize,
}

impl QrPicture {
    /// `None` if it does not fit, cannot be drawn dark on light, or would lead a phone nowhere.
    pub fn fitting(invite: &Invite, theme: Theme, room: Size) -> Option<Self> {
        if !theme.colour || !theme.unicode || invite.reach == Reach::ThisComputer {
            return None;
        }
        let squares = qr_code(&invite.link)?;
        let most = usize::from(room.width).min(2 * usize::from(room.height));
        let fits = |margin: &usize| squares.len() + 2 * margin <= most;
        let margin = MARGINS.into_iter().find(fits)?;
        Some(Self { squares, margin })
    }

    pub fn size(&self) -> Size {
        let side = (self.squares.len() + 2 * self.margin) as u16;
        Size::new(side, side.div_ceil(2))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, corner: Position) {
        let style = canvas.theme.paint(ink::BLACK, ink::WHITE);
        for Position { x, y } in Rect::from((Position::ORIGIN, self.size())).positions() {
            let symbol = match (self.is_dark(x, 2 * y), self.is_dark(x, 2 * y + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            };
            canvas.put(corner.x + x, corner.y + y, symbol, style);
        }
    }

    /// Counted from the margin's corner.
    fn is_dark(&self, x: u16, y: u16) -> bool {
        let inside = |along: u16| usize::from(along).checked_sub(self.margin);
        let row = inside(y).and_then(|y| self.squares.get(y));
        let square = inside(x).and_then(|x| row?.get(x));
        square == Some(&true)
    }
}
