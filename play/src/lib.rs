//! One viewer's side of a game, for every front end.
//!
//! An [`Intent`], the link's [`News`] and the time go into a [`Play`], and [`Effect`]s come out. It
//! does no I/O, reads no clock, and knows no key, tap, file or socket. Its sentences carry facts:
//! where one should go on to say what to press, it asks the front end for a [`Hint`].

mod captain;
mod effect;
mod intent;
mod invite;
mod live;
pub mod narrate;
mod password;
mod past;
pub mod pasted;
mod pending;
pub mod presets;
mod seat;
pub mod sound;
#[cfg(test)]
mod tests;
mod tournament;
mod typed_text;
mod typing;
mod voice;

pub use self::{
    captain::Captain,
    effect::{Announcement, Effect, Tone},
    intent::{Ability, Heading, Intent, Line, Question, Report},
    invite::{Invite, Reach, qr_code},
    live::{Bookmark, Contact, FirstLayout, News, Opening, Play, Preview},
    narrate::{Narrator, Sight},
    password::PasswordOffer,
    past::{
        Appraisal, BadRecord, Conquest, GameResult, KeyShot, Record, Recount, Review, ReviewIntent,
        Story, Tally,
    },
    pending::{Move, Pending, Position},
    seat::{
        Entrance, EntranceNews, Inquiry, LostSeat, Partner, Rejection, Removal, Retention,
        SavedSeat, SeatLife, SeatRow, SeatState, SharedSeats,
    },
    sound::{Cue, Sound},
    tournament::{Bulletin, Hall, Place, Sheet},
    typed_text::read_text,
    typing::{CellKey, CellOutcome, Typed},
    voice::{Hint, Preferences, Voice},
};
