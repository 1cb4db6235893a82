//! What a connection can do in a room. A room stays in memory only while something holds it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    time::Duration,
};

use battleship_game::{Proposal, SeatProposal};
use battleship_protocol::{Action, Code, Event, Join, Limit, Refusal, Seat, Status};
use tokio::sync::Mutex;

use super::{Outbox, ReplyTo, Rooms, credentials, state::RoomState};
use crate::account::Account;

pub struct Room {
    pub(super) code: Code,
    pub(super) rooms: Arc<Rooms>,
    pub(super) state: Mutex<RoomState>,
    /// A refresh is waiting to run, so further invalidations need start no other.
    pub(super) refresh_due: AtomicBool,
    pub(super) viewers: AtomicU32,
}

impl Room {
    /// How many connections on this node are told of each change. Asking takes no lock.
    pub fn viewers(&self) -> u32 {
        self.viewers.load(Ordering::Relaxed)
    }

    /// Seats a player. With `newcomers` false, only one who already holds a seat.
    pub async fn join(
        self: &Arc<Self>,
        join: Join,
        newcomers: bool,
        account: &Arc<Account>,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let mut state = self.state.lock().await;
        let outcome = self
            .seat_player(&mut state, join, newcomers, account, reply_to)
            .await;
        self.settle(&mut state).await;
        outcome
    }

    async fn seat_player(
        &self,
        state: &mut RoomState,
        join: Join,
        newcomers: bool,
        account: &Arc<Account>,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let rooms = &*self.rooms;
        let credentials = credentials(join.token, join.device);
        state.catch_up(rooms).await?;
        if !newcomers {
            state.game.seat_of(credentials.key)?;
        }
        // An address that may store no more can still finish its game on another device.
        let is_let_in_unrecorded = !join.resume
            && state.game.is_current_key(credentials.key)
            && account.check_storage().is_err();
        if !is_let_in_unrecorded {
            let entry = SeatProposal::Enter {
                nick: join.nick,
                credentials,
                is_resuming: join.resume,
            };
            state.payer = account.clone();
            if let Some(event) = state.carry_out(rooms, &Proposal::Seat(entry)).await? {
                if let Event::Joined { seat } = event {
                    state.audience.welcome_here(seat, rooms.store.now());
                }
                state.tell_others(rooms, &event, Some(reply_to.outbox));
            }
        }
        let seat = state.game.seat_of(credentials.key)?;
        state.payer = account.clone();
        state.admit(rooms, Some(seat), reply_to);
        Ok(())
    }

    /// Asks for a seat or cancels the room, for somebody who stays outside. It gives how the room
    /// then stands, as anybody may know it.
    pub async fn propose(
        self: &Arc<Self>,
        proposal: SeatProposal,
        account: &Arc<Account>,
    ) -> Result<Status, Refusal> {
        let mut state = self.state.lock().await;
        let outcome = self
            .decide_for_outsider(&mut state, proposal, account)
            .await;
        self.settle(&mut state).await;
        outcome
    }

    async fn decide_for_outsider(
        &self,
        state: &mut RoomState,
        proposal: SeatProposal,
        account: &Arc<Account>,
    ) -> Result<Status, Refusal> {
        let rooms = &*self.rooms;
        state.catch_up(rooms).await?;
        state.payer = account.clone();
        let event = state.carry_out(rooms, &Proposal::Seat(proposal)).await?;
        if state.game.is_cancelled() {
            state.close_for_good(rooms);
        } else if let Some(event) = event {
            state.tell_others(rooms, &event, None);
        }
        state.game.status(None, &state.circumstances(rooms))
    }

    /// Attaches the creator of a room that has just been stored.
    pub(super) async fn open(self: &Arc<Self>, reply_to: ReplyTo<'_>) {
        let mut state = self.state.lock().await;
        state.admit(&self.rooms, Some(Seat::Creator), reply_to);
        self.settle(&mut state).await;
    }

    /// The limit on spectators does not hold for one who `is_invited`.
    pub async fn watch(
        self: &Arc<Self>,
        is_invited: bool,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        let mut state = self.state.lock().await;
        let outcome = self.admit_spectator(&mut state, is_invited, reply_to).await;
        self.settle(&mut state).await;
        outcome
    }

    async fn admit_spectator(
        &self,
        state: &mut RoomState,
        is_invited: bool,
        reply_to: ReplyTo<'_>,
    ) -> Result<(), Refusal> {
        state.catch_up(&self.rooms).await?;
        let spectators = state.circumstances(&self.rooms).spectators;
        if spectators >= self.rooms.max_spectators && !is_invited {
            let reason = "the room has all the spectators it allows";
            return Err(Refusal::past(Limit::MaxSpectators, reason));
        }
        state.admit(&self.rooms, None, reply_to);
        Ok(())
    }

    /// Makes a player's move, tells everyone of it, and says whether it took the game forward.
    /// A refusal is left to the caller to send.
    pub async fn act(
        self: &Arc<Self>,
        action: Action,
        game: Option<u32>,
        nonce: Option<u64>,
        account: &Arc<Account>,
        reply_to: ReplyTo<'_>,
    ) -> Result<bool, Refusal> {
        let rooms = &*self.rooms;
        let mut state = self.state.lock().await;
        let seat = state
            .audience
            .seat_of(reply_to.outbox)
            .ok_or_else(super::not_in_game)?;
        let is_aside = state.game.is_aside(seat, &action);
        let is_chat = matches!(action, Action::Chat { .. });
        // A line that has been said must not be reported as refused.
        let is_repeated = is_chat && state.game.has_heard(seat, nonce);
        // Nothing that a classmate has stored may keep a tournament's player from arranging a fleet.
        let is_exempt = is_repeated || (state.game.fixture().is_some() && !is_chat);
        if (is_aside || matches!(action, Action::Rematch)) && !is_exempt {
            account.check_storage()?;
        }
        if is_chat && !is_repeated {
            rooms.chat_limit.spend_a_line(self.code, seat)?;
        }
        state.payer = account.clone();
        let proposal = Proposal::Move {
            seat,
            action,
            game,
            nonce,
        };
        let outcome = state.carry_out(rooms, &proposal).await;
        match &outcome {
            Ok(Some(event)) => {
                state.tell_others(rooms, event, Some(reply_to.outbox));
                state.answer(rooms, Some(seat), event, reply_to);
            }
            Ok(None) if is_chat => state.answer(rooms, Some(seat), &Event::Repeated, reply_to),
            // Of the other moves, only a repeated offer of a rematch changes nothing.
            Ok(None) => state.answer(rooms, Some(seat), &Event::Rematch { seat }, reply_to),
            Err(_) => {}
        }
        self.set_alarm(&mut state);
        Ok(outcome?.is_some() && !is_aside)
    }

    pub async fn note_seen(&self, connection: &Arc<Outbox>) {
        self.state.lock().await.audience.note_seen(connection);
    }

    pub async fn leave(self: &Arc<Self>, connection: &Arc<Outbox>) {
        let mut state = self.state.lock().await;
        state.audience.remove(connection);
        state.tell_presence(&self.rooms, None);
        self.settle(&mut state).await;
    }

    /// Follows up any coming or going, even a failed one: catching up may have changed the room.
    pub(super) async fn settle(self: &Arc<Self>, state: &mut RoomState) {
        let viewers = state.audience.viewers().count() as u32;
        self.viewers.store(viewers, Ordering::Relaxed);
        let was_listening = state.is_listening();
        // Boxed: it is rare, and its future would enlarge every connection.
        Box::pin(state.publish(&self.rooms)).await;
        // Nobody has told this node of what happened between its last read and now.
        if state.is_listening() && !was_listening && self.rooms.store.is_shared() {
            self.refresh(Duration::ZERO);
        }
        self.set_alarm(state);
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.rooms.forget(self.code);
    }
}
