//! Redraws a finished frame in the eight colours that every colour terminal has.

use ratatui::{
    buffer::Buffer,
    style::{Color, Modifier},
};

use super::theme::ink;

pub fn repaint(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        // Such terminals show dim text as black, on a background that is often black too.
        cell.modifier.remove(Modifier::DIM);
        cell.fg = basic(cell.fg);
        cell.bg = basic(cell.bg);
        if cell.fg == cell.bg && cell.bg != Color::Reset {
            cell.fg = if cell.bg == Color::Gray {
                Color::Black
            } else {
                Color::Gray
            };
        }
        // Bold makes black grey.
        if cell.fg == Color::Black {
            cell.modifier.remove(Modifier::BOLD);
        }
    }
}

fn basic(colour: Color) -> Color {
    let Color::Indexed(index) = colour else {
        return colour;
    };
    match colour {
        ink::BLACK | ink::SHADOW | ink::SLATE => Color::Black,
        ink::WHITE => Color::Gray,
        ink::FOAM | ink::SPLASH => Color::Cyan,
        ink::EMBER => Color::Yellow,
        _ if ink::SEA.contains(&colour) => Color::Blue,
        _ if colour == ink::HULLS[0] => Color::Gray,
        _ => nearest(index),
    }
}

/// For one of the 6 by 6 by 6 cube of colours: the primaries that are strong in it.
fn nearest(index: u8) -> Color {
    let place = index.saturating_sub(16);
    let levels = [place / 36, place / 6 % 6, place % 6];
    let strongest = levels.into_iter().max().unwrap_or(0);
    match levels.map(|level| 4 * level >= 3 * strongest) {
        [true, false, false] => Color::Red,
        [false, true, false] => Color::Green,
        [false, false, true] => Color::Blue,
        [true, true, false] => Color::Yellow,
        [true, false, true] => Color::Magenta,
        [false, true, true] => Color::Cyan,
        _ => Color::Gray,
    }
}
