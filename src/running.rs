//! A server that has started, as signals, the admin page and the metrics see it.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bv2_control::{Control, Deed, now};
use edge::BoxFuture;
use lobby_service::Service;
use tokio::sync::watch;
use tokio::time::Instant;
use web_admin::program::{Program, Reload, ServerState};
use web_metrics::Upkeep;
use web_site::Pages;
use webhooks::Webhooks;

use crate::backup::Scheduler;
use crate::banner;
use crate::news::Newsroom;
use crate::reload::Reloader;
use crate::settings::Settings;
use crate::troubles::{self, Troubles};

pub struct Running {
    pub control: Arc<Control>,
    pub lobby: Arc<Service>,
    pub pages: Arc<Pages>,
    pub troubles: Arc<Troubles>,
    pub backups: Arc<Scheduler>,
    pub reloader: Reloader,
    /// When the wait for matches ends, once a stop has begun.
    pub stops_by: watch::Sender<Option<Instant>>,
    webhooks: Arc<Webhooks>,
    public_address: Option<String>,
    started_at: i64,
}

impl Running {
    /// Starts the backups, and the look-out for trouble.
    pub fn start(
        control: &Arc<Control>,
        lobby: &Arc<Service>,
        pages: &Arc<Pages>,
        news: &Newsroom,
        settings: &Settings,
        reloader: Reloader,
    ) -> Arc<Self> {
        let running = Arc::new(Self {
            control: Arc::clone(control),
            lobby: Arc::clone(lobby),
            pages: Arc::clone(pages),
            troubles: Arc::clone(&news.troubles),
            backups: Arc::new(Scheduler::new(control.store().clone(), settings)),
            reloader,
            stops_by: Default::default(),
            webhooks: Arc::clone(&news.webhooks),
            public_address: banner::public_address(settings),
            started_at: now(),
        });
        control.spawn(Arc::clone(&running.backups).run(Arc::clone(&running.troubles)));
        control.spawn(troubles::look_out(Arc::clone(&running)));
        running
    }

    pub async fn reload_on_signal(&self) {
        let Reload { error, applied, .. } = self.reload().await;
        if error.is_none() {
            let deed = Deed::new("reloaded the configuration", applied.join(", "));
            // The entry waits for the database if it has to.
            let _ = self.control.audit("SIGHUP", deed).await;
        }
    }

    /// Waits until somebody stops the server on the admin page.
    pub async fn asked_to_stop(&self) {
        let _ = self.stops_by.subscribe().wait_for(Option::is_some).await;
    }

    pub fn tls(&self) -> Option<&tls::Acceptor> {
        self.control.host().edge().config().tls.as_ref()
    }

    pub fn upkeep(&self) -> Upkeep {
        Upkeep {
            certificate_expires_at: self.tls().map(|tls| tls.validity().map_or(0, |it| it.end)),
            last_backup_at: self.backups.state().map(|backups| backups.last_at.unwrap_or(0)),
            lost_webhook_events: self.webhooks.lost_events(),
        }
    }
}

impl Program for Running {
    fn state(&self) -> BoxFuture<'_, ServerState> {
        let in_unix_time = |at: Instant| now() + (at - Instant::now()).as_secs().cast_signed();
        Box::pin(async move {
            let games_in_play = self.control.games_in_play().await;
            ServerState {
                node: self.control.cluster().node_name(),
                started_at: self.started_at,
                games_in_play,
                stops_by: self.stops_by.borrow().map(in_unix_time),
                troubles: self.troubles.current(),
                certificate_expires_at: self.tls().and_then(|tls| Some(tls.validity()?.end)),
                backups: self.backups.state(),
                last_reload: self.reloader.last(),
            }
        })
    }

    fn reload(&self) -> BoxFuture<'_, Reload> {
        Box::pin(self.reloader.reload(self))
    }

    fn stop(&self, wait: Duration) {
        let asked = Instant::now() + wait;
        self.stops_by.send_modify(|by| *by = Some(by.map_or(asked, |earlier| earlier.min(asked))));
    }

    fn webhooks(&self) -> &Webhooks {
        &self.webhooks
    }

    fn public_address(&self) -> Option<&str> {
        self.public_address.as_deref()
    }
}

/// Its settings hold secrets.
impl fmt::Debug for Running {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Running").finish_non_exhaustive()
    }
}
