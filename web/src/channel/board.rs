//! The part of a frame that draws the grids: their cells, their ships, and where a ship may lie.

use battleship_protocol::{Cell, Direction};
use serde::Serialize;

use super::BoardSide;
#[cfg(test)]
use super::ts;

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardChange {
    pub side: BoardSide,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub caption: Option<Caption>,
    /// Each ship, or `None` for one that is as it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub fleet: Option<Vec<Option<ShipInfo>>>,
    pub cells: Vec<CellChange>,
    /// Where the latest shot at this grid fell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub last: Option<Cell>,
    /// In a review: the cell that would have been the best shot.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub best: Option<Cell>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caption {
    /// The grid's accessible name, which holds its owner's nick.
    pub name: String,
    /// What a blank cell is called.
    pub blank: String,
}

/// One ship of a fleet, as far as the viewer knows it.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShipInfo {
    /// Which drawing it gets.
    pub class: &'static str,
    pub length: u8,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub at: Option<Cell>,
    #[cfg_attr(test, ts(as = "ts::Direction"))]
    pub dir: Direction,
    pub sunk: bool,
}

/// A cell, its look, what it is called after its name, and in a review its heat from 0 to 9.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellChange(
    #[cfg_attr(test, ts(as = "String"))] pub Cell,
    pub CellLook,
    pub String,
    pub Option<u8>,
);

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum CellLook {
    Water,
    RuledOut,
    Miss,
    Ship,
    Hit,
    Sunk,
}

/// Where each ship of the draft could lie, sent ahead so that dragging and turning never wait.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Placements {
    pub ships: Vec<ShipPlacements>,
    /// What the characters of the masks stand for, from `#`.
    pub legend: Vec<Verdict>,
    /// What a legal place is called.
    pub free: String,
}

/// One ship, lying across and lying down.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShipPlacements {
    pub h: Lie,
    pub v: Lie,
}

/// One ship, in one direction.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lie {
    /// How many columns and rows it covers.
    pub span: [u8; 2],
    /// A letter for each cell that it could start from, in reading order.
    pub mask: String,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Verdict {
    /// It may lie there. Turning it then moves its first cell this far, in reading order.
    Fits(i16),
    /// Why it may not.
    Misfit(String),
}
