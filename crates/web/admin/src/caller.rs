//! Who is asking, and whether they may. A handler names the least role that it needs in its
//! signature, as `Viewer`, `Moderator` or `Owner`.

use std::ops::Deref;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use bv2_control::Deed;
use identity::Operator;
use store::{Role, secrets};
use web_site::{Problem, Result, Visitor};

use crate::app::App;
use crate::cookies;

const CSRF_HEADER: &str = "x-csrf-token";

/// The operator behind a request.
#[derive(Debug)]
pub(crate) struct Caller {
    operator: Operator,
    /// What a change must carry in its header, unless it comes with a bearer token.
    pub csrf_token: Option<String>,
    app: Arc<App>,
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
        if let Some(csrf_token) = &caller.csrf_token
            && !request.method.is_safe()
            && visitor.header(CSRF_HEADER).map(secrets::digest) != Some(secrets::digest(csrf_token))
        {
            let why = "a change needs the X-CSRF-Token header; reload the page";
            return Err(Problem::new(StatusCode::FORBIDDEN, why));
        }
        caller.require([Role::Viewer, Role::Moderator, Role::Owner][usize::from(ROLE)])?;
        Ok(Self(caller))
    }
}

impl Deref for Caller {
    type Target = Operator;

    fn deref(&self) -> &Operator {
        &self.operator
    }
}

impl Caller {
    pub async fn identify(visitor: &Visitor, app: &Arc<App>) -> Result<Self> {
        visitor.check_confidential()?;
        let (operator, csrf_token) = if let Some(token) = visitor.bearer() {
            (app.operators.by_token(token).await?, None)
        } else if let Some(login) = cookies::LOGIN.read(visitor) {
            (app.operators.by_login(&login).await?, Some(secrets::digest(&format!("csrf {login}"))))
        } else {
            return Err(Problem::new(StatusCode::UNAUTHORIZED, "sign in, or send a bearer token"));
        };
        Ok(Self { operator, csrf_token, app: Arc::clone(app) })
    }

    pub fn may_see<T>(&self, address: Option<T>) -> Option<T> {
        shown_to(self.role, address)
    }

    /// Audits an act that is stored already, and whose answer holds a secret that cannot be had
    /// again. If the entry has to wait for the database, the answer does not.
    pub async fn audit_anyhow(&self, deed: Deed) {
        let _ = self.audit(deed).await;
    }

    pub async fn audit(&self, deed: Deed) -> Result<()> {
        Ok(self.app.control.audit(&self.name, deed).await?)
    }
}

/// Hides a player's address or MAC from viewers.
pub(crate) fn shown_to<T>(role: Role, address: Option<T>) -> Option<T> {
    address.filter(|_| role >= Role::Moderator)
}
