//! A session's mutes, which hold for an address until the session stops.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::Serialize;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use crate::app::AppState;
use crate::caller::Moderator;
use crate::extract::Path;

#[derive(Serialize, ToSchema)]
pub(super) struct SessionMutes {
    mutes: Vec<SessionMute>,
}

#[derive(Serialize, ToSchema)]
struct SessionMute {
    /// An IPv4 address or an IPv6 /64.
    address: String,
    /// The player who last joined from there, if that was lately.
    name: Option<String>,
}

/// List a session's mutes, the latest first
#[utoipa::path(get, path = "/sessions/{id}/mutes", tag = "moderator", params(("id" = String, Path)), responses((status = 200, description = "The mutes", body = SessionMutes)))]
pub(super) async fn list(
    _: Moderator,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<SessionMutes>> {
    let mutes = app.control.mutes(&id).await?.into_iter();
    let mutes = mutes.map(|(address, name)| SessionMute { address: address.to_string(), name });
    Ok(Json(SessionMutes { mutes: mutes.collect() }))
}

/// Lift the mute of an address, whether its player is there or not
#[utoipa::path(delete, path = "/sessions/{id}/mutes/{address}", tag = "moderator", params(("id" = String, Path), ("address" = String, Path)), responses((status = 204, description = "Lifted")))]
pub(super) async fn lift(
    caller: Moderator,
    State(app): AppState,
    Path((id, address)): Path<(String, String)>,
) -> Result<StatusCode> {
    let id = app.control.session(&id)?.id;
    let name = app.control.unmute(id.as_str(), address.parse().map_err(Problem::invalid)?).await?;
    let deed = Deed::in_session("unmuted a player", &id, name.unwrap_or_default());
    caller.audit(deed.at_address(address)).await?;
    Ok(StatusCode::NO_CONTENT)
}
