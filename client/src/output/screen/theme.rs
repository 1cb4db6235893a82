//! Symbols and colours. Nothing is told by colour alone.

use battleship_play::{Sight, Tone};
use ratatui::style::{Color, Modifier, Style};

/// Whatever has a colour has its own background too, so it reads on dark and light terminals alike.
pub mod ink {
    use ratatui::style::Color::{self, Indexed};

    pub const SEA: [Color; 2] = [Indexed(25), Indexed(26)];
    pub const SHADE: Color = Indexed(17);
    pub const FOAM: Color = Indexed(117);
    pub const SPLASH: Color = Indexed(116);
    pub const SHADOW: Color = Indexed(236);
    pub const FLARE: Color = Indexed(127);
    pub const WHITE: Color = Indexed(231);
    pub const BLACK: Color = Indexed(16);
    /// Ships that touch have different ones.
    pub const HULLS: [Color; 4] = [Indexed(248), Indexed(180), Indexed(108), Indexed(182)];
    pub const SLATE: Color = Indexed(240);
    pub const FIRE: Color = Indexed(160);
    pub const WRECK: Color = Indexed(52);
    /// The same as [`HULLS`], for sunk ships.
    pub const WRECKS: [Color; 4] = [WRECK, Indexed(94), Indexed(53), Indexed(58)];
    pub const EMBER: Color = Indexed(209);
    pub const GOLD: Color = Indexed(220);
    pub const GREEN: Color = Indexed(28);
    pub const HEAT: [Color; 10] = [
        Indexed(17),
        Indexed(19),
        Indexed(55),
        Indexed(90),
        Indexed(125),
        Indexed(160),
        Indexed(166),
        Indexed(208),
        Indexed(214),
        Indexed(226),
    ];
}

/// What the terminal can show.
#[derive(Debug, Clone, Copy)]
pub struct Theme {
    pub colour: bool,
    /// It has only the eight basic colours.
    pub few_colours: bool,
    pub unicode: bool,
}

/// How one cell of a grid looks.
#[derive(Clone, Copy)]
pub struct Look {
    pub symbol: char,
    pub ink: Color,
    /// `None` is the open sea.
    pub fill: Option<Color>,
}

impl Theme {
    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.unicode { unicode } else { ascii }
    }

    /// Plain where there is no colour.
    pub fn paint(self, ink: Color, fill: Color) -> Style {
        if self.colour {
            Style::new().fg(ink).bg(fill)
        } else {
            Style::new()
        }
    }

    /// Stands out with or without colour.
    pub fn loud(self, ink: Color, fill: Color) -> Style {
        let style = if self.colour {
            self.paint(ink, fill)
        } else {
            Style::new().add_modifier(Modifier::REVERSED)
        };
        style.add_modifier(Modifier::BOLD)
    }

    pub fn tone(self, tone: Tone) -> Style {
        // Mid tones, which hold up on black and on white.
        match tone {
            _ if !self.colour => Style::new(),
            Tone::Plain => Style::new(),
            Tone::Good => Style::new().fg(Color::Indexed(34)),
            Tone::Bad => Style::new().fg(Color::Indexed(202)),
            Tone::Chat => Style::new().fg(Color::Indexed(33)),
        }
    }

    pub fn look(self, sight: Sight) -> Look {
        let (unicode, ascii, ink, fill) = match sight {
            Sight::Untried => ('·', '.', ink::FOAM, None),
            Sight::RuledOut => ('-', '-', ink::HULLS[0], Some(ink::SHADOW)),
            Sight::Miss => ('○', 'o', ink::SHADE, Some(ink::SPLASH)),
            Sight::Ship(_) => ('■', '@', ink::SHADOW, Some(ink::HULLS[0])),
            Sight::Hit(_) => ('X', 'X', ink::WHITE, Some(ink::FIRE)),
            Sight::Sunk(_) => ('#', '#', ink::EMBER, Some(ink::WRECK)),
        };
        Look {
            symbol: self.pick(unicode, ascii),
            ink,
            fill,
        }
    }

    pub fn shot_marker(self) -> Style {
        self.paint(ink::WHITE, ink::FLARE)
            .add_modifier(Modifier::BOLD)
    }

    /// A look outside a grid, as in a legend.
    pub fn swatch(self, look: Look) -> Style {
        self.paint(look.ink, look.fill.unwrap_or(ink::SEA[0]))
    }
}
