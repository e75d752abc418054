//! Moderating after the fact: players' reports, and those who have been in the games.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::{Deserialize, Serialize};
use store::reports::Report;
use store::visits::Visit;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::bans::{Ban, terms};
use super::history::Page;
use crate::app::AppState;
use crate::caller::Moderator;
use crate::extract::{Body, Path, Query, Search};

#[derive(Serialize, ToSchema)]
pub(super) struct Reports {
    reports: Vec<Report>,
}

/// List players' reports, newest first
///
/// A search looks at the session's name, the reporter and the text.
#[utoipa::path(get, path = "/reports", tag = "moderator", params(Search, Page), responses((status = 200, description = "A page of reports", body = Reports)))]
pub(super) async fn list(
    _: Moderator,
    State(app): AppState,
    Query(page): Query<Page>,
    Query(search): Query<Search>,
) -> Result<Json<Reports>> {
    Ok(Json(Reports {
        reports: app.store().reports(search.text()?, page.before, page.limit()).await?,
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReportChange {
    closed: bool,
}

/// Mark a report as dealt with, or as open again
#[utoipa::path(patch, path = "/reports/{id}", tag = "moderator", params(("id" = i64, Path)), request_body = ReportChange, responses((status = 204, description = "Marked")))]
pub(super) async fn close(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<i64>,
    Body(ReportChange { closed }): Body<ReportChange>,
) -> Result<StatusCode> {
    app.store().close_report(id, closed.then_some(&caller.name)).await?;
    let action = if closed { "closed a report" } else { "reopened a report" };
    caller.audit(Deed::new(action, format!("report {id}")).linked_to("reports")).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
pub(super) struct Visits {
    visits: Vec<Visit>,
}

/// List who has been in the games, newest first, for as long as addresses are kept
///
/// A search looks at the name, the address and the session's id.
#[utoipa::path(get, path = "/visits", tag = "moderator", params(Search, Page), responses((status = 200, description = "A page of visits", body = Visits)))]
pub(super) async fn visits(
    _: Moderator,
    State(app): AppState,
    Query(page): Query<Page>,
    Query(search): Query<Search>,
) -> Result<Json<Visits>> {
    app.control.save_visits().await?;
    Ok(Json(Visits {
        visits: app.store().visits(search.text()?, page.before, page.limit()).await?,
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct VisitorBan {
    /// How long the ban lasts. Without this, it never ends.
    seconds: Option<u32>,
    reason: Option<String>,
}

/// Ban the address of a visit
#[utoipa::path(post, path = "/visits/{id}/ban", tag = "moderator", params(("id" = i64, Path)), request_body = VisitorBan, responses((status = 201, description = "The ban", body = Ban)))]
pub(super) async fn ban(
    caller: Moderator,
    State(app): AppState,
    Path(id): Path<i64>,
    Body(VisitorBan { seconds, reason }): Body<VisitorBan>,
) -> Result<(StatusCode, Json<Ban>)> {
    let (terms, Visit { address, name, .. }) =
        (terms(seconds, reason)?, app.store().visit(id).await?);
    let subject = address.parse().map_err(Problem::invalid)?;
    let entry = app.control.ban(caller.name.as_str().into(), subject, name, terms).await?;
    app.control.stored().await?;
    Ok((StatusCode::CREATED, Json(entry.into())))
}
