//! When to order a certificate, and how long to keep trying.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use store::Store;
use tokio::time::sleep;
use tracing::{info, warn};

use super::authority::{self, Authority};
use crate::certificates::Certificates;

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(18 * 3600);
/// Timers stand still while a machine sleeps, so a long wait looks at the calendar this often.
const NAP: Duration = Duration::from_secs(600);
const STORE_PAUSE: Duration = Duration::from_secs(30);

pub(super) struct Renewal {
    pub authority: Authority,
    pub names: Vec<String>,
    pub store: Store,
    pub certificates: Arc<Certificates>,
}

impl Renewal {
    /// Serves the stored certificate, if there is one, and returns when to order the next.
    pub async fn resume(&self) -> Result<SystemTime, store::Error> {
        let names = self.names.join(", ");
        match self.store.value(&self.key()).await?.map(|pem| self.certificates.install(&pem)) {
            Some(Ok(due)) => {
                info!("using the stored certificate for {names}");
                return Ok(due);
            }
            Some(Err(why)) => warn!("cannot use the stored certificate for {names}: {why:#}"),
            None => {}
        }
        Ok(SystemTime::now())
    }

    pub async fn run(self, mut due: SystemTime) {
        loop {
            while let Ok(left) = due.duration_since(SystemTime::now()) {
                sleep(left.min(NAP)).await;
            }
            // A wrong clock can make every new certificate look due.
            due = self.renew().await.max(SystemTime::now() + NAP);
        }
    }

    /// Tries until a new certificate is served and stored, and returns when to order the next.
    async fn renew(&self) -> SystemTime {
        let names = self.names.join(", ");
        info!("ordering a certificate for {names} from {}", self.authority.directory);
        let mut pause = FIRST_PAUSE;
        let (pem, due) = loop {
            match self.order().await {
                Ok(issued) => break issued,
                Err(why) => warn!(
                    "cannot get a certificate for {names}, and will try again: {why:#}. \
                     Port 443 of each name has to lead to the HTTP port"
                ),
            }
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(2 * pause);
        };
        info!("using a new certificate for {names}");

        while let Err(why) = self.store.put_value(&self.key(), pem.as_bytes()).await {
            warn!("cannot store the certificate for {names}, and will try again: {why}");
            sleep(STORE_PAUSE).await;
        }
        info!("stored the certificate for {names}");
        due
    }

    /// The store keeps the private key and then its chain under this key, as PEM.
    fn key(&self) -> String {
        self.authority.key_for("certificate", &self.names)
    }

    async fn order(&self) -> anyhow::Result<(String, SystemTime)> {
        let account = self.authority.account(&self.store).await?;
        let pem = authority::order(&account, &self.names, &self.certificates).await?;
        let due = self.certificates.install(pem.as_bytes())?;
        Ok((pem, due))
    }
}
