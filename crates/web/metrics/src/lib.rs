//! `/metrics`, for Prometheus. Each scrape reads the figures afresh, so games pay nothing for it.
//!
//! ```
//! use bv2_control::{Control, content::Content};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let store = store::Store::open(folder.path(), None).await?;
//! # let host = bv2_host::Host::new(Default::default(), edge::Edge::new(Default::default()), Default::default());
//! let control = Control::start(host, Content::load(None)?, store, 30).await?;
//! assert!(web_metrics::scrape(&control, None, None, Default::default()).contains("rejoin_bans 0"));
//! # Ok(()) }
//! ```

mod gamespy;
mod upkeep;

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use bv2_control::Control;
use lobby_gamespy::GameSpy;
use lobby_service::Service;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use store::Unsaved;

pub use crate::upkeep::Upkeep;

/// Returns the route `/metrics`. It asks for no token, which is for the caller to arrange.
pub fn router(
    control: Arc<Control>,
    lobby: Option<Arc<Service>>,
    gamespy: Option<Arc<GameSpy>>,
    upkeep: impl Fn() -> Upkeep + Clone + Send + Sync + 'static,
) -> Router {
    let kind =
        [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    Router::new().route(
        "/metrics",
        get(async move || (kind, scrape(&control, lobby.as_deref(), gamespy.as_deref(), upkeep()))),
    )
}

/// Returns the figures of this node, in the OpenMetrics text format.
pub fn scrape(
    control: &Control,
    lobby: Option<&Service>,
    gamespy: Option<&GameSpy>,
    upkeep: Upkeep,
) -> String {
    let [players, running]: [Family<[(&str, String); 1], Gauge>; 2] = Default::default();
    for session in control.sessions() {
        // Ids hold nothing that a label would have to escape.
        let label = [("session", session.id.to_string())];
        running.get_or_create(&label).set(session.running.is_some().into());
        players
            .get_or_create(&label)
            .set(session.running.map_or(0, |handle| handle.listing().players.into()));
    }

    let meter = control.host().meter();
    let mut registry = Registry::with_prefix("rejoin");
    registry.register("session_running", "Whether a session is running", running);
    registry.register("players", "People in a session, without bots", players);
    registry.register("connections", "Open connections", ConstGauge::new(meter.connections as i64));
    let bans = control.with_bans(<[_]>::len);
    registry.register("bans", "Bans that hold", ConstGauge::new(bans as i64));
    let unsaved = ConstGauge::new(unsaved(control, lobby).map_or(0, |it| it.changes) as i64);
    registry.register("unsaved_changes", "Changes that wait for the database", unsaved);
    registry.register("ticks", "Ticks of all workers", ConstCounter::new(meter.ticks));
    registry.register(
        "tick_seconds",
        "Time spent in those ticks",
        ConstCounter::new(meter.busy.as_secs_f64()),
    );
    registry.register("received_bytes", "Bytes from players", ConstCounter::new(meter.bytes_in));
    registry.register("sent_bytes", "Bytes to players", ConstCounter::new(meter.bytes_out));
    let edge = control.host().edge().refusals();
    let limits = [("connections", edge.in_total), ("connections_per_address", edge.for_address)];
    let refused = Family::<[(&str, &str); 1], Counter>::default();
    for (cause, count) in control.refused_joins().into_iter().chain(limits) {
        refused.get_or_create(&[("cause", cause)]).inc_by(count);
    }
    registry.register("refused_joins", "Players and connections turned away", refused);
    upkeep.register(&mut registry);

    if let Some(lobby) = lobby {
        let [players, games]: [Family<[(&str, String); 1], Gauge>; 2] = Default::default();
        for title in lobby.titles() {
            let (label, counts) = ([("title", title.rules.id.clone())], title.hub().counts());
            players.get_or_create(&label).set(counts.players as i64);
            games.get_or_create(&label).set(counts.games as i64);
        }
        registry.register("lobby_players", "Players signed in to a title", players);
        registry.register("lobby_games", "Games listed for a title", games);
        registry.register(
            "lobby_relays",
            "Open relay ports",
            ConstGauge::new(lobby.open_relays() as i64),
        );
    }

    if let Some(gamespy) = gamespy {
        gamespy::register(registry.sub_registry_with_prefix("gamespy"), gamespy.figures());
    }

    let mut text = String::new();
    encode(&mut text, &registry).expect("a String takes any text");
    text
}

/// Returns what the games and the lobby together have waiting for the database.
pub fn unsaved(control: &Control, lobby: Option<&Service>) -> Option<Unsaved> {
    let lobby = lobby.and_then(|lobby| lobby.unsaved());
    let both = control.unsaved().into_iter().chain(lobby);
    both.reduce(|games, lobby| Unsaved { changes: games.changes + lobby.changes, ..games })
}
