//! Getting into a room or a tournament, and back into it whenever the link or the server's store has failed.

use std::time::{Duration, Instant};

use battleship_protocol::{
    AskSeat, ClientMessage, Code, Create, CreateTournament, ErrorCode, Event, Join, JoinTournament,
    Limit, Nick, Refusal, Request, Seat, ServerMessage, Status, StatusQuery, TournamentState, View,
    Watch, WatchTournament,
};
use battleship_words::{Words, say};

use super::{SavedSeat, SeatState};
use crate::{News, Place, Record, narrate, tournament::PAUSE_MS};

/// The pause before greeting again a server that could not store a move.
const REJOIN_AFTER: Duration = Duration::from_secs(1);

/// The time between two tries of a seat that has been asked for.
const TRY_SEAT_EVERY: Duration = Duration::from_secs(2);

/// Every message of a connection to a room goes through it.
///
/// Send [`Entrance::greet`] on each new connection, and whenever [`Entrance::greet_at`] comes.
pub struct Entrance {
    /// What must be answered with a status before the greeting may go.
    first: Option<ClientMessage>,
    greeting: ClientMessage,
    greet_at: Option<Instant>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// The token has never been in the room.
    Stranger,
    /// The same, and the room is full. The status that is awaited shows who is away.
    LookingIn,
    /// The token has been in the room, but not during this visit.
    Returning,
    /// It last found the game with this number there.
    Entered(u32),
}

/// What a message from the server comes to.
#[derive(Debug, Clone)]
pub enum EntranceNews {
    /// For the play. The first is the `attached` update that it opens with.
    Room(News),
    /// The code is a tournament's. This is for its [`Hall`](crate::Hall), which the first one opens.
    Tournament(Box<TournamentState>),
    /// One of the room's earlier games, or of the tournament's, for the front end to save.
    Record {
        record: Box<Record>,
        /// The number of the game that is being played.
        current: u32,
    },
    /// The opponent has yet to say whether the seat may be had. This comes again and again.
    Waiting,
    /// The player is not in the room, and trying again will not help at once.
    TurnedAway(Rejection),
    /// The same, for a room that is full. The player may be one of these, who are away.
    Full(Vec<LostSeat>),
}

/// Why a player is not in a room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rejection {
    Refused(ErrorCode),
    /// They have been in it, so it is no use checking their invitation.
    RoomGone,
    /// The token of their private link opens no seat.
    DeadLink,
    /// They asked for the seat of a player who is there.
    SeatInUse,
    /// They were `rate_limited`, by this limit.
    Limited(Limit),
    /// A tournament wants a name, and they gave none.
    Nameless,
}

impl Rejection {
    /// For a refusal that ends a connection, wherever its player had got to.
    pub fn parting(refusal: &Refusal) -> Self {
        match (refusal.code, refusal.limit) {
            (ErrorCode::RateLimited, Some(limit)) => Self::Limited(limit),
            (ErrorCode::UnknownCode, _) => Self::RoomGone,
            (code, _) => Self::Refused(code),
        }
    }

    pub fn code(self) -> ErrorCode {
        match self {
            Self::Refused(code) => code,
            Self::RoomGone | Self::DeadLink => ErrorCode::UnknownCode,
            Self::SeatInUse => ErrorCode::NotAbsent,
            Self::Limited(_) => ErrorCode::RateLimited,
            Self::Nameless => ErrorCode::BadNick,
        }
    }

    pub fn text(self, words: &Words) -> String {
        match self {
            Self::Refused(code) => narrate::refusal(words, code),
            Self::RoomGone => narrate::eviction(words, self.code()),
            Self::DeadLink => say!(words, "seat-link-dead"),
            Self::SeatInUse => say!(words, "seat-is-in-use"),
            Self::Limited(limit) => narrate::limit_reached(words, limit),
            Self::Nameless => say!(words, "refused-nameless"),
        }
    }
}

/// A seat that can be asked for.
#[derive(Debug, Clone, PartialEq)]
pub struct LostSeat {
    pub seat: Seat,
    pub nick: Nick,
    /// Who would be asked.
    pub opponent: Nick,
}

impl LostSeat {
    /// The seats of people who are away, and whose opponent is a person.
    pub fn all_in(status: &Status) -> Vec<Self> {
        let lost = |seat: Seat| {
            let player = status.players.get(seat.index())?;
            let opponent = status.players.get(seat.other().index())?;
            (!player.online && opponent.computer.is_none()).then(|| Self {
                seat,
                nick: player.nick.clone(),
                opponent: opponent.nick.clone(),
            })
        };
        Seat::BOTH.into_iter().filter_map(lost).collect()
    }
}

impl Entrance {
    fn new(greeting: ClientMessage, stage: Stage) -> Self {
        Self {
            first: None,
            greeting,
            greet_at: None,
            stage,
        }
    }

    pub fn to_watch(code: Code) -> Self {
        Self::new(ClientMessage::Watch(Watch::new(code)), Stage::Stranger)
    }

    pub fn to_create(create: Create) -> Self {
        Self::new(ClientMessage::Create(create), Stage::Stranger)
    }

    pub fn to_organise(create: CreateTournament) -> Self {
        Self::new(ClientMessage::CreateTournament(create), Stage::Stranger)
    }

    /// Into one of a tournament's games, for the follower with this seat. `None` if the place is no room.
    pub fn to_place(place: Place, seat: Option<&SavedSeat>) -> Option<Self> {
        let greeting = match place {
            Place::Hall => return None,
            Place::Playing(code) => {
                ClientMessage::Join(Join::new(seat?.nick.clone(), seat?.token, code))
            }
            Place::Watching(code) => return Some(Self::to_watch(code)),
        };
        // The room is known to be there, so no failure of the link is a reason to give up.
        Some(Self::new(greeting, Stage::Entered(1)))
    }

    /// Only if the player `pressed` something is the seat taken from another device that has it.
    pub fn to_seat(seat: &SavedSeat, code: Code, pressed: bool) -> Self {
        let mut join = Join::new(seat.nick.clone(), seat.token, code);
        join.device = seat.device;
        join.resume = !pressed;
        let (first, stage) = match seat.life.state {
            SeatState::New => (None, Stage::Stranger),
            // A join with a wrong token would take the free seat, and a status cannot.
            SeatState::Moving => {
                let query = StatusQuery::new(code, Some(seat.token));
                (Some(ClientMessage::Status(query)), Stage::Stranger)
            }
            SeatState::Asking(wanted) => {
                let mut request = AskSeat::new(code, seat.token, wanted);
                request.device = seat.device;
                (Some(ClientMessage::AskSeat(request)), Stage::Stranger)
            }
            _ => (None, Stage::Returning),
        };
        let mut entrance = Self {
            first,
            ..Self::new(ClientMessage::Join(join), stage)
        };
        if seat.is_in_tournament() {
            entrance.turn_to_tournament(code);
        }
        entrance
    }

    /// Makes the greeting one for the tournament with this code.
    fn turn_to_tournament(&mut self, code: Code) {
        let mut join = match &self.greeting {
            ClientMessage::Watch(_) => {
                self.greeting = ClientMessage::WatchTournament(WatchTournament::new(code));
                return;
            }
            ClientMessage::Join(of_room) => {
                // What stands in for a missing name is none.
                let is_given = !narrate::usual_nicks().contains(&of_room.nick.to_string());
                let nick = is_given.then(|| of_room.nick.clone());
                let mut join = JoinTournament::new(nick, of_room.token, code);
                join.device = of_room.device;
                join.resume = of_room.resume;
                join
            }
            ClientMessage::CreateTournament(create) => {
                let mut join = JoinTournament::new(None, create.token, code);
                join.device = create.device;
                join
            }
            _ => return,
        };
        join.pause_ms = PAUSE_MS;
        self.greeting = ClientMessage::JoinTournament(join);
    }

    /// The room or the tournament. `None` until it has been created.
    pub fn code(&self) -> Option<Code> {
        match &self.greeting {
            ClientMessage::Join(join) => Some(join.code),
            ClientMessage::Watch(watch) => Some(watch.code),
            ClientMessage::JoinTournament(join) => Some(join.code),
            ClientMessage::WatchTournament(watch) => Some(watch.code),
            _ => None,
        }
    }

    pub fn has_entered(&self) -> bool {
        matches!(self.stage, Stage::Entered(_))
    }

    pub fn greet_at(&self) -> Option<Instant> {
        self.greet_at
    }

    pub fn greet(&mut self) -> Request {
        self.greet_at = None;
        Request::new(self.first.as_ref().unwrap_or(&self.greeting).clone())
    }

    /// `None` if there is nothing for the player in it.
    pub fn hear(&mut self, message: ServerMessage, now: Instant) -> Option<EntranceNews> {
        match message {
            ServerMessage::Update(update) => {
                if matches!(update.event, Event::Attached(_)) {
                    self.note_entry(&update.view);
                }
                let news = EntranceNews::Room(News::Update(update));
                self.has_entered().then_some(news)
            }
            ServerMessage::Record(game) => {
                let Stage::Entered(current) = self.stage else {
                    return None;
                };
                let record = Box::new(Record::of(&game.view, &game.shots)?);
                Some(EntranceNews::Record { record, current })
            }
            ServerMessage::Status(status) if self.stage == Stage::LookingIn => {
                Some(EntranceNews::Full(LostSeat::all_in(&status)))
            }
            ServerMessage::Status(_) => {
                self.first.take()?;
                self.greet_at = Some(now);
                None
            }
            ServerMessage::Tournament(state) => {
                self.turn_to_tournament(state.standings.code);
                if self.first.take().is_some() {
                    self.greet_at = Some(now);
                    return None;
                }
                self.stage = Stage::Entered(0);
                if let ClientMessage::JoinTournament(join) = &mut self.greeting {
                    join.resume = true;
                }
                Some(EntranceNews::Tournament(state))
            }
            ServerMessage::Error(refusal) => self.hear_refusal(refusal, now),
            _ => None,
        }
    }

    /// From now on the way back in is to join, and nobody presses anything for that.
    fn note_entry(&mut self, view: &View) {
        self.stage = Stage::Entered(view.game);
        self.first = None;
        if let ClientMessage::Create(create) = &self.greeting {
            let mut join = Join::new(create.nick.clone(), create.token, view.code);
            join.device = create.device;
            self.greeting = ClientMessage::Join(join);
        }
        if let ClientMessage::Join(join) = &mut self.greeting {
            join.resume = true;
        }
    }

    fn hear_refusal(&mut self, refusal: Refusal, now: Instant) -> Option<EntranceNews> {
        use ErrorCode::{GameFull, IsTournament, Removed, SeatAsked, Unavailable, WrongPhase};
        // Every move has an `id`. Without one, this is about the seat, or about a record.
        let is_about_a_move = refusal.id.is_some();
        match (self.stage, refusal.code, &self.greeting) {
            (Stage::Entered(_), Unavailable, _) => self.greet_at = Some(now + REJOIN_AFTER),
            (Stage::Entered(_), code, _) if is_about_a_move && code != Removed => {}
            (Stage::Entered(_), WrongPhase, _) => return None,
            (
                _,
                IsTournament,
                &ClientMessage::Join(Join { code, .. }) | &ClientMessage::Watch(Watch { code, .. }),
            ) => {
                self.turn_to_tournament(code);
                self.first = None;
                self.greet_at = Some(now);
                return None;
            }
            (Stage::Stranger, GameFull, ClientMessage::Join(join)) => {
                self.first = Some(ClientMessage::Status(StatusQuery::new(join.code, None)));
                self.stage = Stage::LookingIn;
                self.greet_at = Some(now);
                return None;
            }
            (Stage::LookingIn, ..) => return Some(EntranceNews::Full(Vec::new())),
            (_, SeatAsked, _) if self.first.is_none() => {
                self.greet_at = Some(now + TRY_SEAT_EVERY);
                return Some(EntranceNews::Waiting);
            }
            _ => return Some(EntranceNews::TurnedAway(self.rejection(&refusal))),
        }
        Some(EntranceNews::Room(News::Refused(refusal)))
    }

    fn rejection(&self, refusal: &Refusal) -> Rejection {
        let is_nameless =
            matches!(&self.greeting, ClientMessage::JoinTournament(join) if join.nick.is_none());
        match (&self.first, refusal.code) {
            (_, ErrorCode::BadNick) if is_nameless => Rejection::Nameless,
            (Some(ClientMessage::AskSeat(_)), ErrorCode::NotAbsent) => Rejection::SeatInUse,
            (Some(ClientMessage::Status(_)), ErrorCode::UnknownCode) => Rejection::DeadLink,
            (_, code @ ErrorCode::UnknownCode) if self.stage == Stage::Stranger => {
                Rejection::Refused(code)
            }
            _ => Rejection::parting(refusal),
        }
    }
}
