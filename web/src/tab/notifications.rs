//! The page's requests about notifications, which go past whichever screen is in front.

use battleship_protocol::{ClientMessage, ErrorCode, Id, Request, ServerMessage, Subscribe, Token};

use super::{context::Context, input::TabInput};
use crate::channel::{PageMessage, PageRequest, SubscribeRequest, Subscribed};

/// The `id` of each of these requests. No move of the page's has one so large.
const REQUEST_ID: u64 = u64::MAX - 8;

#[derive(Default)]
pub struct Notifications {
    /// The seat whose subscription awaits its answer. The page's next message is read only after that.
    asking: Option<Token>,
}

impl Notifications {
    /// Gives the input back unless it is about notifications.
    pub fn handle(&mut self, input: TabInput, cx: &mut Context) -> Option<TabInput> {
        let is_ours = |id: &Option<Id>| *id == Some(REQUEST_ID.into());
        match input {
            TabInput::Page(PageMessage(PageRequest::Seen)) => ask(ClientMessage::Seen, cx),
            TabInput::Page(PageMessage(PageRequest::Subscribe(request))) => {
                self.subscribe(*request, cx);
            }
            TabInput::Server(ServerMessage::Pong(pong)) if is_ours(&pong.id) => {
                cx.frame.subscribed = self.asking.take().map(Subscribed::Done);
            }
            TabInput::Server(ServerMessage::Error(refusal)) if is_ours(&refusal.id) => {
                cx.frame.subscribed = self.asking.take().map(|token| match refusal.code {
                    ErrorCode::BadSubscription => Subscribed::Refused,
                    ErrorCode::Unavailable | ErrorCode::RateLimited => Subscribed::Later,
                    // The seat has gone.
                    _ => Subscribed::Done(token),
                });
            }
            other => return Some(other),
        }
        None
    }

    fn subscribe(&mut self, request: SubscribeRequest, cx: &mut Context) {
        let key = request.key;
        let seat = request.stored.into_listed_seat(&key, cx.words());
        if !seat.is_some_and(|seat| seat.may_bring_news()) {
            cx.frame.subscribed = Some(Subscribed::Done(key.token));
            return;
        }
        let mut subscribe = Subscribe::new(key.code, key.token, request.subscription);
        subscribe.device = key.device;
        subscribe.endpoint = request.endpoint;
        self.asking = Some(key.token);
        ask(ClientMessage::Subscribe(Box::new(subscribe)), cx);
    }
}

fn ask(message: ClientMessage, cx: &mut Context) {
    let mut request = Request::new(message);
    request.id = Some(REQUEST_ID.into());
    cx.requests.push(request);
}
