//! Creating, changing, starting and stopping sessions.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::{Source, game_type_key};
use bv2_game::{BotFill, Setup, Skill};
use bv2_wire::Text;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{Body, Path, game_text};
use super::settings::{Settings, VariableInfo, describe_variables, parse_game_type};
use crate::App;
use crate::caller::{Caller, Owner, Viewer};
use crate::cluster::{Games, Part};
use crate::error::{Problem, Result};

const FIRST_PORT: u16 = 3333;

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Session {
    pub id: String,
    /// The name of the node that holds it, in a cluster.
    node: Option<String>,
    /// With colours as `^1` to `^9`.
    name: String,
    /// The name without colours.
    title: String,
    port: u16,
    /// `dm`, `tdm`, `ctf` or `champion`.
    game_type: String,
    running: bool,
    /// Why it is not running although it should be.
    problem: Option<String>,
    /// The launch script that it comes from. Changes to such a session are temporary.
    script: Option<String>,
    /// The map in play.
    map: Option<String>,
    /// People, without bots.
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

impl Session {
    pub fn new(app: &App, session: &bv2_control::ManagedSession) -> Self {
        let Setup { variables, rotation, votable, bots, record, .. } = &*session.setup;
        let listing = session.running.as_ref().map(|handle| handle.listing());
        Self {
            id: session.id.to_string(),
            node: app.control.cluster().node_name(),
            name: variables.game_name.to_markup(),
            title: variables.game_name.to_string(),
            port: session.running.as_ref().map_or(variables.port, |handle| handle.address().port()),
            game_type: game_type_key(variables.game_type).into(),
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

async fn all(app: &App) -> Vec<Session> {
    Part::of_all_nodes(app, Games::Unwanted).await.sessions
}

/// Audits a change, and answers with the session as it is now.
async fn changed(
    app: &App,
    caller: &Caller,
    action: &str,
    session: &bv2_control::ManagedSession,
    detail: &str,
) -> Result<Json<Session>> {
    app.refresh_public_page().await;
    caller.audit(action, format!("{}: {detail}", session.id).trim_end_matches(": ")).await?;
    Ok(Json(Session::new(app, session)))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Sessions {
    sessions: Vec<Session>,
}

/// List sessions
#[utoipa::path(get, path = "/sessions", tag = "viewer", responses((status = 200, description = "All sessions", body = Sessions)))]
pub(super) async fn list(_: Viewer, State(app): crate::State) -> Json<Sessions> {
    Json(Sessions { sessions: all(&app).await })
}

/// Create a session and start it
#[utoipa::path(post, path = "/sessions", tag = "owner", request_body = Settings, responses((status = 201, description = "The new session", body = Session)))]
pub(super) async fn create(
    caller: Owner,
    State(app): crate::State,
    Body(settings): Body<Settings>,
) -> Result<(StatusCode, Json<Session>)> {
    settings.name.as_ref().ok_or_else(|| Problem::invalid("a session needs a name"))?;
    let control = &app.control;
    let game_type = parse_game_type(settings.game_type.as_deref().unwrap_or("dm"))?;
    let standard =
        Setup::for_game_type(game_type, control.content().base_variables(), &control.maps());
    let commands = settings.commands(BotFill::default())?;
    let mut setup = control.rehearse(&Setup { bots: BotFill::default(), ..standard }, &commands)?;

    let taken: Vec<_> = all(&app).await.iter().map(|session| session.port).collect();
    setup.variables.port = settings
        .port
        .or_else(|| (FIRST_PORT..u16::MAX).find(|port| !taken.contains(port)))
        .unwrap_or(0);
    let session = control.create_session(setup).await?;
    Ok((
        StatusCode::CREATED,
        changed(&app, &caller, "created a session", &session, &settings.describe(&commands))
            .await?,
    ))
}

#[derive(Serialize, ToSchema)]
pub(super) struct SessionDetails {
    #[serde(flatten)]
    session: Session,
    variables: Vec<VariableInfo>,
}

/// Show a session with its variables
#[utoipa::path(get, path = "/sessions/{id}", tag = "viewer", params(("id" = String, Path)), responses((status = 200, description = "The session", body = SessionDetails)))]
pub(super) async fn show(
    _: Viewer,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<Json<SessionDetails>> {
    let session = app.control.session(&id)?;
    let variables =
        describe_variables(&session.setup.variables, &app.control.default_setup().variables);
    Ok(Json(SessionDetails { session: Session::new(&app, &session), variables }))
}

/// Change a session's settings while it runs: all of them, or none
#[utoipa::path(patch, path = "/sessions/{id}", tag = "owner", params(("id" = String, Path)), request_body = Settings, responses((status = 200, description = "The session", body = Session)))]
pub(super) async fn edit(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
    Body(settings): Body<Settings>,
) -> Result<Json<Session>> {
    let commands = settings.commands(app.control.session(&id)?.setup.bots)?;
    let detail = settings.describe(&commands);
    let is_as_seen = |session: &bv2_control::ManagedSession| {
        let now = serde_json::json!(Session::new(&app, session));
        settings.was.iter().all(|(field, seen)| now[field] == *seen)
    };
    let session = app.control.edit_session_if(&id, settings.port, commands, is_as_seen).await?;
    changed(&app, &caller, "changed a session", &session, &detail).await
}

/// Stop a session and forget it
#[utoipa::path(delete, path = "/sessions/{id}", tag = "owner", params(("id" = String, Path)), responses((status = 204, description = "Deleted")))]
pub(super) async fn delete(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let session = app.control.session(&id)?;
    app.control.delete_session(&id).await?;
    changed(&app, &caller, "deleted a session", &session, "").await.map(|_| StatusCode::NO_CONTENT)
}

/// Start a stopped session, or drop a running one's players and start it afresh
#[utoipa::path(post, path = "/sessions/{id}/restart", tag = "owner", params(("id" = String, Path)), responses((status = 200, description = "The session", body = Session)))]
pub(super) async fn restart(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<Json<Session>> {
    changed(&app, &caller, "started a session", &app.control.restart_session(&id).await?, "").await
}

/// Stop a session and keep its settings
#[utoipa::path(post, path = "/sessions/{id}/stop", tag = "owner", params(("id" = String, Path)), responses((status = 200, description = "The session", body = Session)))]
pub(super) async fn stop(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<Json<Session>> {
    changed(&app, &caller, "stopped a session", &app.control.stop_session(&id).await?, "").await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ConsoleInput {
    line: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct ConsoleOutput {
    lines: Vec<String>,
}

/// Run a console command
#[utoipa::path(post, path = "/sessions/{id}/console", tag = "owner", params(("id" = String, Path)), request_body = ConsoleInput, responses((status = 200, description = "What it printed", body = ConsoleOutput)))]
pub(super) async fn console(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
    Body(input): Body<ConsoleInput>,
) -> Result<Json<ConsoleOutput>> {
    app.control.session(&id)?;
    let typed = game_text("a command", &input.line, 1..=Text::LINE_BYTES)?;
    Ok(Json(ConsoleOutput { lines: app.control.console(&caller.name, &id, &typed).await? }))
}
