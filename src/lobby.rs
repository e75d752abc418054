//! Starts the lobby service beside the games, and puts its routes on the HTTP port.

use std::collections::HashMap;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Weak};

use anyhow::{Context, anyhow, bail};
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, header};
use axum::middleware::{Next, from_fn_with_state, map_request};
use axum::response::{IntoResponse, Response};
use bv2_control::{BanEntry, Control, files, without_addresses};
use cluster::FromNode;
use edge::{BoxFuture, Client, FastPath, HostName, Site, neighbourhood};
use lobby_core::Kind;
use lobby_core::title::{MAX_FILE_BYTES, Title};
use lobby_service::{Config, Peer, Service, StartError};
use tracing::warn;

use crate::settings::Settings;

const NAT_PORT: u16 = 5152;

/// The files' titles, after the built-in one unless a file takes its id.
pub fn read_titles(settings: &Settings) -> anyhow::Result<Vec<Title>> {
    let mut titles = Vec::new();
    for path in &settings.titles {
        let read = || anyhow::Ok(files::read_text(path, MAX_FILE_BYTES)?.parse::<Title>()?);
        let title = read().with_context(|| format!("cannot use the title {}", path.display()))?;
        titles.push((path.display().to_string(), title));
    }
    let built_in = Title::thug();
    if titles.iter().all(|(_, title)| title.id != built_in.id) {
        titles.insert(0, ("the built-in title".into(), built_in));
    }
    let mut owners = HashMap::new();
    for (source, title) in &titles {
        for id in title.paths() {
            if let Some(rival) = owners.insert(id, source) {
                bail!(
                    "{rival} and {source} both use the id {id}; change it in one, or leave one out"
                );
            }
        }
    }
    Ok(titles.into_iter().map(|(_, title)| title).collect())
}

pub async fn start(
    control: &Arc<Control>,
    settings: &Settings,
    titles: Vec<Title>,
) -> anyhow::Result<Arc<Service>> {
    let public_host = settings.edge.public_address.as_ref().map(|host| match host {
        HostName::Address(address) => address.to_string(),
        name => name.to_string(),
    });
    let start_on = |nat_port| {
        let (titles, public_host, relay_ports) =
            (titles.clone(), public_host.clone(), settings.relay_ports.clone());
        let config =
            Config { titles, bind: settings.edge.bind, public_host, nat_port, relay_ports };
        let games = Arc::downgrade(control);
        let address_ban = move |address| ban_reason(&*games.upgrade()?, address);
        Service::start(config, control.store().clone(), Box::new(address_ban))
    };
    let started = match start_on(settings.nat_port.unwrap_or(NAT_PORT)).await {
        // Clients are told the port, and a second server on a machine may have no use for the lobby.
        Err(StartError::NatPort(_, cause))
            if settings.nat_port.is_none() && cause.kind() == io::ErrorKind::AddrInUse =>
        {
            warn!(
                "UDP port {NAT_PORT} is in use, so the lobby takes a free one; --nat-port chooses it"
            );
            start_on(0).await
        }
        started => started,
    };
    let service = started.map_err(|error| match error {
        StartError::NatPort(..) => {
            anyhow!("cannot start the lobby: {error}. Choose another with --nat-port.")
        }
        other => anyhow!("cannot start the lobby: {other}"),
    })?;
    control.spawn(Arc::clone(&service).run());
    Ok(service)
}

fn ban_reason(control: &Control, address: IpAddr) -> Option<String> {
    let reason = |bans: &[BanEntry]| {
        let holding = bans.iter().rfind(|it| it.ban.subject.matches(address, None));
        holding.map(|it| without_addresses(&it.ban.reason)).unwrap_or_default()
    };
    control.host().is_banned(address).then(|| control.with_bans(reason))
}

/// The lobby's routes, beside `rest`.
pub fn site(control: &Arc<Control>, service: &Arc<Service>, rest: Router) -> Site {
    let mut lobby = router(service);
    if control.cluster().roster().is_some() {
        lobby = lobby.layer(from_fn_with_state(Arc::clone(control), pass_on_newcomers));
        lobby = lobby.layer(from_fn_with_state(Arc::clone(control), turn_away_if_cut_off));
    }
    let polls = Polls { service: Arc::clone(service), control: Arc::downgrade(control) };
    Site { router: lobby.merge(rest), fast_path: Some(Arc::new(polls)), ..Site::default() }
}

/// Polls here would bring nothing, while the other nodes time the player out.
async fn turn_away_if_cut_off(
    State(control): State<Arc<Control>>,
    request: Request,
    next: Next,
) -> Response {
    if !control.cluster().is_cut_off() {
        return next.run(request).await;
    }
    let why = "this node cannot reach the database; try again";
    let refusal = lobby_service::Error::from(Kind::Unavailable.because("database", why));
    ([(header::CONNECTION, "close")], refusal).into_response()
}

/// A sign-in would use a draining node's NAT port, and a join its relay, so another node takes them.
async fn pass_on_newcomers(
    State(control): State<Arc<Control>>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let needs_ports = request.method() == Method::POST
        && (path == "/v1/sessions" || (path.starts_with("/v1/games/") && path.ends_with("/join")));
    if !needs_ports || !control.cluster().is_draining() {
        return next.run(request).await;
    }
    let (roster, extensions) =
        (control.cluster().roster().unwrap_or_default(), request.extensions());
    if let (Some(node), Some(&client), None) =
        (roster.stand_in(), extensions.get::<Client>(), extensions.get::<FromNode>())
        && let Ok(response) = node.address.ask(client, request).await
    {
        return response;
    }
    let refusal =
        Kind::Unavailable.because("draining", "this node takes no new players; try again");
    lobby_service::Error::from(refusal).into_response()
}

#[derive(Debug)]
struct Polls {
    service: Arc<Service>,
    control: Weak<Control>,
}

impl FastPath for Polls {
    fn get<'a>(&'a self, target: &'a str, authorization: &'a str) -> BoxFuture<'a, Option<String>> {
        if self.control.upgrade().is_some_and(|control| control.cluster().is_cut_off()) {
            return Box::pin(std::future::ready(None));
        }
        Box::pin(self.service.answer_poll(target, authorization))
    }
}

fn router(service: &Arc<Service>) -> Router {
    service.router().layer(map_request(async |mut request: Request| {
        if let Some(&Client { address, reached, confidential, .. }) = request.extensions().get() {
            request.extensions_mut().insert(Peer {
                address,
                neighbourhood: neighbourhood(address),
                reached,
                confidential,
            });
        }
        request
    }))
}
