//! The people who may use the admin page.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::now;
use serde::{Deserialize, Serialize};
use store::passwords::OPERATORS;
use store::{Role, secrets};
use utoipa::ToSchema;

use super::extract::{Body, Path, line};
use crate::caller::Owner;
use crate::error::{Problem, Result};
use crate::{App, password_link};

const PASSWORD_CHARACTERS: std::ops::RangeInclusive<usize> = 10..=1024;

pub(super) fn check_name(name: &str) -> Result<String> {
    line("a name", name, 1..=64).map(Into::into)
}

pub(super) async fn hash(password: String) -> Result<String> {
    match PASSWORD_CHARACTERS.contains(&password.chars().count()) {
        true => Ok(OPERATORS.hash(None, password).await?),
        false => Err(Problem::invalid("a password must have 10 to 1024 characters")),
    }
}

fn check_email(email: Option<&str>) -> Result<Option<&str>> {
    match line("an e-mail address", email.unwrap_or_default(), 0..=254)? {
        "" => Ok(None),
        email if email.contains('@') => Ok(Some(email)),
        _ => Err(Problem::invalid("an e-mail address needs an @")),
    }
}

async fn find(app: &App, id: &str) -> Result<store::Account> {
    app.store().account(id).await?.ok_or_else(|| Problem::not_found("there is no such account"))
}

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
pub(super) async fn list(_: Owner, State(app): crate::State) -> Result<Json<Accounts>> {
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
    State(app): crate::State,
    Body(new): Body<NewAccount>,
) -> Result<(StatusCode, Json<Invitation>)> {
    let account = store::Account {
        id: secrets::new_id(),
        name: check_name(&new.name)?,
        role: new.role,
        password_hash: None,
        email: check_email(new.email.as_deref())?.map(Into::into),
        created_at: now(),
    };
    // Otherwise the link that creates the owner would stop working, with nobody able to manage accounts.
    if new.role != Role::Owner && app.store().accounts().await?.is_empty() {
        return Err(Problem::new(StatusCode::CONFLICT, "the first account must be an owner"));
    }
    app.store().add_account(&account).await?;
    caller.audit_anyhow("created an account", format!("{}, {}", account.name, account.role)).await;
    let link = password_link(app.store(), &account).await?;
    Ok((StatusCode::CREATED, Json(Invitation { account: account.into(), link })))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AccountChange {
    #[schema(value_type = Option<String>)]
    role: Option<Role>,
    /// Empty removes it.
    email: Option<String>,
}

/// Change an account's role or e-mail address
#[utoipa::path(patch, path = "/accounts/{id}", tag = "owner", params(("id" = String, Path)), request_body = AccountChange, responses((status = 200, description = "The account", body = Account)))]
pub(super) async fn change(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
    Body(change): Body<AccountChange>,
) -> Result<Json<Account>> {
    let account = find(&app, &id).await?;
    let (role, email) = (change.role.unwrap_or(account.role), change.email.or(account.email));
    app.store().update_account(&id, role, check_email(email.as_deref())?).await?;
    caller.audit("changed an account", format!("{}, {role}", account.name)).await?;
    Ok(Json(find(&app, &id).await?.into()))
}

/// Delete an account, with its sign-ins and tokens
#[utoipa::path(delete, path = "/accounts/{id}", tag = "owner", params(("id" = String, Path)), responses((status = 204, description = "Deleted")))]
pub(super) async fn delete(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let account = find(&app, &id).await?;
    app.store().delete_account(&id).await?;
    caller.audit("deleted an account", account.name).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Make a link at which an account's holder chooses a new password
#[utoipa::path(post, path = "/accounts/{id}/link", tag = "owner", params(("id" = String, Path)), responses((status = 200, description = "The account and its link", body = Invitation)))]
pub(super) async fn new_link(
    caller: Owner,
    State(app): crate::State,
    Path(id): Path<String>,
) -> Result<Json<Invitation>> {
    let account = find(&app, &id).await?;
    let link = password_link(app.store(), &account).await?;
    caller.audit_anyhow("made a password link", &account.name).await;
    Ok(Json(Invitation { account: account.into(), link }))
}
