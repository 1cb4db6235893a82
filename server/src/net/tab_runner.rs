//! Runs a tab. Its costly work waits in the address's queue, while chat and the room's news go by.

use std::{collections::VecDeque, future::pending, mem, sync::Arc};

use battleship_web::{Cost, PageMessage, Tab, TabInput, TabOutput};
use tokio::{sync::Mutex, time::Instant};
use tokio_util::task::AbortOnDropHandle;

use crate::{
    account::{Account, WorkQueue, is_soon_placed},
    blocking,
};

/// The most messages that are kept behind a job.
const HELD_LIMIT: usize = 16;

pub struct TabRunner {
    /// A job locks it only once its turn has come.
    shared: Arc<Mutex<Shared>>,
    /// A costly message of the page's, which waits for its turn or is being handled.
    job: Option<AbortOnDropHandle<()>>,
    /// The page's later messages, which must not pass that one.
    held: VecDeque<PageMessage>,
    /// What the tab has put out, oldest first.
    outputs: VecDeque<TabOutput>,
    alarm: Option<Instant>,
}

struct Shared {
    tab: Tab,
    /// From jobs. Each frame tells only what has changed, so these go before any later one.
    outputs: Vec<TabOutput>,
}

impl Shared {
    fn handle(&mut self, input: TabInput) -> TabOutput {
        self.tab.handle(input, Instant::now().into_std())
    }

    fn alarm(&self) -> Option<Instant> {
        self.tab.wake_at().map(Instant::from_std)
    }
}

impl TabRunner {
    pub fn new(tab: Tab) -> Self {
        let outputs = Vec::new();
        Self {
            shared: Arc::new(Mutex::new(Shared { tab, outputs })),
            job: None,
            held: VecDeque::new(),
            outputs: VecDeque::new(),
            alarm: None,
        }
    }

    /// Gives the message back if it is to be fed now. Otherwise [`Self::release`] gives it later.
    pub fn admit(&mut self, message: PageMessage) -> Option<PageMessage> {
        let is_behind_a_move = self.held.iter().any(PageMessage::is_move);
        if self.job.is_none() || (message.is_chat() && !is_behind_a_move) {
            return Some(message);
        }
        self.held.push_back(message);
        None
    }

    /// The oldest message that was held, once it is due. Call it before admitting another.
    pub fn release(&mut self) -> Option<PageMessage> {
        if self.has_job() {
            return None;
        }
        self.held.pop_front()
    }

    pub fn has_job(&self) -> bool {
        self.job.is_some()
    }

    /// If so, admit nothing before [`Self::job_done`].
    pub fn is_full(&self) -> bool {
        self.held.len() >= HELD_LIMIT
    }

    /// Never ends if there is no job.
    pub async fn job_done(&mut self) {
        match &mut self.job {
            Some(job) => blocking::outcome_of(job).await,
            None => pending().await,
        }
        self.job = None;
        self.collect();
    }

    /// A costly message of the page's becomes the job. Any other input is handled before this ends.
    pub async fn feed(&mut self, input: TabInput, account: &Account) {
        let mut shared = match self.shared.try_lock() {
            Ok(shared) => shared,
            // Boxed: it is rare, and its future would enlarge every connection.
            Err(_) => Box::pin(self.shared.lock()).await,
        };
        let Some(queue) = queue_for(&shared.tab, &input, account) else {
            self.outputs.extend(shared.outputs.drain(..));
            self.outputs.push_back(shared.handle(input));
            self.alarm = shared.alarm();
            return;
        };
        drop(shared);

        let is_from_page = matches!(input, TabInput::Page(_));
        let (queue, shared) = (queue.clone(), self.shared.clone());
        let handle = move || {
            let mut shared = shared.blocking_lock();
            let output = shared.handle(input);
            shared.outputs.push(output);
        };
        let job = tokio::spawn(async move { queue.run(handle).await });
        let job = AbortOnDropHandle::new(job);
        if is_from_page {
            self.job = Some(job);
        } else {
            // The room's next update would make no sense before this one.
            blocking::outcome_of(job).await;
            self.collect();
        }
    }

    /// Follows a job. If another has the tab by now, the end of that one collects for both.
    fn collect(&mut self) {
        if let Ok(mut shared) = self.shared.try_lock() {
            self.outputs.extend(mem::take(&mut shared.outputs));
            self.alarm = shared.alarm();
        }
    }

    pub fn next_output(&mut self) -> Option<TabOutput> {
        self.outputs.pop_front()
    }

    /// When the tab next needs a tick.
    pub fn alarm(&self) -> Option<Instant> {
        self.alarm
    }
}

/// `None` if the input is slight enough for a worker thread.
fn queue_for<'a>(tab: &Tab, input: &TabInput, account: &'a Account) -> Option<&'a WorkQueue> {
    let is_tally = matches!(input, TabInput::Page(message) if message.is_tally());
    match tab.cost(input) {
        Cost::Slight => None,
        Cost::NextGame(rules) if is_soon_placed(rules) => None,
        Cost::Placing(rules) | Cost::NextGame(rules) => Some(account.placing(rules)),
        // It only adds up results. One follows each game, and Rematch waits behind it.
        Cost::Study if is_tally => Some(&account.quick),
        Cost::Study => Some(&account.slow),
    }
}
