//! Voiding, publishing and deleting a match, and keeping or deleting its demo.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use bv2_control::Deed;
use cluster::FromNode;
use serde::Deserialize;
use store::Match;
use utoipa::ToSchema;
use web_site::Result;
use web_site::demos::{ask_other_nodes, missing};

use super::stored_match;
use crate::app::{App, AppState};
use crate::caller::{Caller, Moderator, Owner};
use crate::extract::{Body, Path};

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MatchRuling {
    /// A void match keeps its page, and counts for no rating or total.
    is_void: Option<bool>,
    /// Anybody may see a public match and its demo. Only a public match counts.
    is_public: Option<bool>,
}

/// Void, count, publish or hide a match
///
/// Ratings become what they would be if it had always been so. With many later matches, that goes
/// on after the answer.
#[utoipa::path(patch, path = "/matches/{id}", tag = "moderator", params(("id" = i64, Path)), request_body = MatchRuling, responses((status = 204, description = "It holds")))]
pub(super) async fn rule(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<i64>,
    Body(ruling): Body<MatchRuling>,
) -> Result<StatusCode> {
    let played = stored_match(&app, id).await?;
    if let Some(is_void) = ruling.is_void
        && app.store().void_match(id, is_void).await?
    {
        let action = if is_void { "voided a match" } else { "let a match count again" };
        follow_up(&app, &caller, linked(action, &played)).await?;
    }
    if let Some(is_public) = ruling.is_public
        && app.store().publish_match(id, is_public).await?
    {
        let action = if is_public { "published a match" } else { "hid a match" };
        follow_up(&app, &caller, linked(action, &played)).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Delete a match and its demo
#[utoipa::path(delete, path = "/matches/{id}", tag = "owner", params(("id" = i64, Path)), responses((status = 204, description = "It is gone, and so is its effect on ratings")))]
pub(super) async fn delete(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<i64>,
    request: Request,
) -> Result<Response> {
    let played = stored_match(&app, id).await?;
    if let Some(answer) = leave_to_holder(&app, &played, request).await? {
        return Ok(answer);
    }
    app.control.delete_demo(&played).await?;
    app.store().delete_match(id).await?;
    follow_up(&app, &caller, deed("deleted a match", &played)).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Delete a match's demo
#[utoipa::path(delete, path = "/matches/{id}/demo", tag = "owner", params(("id" = i64, Path)), responses((status = 204, description = "It is gone")))]
pub(super) async fn delete_demo(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<i64>,
    request: Request,
) -> Result<Response> {
    let played = stored_match(&app, id).await?;
    played.demo.as_ref().ok_or_else(missing)?;
    if let Some(answer) = leave_to_holder(&app, &played, request).await? {
        return Ok(answer);
    }
    app.control.delete_demo(&played).await?;
    caller.audit(linked("deleted a demo", &played)).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Keep a match's demo from automatic deletion
#[utoipa::path(put, path = "/matches/{id}/demo/kept", tag = "moderator", params(("id" = i64, Path)), responses((status = 204, description = "It is kept")))]
pub(super) async fn keep_demo(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<i64>,
    request: Request,
) -> Result<Response> {
    set_kept(&app, &caller, id, true, request).await
}

/// Let a kept demo be deleted to make room
#[utoipa::path(delete, path = "/matches/{id}/demo/kept", tag = "moderator", params(("id" = i64, Path)), responses((status = 204, description = "It is like any other demo")))]
pub(super) async fn release_demo(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<i64>,
    request: Request,
) -> Result<Response> {
    set_kept(&app, &caller, id, false, request).await
}

async fn set_kept(
    app: &App,
    caller: &Caller,
    id: i64,
    is_kept: bool,
    request: Request,
) -> Result<Response> {
    let played = stored_match(app, id).await?;
    if let Some(answer) = leave_to_holder(app, &played, request).await? {
        return Ok(answer);
    }
    app.control.demo_file(&played).await.ok_or_else(missing)?;
    app.control.keep_demo(&played, is_kept).await?;
    if played.is_demo_kept != is_kept {
        let action = if is_kept { "kept a demo" } else { "released a demo" };
        caller.audit(linked(action, &played)).await?;
    }
    Ok(StatusCode::NO_CONTENT.into_response())
}

/// Has the node that holds a match's demo carry a request out, if that is another than this one.
async fn leave_to_holder(app: &App, played: &Match, request: Request) -> Result<Option<Response>> {
    if played.demo.is_none() || app.control.demo_file(played).await.is_some() {
        return Ok(None);
    }
    // The node that asks goes on to the next.
    if request.extensions().get::<FromNode>().is_some() {
        return Err(missing());
    }
    Ok(ask_other_nodes(&app.control, request).await)
}

/// Does what follows a change that may have moved the ladder.
async fn follow_up(app: &App, caller: &Caller, deed: Deed) -> Result<()> {
    app.control.resume_replays();
    app.public_pages.refresh().await;
    caller.audit(deed).await
}

fn deed(action: &str, played: &Match) -> Deed {
    Deed::new(action, format_args!("match {} of {} on {}", played.id, played.session, played.map))
}

fn linked(action: &str, played: &Match) -> Deed {
    deed(action, played).linked_to(format_args!("matches/{}", played.id))
}
