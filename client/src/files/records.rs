//! Finished games, one file each.

use std::path::Path;

use jiff::Timestamp;

use super::{Home, local_time, newest_first, read, write};
use crate::{
    app::ListedRecord,
    fault::Fault,
    record::{Record, SIZE_LIMIT, Story},
};

/// How many the menu lists. Older ones still open by name.
const LISTED: usize = 100;

impl Home {
    /// Saves a record, unless the same game already has one.
    pub fn save_record(&self, mut record: Record) -> Result<(), Fault> {
        let name = format!(
            "{}-{}-{}.json",
            record.code,
            record.game,
            record.seat.index()
        );
        let path = self.data.join("records").join(name);
        if path.exists() {
            return Ok(());
        }
        record.finished_at = Some(Timestamp::now());
        write(
            &path,
            &serde_json::to_vec_pretty(&record).expect("records have only string keys"),
        )
    }

    pub fn records(&self) -> Vec<ListedRecord> {
        let list = |(_, path): (_, std::path::PathBuf)| {
            let game =
                load(&path).map(|(record, story)| (local_time(record.finished_at), story.ending));
            ListedRecord {
                game: game.ok(),
                path,
            }
        };
        newest_first(&self.data.join("records"))
            .into_iter()
            .take(LISTED)
            .map(list)
            .collect()
    }
}

pub fn read_record(path: &Path) -> Result<Story, Fault> {
    load(path).map(|(_, story)| story)
}

fn load(path: &Path) -> Result<(Record, Story), Fault> {
    let record = Record::read(&read(path, SIZE_LIMIT)?)
        .and_then(|record| record.story().map(|story| (record, story)));
    record.map_err(|flaw| Fault::Record(path.to_owned(), flaw))
}
