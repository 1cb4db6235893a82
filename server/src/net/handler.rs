//! What one connection's requests mean. It needs no socket: requests go in, and an outbox fills.

use std::{mem, sync::Arc, time::Duration};

use battleship_protocol::{
    Action, ClientMessage, Code, Create, CreateTournament, ErrorCode, Join, JoinTournament, Lane,
    Limit, Pong, Refusal, Request, ServerMessage, StatusQuery, Watch,
};
use tokio::time::Instant;

use super::{
    Gateway,
    door::{Door, explain_shut_door, too_many_guesses},
    errands::Errands,
    limiter::Permit,
};
use crate::{
    account::{Account, Bill},
    room::{Outbox, ReplyTo, Room, Rooms, is_a_tournament, not_in_game},
    tournament::{Follower, Following},
};

/// A wait for the limit on work is logged from this long, when players would feel it.
const FELT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Client {
    Program,
    /// A browser's tab, which costs nothing to tell of a tournament's new game at once.
    Page,
}

/// Call [`RequestHandler::leave`] before dropping it, or its player stays present.
pub struct RequestHandler {
    /// The answers, and whatever the room tells this connection unasked.
    pub outbox: Arc<Outbox>,
    pub account: Arc<Account>,
    /// What has been done for this connection since [`RequestHandler::pay`].
    pub bill: Bill,
    gateway: Arc<Gateway>,
    client: Client,
    /// Where the codes of its new rooms are to lie.
    lane: Option<Lane>,
    room: Option<Arc<Room>>,
    /// It goes on beside the room. Boxed, since few connections have one.
    tournament: Option<Box<Following>>,
    door: Door,
}

impl RequestHandler {
    pub fn new(gateway: Arc<Gateway>, permit: Permit, client: Client, lane: Option<Lane>) -> Self {
        Self {
            outbox: Arc::default(),
            account: permit.account(),
            bill: Bill::default(),
            door: Door::new(gateway.clone(), permit),
            gateway,
            client,
            lane,
            room: None,
            tournament: None,
        }
    }

    /// Charges the bill to the address. If that is over its limit, this says when to read on.
    pub fn pay(&mut self) -> Option<Instant> {
        let until = self.account.pay(mem::take(&mut self.bill))?;
        if until > Instant::now() + FELT {
            self.gateway.rooms.limit_log.note(Limit::WorkPerSecond);
        }
        Some(until)
    }

    /// Queues exactly one answer to a request, or to the failure to read one.
    pub async fn handle(&mut self, request: Result<Request, Refusal>) {
        let Request {
            message,
            id,
            game,
            nonce,
            ..
        } = match request {
            Ok(request) => request,
            Err(refusal) => return self.refuse(refusal),
        };
        let outbox = self.outbox.clone();
        let reply_to = ReplyTo {
            outbox: &outbox,
            id: &id,
        };
        let is_move = matches!(message, ClientMessage::Action(_));
        let is_status = matches!(message, ClientMessage::Status(_));
        let is_subscription = matches!(message, ClientMessage::Subscribe(_));
        let outcome = match message {
            ClientMessage::Action(action) => self.act(action, game, nonce, reply_to).await,
            // Boxed: these are rare, and their future would enlarge every connection.
            other => Box::pin(self.handle_rare(other, reply_to)).await,
        };
        match outcome {
            Ok(()) => {}
            // A child who holds Enter down must not be thrown out of the game, nor anyone for a notification.
            Err(refusal) if is_move || is_subscription => self.send(refusal.answering(id)),
            // A list of games has its other rows to ask about.
            Err(refusal) if is_status && refusal.code == ErrorCode::Removed => {
                self.send(refusal.answering(id));
            }
            Err(refusal) => self.refuse(refusal.answering(id)),
        }
    }

    async fn act(
        &mut self,
        action: Action,
        game: Option<u32>,
        nonce: Option<u64>,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let room = self.room.as_ref().ok_or_else(not_in_game)?;
        let fired_at = matches!(action, Action::Fire { .. }).then(Instant::now);
        let is_progress = room
            .act(action, game, nonce, &self.account, reply_to)
            .await?;
        if is_progress {
            self.bill.mark_as_progress();
        }
        self.bill.add_updates(room.viewers());
        if let Some(fired_at) = fired_at {
            let seconds = fired_at.elapsed().as_secs_f64();
            self.gateway.rooms.metrics.shot_seconds.observe(seconds);
        }
        Ok(())
    }

    /// Every message but a move. This is where wrong codes are counted.
    async fn handle_rare(
        &mut self,
        message: ClientMessage,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let may_guess = self
            .door
            .may_guess(&message, |room| self.is_invited_to(room));
        if !matches!(message, ClientMessage::Ping | ClientMessage::Seen) {
            self.bill.add_lookup();
        }
        let errands = Errands {
            gateway: &self.gateway,
            account: &self.account,
            reply_to,
        };
        let outcome = match message {
            ClientMessage::Create(create) => self.create(create, reply_to).await,
            ClientMessage::Join(join) => self.join(join, may_guess, reply_to).await,
            ClientMessage::CreateTournament(create) => {
                self.create_tournament(create, reply_to).await
            }
            ClientMessage::JoinTournament(join) => {
                self.join_tournament(join, may_guess, reply_to).await
            }
            ClientMessage::Watch(_)
            | ClientMessage::WatchTournament(_)
            | ClientMessage::AskSeat(_)
            | ClientMessage::Status(StatusQuery { token: None, .. })
                if !may_guess =>
            {
                Err(too_many_guesses())
            }
            ClientMessage::Watch(watch) => self.watch(watch, reply_to).await,
            ClientMessage::WatchTournament(watch) => {
                self.watch_tournament(watch.code, reply_to).await
            }
            ClientMessage::Order(order) => match &self.tournament {
                Some(tournament) => tournament.order(order, reply_to.id).await,
                None => Err(Refusal::new(
                    ErrorCode::NotInGame,
                    "this connection follows no tournament",
                )),
            },
            ClientMessage::Status(query) => errands.status(query).await,
            ClientMessage::Record(query) => errands.record(query).await,
            ClientMessage::AskSeat(request) => errands.ask_for_seat(request).await,
            ClientMessage::Cancel(request) => errands.cancel(request).await,
            ClientMessage::Subscribe(request) => errands.subscribe(*request).await,
            ClientMessage::Seen => {
                if let Some(room) = &self.room {
                    room.note_seen(&self.outbox).await;
                }
                self.pong(reply_to)
            }
            ClientMessage::Leave => {
                self.leave_room().await;
                self.pong(reply_to)
            }
            ClientMessage::Ping => self.pong(reply_to),
            _ => Err(Refusal::new(
                ErrorCode::BadMessage,
                "this server does not know that message",
            )),
        };
        self.door.judge_guess(outcome, may_guess)
    }

    fn is_invited_to(&self, room: Code) -> bool {
        self.tournament
            .as_ref()
            .is_some_and(|it| it.is_invited_to(room))
    }

    fn pong(&self, reply_to: ReplyTo<'_>) -> Result<(), Refusal> {
        self.outbox
            .send(ServerMessage::Pong(Pong::new(reply_to.id.clone())));
        Ok(())
    }

    async fn create(&mut self, create: Create, reply_to: ReplyTo<'_>) -> Result<(), Refusal> {
        self.door.check_creating(create.password.as_ref())?;
        let room = self
            .gateway
            .rooms
            .create(create, self.lane, &self.account, reply_to)
            .await?;
        self.move_to(room).await;
        Ok(())
    }

    async fn find_room(&self, code: Code) -> Result<Arc<Room>, Refusal> {
        // The store would say the same, after reading all of it.
        if self.gateway.tournaments.loaded(code).is_some() {
            return Err(is_a_tournament());
        }
        self.gateway.rooms.find(code, &self.account).await
    }

    async fn join(
        &mut self,
        join: Join,
        may_guess: bool,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let room = self.find_room(join.code).await?;
        let has_room = self.door.permit.make_room();
        let newcomers = may_guess && has_room.is_ok();
        let joined = room.join(join, newcomers, &self.account, reply_to).await;
        explain_shut_door(joined, has_room)?;
        self.move_to(room).await;
        Ok(())
    }

    async fn watch(&mut self, watch: Watch, reply_to: ReplyTo<'_>) -> Result<(), Refusal> {
        self.door.permit.make_room()?;
        let room = self.find_room(watch.code).await?;
        room.watch(self.is_invited_to(watch.code), reply_to).await?;
        self.move_to(room).await;
        Ok(())
    }

    async fn create_tournament(
        &mut self,
        create: CreateTournament,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        self.door.check_creating(create.password.as_ref())?;
        let code = self
            .gateway
            .tournaments
            .create(&create, self.lane, &self.account)
            .await?;
        let mut join = JoinTournament::new(None, create.token, code);
        join.device = create.device;
        self.follow(code, Some(join), false, reply_to).await
    }

    async fn join_tournament(
        &mut self,
        join: JoinTournament,
        may_guess: bool,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let has_room = self
            .door
            .permit
            .make_room()
            .and(self.account.check_storage());
        let newcomers = may_guess && has_room.is_ok();
        let joined = self
            .follow(join.code, Some(join), newcomers, reply_to)
            .await;
        explain_shut_door(joined, has_room)
    }

    async fn watch_tournament(&mut self, code: Code, reply_to: ReplyTo<'_>) -> Result<(), Refusal> {
        self.door.permit.make_room()?;
        self.follow(code, None, false, reply_to).await
    }

    /// Follows a tournament, in the place of any other. With no `join`, it only watches.
    async fn follow(
        &mut self,
        code: Code,
        join: Option<JoinTournament>,
        newcomers: bool,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let venue = self.gateway.tournaments.find(code, &self.account).await?;
        let follower = Follower {
            key: join.as_ref().map(|join| join.token.into()),
            device: join.as_ref().and_then(|join| join.device),
            outbox: self.outbox.clone(),
            account: self.account.clone(),
            is_prompt: self.client == Client::Page,
        };
        let following = venue.admit(follower, join, newcomers, reply_to.id).await?;
        self.tournament = Some(Box::new(following));
        self.door.permit.settle();
        Ok(())
    }

    /// Leaves the last room for one that has just admitted this connection.
    async fn move_to(&mut self, room: Arc<Room>) {
        let is_there_already = matches!(&self.room, Some(last) if Arc::ptr_eq(last, &room));
        if !is_there_already {
            self.leave_room().await;
        }
        self.door.permit.settle();
        // For the going too, which may come when there is no connection left to hold back.
        self.bill.add_updates(2 * room.viewers());
        self.room = Some(room);
    }

    pub async fn leave(&mut self) {
        self.tournament = None;
        self.leave_room().await;
    }

    async fn leave_room(&mut self) {
        if let Some(room) = self.room.take() {
            room.leave(&self.outbox).await;
        }
    }

    /// Sends a refusal, and closes the connection if its code calls for that.
    fn refuse(&self, refusal: Refusal) {
        use ErrorCode::{
            RateLimited, Removed, Replaced, ServerFull, TooManySpectators, UnsupportedProtocol,
        };
        match refusal.code {
            UnsupportedProtocol | Replaced | Removed | RateLimited | ServerFull
            | TooManySpectators => self.outbox.close(refusal),
            _ => self.send(refusal),
        }
    }

    fn send(&self, refusal: Refusal) {
        self.outbox.send(counted(&self.gateway.rooms, refusal));
    }
}

/// Counts a refusal that is about to be sent. Only its code is logged: its message can quote
/// whatever the peer sent.
pub fn counted(rooms: &Rooms, refusal: Refusal) -> ServerMessage {
    tracing::debug!(code = ?refusal.code, "refused");
    rooms.metrics.refused(refusal.code);
    if let Some(limit) = refusal.limit {
        rooms.limit_log.note(limit);
    }
    ServerMessage::Error(refusal)
}
