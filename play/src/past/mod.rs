//! Finished games: their record, its playing through, and the review of each shot.

mod luck;
mod record;
mod review;
mod review_words;
mod story;

pub use self::{
    record::{BadRecord, Record},
    review::{Appraisal, Review, ReviewIntent},
    story::Story,
};
