//! The WebSocket of the page: a browser's tab, and between it and its room the protocol's messages.
//!
//! The tab is a client like any other. Its requests go through a [`RequestHandler`] with the
//! browser's own permit, so every limit counts it by its address.

use std::{
    collections::VecDeque, convert::Infallible, future::pending, net::SocketAddr, pin::pin,
    sync::Arc,
};

use battleship_protocol::{ClientMessage, ErrorCode, Lane, Refusal, ServerMessage};
use battleship_web::{PageIdentity, PageMessage, Tab, TabInput, TabOutput};
use tokio::time::{Instant, sleep_until};

use super::{
    Gateway, Stream,
    close_reason::CloseReason,
    connection::{Connection, Received},
    handler::{Client, RequestHandler, counted},
    limiter::Permit,
    tab_runner::TabRunner,
    whereabouts,
};
use crate::{account::Account, room::Outgoing};

/// How many ordinary messages a costly one counts as.
const COSTLY_MESSAGE: u32 = 10;

/// A page that has opened its WebSocket.
pub struct Visitor {
    pub page: PageIdentity,
    pub is_on_this_computer: bool,
}

impl Visitor {
    /// For the invitations of a page that was opened at `localhost`. Nobody elsewhere is told it.
    async fn network_address(&self, gateway: &Gateway, account: &Account) -> Option<SocketAddr> {
        let &listening = gateway.open_address.get()?;
        if !self.is_on_this_computer {
            return None;
        }
        let ask_the_system = move || whereabouts::on_the_network(listening);
        account.quick.run(ask_the_system).await
    }
}

/// Serves an upgraded stream until it closes.
///
/// Opening and closing are boxed, so that a connection does not keep room for them.
pub async fn run<S: Stream>(
    gateway: Arc<Gateway>,
    stream: S,
    early: Vec<u8>,
    permit: Permit,
    lane: Option<Lane>,
    visitor: Visitor,
) {
    let page = visitor.page;
    let dismissal = permit.dismissal.clone();
    let mut connection = Box::pin(Connection::open(
        &gateway,
        dismissal,
        stream,
        early,
        PageMessage::EXTRA_BYTES,
    ))
    .await;
    if !page.is_current {
        let outdated = CloseReason::refused(ErrorCode::UnsupportedProtocol, "another build's page");
        return Box::pin(connection.close(outdated, |_| Tab::reload_frame())).await;
    }
    let last_frame = |refusal: Refusal| {
        let frame = Tab::parting_frame(page.language, &refusal);
        counted(&gateway.rooms, refusal);
        frame
    };
    let handler = RequestHandler::new(gateway.clone(), permit, Client::Page, lane);
    let mut tab = Tab::new(page.language, gateway.site.may_create, rand::random());
    if let Some(address) = visitor.network_address(&gateway, &handler.account).await {
        tab.set_network_address(address);
    }
    let mut browser = Browser {
        tab: TabRunner::new(tab),
        handler,
        frames: VecDeque::new(),
    };
    let Err(reason) = browser.converse(&mut connection).await;
    let closing = async {
        tokio::join!(
            browser.handler.leave(),
            connection.close(reason, last_frame)
        )
    };
    Box::pin(closing).await;
}

struct Browser {
    tab: TabRunner,
    handler: RequestHandler,
    /// For the page. They are written before more is taken in, so there are never many.
    frames: VecDeque<String>,
}

impl Browser {
    async fn converse<S: Stream>(
        &mut self,
        connection: &mut Connection<S>,
    ) -> Result<Infallible, CloseReason> {
        let outbox = self.handler.outbox.clone();
        loop {
            self.carry_out_outputs(connection).await;
            connection.hold(self.handler.pay());
            if !self.frames.is_empty() {
                let next_frame = || Ok(self.frames.pop_front());
                connection.flush(next_frame, outbox.overflowed()).await?;
            }
            let input = match outbox.pop() {
                Some(outgoing) => TabInput::Server(message_in(outgoing)?),
                None => match self.wait(connection).await? {
                    Some(input) => input,
                    None => continue,
                },
            };
            self.feed(input, connection).await?;
        }
    }

    /// Waits for the page or the tab's alarm. `None` if there may be something else to do instead.
    async fn wait<S: Stream>(
        &mut self,
        connection: &mut Connection<S>,
    ) -> Result<Option<TabInput>, CloseReason> {
        if let Some(message) = self.tab.release() {
            return Ok(Some(TabInput::Page(message)));
        }
        if self.tab.is_full() {
            connection
                .read_during(pin!(self.tab.job_done()), answer_ping)
                .await;
            return Ok(None);
        }
        let alarm = self.tab.alarm();
        let outbox = &self.handler.outbox;
        let ringing = async {
            match alarm {
                Some(at) => sleep_until(at).await,
                None => pending().await,
            }
        };
        let wake = async {
            tokio::select! {
                biased;
                () = outbox.filled() => {}
                () = ringing => {}
                () = self.tab.job_done() => {}
            }
        };
        let junk = || CloseReason::refused(ErrorCode::BadMessage, "not a message of the page's");
        let received = connection.receive(wake).await?;
        received.add_to(&mut self.handler.bill);
        match received {
            Received::Text(text) => {
                self.handler.bill.add_page();
                outbox.attend();
                let message = PageMessage::decode(&text).map_err(|_| junk())?;
                if self.tab.has_job() {
                    self.frames.extend(message.busy_frame().map(String::from));
                }
                Ok(self.tab.admit(message).map(TabInput::Page))
            }
            Received::Binary => Err(junk()),
            Received::Nothing if alarm.is_some_and(|at| at <= Instant::now()) => {
                Ok(Some(TabInput::Tick))
            }
            Received::Control | Received::Nothing => Ok(None),
        }
    }

    async fn feed<S: Stream>(
        &mut self,
        input: TabInput,
        connection: &mut Connection<S>,
    ) -> Result<(), CloseReason> {
        let had_job = self.tab.has_job();
        connection
            .read_during(
                pin!(self.tab.feed(input, &self.handler.account)),
                answer_ping,
            )
            .await;
        if self.tab.has_job() && !had_job {
            connection.charge(COSTLY_MESSAGE - 1)?;
        }
        Ok(())
    }

    /// Queues the tab's frames, and makes its requests.
    async fn carry_out_outputs<S: Stream>(&mut self, connection: &mut Connection<S>) {
        while let Some(TabOutput { frame, requests }) = self.tab.next_output() {
            self.frames.extend(frame);
            for request in requests {
                if matches!(request.message, ClientMessage::Action(_)) {
                    // A move waits in no queue. If the store hangs, the page redials and sends it again.
                    self.handler.handle(Ok(request)).await;
                } else {
                    let mut handling = Box::pin(self.handler.handle(Ok(request)));
                    connection.read_during(handling.as_mut(), answer_ping).await;
                }
            }
        }
    }
}

/// Stands in for a busy tab, or the page would take its link for lost.
fn answer_ping(text: &str) -> Option<&'static str> {
    PageMessage::decode(text).ok()?.busy_frame()
}

fn message_in(outgoing: Outgoing) -> Result<ServerMessage, CloseReason> {
    match outgoing {
        Outgoing::Message(message) => Ok(message),
        Outgoing::Last(refusal) => Err(CloseReason::Refused(refusal)),
        Outgoing::Overflow => Err(CloseReason::Gone),
    }
}
