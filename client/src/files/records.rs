//! Finished games, one file each.

use std::path::{Path, PathBuf};

use battleship_play::{BadRecord, Record, Story, Tally};
use battleship_protocol::{History, PastGame};
use jiff::Timestamp;

use super::{disk, tally};
use crate::fault::Fault;

/// How many the menu lists. Older ones still open by name.
const LISTED: usize = 100;

/// A record that the menu offers to review.
#[derive(Debug, Clone)]
pub struct ListedRecord {
    pub path: PathBuf,
    /// When it ended, and the record. `None` if it cannot be read.
    pub ending: Option<(String, Record)>,
}

/// The records, and the index of their results.
#[derive(Clone)]
pub struct RecordFolder {
    path: PathBuf,
    index_file: PathBuf,
}

impl RecordFolder {
    pub(super) fn at(path: PathBuf, index_file: PathBuf) -> Self {
        Self { path, index_file }
    }

    pub fn tally(&self) -> Tally {
        tally::count(&self.path, &self.index_file)
    }

    /// How the player played their latest games on a grid of this size.
    pub fn history(&self, size: u8) -> History {
        let paths = disk::newest_first(&self.path).into_iter().take(LISTED);
        let played = paths.filter_map(|path| load(&path).ok()?.as_played());
        let on_grid = played.filter(|game| game.rules().size() == size);
        let latest: Vec<PastGame> = on_grid.take(History::GAMES).collect();
        latest.into_iter().rev().collect()
    }

    /// Saves a record, unless the same ending already has one. Says whether it was new.
    pub fn save(&self, mut record: Record) -> Result<bool, Fault> {
        let path = self
            .path
            .join(format!("{}.json", record.name_with_ending()));
        if path.exists() || self.has_under_released_name(&record) {
            return Ok(false);
        }
        record.finished_at.get_or_insert_with(Timestamp::now);
        disk::write(&path, record.write().as_bytes())?;
        // The files' times order the list.
        if let Some(ended) = record.finished_at.and_then(|it| it.try_into().ok()) {
            disk::set_written_at(&path, ended);
        }
        Ok(true)
    }

    /// Release 21f7517 left the ending out of a file's name. Such a file is read, but never written.
    fn has_under_released_name(&self, record: &Record) -> bool {
        let path = self.path.join(format!("{}.json", record.name()));
        load(&path).is_ok_and(|kept| kept.name_with_ending() == record.name_with_ending())
    }

    /// The latest records, newest first.
    pub fn list(&self) -> Vec<ListedRecord> {
        let paths = disk::newest_first(&self.path);
        paths.into_iter().take(LISTED).map(listing).collect()
    }
}

pub fn read_record(path: &Path) -> Result<Story, Fault> {
    let story = load(path)?.story();
    story.map_err(|flaw| Fault::Record(path.to_owned(), flaw))
}

fn listing(path: PathBuf) -> ListedRecord {
    let is_sound = |record: &Record| matches!(record.story(), Ok(_) | Err(BadRecord::NoShots));
    let record = load(&path).ok().filter(is_sound);
    let ending = record.map(|record| (disk::local_time(record.finished_at), record));
    ListedRecord { path, ending }
}

fn load(path: &Path) -> Result<Record, Fault> {
    let bytes = disk::read(path, Record::SIZE_LIMIT)?;
    Record::read(&bytes).map_err(|flaw| Fault::Record(path.to_owned(), flaw))
}
