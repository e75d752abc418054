//! Refusals as HTTP.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use lobby_core::api::Problem;
use lobby_core::{Kind, Refusal};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A refusal, which answers a request with its status and a JSON [`Problem`].
#[derive(Debug, thiserror::Error)]
#[error("{}", problem.message)]
pub struct Error {
    /// 4xx, or 503 for a full service or an absent database.
    pub status: StatusCode,
    problem: Problem,
    retry_after: Option<u64>,
}

impl Error {
    /// A word for programs, such as `lobby_full`.
    pub fn code(&self) -> &str {
        &self.problem.error
    }

    pub(crate) fn new(status: StatusCode, code: &str, message: String) -> Self {
        Self { status, problem: Problem { error: code.to_owned(), message }, retry_after: None }
    }
}

impl From<Refusal> for Error {
    fn from(Refusal { kind, code, message }: Refusal) -> Self {
        let (status, retry_after) = match kind {
            Kind::Invalid => (StatusCode::BAD_REQUEST, None),
            Kind::SignedOut => (StatusCode::UNAUTHORIZED, None),
            Kind::Forbidden => (StatusCode::FORBIDDEN, None),
            Kind::NotFound => (StatusCode::NOT_FOUND, None),
            Kind::Conflict => (StatusCode::CONFLICT, None),
            Kind::TooFast(wait) => (StatusCode::TOO_MANY_REQUESTS, Some(wait.as_secs() + 1)),
            Kind::Unavailable => (StatusCode::SERVICE_UNAVAILABLE, None),
        };
        Self { retry_after, ..Self::new(status, code, message) }
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        if matches!(error, store::Error::NotFound) {
            return Kind::NotFound.because("not_found", "there is no such profile or match").into();
        }
        if matches!(error, store::Error::Stale) {
            return Kind::Conflict.because("stale", error).into();
        }
        tracing::error!("lobby: {error}");
        Kind::Unavailable.because("database", "the service's database failed; try again").into()
    }
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let retry_after = self.retry_after.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        let challenge = (self.status == StatusCode::UNAUTHORIZED)
            .then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, retry_after, challenge, Json(self.problem)).into_response()
    }
}
