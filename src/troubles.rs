//! Trouble with the server. Webhooks hear once when it begins, and once when it is over.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bv2_control::now;
use cluster::Cluster;
use jiff::Timestamp;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::json;
use tokio::time::sleep;
use tracing::warn;
use webhooks::{Event, EventKind, Quoted, Webhooks};

use crate::running::Running;

const LOOK_INTERVAL: Duration = Duration::from_secs(2);
/// A session that crashes again and again is told of this often.
const REPEAT_INTERVAL: Duration = Duration::from_secs(3600);
const TIME_FOR_FIRST_CERTIFICATE: Duration = Duration::from_secs(600);
const EARLIEST_EXPIRY_WARNING_SECONDS: i64 = 14 * 86_400;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Database,
    Certificate,
    Backup,
    Reload,
    Session,
}

pub struct Troubles {
    webhooks: Arc<Webhooks>,
    cluster: Arc<Cluster>,
    current: Mutex<BTreeMap<Topic, String>>,
    recent_mishaps: Mutex<HashMap<String, Instant>>,
}

impl Troubles {
    pub fn new(webhooks: Arc<Webhooks>, cluster: Arc<Cluster>) -> Self {
        Self { webhooks, cluster, current: Mutex::default(), recent_mishaps: Mutex::default() }
    }

    pub fn current(&self) -> Vec<String> {
        self.current.lock().values().cloned().collect()
    }

    /// Notes what is wrong with `topic` now, or that nothing is. Returns whether trouble has begun.
    pub async fn set(&self, topic: Topic, trouble: Option<String>) -> bool {
        let before = match &trouble {
            Some(message) => self.current.lock().insert(topic, message.clone()),
            None => self.current.lock().remove(&topic),
        };
        match (&before, &trouble) {
            (None, Some(message)) => self.tell(topic, message, false).await,
            (Some(message), None) => self.tell(topic, message, true).await,
            _ => {}
        }
        before.is_none() && trouble.is_some()
    }

    /// Tells of a session's crash, or its failure to start, which has no end to tell of.
    pub async fn session_failed(&self, message: String) {
        {
            let mut recent = self.recent_mishaps.lock();
            recent.retain(|_, told| told.elapsed() < REPEAT_INTERVAL);
            if recent.contains_key(&message) {
                return;
            }
            recent.insert(message.clone(), Instant::now());
        }
        self.tell(Topic::Session, &message, false).await;
    }

    async fn tell(&self, topic: Topic, message: &str, is_over: bool) {
        let title = if is_over { "This trouble is over" } else { "Trouble with the server" };
        let (mut event, node) = (Event::new(EventKind::Trouble, title), self.cluster.node_name());
        event.lines.push(Quoted(message).to_string());
        event.lines.extend(node.as_deref().map(|node| format!("On the node {}", Quoted(node))));
        event.data = json!({"topic": topic, "message": message, "is_over": is_over, "node": node});
        event.page = Some("admin#/server".into());
        self.webhooks.send(event).await;
    }
}

/// Watches the database and the certificate, for ever.
pub async fn look_out(running: Arc<Running>) {
    let began = Instant::now();
    loop {
        running.troubles.set(Topic::Database, database_trouble(&running)).await;
        let certificate = running.tls().and_then(|tls| match tls.validity() {
            Some(validity) => expiry_trouble(validity, now()),
            None => (began.elapsed() > TIME_FOR_FIRST_CERTIFICATE)
                .then(|| "There is still no TLS certificate. The log says why.".into()),
        });
        if running.troubles.set(Topic::Certificate, certificate.clone()).await {
            warn!("{}", certificate.unwrap_or_default());
        }
        sleep(LOOK_INTERVAL).await;
    }
}

fn database_trouble(running: &Running) -> Option<String> {
    if let Some(unsaved) = web_metrics::unsaved(&running.control, Some(&running.lobby)) {
        return Some(format!("Changes wait in memory, and cannot be stored: {}", unsaved.cause));
    }
    running.control.cluster().is_cut_off().then(|| "This node has lost the database.".into())
}

/// Renewals are due with a third of the life left, so with a sixth left they have been failing.
fn expiry_trouble(Range { start, end }: Range<i64>, now: i64) -> Option<String> {
    let margin = ((end - start) / 6).min(EARLIEST_EXPIRY_WARNING_SECONDS);
    let day = Timestamp::from_second(end).ok().filter(|_| now >= end - margin)?.strftime("%F");
    Some(format!("The TLS certificate is valid until {day}, and has not been renewed."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_certificate_is_trouble_only_well_after_its_renewal_was_due() {
        let is_trouble = |life_days: i64, days_left: i64| {
            expiry_trouble(0..life_days * 86_400, (life_days - days_left) * 86_400).is_some()
        };
        assert!(!is_trouble(90, 15) && is_trouble(90, 14) && is_trouble(90, -1));
        assert!(!is_trouble(6, 2) && is_trouble(6, 1));
    }
}
