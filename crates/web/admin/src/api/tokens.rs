//! Bearer tokens for scripts. Each belongs to an account and can do no more than it.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use store::{Credential, CredentialKind, Role};
use utoipa::ToSchema;

use super::extract::{Body, Path, line};
use crate::App;
use crate::caller::{Caller, Viewer};
use crate::error::{Problem, Result};
use crate::links::issue;

const MOST_PER_ACCOUNT: usize = 100;

#[derive(Serialize, ToSchema)]
pub(super) struct Token {
    id: String,
    label: String,
    account: String,
    #[schema(value_type = String)]
    role: Role,
    created_at: i64,
    last_used_at: Option<i64>,
    /// Only when it is created.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

impl Token {
    fn new(credential: Credential, account: &str) -> Self {
        let Credential { id, label, role, created_at, last_used_at, .. } = credential;
        Self { id, label, account: account.into(), role, created_at, last_used_at, token: None }
    }
}

/// An owner sees everybody's tokens, and others their own.
async fn visible(app: &App, caller: &Caller) -> Result<Vec<Token>> {
    let own =
        caller.account.as_ref().filter(|_| caller.role < Role::Owner).map(|account| &*account.id);
    let accounts = app.store().accounts().await?;
    let tokens =
        app.store().credentials(CredentialKind::Token, own).await?.into_iter().map(|credential| {
            let account =
                accounts.iter().find(|account| Some(&account.id) == credential.account_id.as_ref());
            Token::new(credential, account.map_or("", |account| &account.name))
        });
    Ok(tokens.collect())
}

#[derive(Serialize, ToSchema)]
pub(super) struct Tokens {
    tokens: Vec<Token>,
}

/// List one's own tokens, or all for an owner
#[utoipa::path(get, path = "/tokens", tag = "viewer", responses((status = 200, description = "The tokens", body = Tokens)))]
pub(super) async fn list(caller: Viewer, State(app): crate::State) -> Result<Json<Tokens>> {
    Ok(Json(Tokens { tokens: visible(&app, &caller).await? }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewToken {
    label: String,
    /// The caller's own by default, and at most.
    #[schema(value_type = Option<String>)]
    role: Option<Role>,
}

/// Create a token
#[utoipa::path(post, path = "/tokens", tag = "viewer", request_body = NewToken, responses((status = 201, description = "The token, shown this once", body = Token)))]
pub(super) async fn create(
    caller: Viewer,
    State(app): crate::State,
    Body(new): Body<NewToken>,
) -> Result<(StatusCode, Json<Token>)> {
    let (account, label) = (caller.person()?, line("a label", &new.label, 1..=64)?);
    let role = new.role.unwrap_or(caller.role);
    if role > caller.role {
        return Err(Problem::forbidden("a token cannot have a higher role than its account"));
    }
    if app.store().credentials(CredentialKind::Token, Some(&account.id)).await?.len()
        >= MOST_PER_ACCOUNT
    {
        return Err(Problem::new(
            StatusCode::CONFLICT,
            format_args!("an account can have {MOST_PER_ACCOUNT} tokens; revoke one"),
        ));
    }
    let (secret, credential) =
        issue(app.store(), CredentialKind::Token, Some(account), label, role, None).await?;
    caller.audit_anyhow("created a token", format!("{label}, {role}")).await;
    Ok((
        StatusCode::CREATED,
        Json(Token { token: Some(secret), ..Token::new(credential, &account.name) }),
    ))
}

/// Revoke one's own token, or any for an owner
#[utoipa::path(delete, path = "/tokens/{id}", tag = "viewer", params(("id" = String, Path)), responses((status = 204, description = "Revoked")))]
pub(super) async fn revoke(
    caller: Viewer,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    // A lesser token must not be able to revoke its account's greater ones.
    if caller.role < Role::Owner {
        caller.person()?;
    }
    let token = visible(&app, &caller).await?.into_iter().find(|token| token.id == id);
    let token = token.ok_or_else(|| Problem::not_found("there is no such token"))?;
    app.store().delete_credential(&id).await?;
    caller.audit("revoked a token", format!("{} of {}", token.label, token.account)).await?;
    Ok(StatusCode::NO_CONTENT)
}
