//! How a request is refused, and which status each error of the services gets.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use bv2_game::CommandError;
use bv2_host::StartError;
use edge::ListenError;
use serde::Serialize;
use tracing::warn;
use utoipa::ToSchema;

/// What a handler returns.
pub type Result<T, E = Problem> = std::result::Result<T, E>;

/// A refusal, which goes out as JSON with an HTTP status.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    /// The status as a word, such as `not_found`; or `plain_http`, `huge_range`, `sweeping`,
    /// `stale`, `bad_name` or `name_needed`.
    error: String,
    /// The cause, for a person.
    message: String,
    /// The status of the response.
    #[serde(skip)]
    pub status: StatusCode,
    #[serde(skip)]
    retry_after: Option<Duration>,
}

impl Problem {
    /// Refuses with `status`, and tells a person why.
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        let error = status.canonical_reason().unwrap_or_default().to_lowercase().replace(' ', "_");
        Self { error, message: message.to_string(), status, retry_after: None }
    }

    /// Refuses a request that is malformed, with 400.
    pub fn invalid(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// Refuses a request for something that is not there, with 404.
    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    /// Gives its own code to a refusal that a page or a program answers in a way of its own.
    pub fn named(self, error: &str) -> Self {
        Self { error: error.into(), ..self }
    }

    pub(crate) fn plain_http() -> Self {
        let why = "passwords and tokens are not taken over plain HTTP from the internet; use HTTPS \
                   (--acme-domain, --tls-cert, or a --trusted-proxy that sends X-Forwarded-Proto), \
                   an SSH tunnel, or --allow-plain-passwords";
        Self::new(StatusCode::FORBIDDEN, why).named("plain_http")
    }

    fn try_again_in(wait: Duration, message: impl Display) -> Self {
        Self { retry_after: Some(wait), ..Self::new(StatusCode::TOO_MANY_REQUESTS, message) }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let extra = match (self.status, self.retry_after) {
            (_, Some(wait)) => Some([(header::RETRY_AFTER, (wait.as_secs() + 1).to_string())]),
            (StatusCode::UNAUTHORIZED, _) => Some([(header::WWW_AUTHENTICATE, "Bearer".into())]),
            _ => None,
        };
        (self.status, extra, Json(self)).into_response()
    }
}

impl From<store::Error> for Problem {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::NotFound => Self::not_found("there is no such thing, or not any more"),
            store::Error::Duplicate => {
                Self::new(StatusCode::CONFLICT, "that name or e-mail address is taken")
            }
            store::Error::Stale => Self::new(StatusCode::CONFLICT, error).named("stale"),
            store::Error::LastOwner => Self::new(StatusCode::CONFLICT, error),
            // The cause may name hosts and paths, and the caller may be a stranger.
            _ => {
                warn!("a request failed in the database: {error}");
                Self::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "the database is not available, or its disk is full; the log says why",
                )
            }
        }
    }
}

impl From<bv2_control::Error> for Problem {
    fn from(error: bv2_control::Error) -> Self {
        use bv2_control::Error::*;
        let status = match error {
            Store(error) => return error.into(),
            HugeBan(_) => return Self::new(StatusCode::CONFLICT, error).named("huge_range"),
            NoSuchSession(_)
            | NoSuchBan
            | NoMatch
            | NoSuchMute
            | NoSuchUpload(_)
            | Command(CommandError::NoSuchPlayer) => StatusCode::NOT_FOUND,
            Stopped
            | MatchPlanned(_)
            | Scripted
            | LongerBan(_)
            | MapInUse { .. }
            | MapNeeded { .. }
            | TooMany { .. } => StatusCode::CONFLICT,
            Start(StartError::PortTaken { .. } | StartError::Listen(ListenError::Busy(..))) => {
                StatusCode::CONFLICT
            }
            Script(_) | Command(_) | Setup(_) | Start(_) => StatusCode::BAD_REQUEST,
            NotSaved(_) | Backlog(_) | Unreadable(..) | OnAnotherNode(_) | Draining => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        };
        Self::new(status, error)
    }
}

impl From<identity::Error> for Problem {
    fn from(error: identity::Error) -> Self {
        use identity::Error::*;
        let status = match error {
            Store(error) => return error.into(),
            TooMany(limit) => return Self::try_again_in(limit.wait, error),
            Busy(_) => return Self::try_again_in(Duration::from_secs(4), error),
            WrongPassword | SpentLink | UnknownSecret => StatusCode::UNAUTHORIZED,
            RoleTooLow(_) | NotAPerson | TokenTooStrong => StatusCode::FORBIDDEN,
            NoSuchAccount | NoSuchToken => StatusCode::NOT_FOUND,
            TooManyTokens(_) | FirstMustBeOwner | IdentityTaken => StatusCode::CONFLICT,
            WrongCurrentPassword | BadPassword | BadEmail | BadLine(_) => StatusCode::BAD_REQUEST,
        };
        Self::new(status, error)
    }
}

impl From<lobby_service::Error> for Problem {
    fn from(error: lobby_service::Error) -> Self {
        match error.0.code {
            "stale" => store::Error::Stale.into(),
            _ => Self::new(lobby_http::status(error.0.kind), error),
        }
    }
}

impl From<lobby_core::Refusal> for Problem {
    fn from(refusal: lobby_core::Refusal) -> Self {
        lobby_service::Error::from(refusal).into()
    }
}
