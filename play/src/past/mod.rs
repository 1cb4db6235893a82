//! Finished games: their record, its playing through, the review of each shot, and their tally.

mod conquest;
mod key_shots;
mod luck;
mod record;
mod recount;
mod result;
mod review;
mod review_words;
mod story;
mod tally;
mod tally_words;

pub use self::{
    conquest::Conquest,
    key_shots::KeyShot,
    record::{BadRecord, Record},
    recount::Recount,
    result::GameResult,
    review::{Appraisal, Review, ReviewIntent},
    story::Story,
    tally::Tally,
};
