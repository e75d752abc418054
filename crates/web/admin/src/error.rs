//! How the API says no: a status, and `{"error": CODE, "message": TEXT}`.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, PathRejection, QueryRejection};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use bv2_game::CommandError;
use bv2_host::StartError;
use edge::ListenError;
use serde::Serialize;
use tracing::warn;
use utoipa::ToSchema;

pub(crate) type Result<T> = std::result::Result<T, Problem>;

#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    /// The status as a word, such as `not_found`; or `plain_http`, `huge_range` or `stale`.
    error: String,
    /// The cause, for a person.
    pub message: String,
    #[serde(skip)]
    pub status: StatusCode,
    #[serde(skip)]
    retry_after: Option<Duration>,
}

impl Problem {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        let error = status.canonical_reason().unwrap_or_default().to_lowercase().replace(' ', "_");
        Self { error, message: message.to_string(), status, retry_after: None }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn unauthorized(message: impl Display) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, message)
    }

    pub fn forbidden(message: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    /// For a refusal that a page or a program answers in a way of its own.
    fn named(self, error: &str) -> Self {
        Self { error: error.into(), ..self }
    }

    pub fn plain_http() -> Self {
        let why = "passwords and tokens are not taken over plain HTTP from the internet; use HTTPS \
                   (--acme-domain, --tls-cert, or a --trusted-proxy that sends X-Forwarded-Proto), \
                   an SSH tunnel, or --allow-plain-passwords";
        Self::forbidden(why).named("plain_http")
    }

    pub fn too_many_attempts(wait: Duration) -> Self {
        let message = format!("too many attempts; try again in {} s", wait.as_secs() + 1);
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
            Stale => return Self::new(StatusCode::CONFLICT, error).named("stale"),
            NoSuchSession(_)
            | NoSuchBan
            | NoSuchUpload(_)
            | Command(CommandError::NoSuchPlayer) => StatusCode::NOT_FOUND,
            Stopped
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

impl From<store::passwords::Busy> for Problem {
    fn from(busy: store::passwords::Busy) -> Self {
        Self { message: busy.to_string(), ..Self::too_many_attempts(Duration::from_secs(4)) }
    }
}

impl From<lobby_service::Error> for Problem {
    fn from(error: lobby_service::Error) -> Self {
        match error.code() {
            "stale" => bv2_control::Error::Stale.into(),
            _ => Self::new(error.status, error),
        }
    }
}

impl From<lobby_core::Refusal> for Problem {
    fn from(refusal: lobby_core::Refusal) -> Self {
        lobby_service::Error::from(refusal).into()
    }
}

macro_rules! rejections {
    ($($rejection:ty),*) => {$(
        impl From<$rejection> for Problem {
            fn from(rejection: $rejection) -> Self {
                match rejection.status() {
                    StatusCode::UNPROCESSABLE_ENTITY => Self::invalid(rejection.body_text()),
                    status => Self::new(status, rejection.body_text()),
                }
            }
        }
    )*};
}

rejections!(BytesRejection, JsonRejection, PathRejection, QueryRejection);
