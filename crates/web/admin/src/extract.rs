//! Reading requests, with every refusal in the API's own form.

use std::ops::RangeInclusive;

use axum::extract::{FromRequest, FromRequestParts};
use bv2_wire::Text;
use identity::one_line;
use web_site::{Problem, Result};

#[derive(FromRequest)]
#[from_request(via(axum::Json), rejection(Problem))]
pub(crate) struct Body<T>(pub T);

#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Path), rejection(Problem))]
pub(crate) struct Path<T>(pub T);

#[derive(FromRequestParts)]
#[from_request(via(axum::extract::Query), rejection(Problem))]
pub(crate) struct Query<T>(pub T);

/// Reads a line for the game, in which `^1` to `^9` are colours. Nothing is quietly replaced.
pub(crate) fn game_text(
    what: &'static str,
    markup: &str,
    length: RangeInclusive<usize>,
) -> Result<Text> {
    Text::try_from_markup(one_line(what, markup, length).map_err(Problem::invalid)?).map_err(
        |lacking| {
            Problem::invalid(format_args!("{what} has {lacking:?}, which the game's font lacks"))
        },
    )
}
