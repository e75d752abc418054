//! Creating, changing, starting and stopping sessions.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::{Deed, ManagedSession};
use bv2_game::{BotFill, Setup};
use serde::Serialize;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::settings::{Settings, VariableInfo, describe_variables, parse_game_type};
use super::summaries::{Summary, of_all_nodes};
use crate::app::{App, AppState};
use crate::caller::{Caller, Owner, Viewer};
use crate::extract::{Body, Path};

const FIRST_PORT: u16 = 3333;

/// Audits a change, and answers with the session as it is now.
async fn changed(
    app: &App,
    caller: &Caller,
    action: &str,
    session: &ManagedSession,
    detail: &str,
) -> Result<Json<Summary>> {
    app.public_pages.refresh().await;
    caller.audit(Deed::in_session(action, &session.id, detail)).await?;
    Ok(Json(Summary::new(app, session)))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Sessions {
    sessions: Vec<Summary>,
}

/// List sessions
#[utoipa::path(get, path = "/sessions", tag = "viewer", responses((status = 200, description = "All sessions", body = Sessions)))]
pub(super) async fn list(_: Viewer, State(app): AppState) -> Json<Sessions> {
    Json(Sessions { sessions: of_all_nodes(&app).await.sessions })
}

/// Create a session and start it
#[utoipa::path(post, path = "/sessions", tag = "owner", request_body = Settings, responses((status = 201, description = "The new session", body = Summary)))]
pub(super) async fn create(
    caller: Owner,
    State(app): AppState,
    Body(settings): Body<Settings>,
) -> Result<(StatusCode, Json<Summary>)> {
    settings.name.as_ref().ok_or_else(|| Problem::invalid("a session needs a name"))?;
    let control = &app.control;
    let game_type = parse_game_type(settings.game_type.as_deref().unwrap_or("dm"))?;
    let standard =
        Setup::for_game_type(game_type, control.content().base_variables(), &control.maps());
    let commands = settings.commands(BotFill::default())?;
    let mut setup = control.rehearse(&Setup { bots: BotFill::default(), ..standard }, &commands)?;

    let taken: Vec<_> =
        of_all_nodes(&app).await.sessions.iter().map(|session| session.port).collect();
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
    session: Summary,
    /// Whether the match in progress is being recorded. A change of `record` waits for the next.
    is_recording: bool,
    variables: Vec<VariableInfo>,
}

/// Show a session with its variables
#[utoipa::path(get, path = "/sessions/{id}", tag = "viewer", params(("id" = String, Path)), responses((status = 200, description = "The session", body = SessionDetails)))]
pub(super) async fn show(
    _: Viewer,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<SessionDetails>> {
    let session = app.control.session(&id)?;
    let variables =
        describe_variables(&session.setup.variables, &app.control.default_setup().variables);
    let mut is_recording = false;
    if let Some(handle) = &session.running {
        is_recording = handle.with(|arena| arena.session().is_recording()).await == Some(true);
    }
    Ok(Json(SessionDetails { session: Summary::new(&app, &session), is_recording, variables }))
}

/// Change a session's settings while it runs: all of them, or none
#[utoipa::path(patch, path = "/sessions/{id}", tag = "owner", params(("id" = String, Path)), request_body = Settings, responses((status = 200, description = "The session", body = Summary)))]
pub(super) async fn edit(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
    Body(settings): Body<Settings>,
) -> Result<Json<Summary>> {
    let commands = settings.commands(app.control.session(&id)?.setup.bots)?;
    let detail = settings.describe(&commands);
    let is_as_seen = |session: &ManagedSession| {
        let now = serde_json::json!(Summary::new(&app, session));
        settings.was.iter().all(|(field, seen)| now[field] == *seen)
    };
    let session = app.control.edit_session_if(&id, settings.port, commands, is_as_seen).await?;
    if detail.is_empty() {
        return Ok(Json(Summary::new(&app, &session)));
    }
    changed(&app, &caller, "changed a session", &session, &detail).await
}

/// Stop a session and forget it
#[utoipa::path(delete, path = "/sessions/{id}", tag = "owner", params(("id" = String, Path)), responses((status = 204, description = "Deleted")))]
pub(super) async fn delete(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let session = app.control.session(&id)?;
    app.control.delete_session(&id).await?;
    app.public_pages.refresh().await;
    caller
        .audit(Deed::new("deleted a session", format!("{}: {}", session.id, session.title())))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Start a stopped session, or drop a running one's players and start it afresh
#[utoipa::path(post, path = "/sessions/{id}/restart", tag = "owner", params(("id" = String, Path)), responses((status = 200, description = "The session", body = Summary)))]
pub(super) async fn restart(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<Summary>> {
    let was_running = app.control.session(&id)?.running.is_some();
    let action = if was_running { "restarted a session" } else { "started a session" };
    changed(&app, &caller, action, &app.control.restart_session(&id).await?, "").await
}

/// Stop a session and keep its settings
#[utoipa::path(post, path = "/sessions/{id}/stop", tag = "owner", params(("id" = String, Path)), responses((status = 200, description = "The session", body = Summary)))]
pub(super) async fn stop(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<Summary>> {
    changed(&app, &caller, "stopped a session", &app.control.stop_session(&id).await?, "").await
}
