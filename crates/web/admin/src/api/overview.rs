//! The server at a glance, with what looks wrong about its configuration.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::{Extension, Json};
use edge::Client;
use serde::Serialize;
use store::Unsaved;
use utoipa::ToSchema;

use super::sessions::Session;
use crate::App;
use crate::caller::Viewer;
use crate::cluster::{Games, Part};
use crate::metrics::unsaved;
use crate::samples::Sample;

#[derive(Serialize, ToSchema)]
pub(super) struct Overview {
    version: &'static str,
    sessions: Vec<Session>,
    /// The name of the node that answered, in a cluster. The samples are its own.
    node: Option<String>,
    /// One for every two seconds of the last ten minutes, oldest first.
    samples: Vec<Sample>,
    warnings: Vec<String>,
}

/// Sessions, recent load and warnings
#[utoipa::path(get, path = "/overview", tag = "viewer", responses((status = 200, description = "The overview", body = Overview)))]
pub(super) async fn overview(
    _: Viewer,
    State(app): crate::State,
    Extension(client): Extension<Client>,
    headers: HeaderMap,
) -> Json<Overview> {
    let mut warnings = network_warnings(&app, client, &headers).await;
    let all = Part::of_all_nodes(&app, Games::Unwanted).await;
    warnings.extend(all.warnings);
    warnings.extend(app.config.lobby.as_ref().and_then(|lobby| lobby.warning()));
    Json(Overview {
        version: env!("CARGO_PKG_VERSION"),
        sessions: all.sessions,
        node: app.control.cluster().node_name(),
        samples: app.samples.all().await,
        warnings,
    })
}

async fn network_warnings(app: &App, client: Client, headers: &HeaderMap) -> Vec<String> {
    let (host, config) = (app.control.host(), app.control.host().edge().config());
    let is_exposed = !config.bind.is_some_and(|address| address.is_loopback());
    let is_proxied = headers.contains_key("x-forwarded-for");
    let checks = [
        (
            !client.secure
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

/// What is wrong with this node's storage and sessions.
pub(crate) fn node_warnings(app: &App, sessions: &[bv2_control::ManagedSession]) -> Vec<String> {
    let node =
        app.control.cluster().node_name().map(|name| format!(" on {name}")).unwrap_or_default();
    let unsaved = unsaved(app).map(|Unsaved { changes, cause }| {
        format!(
            "Changes are not saved yet{node}: {changes} wait in memory, and will be stored as soon as \
             the database takes them. The cause: {cause}."
        )
    });
    unsaved.into_iter().chain(sessions.iter().flat_map(|it| session_warnings(app, it))).collect()
}

fn session_warnings(app: &App, session: &bv2_control::ManagedSession) -> Vec<String> {
    let (variables, maps) = (&session.setup.variables, app.control.maps());
    let missing = session.setup.rotation.iter().filter(|name| maps.get(name.as_str()).is_none());
    let warnings = [
        session.problem.as_ref().map(|problem| format!("could not start: {problem}")),
        (!variables.is_pro()).then(|| "has Normal weapon rules, which the original never kept to. Set sv_serverType to 1 for the game that its players knew".into()),
        (1..10).contains(&variables.admin_password.as_bytes().len()).then(|| "has a short in-game admin password, and the game sends it as a bare hash".into()),
    ];
    let missing =
        missing.map(|name| format!("has {name} in its rotation, but there is no such map"));
    warnings
        .into_iter()
        .flatten()
        .chain(missing)
        .map(|warning| format!("The session {} {warning}.", session.id))
        .collect()
}
