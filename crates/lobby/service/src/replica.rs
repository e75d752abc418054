//! A node's copy of one title in a cluster, as requests see it: they leave work here for the
//! [`Follower`](crate::follower::Follower), and wait.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use lobby_core::api::PlayerId;
use lobby_core::hub::NatPort;
use lobby_core::{Kind, Refusal};
use store::Mark;
use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;

use crate::lock;
use crate::orders::{AnyAnswer, AnyOrder, Order};

const MAX_WAITING_BYTES: usize = 16 << 20;
const MAX_WAITING_READERS: usize = 65_536;
const TIME_TO_WRITE: Duration = Duration::from_secs(8);
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub(crate) struct Replica {
    pub work: Mutex<Work>,
    pub has_work: Notify,
    /// The last entry that has been carried out.
    pub applied: Mutex<Mark>,
    pub is_down: AtomicBool,
}

#[derive(Debug, Default)]
pub(crate) struct Work {
    /// Each as a line of JSON.
    pub orders: VecDeque<(String, oneshot::Sender<AnyAnswer>)>,
    pub order_bytes: usize,
    pub readers: Vec<oneshot::Sender<()>>,
    pub polls: HashMap<PlayerId, u64>,
    /// The position of the newest entry that PostgreSQL has announced.
    pub announced: i64,
    /// `None` once the node is leaving.
    pub port: Option<NatPort>,
    /// Set when a change in the store may have gone without its order.
    pub owes_recount: bool,
}

impl Replica {
    pub fn is_down(&self) -> bool {
        self.is_down.load(Ordering::Relaxed)
    }

    /// Answers once the order is committed, and carried out here.
    pub async fn order<O: Order>(&self, order: O) -> Result<O::Answer, Refusal> {
        let answered = self.enqueue(order.into())?;
        let unknown = || no_database("; that may or may not have been done");
        let answer = timeout(TIME_TO_WRITE, answered).await.ok().and_then(Result::ok);
        Ok(*answer.ok_or_else(unknown)??.downcast().expect("an order has one type of answer"))
    }

    pub fn enqueue(&self, order: AnyOrder) -> Result<oneshot::Receiver<AnyAnswer>, Refusal> {
        if self.is_down() {
            return Err(no_database("; try again"));
        }
        let line = line(&order);
        // A line that cannot be read back, being nested too deeply, would stop every node.
        serde_json::from_str::<AnyOrder>(&line)
            .map_err(|why| Kind::Invalid.because("bad_body", why))?;
        let mut work = lock(&self.work);
        if work.order_bytes > MAX_WAITING_BYTES {
            work.owes_recount = true;
            return Err(no_database(" fast enough; try again"));
        }
        let (answer, answered) = oneshot::channel();
        work.order_bytes += line.len();
        work.orders.push_back((line, answer));
        self.has_work.notify_one();
        Ok(answered)
    }

    /// Waits for all that any node has acknowledged so far. False if the database does not answer.
    pub async fn catch_up(&self) -> bool {
        let (done, caught_up) = oneshot::channel();
        match lock(&self.work) {
            work if self.is_down() || work.readers.len() >= MAX_WAITING_READERS => return false,
            mut work => work.readers.push(done),
        }
        self.has_work.notify_one();
        matches!(timeout(TIME_TO_CATCH_UP, caught_up).await, Ok(Ok(())))
    }
}

pub(crate) fn line(order: &AnyOrder) -> String {
    serde_json::to_string(order).expect("an order is plain data")
}

pub(crate) fn no_database(detail: &str) -> Refusal {
    Kind::Unavailable.because("database", format_args!("the database is not answering{detail}"))
}
