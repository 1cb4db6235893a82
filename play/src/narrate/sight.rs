use battleship_protocol::{Cell, Mark, Seat, View};

/// What a viewer sees in a cell. A ship is known by its index, if the viewer knows which it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Untried,
    /// It cannot hold a ship, since ships may not touch.
    RuledOut,
    Miss,
    Ship(usize),
    Hit(Option<usize>),
    Sunk(Option<usize>),
}

impl Sight {
    pub fn of(view: &View, owner: Seat, cell: Cell) -> Self {
        let Some(player) = view.player(owner) else {
            return Self::Untried;
        };
        let is_own_grid = view.seat == Some(owner);
        match (player.grid.mark(cell), player.ship_at(&view.rules, cell)) {
            (Mark::Miss, _) => Self::Miss,
            (Mark::Hit, ship) => Self::Hit(ship),
            (Mark::Sunk, ship) => Self::Sunk(ship),
            (Mark::Untried, Some(ship)) => Self::Ship(ship),
            (Mark::Untried, None) if is_own_grid => Self::Untried,
            (Mark::Untried, None) if player.grid.rules_out(&view.rules, cell) => Self::RuledOut,
            (Mark::Untried, None) => Self::Untried,
        }
    }

    /// The ship that the viewer knows to be there.
    pub fn ship(self) -> Option<usize> {
        match self {
            Self::Ship(ship) => Some(ship),
            Self::Hit(ship) | Self::Sunk(ship) => ship,
            Self::Untried | Self::RuledOut | Self::Miss => None,
        }
    }
}
