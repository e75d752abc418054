//! The page itself, its scripts, and the one-time links that lead to it.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::Uri;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use identity::Operators;
use store::Account;
use web_site::{Visitor, assets};

use crate::app::{App, AppState};

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Scripts;

pub(crate) fn router(app: &Arc<App>) -> Router {
    let routes = Router::new().route("/admin", get(show)).route("/admin/", get(show));
    routes.with_state(Arc::clone(app)).merge(assets::serve::<Scripts>("/assets"))
}

/// Only the page moves to HTTPS. A program that the API redirected would go on leaking its token.
async fn show(State(app): AppState, visitor: Visitor, uri: Uri) -> Response {
    let could_be_private = app.control.host().edge().config().tls.is_some()
        && !visitor.client.secure
        && !visitor.client.address.is_loopback();
    match visitor.authority() {
        // TLS shares the port, so only the scheme changes.
        Ok(host) if could_be_private => {
            let (port, prefix) = (host.port_u16().unwrap_or(80), visitor.prefix());
            Redirect::temporary(&format!("https://{}:{port}{prefix}/admin", host.host()))
                .into_response()
        }
        _ if uri.path().ends_with('/') => assets::without_slash(uri).await.into_response(),
        _ => Html(include_str!("../assets/admin.html")).into_response(),
    }
}

/// Returns a path at which to choose a new password for `account`. Earlier ones stop working.
pub async fn password_link(
    operators: &Operators,
    account: &Account,
) -> Result<String, identity::Error> {
    operators.revoke_links(Some(account)).await?;
    // After the `#`, the secret reaches no proxy's log and no Referer.
    Ok(format!("/admin#/password/{}", operators.new_link(Some(account)).await?))
}

pub(crate) async fn first_owner_link(app: &App) -> Result<Option<String>, identity::Error> {
    if !app.store().accounts().await?.is_empty() {
        return Ok(None);
    }
    // The links that other nodes have printed must go on working.
    if app.control.cluster().roster().is_none_or(|roster| roster.nodes.len() <= 1) {
        app.operators.revoke_links(None).await?;
    }
    Ok(Some(format!("/admin#/welcome/{}", app.operators.new_link(None).await?)))
}
