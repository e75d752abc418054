//! Ranked matches and ratings.

use axum::Json;
use lobby_core::Kind;
use lobby_core::api::{Done, Match, Results, StartMatch, Stats, Verdict};
use lobby_core::nat::Key;

use super::extract::{Body, Caller, Path};
use super::{DONE, Reply, see_through};
use crate::error::Result;
use crate::new_key;
use crate::orders::{ConfirmMatch, FinishMatch, OpenMatch};

fn match_id(text: &str) -> Result<Key> {
    Ok(text
        .parse()
        .map_err(|_| Kind::NotFound.because("no_such_match", "a match's id is 32 hex digits"))?)
}

/// Registers a match in the caller's hosted game, which counts as the host's confirmation.
#[utoipa::path(post, path = "/v1/matches", request_body = StartMatch, responses((status = OK, body = Match)))]
pub(super) async fn start_match(caller: Caller, Body(start): Body<StartMatch>) -> Reply<Match> {
    let id = new_key();
    caller.order(OpenMatch { host: caller.id, id, start }).await?;
    Ok(Json(Match { id: id.to_string() }))
}

/// Confirms that the caller plays in this match.
#[utoipa::path(post, path = "/v1/matches/{id}/confirm", params(("id" = String, Path)), responses((status = OK, body = Done)))]
pub(super) async fn confirm_match(caller: Caller, Path(id): Path<String>) -> Reply<Done> {
    caller.order(ConfirmMatch { player: caller.id, id: match_id(&id)? }).await?;
    DONE
}

/// Ends the match. A repeated report gets the first one's verdict.
#[utoipa::path(post, path = "/v1/matches/{id}/results", params(("id" = String, Path)), request_body = Results, responses((status = OK, body = Verdict)))]
pub(super) async fn report_results(
    caller: Caller,
    Path(id): Path<String>,
    Body(results): Body<Results>,
) -> Reply<Verdict> {
    let id = match_id(&id)?;
    see_through(async move {
        let (host, realm) = (caller.id, caller.realm());
        let finish = match caller.order(FinishMatch { host, id, results: results.clone() }).await {
            // Without the journal nobody can confirm any more, so this node's copy will do.
            Err(error) if error.code() == "database" => {
                caller.hub().judge_match(host, id, &results)?
            }
            finish => finish?,
        };
        caller.service.conclude(realm, id, finish).await.map(Json)
    })
    .await
}

/// The caller's rating, rank and bests. A guest's are all 0.
#[utoipa::path(get, path = "/v1/stats", responses((status = OK, body = Stats)))]
pub(super) async fn stats(caller: Caller) -> Reply<Stats> {
    let hub = caller.fresh_hub().await?;
    Ok(Json(hub.book.stats(hub.profile_of(caller.id)?)))
}
