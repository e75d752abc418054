//! `rejoin serve`: start everything, wait for a signal, stop everything.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow};
use axum::Router;
use bv2_game::Setup;
use bv2_host::{Host, ListenError, SessionHandle, StartError};
use bv2_wire::peer::LAN_PORT;
use control::{Control, Source};
use tracing::{info, warn};

use crate::banner::Banner;
use crate::console;
use crate::content::Content;
use crate::settings::Settings;
use crate::shutdown::Signals;

/// Beyond the connections: listeners, workers, reports and files.
const SPARE_DESCRIPTORS: u64 = 1024;

/// A session that is ready to start.
struct Plan<'a> {
    /// `None` for the default session.
    script: Option<&'a Path>,
    setup: Setup,
}

pub async fn run(settings: Settings) -> anyhow::Result<()> {
    let mut signals = Signals::listen().context("cannot listen for Ctrl-C")?;
    let content = Content::load(settings.content.as_deref())?;
    let plans = plan(&settings, &content)?;
    raise_descriptor_limit(settings.host.limits.connections);

    let control = Control::start(Host::new(settings.host.clone()), content);
    let started = start(&control, &settings, plans).await;
    if let Ok(banner) = &started {
        // A closed standard output is no reason to stop serving.
        let _ = io::stdout().write_all(banner.to_string().as_bytes());
        tokio::select! {
            () = signals.next() => {}
            () = control.asked_to_quit() => {}
            () = console::attend(&control) => {}
        }
        info!("stopping");
    }
    tokio::select! {
        () = control.stop() => {}
        () = signals.next() => warn!("stopping at once"),
    }
    started.map(drop)
}

/// Reads every script before any port opens, so that a mistake in one starts nothing.
fn plan<'a>(settings: &'a Settings, content: &Content) -> anyhow::Result<Vec<Plan<'a>>> {
    if settings.scripts.is_empty() {
        let mut setup = content.default_setup();
        setup.variables.port = settings.game_port.unwrap_or(setup.variables.port);
        return Ok(vec![Plan { script: None, setup }]);
    }
    if settings.game_port.is_some() {
        warn!("--game-port has no effect with --script: each script sets its own sv_port");
    }
    let mut plans: Vec<Plan> = Vec::new();
    for script in &settings.scripts {
        let setup = content.launch(script)?;
        let port = setup.variables.port;
        let rival = plans.iter().find(|plan| port != 0 && plan.setup.variables.port == port);
        if let Some(rival) = rival.and_then(|plan| plan.script) {
            let (first, second) = (rival.display(), script.display());
            anyhow::bail!("{first} and {second} both use port {port}; give each its own sv_port");
        }
        plans.push(Plan { script: Some(script), setup });
    }
    Ok(plans)
}

async fn start<'a>(
    control: &Control,
    settings: &'a Settings,
    plans: Vec<Plan<'_>>,
) -> anyhow::Result<Banner<'a>> {
    let host = control.host();
    let http = host
        .serve_http(settings.http_port, Router::new())
        .map_err(|error| explain(&error, "HTTP", "with --http-port"))?;
    let game_list = host
        .serve_game_list(settings.master_port)
        .map_err(|error| explain(&error, "the game list", "with --master-port"))?;
    if settings.lan_discovery
        && let Err(why) = host.serve_lan_discovery(LAN_PORT)
    {
        warn!("the Game Browser's LAN search will not find this server: {why}");
    }
    let mut sessions = Vec::new();
    for plan in plans {
        sessions.push(start_session(control, plan).await?);
    }
    Ok(Banner { config: &settings.host, http, game_list, sessions })
}

async fn start_session(control: &Control, plan: Plan<'_>) -> anyhow::Result<SessionHandle> {
    let (name, source, how) = match plan.script {
        Some(path) => (
            path.file_stem().unwrap_or_default().to_string_lossy(),
            Source::Script(path.into()),
            format!("with sv_port in {}", path.display()),
        ),
        None => ("default".into(), Source::Default, "with --game-port".to_owned()),
    };
    let service = format!("the session \"{name}\"");
    control.add_session(&name, source, plan.setup).await.map_err(|error| match error {
        control::Error::Start(StartError::Listen(error)) => explain(&error, &service, &how),
        other => anyhow!("cannot start {service}: {other}"),
    })
}

/// Adds the way out. `how` says where this service's port is chosen.
fn explain(error: &ListenError, service: &str, how: &str) -> anyhow::Error {
    let way_out = match error {
        ListenError::Busy(..) => format!("Stop that one, or choose another port {how}"),
        ListenError::Forbidden(..) => format!("Choose a port above 1023 {how}"),
        ListenError::ForeignAddress(_) => {
            "Leave out --bind; to name an outside address to players, use --public-address".into()
        }
        ListenError::Other(..) => format!("Check --bind, and the port chosen {how}"),
    };
    anyhow!("cannot start {service}: {error}. {way_out}.")
}

/// Most systems start a process with room for 1024 open files or fewer.
fn raise_descriptor_limit(connections: usize) {
    let wanted = (connections as u64).saturating_add(SPARE_DESCRIPTORS);
    match rlimit::increase_nofile_limit(wanted) {
        Ok(limit) if limit >= wanted => {}
        Ok(limit) => info!("the system allows {limit} open files, which caps the connections"),
        Err(error) => warn!("cannot raise the limit on open files: {error}"),
    }
}
