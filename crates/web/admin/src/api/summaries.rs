//! The sessions of all nodes as the API lists them, and what is wrong with them.

use std::sync::Arc;

use axum::Router;
use bv2_control::{ManagedSession, Source, game_type_key, team_key};
use bv2_game::{Setup, Skill};
use serde::{Deserialize, Serialize};
use store::Unsaved;
use utoipa::ToSchema;
use web_site::nodes::{self, Entry, Part};

use crate::app::App;

const PART_PATH: &str = "/node/part";

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = Session)]
pub(super) struct Summary {
    id: String,
    /// The name of the node that holds it, in a cluster.
    node: Option<String>,
    /// The name, with colours as `^1` to `^9`.
    name: String,
    /// The name without colours.
    title: String,
    pub port: u16,
    /// The port that the console has named for its next start, if that is another.
    next_port: Option<u16>,
    /// `dm`, `tdm`, `ctf` or `champion`.
    game_type: String,
    /// What is being played, which a match that was set up may have changed.
    game_type_in_play: Option<String>,
    /// The teams that nobody may join: `blue`, `red`, both or none.
    closed_teams: Vec<String>,
    running: bool,
    /// Why it is not running although it should be.
    problem: Option<String>,
    /// The launch script that it comes from. Changes to such a session are temporary.
    script: Option<String>,
    /// The map in play.
    map: Option<String>,
    /// How many people are playing, without bots.
    players: u8,
    max_players: u8,
    has_password: bool,
    bots: u8,
    #[schema(value_type = String)]
    bot_skill: Skill,
    record: bool,
    rotation: Vec<String>,
    votable: Vec<String>,
}

impl Summary {
    pub fn new(app: &App, session: &ManagedSession) -> Self {
        let Setup { variables, rotation, votable, closed_teams, bots, record, .. } =
            &*session.setup;
        let listing = session.running.as_ref().map(|handle| handle.listing());
        let port =
            session.running.as_ref().map_or(variables.port, |handle| handle.address().port());
        Self {
            id: session.id.to_string(),
            node: app.control.cluster().node_name(),
            name: variables.game_name.to_markup(),
            title: session.title(),
            port,
            next_port: Some(variables.port).filter(|&next| next != port && next != 0),
            closed_teams: closed_teams.iter().map(|&team| team_key(team).into()).collect(),
            game_type: game_type_key(variables.game_type).into(),
            game_type_in_play: listing.as_ref().map(|it| game_type_key(it.game_type).into()),
            running: listing.is_some(),
            problem: session.problem.clone(),
            script: match &session.source {
                Source::Script(path) => path.file_name().map(|name| name.to_string_lossy().into()),
                Source::Default | Source::Stored => None,
            },
            map: listing.as_ref().map(|listing| listing.map.to_string()),
            players: listing.map_or(0, |listing| listing.players),
            max_players: variables.max_players,
            has_password: !variables.password.is_empty(),
            bots: bots.players,
            bot_skill: bots.skill,
            record: *record,
            rotation: rotation.iter().map(ToString::to_string).collect(),
            votable: votable.clone(),
        }
    }
}

impl Entry for Summary {
    fn id(&self) -> &str {
        &self.id
    }
}

/// Lets the other nodes ask for this one's sessions.
pub(super) fn router(app: Arc<App>) -> Router {
    nodes::offer(PART_PATH, async move || own(&app))
}

pub(super) async fn of_all_nodes(app: &App) -> Part<Summary> {
    nodes::gather(&app.control, PART_PATH, own(app)).await
}

fn own(app: &App) -> Part<Summary> {
    let sessions = app.control.sessions();
    let summaries = sessions.iter().map(|session| Summary::new(app, session));
    Part { sessions: summaries.collect(), warnings: node_warnings(app, &sessions) }
}

fn node_warnings(app: &App, sessions: &[ManagedSession]) -> Vec<String> {
    let node =
        app.control.cluster().node_name().map(|name| format!(" on {name}")).unwrap_or_default();
    let unsaved = web_metrics::unsaved(&app.control, app.lobby.as_deref()).map(|Unsaved { changes, cause }| {
        format!(
            "Changes are not saved yet{node}: {changes} wait in memory, and will be stored as soon as \
             the database takes them. The cause: {cause}."
        )
    });
    unsaved.into_iter().chain(sessions.iter().flat_map(|it| session_warnings(app, it))).collect()
}

fn session_warnings(app: &App, session: &ManagedSession) -> Vec<String> {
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
