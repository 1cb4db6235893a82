//! What goes into the app, and what comes out.

use std::path::PathBuf;

use battleship_play::{
    Conquest, Cue, LostSeat, News, PasswordOffer, Place, Record, Removal, SavedSeat, Story, Tally,
};
use battleship_protocol::{
    Cell, ErrorCode, Nick, Password, Request, Seat, Token, TournamentState, Update,
};

use crate::{
    address::MovedSeat,
    fault::Fault,
    files::{ListedRecord, ListedSeat},
    input::{Gesture, Key},
    settings::Setting,
    visit::{SharedAddress, VisitPlan},
};

/// How the player is reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Keys in, the full screen out.
    Screen,
    /// Keys in, lines out.
    Plain,
    /// Lines in, lines out.
    Lines,
}

/// What the program opens with.
#[derive(Debug, Clone, PartialEq)]
pub enum FirstScreen {
    MainMenu,
    Settings,
    Records,
    Review(PathBuf),
    Game(VisitPlan),
}

/// How the program ends.
#[derive(Debug, Clone, PartialEq)]
pub enum Exit {
    Quietly,
    /// With success, and this on standard output.
    Saying(String),
    /// With failure, and this on standard error.
    Failing(String),
}

/// Something on the screen that the mouse can use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A cell of this player's grid.
    Cell(Seat, Cell),
    /// The menu's row with this index.
    Row(usize, RowPart),
    /// A key, named at the foot of the screen.
    Key(Key),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowPart {
    Label,
    /// The arrow before the row's value.
    Less,
    /// The value, and the arrow after it.
    More,
}

#[derive(Debug)]
pub enum AppInput {
    /// It comes once, before any key.
    Start(FirstScreen),
    Key(Key),
    /// A piped line.
    Line(String),
    Paste(String),
    /// With what the pointer was on.
    Mouse(Gesture, Option<Target>),
    /// The time from [`super::App::wake_at`] has come.
    Tick,
    /// The link has entered the room, for the first time or after a drop.
    Attached(Box<Arrival>),
    /// Anything else from the link.
    News(News),
    /// The visit is to a tournament, which stands so. From now on, `Attached` and `News` are of its games.
    Tournament(Box<TournamentState>),
    /// Anything else from the tournament's link.
    TournamentTrouble(News),
    /// The visit could not begin, or cannot go on.
    VisitFailed(Fault),
    /// The same for one of a tournament's games, while the link to the tournament holds.
    GameFailed(Fault),
    /// The same, where a server refused a new game, with what it was offered as its password.
    CreateRefused(ErrorCode, PasswordOffer),
    /// The visit did not begin, and will not unless the player agrees.
    SeatMoved(MovedSeat),
    /// The room that the player tried to join is full. These of its seats can be asked for.
    RoomFull(Vec<LostSeat>),
    /// The opponent has yet to answer the request for a seat. This comes again and again.
    SeatAwaited,
    /// For the main menu. It comes just before `Seats`.
    Conquests(Vec<Conquest>),
    /// The answer to [`AppEffect::ListSeats`].
    Seats(Vec<ListedSeat>),
    /// What a server has said of some seats. One may be new to the list, or no longer belong there.
    SeatNews(Vec<ListedSeat>),
    /// The same, in answer to [`AppEffect::RemoveSeat`].
    SeatRemoved(Vec<ListedSeat>),
    /// The answer to [`AppEffect::LoadTally`].
    Tally(Tally),
    /// The record of the game with this number was new, and this tally ends with it.
    Counted {
        game: u32,
        tally: Tally,
    },
    /// The answer to [`AppEffect::ListRecords`].
    Records(Vec<ListedRecord>),
    /// The answer to [`AppEffect::LoadRecord`].
    Story(Result<Box<Story>, Fault>),
    /// Something that the player should know, which does not end the game.
    Warning(Fault),
}

/// All that it takes to begin playing in a room.
#[derive(Debug)]
pub struct Arrival {
    /// Its event is `attached`.
    pub update: Update,
    /// `None` for a solo game.
    pub address: Option<SharedAddress>,
    /// With how far the player had got at their last visit. `None` for a spectator.
    pub seat: Option<SavedSeat>,
    /// For random fleets.
    pub seed: u64,
}

#[derive(Debug, PartialEq)]
pub enum AppEffect {
    /// Outside the full screen: lines to write at once.
    Print(String),
    Speak(String),
    /// Stop speaking, and forget what was still to say.
    Hush,
    Sound(Cue),
    /// With the nick for a new seat, and the server's password if it has just been typed.
    OpenVisit(VisitPlan, Nick, Option<Password>),
    Send(Request),
    SendToTournament(Request),
    /// Leaves the tournament's game that the player was in, and enters any that this names.
    GoTo(Place),
    CloseVisit {
        failed: bool,
    },
    /// Save this setting's present value.
    Remember(Setting),
    SaveRecord(Box<Record>),
    ListSeats,
    RemoveSeat(Token, Removal),
    ListRecords,
    LoadTally,
    LoadRecord(PathBuf),
    /// The effects that come with it are still carried out.
    Quit(Exit),
}
