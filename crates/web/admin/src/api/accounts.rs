//! The people who may use the admin page.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::Deed;
use serde::{Deserialize, Serialize};
use store::Role;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use super::lobby::profiles::owner_of;
use crate::app::{App, AppState};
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
    /// The player who has this account's role in the games.
    player: Option<String>,
}

impl Account {
    async fn new(app: &App, account: store::Account) -> Result<Self> {
        let player = app.store().linked_player(&account.id).await?;
        let store::Account { id, name, role, password_hash, email, created_at } = account;
        Ok(Self {
            id,
            name,
            role,
            email,
            has_password: password_hash.is_some(),
            created_at,
            player,
        })
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Accounts {
    accounts: Vec<Account>,
}

/// List accounts
#[utoipa::path(get, path = "/accounts", tag = "owner", responses((status = 200, description = "All accounts", body = Accounts)))]
pub(super) async fn list(_: Owner, State(app): AppState) -> Result<Json<Accounts>> {
    let mut accounts = Vec::new();
    for account in app.store().accounts().await? {
        accounts.push(Account::new(&app, account).await?);
    }
    Ok(Json(Accounts { accounts }))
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
    Ok((
        StatusCode::CREATED,
        Json(Invitation { account: Account::new(&app, account).await?, link }),
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AccountChange {
    #[schema(value_type = Option<String>)]
    role: Option<Role>,
    /// An empty address removes the one there is.
    email: Option<String>,
    /// The name that the holder's profile owns, which then has this role in the games. An empty name
    /// removes the link.
    player: Option<String>,
}

/// Change an account's role, e-mail address or player
#[utoipa::path(patch, path = "/accounts/{id}", tag = "owner", params(("id" = String, Path)), request_body = AccountChange, responses((status = 200, description = "The account", body = Account)))]
pub(super) async fn change(
    caller: Owner,
    State(app): AppState,
    Path(id): Path<String>,
    Body(change): Body<AccountChange>,
) -> Result<Json<Account>> {
    let before = app.operators.account(&id).await?;
    let player = match change.player.as_deref().map(str::trim) {
        None => None,
        Some("") => Some(None),
        Some(name) => Some(Some(owner_of(&app, name).await?)),
    };
    let linked = match &player {
        Some(Some((profile, _))) => app.store().account_linked_to(*profile).await?,
        _ => None,
    };
    if linked.is_some_and(|other| other != id) {
        return Err(Problem::new(StatusCode::CONFLICT, "another account is linked to that player"));
    }
    let account = app.operators.change_account(&id, change.role, change.email).await?;
    let mut detail = account.name.clone();
    if let Some(player) = player {
        app.store().link_account(&id, player.as_ref().map(|&(profile, _)| profile)).await?;
        detail += &player.map_or(", no player".into(), |(_, name)| format!(", playing as {name}"));
    }
    app.control.review_players().await;
    if account.role != before.role {
        detail += &format!(", from {} to {}", before.role, account.role);
    }
    if account.email != before.email {
        detail +=
            if account.email.is_some() { ", a new e-mail address" } else { ", no e-mail address" };
    }
    caller.audit(Deed::new("changed an account", detail)).await?;
    Ok(Json(Account::new(&app, account).await?))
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
    app.control.review_players().await;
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
    Ok(Json(Invitation { account: Account::new(&app, account).await?, link }))
}
