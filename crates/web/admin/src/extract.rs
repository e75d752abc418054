//! Reading requests, with every refusal in the API's own form.

use std::ops::RangeInclusive;

use axum::extract::{FromRequest, FromRequestParts};
use bv2_wire::Text;
use identity::one_line;
use serde::Deserialize;
use utoipa::IntoParams;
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

/// What a list is searched for.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Search {
    /// Lists only what contains this text, of up to 500 characters, in any letter case. SQLite
    /// knows the cases of A to Z alone.
    #[serde(default)]
    pub search: String,
}

impl Search {
    pub fn text(&self) -> Result<&str> {
        one_line("a search", &self.search, 0..=500).map_err(Problem::invalid)
    }

    /// Returns a test of whether some text is what is searched for.
    pub fn matcher(&self) -> Result<impl Fn(&str) -> bool + use<>> {
        let wanted = self.text()?.to_lowercase();
        Ok(move |text: &str| wanted.is_empty() || text.to_lowercase().contains(&wanted))
    }
}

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
