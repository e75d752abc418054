//! Who is muted in a title, signed in or not.

use std::net::IpAddr;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::{Deed, now};
use serde::Serialize;
use store::FOR_EVER;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::players::{known_as, names_of};
use super::service;
use crate::app::AppState;
use crate::caller::Moderator;
use crate::extract::{Path, Query, Search};

const MOST_SHOWN: usize = 200;
/// A hub's clock is not the wall's, so a guest's mute for ever ends only near [`FOR_EVER`].
const AS_GOOD_AS_NEVER: i64 = FOR_EVER - 86_400;

#[derive(Serialize, ToSchema)]
pub(crate) struct Mutes {
    /// Up to 200, the guests' first.
    mutes: Vec<Mute>,
    /// Whether more match the search.
    is_cut: bool,
}

#[derive(Serialize, ToSchema)]
struct Mute {
    name: String,
    /// A mute holds either for a profile, in every title, or for the guests from an address.
    profile_id: Option<u32>,
    #[schema(value_type = Option<String>)]
    address: Option<IpAddr>,
    expires_at: Option<i64>,
}

/// List the mutes that hold in a title
#[utoipa::path(get, path = "/titles/{id}/mutes", tag = "moderator", params(("id" = String, Path), Search), responses((status = 200, description = "The mutes", body = Mutes)))]
pub(crate) async fn list(
    _: Moderator,
    State(app): AppState,
    Path(title): Path<String>,
    Query(search): Query<Search>,
) -> Result<Json<Mutes>> {
    let (served, has_it) = (service(&app)?.title(&title)?, search.matcher()?);
    served.freshen().await;
    let end = |until: i64| Some(until).filter(|&until| until < AS_GOOD_AS_NEVER);
    let (hub_time, guests) = (served.now(), served.hub().guest_mutes().clone());
    let guests = guests
        .into_iter()
        .filter(|(home, mute)| mute.until > hub_time && has_it(&format!("{} {home}", mute.name)));
    let mut mutes = Vec::from_iter(guests.map(|(home, mute)| Mute {
        expires_at: end(now().saturating_add_unsigned((mute.until - hub_time).as_secs())),
        name: mute.name,
        profile_id: None,
        address: Some(home),
    }));
    for profile in app.store().muted_profiles(now(), search.text()?, MOST_SHOWN as u32 + 1).await? {
        mutes.push(Mute {
            name: names_of(&app, profile.id).await?.join(", "),
            profile_id: Some(profile.id),
            address: None,
            expires_at: end(profile.muted_until),
        });
    }
    let is_cut = mutes.len() > MOST_SHOWN;
    mutes.truncate(MOST_SHOWN);
    Ok(Json(Mutes { mutes, is_cut }))
}

/// Lift the mute of a profile, given by its number, or of the guests from an address
#[utoipa::path(delete, path = "/titles/{id}/mutes/{whose}", tag = "moderator", params(("id" = String, Path), ("whose" = String, Path)), responses((status = 204, description = "Lifted")))]
pub(crate) async fn lift(
    caller: Moderator,
    State(app): AppState,
    Path((title, whose)): Path<(String, String)>,
) -> Result<StatusCode> {
    let service = service(&app)?;
    let served = service.title(&title)?;
    let deed = |whom| Deed::new("unmuted in the lobby", format!("{title}: {whom}"));
    let no_such_mute = || Problem::not_found("there is no such mute");
    if let Ok(profile) = whose.parse() {
        // While the database is away, the mute is lifted all the same.
        if app.store().profile(profile).await.is_ok_and(|it| it.muted_until <= now()) {
            return Err(no_such_mute());
        }
        service.mute(profile, 0).await?;
        caller.audit(deed(known_as(&app, profile).await)).await?;
    } else {
        served.freshen().await;
        let mute = whose
            .parse()
            .ok()
            .and_then(|home| Some((home, served.hub().guest_mutes().get(&home)?.name.clone())));
        let (home, name) = mute.ok_or_else(no_such_mute)?;
        served.unmute_guests(home).await?;
        caller.audit(deed(format!("{name} (a guest)")).at_address(home)).await?;
    }
    service.check_saved()?;
    Ok(StatusCode::NO_CONTENT)
}
