//! Who is asking, and whether they may. A handler names the least role that it needs in its
//! signature, as `Viewer`, `Moderator` or `Owner`.

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use bv2_control::now;
use store::{Account, CredentialKind, Role, secrets};

use crate::App;
use crate::error::{Problem, Result};
use crate::visitor::Visitor;

pub(crate) const LOGIN_COOKIE: &str = "rejoin_login";
const CSRF_HEADER: &str = "x-csrf-token";
/// A credential's last use is noted this coarsely, to spare the database.
const USE_PRECISION_SECONDS: i64 = 60;

#[derive(Debug)]
pub(crate) struct Caller {
    /// For the audit log.
    pub name: String,
    pub role: Role,
    /// `None` for the token in `REJOIN_ADMIN_TOKEN`.
    pub account: Option<Account>,
    /// `None` for a bearer token.
    pub login: Option<Login>,
    app: Arc<App>,
}

#[derive(Debug)]
pub(crate) struct Login {
    pub id: String,
    pub csrf_token: String,
}

#[derive(Debug)]
pub(crate) struct AtLeast<const ROLE: u8>(Caller);

pub(crate) type Viewer = AtLeast<{ Role::Viewer as u8 }>;
pub(crate) type Moderator = AtLeast<{ Role::Moderator as u8 }>;
pub(crate) type Owner = AtLeast<{ Role::Owner as u8 }>;

impl<const ROLE: u8> Deref for AtLeast<ROLE> {
    type Target = Caller;

    fn deref(&self) -> &Caller {
        &self.0
    }
}

impl<const ROLE: u8> FromRequestParts<Arc<App>> for AtLeast<ROLE> {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Ok(visitor) = Visitor::from_request_parts(request, app).await;
        let caller = Caller::identify(&visitor, app).await?;
        // Browsers add a cookie to requests that other sites make, but never a bearer token.
        if let Some(login) = &caller.login
            && !request.method.is_safe()
            && visitor.header(CSRF_HEADER).map(secrets::digest)
                != Some(secrets::digest(&login.csrf_token))
        {
            return Err(Problem::forbidden(
                "a change needs the X-CSRF-Token header; reload the page",
            ));
        }
        if (caller.role as u8) < ROLE {
            return Err(Problem::forbidden(format_args!("a {} may not do that", caller.role)));
        }
        Ok(Self(caller))
    }
}

impl Caller {
    pub async fn identify(visitor: &Visitor, app: &Arc<App>) -> Result<Self> {
        visitor.check_confidential()?;
        let bearer =
            visitor.header(header::AUTHORIZATION.as_str()).and_then(|value| value.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let (kind, secret) = match (bearer, visitor.cookie(LOGIN_COOKIE)) {
            (Some((_, token)), _) => (CredentialKind::Token, token.trim().to_owned()),
            (None, Some(secret)) => (CredentialKind::Login, secret),
            (None, None) => return Err(Problem::unauthorized("sign in, or send a bearer token")),
        };
        let (digest, app) = (secrets::digest(&secret), Arc::clone(app));
        if kind == CredentialKind::Token && app.config.admin_token_digest.as_ref() == Some(&digest)
        {
            return Ok(Self {
                name: "REJOIN_ADMIN_TOKEN".into(),
                role: Role::Owner,
                account: None,
                login: None,
                app,
            });
        }

        let Some((credential, Some(account))) =
            app.store().credential(kind, &digest, now()).await?
        else {
            return Err(Problem::unauthorized("that sign-in or token has ended, or never existed"));
        };
        if credential.last_used_at.is_none_or(|used| used < now() - USE_PRECISION_SECONDS) {
            // A full disk must not shut out those who could mend it.
            let _ = app.store().touch_credential(&credential.id, now()).await;
        }
        let (name, role, login) = match kind {
            // A token follows its account down, but never up.
            CredentialKind::Token => (
                format!("{} (token {})", account.name, credential.label),
                account.role.min(credential.role),
                None,
            ),
            _ => {
                let csrf_token = secrets::digest(&format!("csrf {secret}"));
                (account.name.clone(), account.role, Some(Login { id: credential.id, csrf_token }))
            }
        };
        Ok(Self { name, role, account: Some(account), login, app })
    }

    /// The account of a person who has signed in. A token can mint no others and change no password.
    pub fn person(&self) -> Result<&Account> {
        let account = self.account.as_ref().filter(|_| self.login.is_some());
        account.ok_or_else(|| Problem::forbidden("that needs a signed-in account, not a token"))
    }

    pub fn may_see<T>(&self, address: Option<T>) -> Option<T> {
        shown_to(self.role, address)
    }

    /// For an act that is stored already, and whose answer holds a secret that cannot be had again.
    /// If the entry has to wait for the database, the answer does not.
    pub async fn audit_anyhow(&self, action: &str, detail: impl AsRef<str>) {
        let _ = self.audit(action, detail).await;
    }

    pub async fn audit(&self, action: &str, detail: impl AsRef<str>) -> Result<()> {
        Ok(self.app.control.audit(&self.name, action, detail.as_ref()).await?)
    }
}

/// Viewers are not shown players' addresses and MACs.
pub(crate) fn shown_to<T>(role: Role, address: Option<T>) -> Option<T> {
    address.filter(|_| role >= Role::Moderator)
}
