//! The people who may use the admin page.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::{Deserialize, Serialize};
use store::Role;
use utoipa::ToSchema;
use web_site::Result;

use crate::app::AppState;
use crate::caller::Owner;
use crate::extract::{Body, Path};
use crate::page::password_link;

#[derive(Serialize, ToSchema)]
pub(super) struct Account {
    id: String,
    name: String,
    #[schema(value_type = String)]
    role: Role,
    /// Single sign-on finds an account that is not bound yet by this, if the provider has verified it.
    email: Option<String>,
    has_password: bool,
    created_at: i64,
}

impl From<store::Account> for Account {
    fn from(account: store::Account) -> Self {
        let store::Account { id, name, role, password_hash, email, created_at } = account;
        Self { id, name, role, email, has_password: password_hash.is_some(), created_at }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Accounts {
    accounts: Vec<Account>,
}

/// List accounts
#[utoipa::path(get, path = "/accounts", tag = "owner", responses((status = 200, description = "All accounts", body = Accounts)))]
pub(super) async fn list(_: Owner, State(app): AppState) -> Result<Json<Accounts>> {
    Ok(Json(Accounts {
        accounts: app.store().accounts().await?.into_iter().map(Into::into).collect(),
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewAccount {
    name: String,
    /// `viewer`, `moderator` or `owner`.
    #[schema(value_type = String)]
    role: Role,
    email: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Invitation {
    #[serde(flatten)]
    account: Account,
    /// A path at which its holder chooses a password or single sign-on, once, within a day.
    link: String,
}

/// Create an account
#[utoipa::path(post, path = "/accounts", tag = "owner", request_body = NewAccount, responses((status = 201, description = "The account and its link", body = Invitation)))]
pub(super) async fn create(
    caller: Owner,
    State(app): AppState,
    Body(new): Body<NewAccount>,
) -> Result<(StatusCode, Json<Invitation>)> {
    let email = new.email.unwrap_or_default();
    let account = app.operators.create_account(&new.name, new.role, &email).await?;
    caller
        .audit_anyhow(Deed::new(
            "created an account",
            format!("{}, as {}", account.name, account.role),
        ))
        .await;
    let link = password_link(&app.operators, &account).await?;
    Ok((StatusCode::CREATED, Json(Invitation { account: account.into(), link })))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AccountChange {
    #[schema(value_type = Option<String>)]
    role: Option<Role>,
    /// An empty address removes the one there is.
    email: Option<String>,
}

/// Change an account's role or e-mail address
#[utoipa::path(patch, path = "/accounts/{id}", tag = "owner", params(("id" = String, Path)), request_body = AccountChange, responses((status = 200, description = "The account", body = Account)))]
pub(super) async fn change(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
    Body(change): Body<AccountChange>,
) -> Result<Json<Account>> {
    let before = app.operators.account(&id).await?;
    let account = app.operators.change_account(&id, change.role, change.email).await?;
    let mut detail = account.name.clone();
    if account.role != before.role {
        detail += &format!(", from {} to {}", before.role, account.role);
    }
    if account.email != before.email {
        detail +=
            if account.email.is_some() { ", a new e-mail address" } else { ", no e-mail address" };
    }
    caller.audit(Deed::new("changed an account", detail)).await?;
    Ok(Json(account.into()))
}

/// Delete an account, with its sign-ins and tokens
#[utoipa::path(delete, path = "/accounts/{id}", tag = "owner", params(("id" = String, Path)), responses((status = 204, description = "Deleted")))]
pub(super) async fn delete(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let account = app.operators.account(&id).await?;
    app.store().delete_account(&id).await?;
    caller.audit(Deed::new("deleted an account", account.name)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Make a link at which an account's holder chooses a new password
#[utoipa::path(post, path = "/accounts/{id}/link", tag = "owner", params(("id" = String, Path)), responses((status = 200, description = "The account and its link", body = Invitation)))]
pub(super) async fn new_link(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
) -> Result<Json<Invitation>> {
    let account = app.operators.account(&id).await?;
    let link = password_link(&app.operators, &account).await?;
    caller.audit_anyhow(Deed::new("made a password link", &account.name)).await;
    Ok(Json(Invitation { account: account.into(), link }))
}
