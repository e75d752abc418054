//! The server at a glance, with what looks wrong about its configuration.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use store::Role;
use tokio::time::timeout;
use utoipa::ToSchema;
use web_site::Visitor;

use super::summaries::{Summary, of_all_nodes};
use crate::app::{App, AppState};
use crate::caller::Viewer;
use crate::samples::Sample;

const TIME_TO_COUNT: Duration = Duration::from_millis(500);

#[derive(Serialize, ToSchema)]
pub(super) struct Overview {
    version: &'static str,
    sessions: Vec<Summary>,
    /// The name of the node that answered, in a cluster. The samples are its own.
    node: Option<String>,
    /// There is a sample for every two seconds of the last ten minutes, oldest first.
    samples: Vec<Sample>,
    warnings: Vec<String>,
    /// How many reports wait for a moderator. Viewers are told 0, as is everybody while the database is away.
    open_reports: i64,
}

/// Sessions, recent load and warnings
#[utoipa::path(get, path = "/overview", tag = "viewer", responses((status = 200, description = "The overview", body = Overview)))]
pub(super) async fn overview(
    caller: Viewer,
    State(app): AppState,
    visitor: Visitor,
) -> Json<Overview> {
    let mut warnings = network_warnings(&app, &visitor).await;
    let all = of_all_nodes(&app).await;
    warnings.extend(all.warnings);
    warnings.extend(app.lobby.as_ref().and_then(|lobby| lobby.warning()));
    // This page is how an operator learns of an outage, so it must not wait for the database.
    let count = timeout(TIME_TO_COUNT, app.store().open_reports());
    let open_reports =
        if caller.role >= Role::Moderator { count.await.ok().and_then(Result::ok) } else { None };
    Json(Overview {
        open_reports: open_reports.unwrap_or_default(),
        version: env!("CARGO_PKG_VERSION"),
        sessions: all.sessions,
        node: app.control.cluster().node_name(),
        samples: app.samples.all().await,
        warnings,
    })
}

async fn network_warnings(app: &App, visitor: &Visitor) -> Vec<String> {
    let (host, config) = (app.control.host(), app.control.host().edge().config());
    let is_exposed = !config.bind.is_some_and(|address| address.is_loopback());
    let is_proxied = visitor.headers.contains_key("x-forwarded-for");
    let checks = [
        (
            !visitor.client.secure
                && (is_exposed || is_proxied)
                && config.tls.is_none()
                && !config.allow_plain_passwords,
            "This server has no TLS, so nobody can sign in to this page or to a lobby profile from the internet. Set --acme-domain or --tls-cert, or put a proxy in front.",
        ),
        (
            config.allow_plain_passwords,
            "With --allow-plain-passwords, passwords and tokens may cross the internet in clear. Set --acme-domain or --tls-cert in its place.",
        ),
        (
            is_proxied && config.trusted_proxies.is_empty(),
            "This request came through a proxy that is not trusted, so everybody behind it shares one address and one ban. Set --trusted-proxy.",
        ),
        (
            (is_exposed || is_proxied) && config.public_address.is_none(),
            "There is no --public-address. Behind a router or in a container, the game list names an address that players cannot reach.",
        ),
        (
            config.public_address.is_some() && host.public_ipv4().await.is_none(),
            "The --public-address has no IPv4 address, and the game list can name no other kind.",
        ),
    ];
    checks.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning.into()).collect()
}
