//! `rejoin serve`: start everything, wait for a signal, stop everything.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::Router;
use bv2_control::content::Content;
use bv2_control::{Control, DefaultSession};
use bv2_game::Setup;
use bv2_host::{Host, StartError};
use bv2_wire::peer::LAN_PORT;
use edge::{Edge, ListenError};
use store::{FolderLock, Store, secrets};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout, timeout_at};
use tracing::{info, warn};
use web_admin::Admin;

use crate::banner::Banner;
use crate::news::Newsroom;
use crate::reload::Reloader;
use crate::running::Running;
use crate::settings::Settings;
use crate::shutdown::Signals;
use crate::{console, farewell, gamespy, lobby, node, ports, web_module};

/// Listeners, workers, reports and files need descriptors too.
const SPARE_DESCRIPTORS: u64 = 1024;
const TIME_TO_WITHDRAW: Duration = Duration::from_secs(1);
/// It counts from the last warning, and stays within the ten seconds that Docker allows. That leaves
/// time for the games to end and for one try to get a connection, which takes up to five seconds.
const TIME_TO_STOP: Duration = Duration::from_millis(9500);
const TIME_FOR_WEBHOOKS: Duration = Duration::from_secs(2);

/// A session that is not stored, ready to start.
struct Plan<'a> {
    /// `None` for the default session.
    script: Option<&'a Path>,
    setup: Setup,
}

/// What runs beside the games, and stops in its own turn.
#[derive(Default)]
struct Tasks {
    listeners: JoinSet<()>,
    /// The lobby follows its journal until its last change is stored.
    lobby: JoinSet<()>,
}

pub async fn run(settings: Settings, reloader: Reloader) -> anyhow::Result<()> {
    let (mut signals, mut hang_ups) = Signals::split().context("cannot listen for Ctrl-C")?;
    let content = Content::load(settings.content.as_deref())?;
    raise_descriptor_limit(settings.edge.connections);
    if let Some(config) = crate::backup::unused_setup(&settings) {
        warn!(
            "the restored scripts and titles are not used; to use them, add --config {}",
            config.display()
        );
    }

    let _in_use = match settings.database {
        Some(_) => FolderLock::shared(&settings.data)?,
        None => FolderLock::sole_server(&settings.data)?,
    };
    let store = Store::open(&settings.data, settings.database.as_deref()).await?;
    let tls = match settings.tls.clone() {
        Some(source) => Some(tls::Acceptor::start(source, store.clone()).await?),
        None => None,
    };
    let edge = Edge::new(edge::Config { tls, ..settings.edge.clone() });
    let host = Host::new(settings.host.clone(), edge, Arc::default());
    let control = Control::start(host, content, store, settings.keep_addresses_days).await?;

    let news = Newsroom::open(&control).await.context("cannot load the webhooks")?;

    let mut tasks = Tasks::default();
    let started = start(&control, &settings, reloader, &news, &mut tasks).await;
    let mut deadline = Instant::now() + TIME_TO_STOP;
    if let Ok((banner, running)) = &started {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        tokio::spawn(crate::memory::release_freed());
        // A closed standard output is no reason to stop serving.
        let _ = io::stdout().write_all(banner.to_string().as_bytes());
        tokio::select! {
            () = signals.next() => {}
            () = hang_ups.until_terminal_closes(|| running.reload_on_signal()) => {}
            () = control.asked_to_quit() => {}
            () = running.asked_to_stop() => {}
            () = console::attend(&control) => {}
            () = node::drained(&control, &banner.lobby) => {}
        }
        info!("stopping");
        // The wait for matches may be long.
        let go_on_reloading = async {
            hang_ups.until_terminal_closes(|| running.reload_on_signal()).await;
            std::future::pending().await
        };
        let seen_off_at = tokio::select! {
            at = farewell::see_players_off(running, &mut signals) => at,
            at = go_on_reloading => at,
        };
        deadline = seen_off_at + TIME_TO_STOP;
    }
    let lobby = started.as_ref().ok().map(|(banner, _)| &banner.lobby);
    tokio::select! {
        stopped = timeout_at(deadline, stop(&control, lobby, news, tasks)) => match stopped {
            Ok(Ok(())) => {}
            Ok(Err(error)) => warn!("cannot close the database: {error}"),
            Err(_) => warn!("stopping without waiting any longer for the database"),
        },
        () = signals.next() => warn!("stopping at once"),
    }
    control.report_losses();
    if let Some(lobby) = lobby {
        lobby.report_losses();
    }
    started.map(drop)
}

async fn stop(
    control: &Control,
    lobby: Option<&Arc<lobby_service::Service>>,
    news: Newsroom,
    mut tasks: Tasks,
) -> store::Result<()> {
    if let Some(lobby) = lobby {
        let _ = timeout(TIME_TO_WITHDRAW, lobby.withdraw()).await;
    }
    tasks.listeners.shutdown().await;
    let save_lobby = async {
        if let Some(lobby) = lobby {
            lobby.save().await;
        }
        tasks.lobby.shutdown().await;
    };
    tokio::join!(control.stop(), save_lobby);
    control.cluster().leave(control.store()).await;
    let _ = timeout(TIME_FOR_WEBHOOKS, news.close()).await;
    control.store().close().await
}

async fn start<'a>(
    control: &Arc<Control>,
    settings: &'a Settings,
    reloader: Reloader,
    news: &Newsroom,
    tasks: &mut Tasks,
) -> anyhow::Result<(Banner<'a>, Arc<Running>)> {
    let community = settings.community.read()?;
    let titles = lobby::read_titles(settings)?;
    let gamespy = settings
        .gamespy
        .as_ref()
        .map(|gamespy| gamespy.config(&titles, &settings.data))
        .transpose()?;
    let node_port = node::join(control, settings).await?;
    let stored = control.load_sessions().await?;
    let plans = plan(settings, control).await?;
    ports::check(settings, plans.iter().map(|plan| (plan.script, plan.setup.variables.port)))?;

    let host = control.host();
    let game_list = host
        .serve_game_list(settings.master_port)
        .map_err(|error| explain(&error, "the game list", "with --master-port"))?;
    if settings.lan_discovery
        && let Err(why) = host.serve_lan_discovery(LAN_PORT)
    {
        warn!("the Game Browser's LAN search will not find this server: {why}");
    }
    // Scripts go first, so that they win a port that a stored session wants too.
    for plan in plans {
        start_session(control, plan).await?;
    }
    for id in &stored {
        control.resume(id, settings.game_port);
    }
    let lobby = lobby::start(control, settings, titles).await?;
    tasks.lobby.spawn(Arc::clone(&lobby).run());
    let gamespy = match gamespy {
        Some(config) => Some(gamespy::start(config, control, &lobby, &mut tasks.listeners).await?),
        None => None,
    };
    // HTTP starts last, so that whoever finds /healthz answering finds the games running.
    let web_module = web_module::load(settings.web_module.as_deref())?.map(Arc::new);
    let offers_play = web_module.is_some();
    let public = web_site::Config {
        community,
        master_port: game_list.port(),
        lobby: Some(Arc::clone(&lobby)),
        gamespy: gamespy.clone(),
        web_module,
    };
    let pages = web_site::Pages::new(Arc::clone(control), public);
    let running = Running::start(control, &lobby, &pages, news, settings, reloader);
    let (router, admin) = web(&running, settings, gamespy.clone())?;
    let (edge, cluster) = (host.edge(), control.cluster());
    let mut site = lobby_http::site(&lobby, Arc::clone(cluster), &[lobby::TOP_LISTS]);
    site.router = site.router.merge(router).merge(Arc::clone(cluster).health_router());
    let mut games_http = None;
    if let Some((gamespy, options)) = gamespy.as_ref().zip(settings.gamespy.as_ref()) {
        site.router = site.router.merge(gamespy.router()).merge(gamespy.web_router());
        site.title_case_headers = true;
        if let Some(listener) = options.open_web_port(edge, settings.http_port)? {
            games_http = Some(listener.address());
            let games_site = gamespy.web_site(lobby::TOP_LISTS.router(&lobby));
            tasks.listeners.spawn(edge.clone().serve_site(listener, games_site));
        }
    }
    site.websockets.push(host.websockets());
    let node = node_port.map(|port| {
        let (address, games) = (port.address().address, Arc::clone(control));
        let find_session = move |id: &str| games.host().entrance(id);
        tasks.listeners.spawn(port.serve(
            edge.clone(),
            Arc::clone(cluster),
            site.router.clone(),
            find_session,
        ));
        let default = DefaultSession { port: settings.game_port };
        control.follow_cluster(settings.scripts.is_empty().then_some(default));
        address
    });
    let listener = edge
        .listen(settings.http_port)
        .map_err(|error| explain(&error, "HTTP", "with --http-port"))?;
    let http = listener.address();
    tasks.listeners.spawn(edge.clone().serve_site(listener, site));

    let sessions = control.sessions().into_iter().filter_map(|session| session.running).collect();
    let owner_link = admin.first_owner_link().await?;
    let banner = Banner {
        settings,
        http,
        node,
        game_list,
        lobby,
        gamespy,
        games_http,
        sessions,
        offers_play,
        owner_link,
    };
    Ok((banner, running))
}

/// Joins the public pages, the admin page and the metrics.
fn web(
    running: &Arc<Running>,
    settings: &Settings,
    gamespy: Option<Arc<lobby_gamespy::GameSpy>>,
) -> anyhow::Result<(Router, Admin)> {
    let (control, pages) = (Arc::clone(&running.control), Arc::clone(&running.pages));
    let (lobby, measured) = (Some(Arc::clone(&running.lobby)), Arc::clone(running));
    let upkeep = move || measured.upkeep();
    let metrics = web_metrics::router(Arc::clone(&control), lobby.clone(), gamespy.clone(), upkeep);
    let config = web_admin::Config {
        admin_token_digest: settings.admin_token.as_deref().map(secrets::digest),
        oidc: oidc_provider(settings)?,
        lobby,
        gamespy,
        program: Some(running.clone()),
    };
    let admin = Admin::start(control, Arc::clone(&pages), config);
    let metrics = if settings.public_metrics { metrics } else { admin.guard(metrics) };
    Ok((web_site::router(pages, admin.router().merge(metrics)), admin))
}

pub fn oidc_provider(settings: &Settings) -> anyhow::Result<Option<oidc::Provider>> {
    settings.oidc.clone().map(oidc::Provider::new).transpose().context("cannot use --oidc-issuer")
}

/// Reads every script before any port opens, so that a mistake in one starts nothing.
async fn plan<'a>(settings: &'a Settings, control: &Control) -> anyhow::Result<Vec<Plan<'a>>> {
    if settings.scripts.is_empty() && control.needs_default_session().await? {
        let mut setup = control.default_setup();
        setup.variables.port = settings.game_port.unwrap_or(setup.variables.port);
        return Ok(vec![Plan { script: None, setup }]);
    }
    if settings.game_port.is_some() && !settings.scripts.is_empty() {
        warn!("--game-port has no effect with --script: each script sets its own sv_port");
    }
    let plan = |script: &'a PathBuf| {
        Ok(Plan { script: Some(script), setup: control.read_script(script)? })
    };
    settings.scripts.iter().map(plan).collect()
}

async fn start_session(control: &Control, plan: Plan<'_>) -> anyhow::Result<()> {
    let (name, how) = match plan.script {
        Some(path) => (
            path.file_stem().unwrap_or_default().to_string_lossy(),
            format!("with sv_port in {}", path.display()),
        ),
        None => ("default".into(), "with --game-port".to_owned()),
    };
    let service = format!("the session \"{name}\"");
    match control.start_unstored(plan.script, plan.setup).await {
        // Of nodes that start together, one makes the default session.
        Ok(_) | Err(bv2_control::Error::OnAnotherNode(_)) => Ok(()),
        Err(bv2_control::Error::Start(StartError::Listen(error))) => {
            Err(explain(&error, &service, &how))
        }
        Err(other) => Err(anyhow!("cannot start {service}: {other}")),
    }
}

/// Says how to mend a port that did not open. `how` says where this service's port is chosen.
fn explain(error: &ListenError, service: &str, how: &str) -> anyhow::Error {
    let way_out = match error {
        ListenError::Busy(..) => format!("Stop that one, or choose another port {how}"),
        ListenError::Forbidden(..) if cfg!(windows) => {
            format!("Windows or another program has reserved it, so choose another port {how}")
        }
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
