//! The browser front end: the page, and what stands behind each of its open tabs.
//!
//! The page is thin. For each tab, the server runs a [`Tab`], which holds one `Play` and sends the
//! page what to present, already worded. A [`Tab`] does no I/O, and reaches a room only by the
//! protocol's messages, so it knows no more than any other client does.

mod channel;
mod picture;
mod site;
mod tab;
#[cfg(test)]
mod tests;

pub use self::{
    channel::{Junk, PageMessage},
    site::{PageIdentity, Website, notification},
    tab::{Cost, Tab, TabInput, TabOutput},
};
