//! The WebSocket at `/ws`: the protocol's messages, as JSON.

use std::{convert::Infallible, sync::Arc};

use battleship_protocol::{ClientMessage, ErrorCode, Lane, Refusal, Request};

use super::{
    Gateway, Stream,
    close_reason::CloseReason,
    connection::{Connection, Received},
    handler::{Client, RequestHandler, counted},
    limiter::Permit,
};
use crate::room::{Outbox, Outgoing};

/// Serves an upgraded stream until it closes.
///
/// Opening and closing are boxed: this future is most of what a connection costs in memory.
pub async fn run<S: Stream>(
    gateway: Arc<Gateway>,
    stream: S,
    early: Vec<u8>,
    permit: Permit,
    lane: Option<Lane>,
) {
    let mut connection = Box::pin(Connection::open(
        &gateway,
        permit.dismissal.clone(),
        stream,
        early,
        0,
    ))
    .await;
    let last_frame = |refusal| counted(&gateway.rooms, refusal).encode();
    let mut handler = RequestHandler::new(gateway.clone(), permit, Client::Program, lane);
    let Err(reason) = converse(&mut connection, &mut handler).await;
    let closing = async { tokio::join!(handler.leave(), connection.close(reason, last_frame)) };
    Box::pin(closing).await;
}

async fn converse<S: Stream>(
    connection: &mut Connection<S>,
    handler: &mut RequestHandler,
) -> Result<Infallible, CloseReason> {
    loop {
        connection.hold(handler.pay());
        let outbox = &*handler.outbox;
        connection
            .flush(|| next_frame(outbox), outbox.overflowed())
            .await?;
        let received = connection.receive(outbox.filled()).await?;
        received.add_to(&mut handler.bill);
        let request = match received {
            Received::Text(text) => Request::decode(&text),
            Received::Binary => Err(Refusal::new(
                ErrorCode::BadMessage,
                "a message is a text frame",
            )),
            Received::Control | Received::Nothing => continue,
        };
        outbox.attend();
        let is_move = matches!(&request, Ok(it) if matches!(it.message, ClientMessage::Action(_)));
        if is_move {
            // A move waits in no queue.
            handler.handle(request).await;
        } else {
            // Answers come in order, so no message can be answered meanwhile.
            let mut handling = Box::pin(handler.handle(request));
            connection.read_during(handling.as_mut(), |_| None).await;
        }
    }
}

fn next_frame(outbox: &Outbox) -> Result<Option<String>, CloseReason> {
    match outbox.pop() {
        None => Ok(None),
        Some(Outgoing::Message(message)) => Ok(Some(message.encode())),
        Some(Outgoing::Last(refusal)) => Err(CloseReason::Refused(refusal)),
        Some(Outgoing::Overflow) => Err(CloseReason::Gone),
    }
}
