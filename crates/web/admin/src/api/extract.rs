//! Reading requests, with every refusal in the API's own form.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use bv2_wire::Text;
use serde::de::DeserializeOwned;

use crate::error::{Problem, Result};

pub(crate) struct Body<T>(pub T);
pub(crate) struct Path<T>(pub T);
pub(crate) struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        Ok(Self(axum::Json::from_request(request, state).await?.0))
    }
}

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Path<T> {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Result<Self> {
        Ok(Self(axum::extract::Path::from_request_parts(request, state).await?.0))
    }
}

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, state: &S) -> Result<Self> {
        Ok(Self(axum::extract::Query::from_request_parts(request, state).await?.0))
    }
}

/// One line of text, without the spaces around it.
pub(super) fn line<'a>(
    what: &str,
    text: &'a str,
    length: std::ops::RangeInclusive<usize>,
) -> Result<&'a str> {
    let text = text.trim();
    if text.chars().any(char::is_control) {
        return Err(Problem::invalid(format_args!(
            "{what} must be one line, without control characters"
        )));
    }
    if !length.contains(&text.chars().count()) {
        return Err(Problem::invalid(format_args!(
            "{what} must have {} to {} characters",
            length.start(),
            length.end()
        )));
    }
    Ok(text)
}

/// A line for the game, in which `^1` to `^9` are colours. Nothing is quietly replaced.
pub(super) fn game_text(
    what: &str,
    markup: &str,
    length: std::ops::RangeInclusive<usize>,
) -> Result<Text> {
    Text::try_from_markup(line(what, markup, length)?).map_err(|lacking| {
        Problem::invalid(format_args!("{what} has {lacking:?}, which the game's font lacks"))
    })
}
