//! Refusals as HTTP.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use lobby_core::api::Problem;
use lobby_core::{Kind, Refusal};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A refusal with its status, which answers a request with a JSON [`Problem`].
pub(crate) struct Error(StatusCode, Refusal);

/// Returns the HTTP status for a kind of refusal.
pub fn status(kind: Kind) -> StatusCode {
    match kind {
        Kind::Invalid => StatusCode::BAD_REQUEST,
        Kind::SignedOut => StatusCode::UNAUTHORIZED,
        Kind::Forbidden => StatusCode::FORBIDDEN,
        Kind::NotFound => StatusCode::NOT_FOUND,
        Kind::Conflict => StatusCode::CONFLICT,
        Kind::TooFast(_) => StatusCode::TOO_MANY_REQUESTS,
        Kind::Full | Kind::NoDatabase | Kind::Draining | Kind::CutOff => {
            StatusCode::SERVICE_UNAVAILABLE
        }
        Kind::Bug => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

impl Error {
    /// Makes a refusal of HTTP's own, which no call of the service could give.
    pub fn new(status: StatusCode, code: &'static str, why: &str) -> Self {
        Self(status, Kind::Invalid.because(code, why))
    }
}

impl<E: Into<lobby_service::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        let lobby_service::Error(refusal) = error.into();
        Self(status(refusal.kind), refusal)
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let Self(status, Refusal { kind, code, message }) = self;
        let header = match kind {
            Kind::TooFast(wait) => Some([(header::RETRY_AFTER, (wait.as_secs() + 1).to_string())]),
            Kind::SignedOut => Some([(header::WWW_AUTHENTICATE, "Bearer".into())]),
            // On a new connection, a balancer picks another node.
            Kind::CutOff => Some([(header::CONNECTION, "close".into())]),
            _ => None,
        };
        (status, header, Json(Problem { error: code.into(), message })).into_response()
    }
}
