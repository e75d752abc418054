//! The figures of GameSpy's services.

use lobby_gamespy::Figures;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

pub(crate) fn register(registry: &mut Registry, figures: Figures<'_>) {
    // Only known games have hosts, and their names hold nothing that a label would have to escape.
    let hosts = Family::<_, Gauge>::default();
    for (game, count) in figures.hosts {
        hosts.get_or_create(&[("game", game.name.clone())]).set(count as i64);
    }
    let refusals = Family::<[(&str, &str); 1], Counter>::default();
    for (why, count) in figures.refusals {
        refusals.get_or_create(&[("reason", why.into())]).inc_by(count);
    }
    let negotiations = Family::<[(&str, &str); 2], Counter>::default();
    for (route, outcome, count) in figures.negotiations {
        let labels = [("route", route.map_or("none", Into::into)), ("outcome", outcome.into())];
        negotiations.get_or_create(&labels).inc_by(count);
    }
    registry.register("hosts", "Listed hosts of a game", hosts);
    registry.register("refusals", "Hosts that were not listed", refusals);
    registry.register("lists", "Requests for a list", ConstCounter::new(figures.lists));
    registry.register("negotiations", "NAT negotiations that have ended", negotiations);
}
