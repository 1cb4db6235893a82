//! The game itself, apart from how it travels or is stored.

pub mod battle;
pub mod berths;
pub mod cell;
pub mod cell_set;
pub mod fleet;
pub mod grid;
mod layout;
pub mod odds;
pub mod options;
mod packing;
pub mod ship;
pub mod symmetry;
#[cfg(test)]
pub mod tests;
