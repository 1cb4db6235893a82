//! Finished games, one file each.

use std::path::{Path, PathBuf};

use battleship_play::{Record, Story};
use battleship_protocol::View;
use jiff::Timestamp;

use super::{Home, disk};
use crate::fault::Fault;

/// How many the menu lists. Older ones still open by name.
const LISTED: usize = 100;

/// A record that the menu offers to review.
#[derive(Debug, Clone)]
pub struct ListedRecord {
    pub path: PathBuf,
    /// When it ended, and its last view. `None` if it cannot be read.
    pub ending: Option<(String, View)>,
}

impl Home {
    /// Saves a record, unless the same ending already has one. Says whether it was new.
    pub fn save_record(&self, mut record: Record) -> Result<bool, Fault> {
        let folder = self.data_folder.join("records");
        let mut path = folder.join(format!("{}.json", record.name()));
        if holds_another_ending(&path, &record) {
            path = folder.join(format!("{}.json", record.name_with_ending()));
        }
        if path.exists() {
            return Ok(false);
        }
        record.finished_at = Some(Timestamp::now());
        disk::write(&path, record.write().as_bytes())?;
        Ok(true)
    }

    /// The latest records, newest first.
    pub fn records(&self) -> Vec<ListedRecord> {
        let paths = disk::newest_first(&self.data_folder.join("records"));
        paths.into_iter().take(LISTED).map(listing).collect()
    }
}

pub fn read_record(path: &Path) -> Result<Story, Fault> {
    let (_record, story) = load(path)?;
    Ok(story)
}

fn holds_another_ending(path: &Path, record: &Record) -> bool {
    load(path).is_ok_and(|(kept, _)| kept.name_with_ending() != record.name_with_ending())
}

fn listing(path: PathBuf) -> ListedRecord {
    let loaded = load(&path).ok();
    let ending = loaded.map(|(record, story)| (disk::local_time(record.finished_at), story.ending));
    ListedRecord { path, ending }
}

fn load(path: &Path) -> Result<(Record, Story), Fault> {
    let fault = |flaw| Fault::Record(path.to_owned(), flaw);
    let bytes = disk::read(path, Record::SIZE_LIMIT)?;
    let record = Record::read(&bytes).map_err(fault)?;
    let story = record.story().map_err(fault)?;
    Ok((record, story))
}
