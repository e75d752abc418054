//! Bearer tokens for scripts.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::{Deserialize, Serialize};
use store::{Credential, Role};
use utoipa::ToSchema;
use web_site::Result;

use crate::app::AppState;
use crate::caller::Viewer;
use crate::extract::{Body, Path};

#[derive(Serialize, ToSchema)]
pub(super) struct Token {
    id: String,
    label: String,
    account: String,
    #[schema(value_type = String)]
    role: Role,
    created_at: i64,
    last_used_at: Option<i64>,
    /// The secret, which is shown only when the token is created.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

impl From<(Credential, String)> for Token {
    fn from((credential, account): (Credential, String)) -> Self {
        let Credential { id, label, role, created_at, last_used_at, .. } = credential;
        Self { id, label, account, role, created_at, last_used_at, token: None }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Tokens {
    tokens: Vec<Token>,
}

/// List one's own tokens, or all for an owner
#[utoipa::path(get, path = "/tokens", tag = "viewer", responses((status = 200, description = "The tokens", body = Tokens)))]
pub(super) async fn list(caller: Viewer, State(app): AppState) -> Result<Json<Tokens>> {
    let tokens = app.operators.tokens(&caller).await?;
    Ok(Json(Tokens { tokens: tokens.into_iter().map(Token::from).collect() }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewToken {
    label: String,
    /// The role is the caller's own by default, and cannot be higher.
    #[schema(value_type = Option<String>)]
    role: Option<Role>,
}

/// Create a token
#[utoipa::path(post, path = "/tokens", tag = "viewer", request_body = NewToken, responses((status = 201, description = "The token, shown this once", body = Token)))]
pub(super) async fn create(
    caller: Viewer,
    State(app): AppState,
    Body(new): Body<NewToken>,
) -> Result<(StatusCode, Json<Token>)> {
    let (secret, token) = app.operators.create_token(&caller, &new.label, new.role).await?;
    caller
        .audit_anyhow(Deed::new("created a token", format!("{}, as {}", token.label, token.role)))
        .await;
    let token = Token { token: Some(secret), ..Token::from((token, caller.name.clone())) };
    Ok((StatusCode::CREATED, Json(token)))
}

/// Revoke one's own token, or any for an owner
#[utoipa::path(delete, path = "/tokens/{id}", tag = "viewer", params(("id" = String, Path)), responses((status = 204, description = "Revoked")))]
pub(super) async fn revoke(
    caller: Viewer,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let (token, account) = app.operators.revoke_token(&caller, &id).await?;
    caller.audit(Deed::new("revoked a token", format!("{} of {account}", token.label))).await?;
    Ok(StatusCode::NO_CONTENT)
}
