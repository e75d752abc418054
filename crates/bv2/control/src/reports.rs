//! What moderators need after the fact: players' reports, and who has been here.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bv2_game::PlayerView;
use bv2_game::bans::household;
use bv2_host::SessionId;
use identity::Limiter;
use parking_lot::Mutex;
use store::reports::{ChatLine, RecentChat, Report};
use store::visits::Visit;

use crate::backlog::Change;
use crate::{Control, Happening, LineKind, ManagedSession, now};

const LINES_WITH_A_REPORT: usize = 40;
/// Beyond this many, visits are not noted until the database takes them again.
const MOST_UNSAVED_VISITS: usize = 10_000;
const VISITS_PER_WRITE: usize = 200;

#[derive(Debug)]
pub(crate) struct Moderation {
    reports: Limiter<IpAddr>,
    visits: Limiter<IpAddr>,
    /// They are stored in batches, and no caller waits for them.
    unsaved_visits: Mutex<Vec<Visit>>,
    saving: tokio::sync::Mutex<()>,
}

impl Default for Moderation {
    fn default() -> Self {
        Self {
            reports: Limiter::new("reports from your address", 5, 1),
            visits: Limiter::new("visits", 200, 10),
            unsaved_visits: Mutex::default(),
            saving: Default::default(),
        }
    }
}

impl Control {
    /// Passes a player's report on to the moderators, and answers the player.
    pub(crate) async fn take_report(&self, session: ManagedSession, by: PlayerView, text: String) {
        let (Some(game), Some(address)) = (&session.running, by.address) else { return };
        if let Err(why) = self.moderation.reports.spend(&household(address).addr()) {
            let words = format!("That was not sent: {why}.");
            game.with(move |arena| arena.session_mut().answer(by.net_id, &words)).await;
            return;
        }
        let said = session.feed.after(0).into_iter().filter(|line| line.kind == LineKind::Chat);
        let mut chat = Vec::from_iter(said.map(|line| ChatLine {
            at: line.at,
            author: line.author.map(|author| author.name),
            text: line.text,
        }));
        chat.drain(..chat.len().saturating_sub(LINES_WITH_A_REPORT));
        let alert = format!("{} reports: {text}", by.name);
        let report = Arc::new(Report {
            at: now(),
            session: session.id.to_string(),
            session_name: session.title(),
            reporter: by.name.to_string(),
            text,
            chat: RecentChat(chat),
            ..Report::default()
        });
        self.enqueue(Change::Report(Arc::clone(&report)));
        self.tell(Happening::Reported(report));
        let tell = game.with(move |arena| {
            arena.session_mut().alert_moderators(&alert);
            let thanks = "Your report has gone to the moderators, with the recent chat.";
            arena.session_mut().answer(by.net_id, thanks);
        });
        tell.await;
    }

    pub(crate) fn note_visit(&self, session: &SessionId, player: &PlayerView) {
        let Moderation { visits, unsaved_visits, .. } = &self.moderation;
        let (Some(address), mut unsaved) = (player.address, unsaved_visits.lock()) else { return };
        let visit = Visit {
            id: 0,
            at: now(),
            session: session.to_string(),
            name: player.name.to_string(),
            profile_id: player.profile.map(Into::into),
            address: address.to_string(),
        };
        // A sign-in comes with a new name.
        let is_news = unsaved.last() != Some(&visit) && unsaved.len() < MOST_UNSAVED_VISITS;
        if is_news && visits.spend(&household(address).addr()).is_ok() {
            unsaved.push(visit);
        }
    }

    /// Stores the visits that this node has noted, so that a search finds them.
    pub async fn save_visits(&self) -> store::Result<()> {
        let Moderation { unsaved_visits, saving, .. } = &self.moderation;
        let _turn = saving.lock().await;
        let visits = unsaved_visits.lock().clone();
        for batch in visits.chunks(VISITS_PER_WRITE) {
            self.store.add_visits(batch).await?;
            unsaved_visits.lock().drain(..batch.len());
        }
        Ok(())
    }

    pub(crate) async fn save_visits_for_ever(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_secs(2)).await;
            // They wait for the next try.
            let _ = self.save_visits().await;
        }
    }
}
