//! Why a sign-in failed.

/// The result of a step of a sign-in.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a sign-in failed. Each message is fit for the person who is signing in.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it means")]
pub enum Error {
    #[error("OpenID Connect is misconfigured: {0}")]
    Config(String),
    #[error("the sign-in provider is unavailable: {0}")]
    Unavailable(String),
    #[error("this sign-in has expired or was started in another browser; start again")]
    StrayCallback,
    #[error("the sign-in provider refused the sign-in: {0}")]
    Refused(String),
    #[error("the sign-in provider's answer cannot be trusted: {0}")]
    Untrusted(String),
}

/// Messages are cut short, because the provider chooses much of what they say.
const MAX_CAUSE_CHARS: usize = 400;

/// Puts an error and its causes, where the useful part tends to be, on one bounded line.
pub(crate) fn explain(error: &dyn std::error::Error) -> String {
    let causes = std::iter::successors(Some(error), |error| error.source());
    one_line(&causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
}

pub(crate) fn one_line(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(MAX_CAUSE_CHARS).collect()
}
