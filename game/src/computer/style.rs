//! The ways in which people like to lay a fleet out.

use std::sync::OnceLock;

use battleship_protocol::{Direction, Rules, Ship};

const SIDE: usize = *Rules::SIZES.end() as usize;
const LONGEST_SHIP: u8 = 6;

/// The share of ships that break their fleet's style. It keeps a last ship from hiding against it.
const STRAYS: f32 = 0.2;

#[derive(Clone, Copy)]
enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

#[derive(Clone, Copy)]
enum Style {
    /// What Shuffle gives. It puts few ships on an edge.
    Random,
    /// Any cell is as likely as any other.
    Even,
    AlongEdges,
    TouchingEdges,
    Middle,
    Corners,
    Parallel(Direction),
    /// Each ship has an end at this edge.
    Moored(Edge),
    Near(Edge),
    Huddled(Edge, Edge),
}

/// Each style, and how common it is taken to be. `Even` must stay second.
const STYLES: [(Style, f32); 20] = {
    use {Edge::*, Style::*};
    [
        (Random, 0.44),
        (Even, 0.26),
        (AlongEdges, 0.04),
        (TouchingEdges, 0.04),
        (Middle, 0.02),
        (Corners, 0.04),
        (Parallel(Direction::Horizontal), 0.02),
        (Parallel(Direction::Vertical), 0.02),
        (Moored(Left), 0.01),
        (Moored(Right), 0.01),
        (Moored(Top), 0.01),
        (Moored(Bottom), 0.01),
        (Near(Left), 0.01),
        (Near(Right), 0.01),
        (Near(Top), 0.01),
        (Near(Bottom), 0.01),
        (Huddled(Left, Top), 0.01),
        (Huddled(Right, Top), 0.01),
        (Huddled(Left, Bottom), 0.01),
        (Huddled(Right, Bottom), 0.01),
    ]
};

impl Style {
    /// Only the ratio between two berths of one ship has a meaning.
    fn liking(self, gaps: &Gaps) -> f32 {
        let only_if = |holds: bool| f32::from(u8::from(holds));
        let fading = |rate: f32, gap: u8| rate.powi(gap.into());
        match self {
            Self::Random => 1.0,
            Self::Even => {
                (1.0 + only_if(gaps.beside() == 0)) * (1.0 + only_if(gaps.ahead() == 0) / 2.0)
            }
            Self::AlongEdges => only_if(gaps.beside() == 0),
            Self::TouchingEdges => only_if(gaps.beside() == 0 || gaps.ahead() == 0),
            Self::Middle => only_if(gaps.beside() >= 2) * (0.02 + only_if(gaps.ahead() >= 1)),
            Self::Corners => fading(0.35, gaps.beside() + gaps.ahead()),
            Self::Parallel(dir) => only_if(gaps.lies(dir)),
            Self::Moored(edge) => only_if(gaps.points_at(edge) && gaps.to(edge) == 0),
            Self::Near(edge) => fading(0.6, gaps.to(edge)),
            Self::Huddled(one, other) => fading(0.6, gaps.to(one) + gaps.to(other)),
        }
    }
}

/// The water between a ship and each edge of its grid.
struct Gaps {
    by_edge: [u8; 4],
    /// `None` for a ship of one cell.
    dir: Option<Direction>,
}

impl Gaps {
    fn of(ship: Ship, length: u8, size: u8) -> Self {
        let first = ship.at;
        let last = ship.cells(length).last().unwrap_or(first);
        let right = size - 1 - last.col();
        let bottom = size - 1 - last.row();
        Self {
            by_edge: [first.col(), right, first.row(), bottom],
            dir: (length > 1).then_some(ship.dir),
        }
    }

    fn to(&self, edge: Edge) -> u8 {
        self.by_edge[edge as usize]
    }

    fn lies(&self, dir: Direction) -> bool {
        self.dir.is_none_or(|own| own == dir)
    }

    fn points_at(&self, edge: Edge) -> bool {
        match edge {
            Edge::Left | Edge::Right => self.lies(Direction::Horizontal),
            Edge::Top | Edge::Bottom => self.lies(Direction::Vertical),
        }
    }

    /// To the nearer edge that it points at.
    fn ahead(&self) -> u8 {
        self.nearest(self.dir.unwrap_or_default())
    }

    /// To the nearer edge that it runs along.
    fn beside(&self) -> u8 {
        match self.dir {
            Some(Direction::Horizontal) => self.nearest(Direction::Vertical),
            Some(Direction::Vertical) => self.nearest(Direction::Horizontal),
            None => self.ahead().min(self.nearest(Direction::Vertical)),
        }
    }

    fn nearest(&self, looking: Direction) -> u8 {
        match looking {
            Direction::Horizontal => self.to(Edge::Left).min(self.to(Edge::Right)),
            Direction::Vertical => self.to(Edge::Top).min(self.to(Edge::Bottom)),
        }
    }
}

/// A style, worked out for one size of grid.
pub struct Chart {
    /// The share of players who are taken to have this style.
    pub popularity: f32,
    /// By [`Slot`].
    chances: Vec<f32>,
}

impl Chart {
    /// One for each style. They are made when a grid of this size is first played on.
    pub fn all(size: u8) -> &'static [Self] {
        static BY_SIZE: [OnceLock<Vec<Chart>>; SIDE + 1] = [const { OnceLock::new() }; _];
        let draw = |(style, popularity)| Self::new(style, popularity, size);
        BY_SIZE[usize::from(size)].get_or_init(|| STYLES.map(draw).into())
    }

    /// The chart of a player who favours no cell.
    pub fn even(size: u8) -> &'static Self {
        &Self::all(size)[1]
    }

    fn new(style: Style, popularity: f32, size: u8) -> Self {
        let strays = match style {
            Style::Random => 0.0,
            _ => STRAYS,
        };
        let mut chances = vec![0.0; usize::from(LONGEST_SHIP) * SIDE * SIDE * 2];
        for length in 1..=LONGEST_SHIP {
            for (style, share) in [(style, 1.0 - strays), (Style::Even, strays)] {
                let liking = |ship| style.liking(&Gaps::of(ship, length, size));
                let total: f32 = Ship::all(length, size).map(liking).sum();
                for ship in Ship::all(length, size) {
                    chances[Slot::of(ship, length).0] += share * liking(ship) / total;
                }
            }
        }
        Self {
            popularity,
            chances,
        }
    }

    /// The chance that a ship is put just there. It is never 0 for one that fits.
    pub fn chance(&self, slot: Slot) -> f32 {
        self.chances[slot.0]
    }
}

/// A number for each length and berth. A ship of one cell has the same whichever way it is turned.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(usize);

impl Slot {
    pub fn of(ship: Ship, length: u8) -> Self {
        let is_upright = length > 1 && ship.dir == Direction::Vertical;
        let layer = usize::from(length - 1) * 2 + usize::from(is_upright);
        Self((layer * SIDE + usize::from(ship.at.row())) * SIDE + usize::from(ship.at.col()))
    }

    /// Its ship's length, less 1.
    pub fn class(self) -> usize {
        self.0 / (2 * SIDE * SIDE)
    }
}
