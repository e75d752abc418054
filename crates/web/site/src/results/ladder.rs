//! The ladders: the top of each, and one of them page by page.

use std::num::NonZeroU32;
use std::sync::Arc;

use askama::Template;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::response::Html;
use bv2_control::{GAME_TYPE_KEYS, game_type_of};
use serde::Deserialize;
use store::ladder::Rung;

use super::game_type_title;
use crate::figures::grouped;
use crate::pages::Pages;
use crate::problem::{Problem, Result};

const PLAYERS_AT_A_GLANCE: u32 = 10;
const PLAYERS_A_PAGE: u32 = 50;

#[derive(Template)]
#[template(path = "ladder.html")]
struct LadderPage<'a> {
    root: &'static str,
    /// The one game type that is shown, if not all are.
    chosen: Option<&'a str>,
    ladders: Vec<Part<'a>>,
    is_replaying: bool,
}

/// One page of one ladder.
struct Part<'a> {
    game_type: &'a str,
    rungs: Vec<Rung>,
    number: u32,
    has_more: bool,
}

impl<'a> Part<'a> {
    async fn read(pages: &Pages, game_type: &'a str, number: u32, size: u32) -> Result<Self> {
        let skipped = (number - 1).saturating_mul(size);
        let mut rungs = pages.control.store().ladder(game_type, skipped, size + 1).await?;
        let has_more = rungs.len() > size as usize;
        rungs.truncate(size as usize);
        Ok(Self { game_type, rungs, number, has_more })
    }
}

pub(super) async fn overview(State(pages): State<Arc<Pages>>) -> Result<Html<String>> {
    let mut ladders = Vec::new();
    for game_type in GAME_TYPE_KEYS {
        ladders.push(Part::read(&pages, game_type, 1, PLAYERS_AT_A_GLANCE).await?);
    }
    ladders.retain(|ladder| !ladder.rungs.is_empty());
    let is_replaying = pages.control.store().is_replaying().await?;
    Ok(Html(LadderPage { root: "./", chosen: None, ladders, is_replaying }.to_string()))
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    page: Option<NonZeroU32>,
}

pub(super) async fn show(
    State(pages): State<Arc<Pages>>,
    game_type: Result<Path<String>, PathRejection>,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<Html<String>> {
    let (Path(game_type), number) = (game_type?, wanted?.page.map_or(1, NonZeroU32::get));
    let part = Part::read(&pages, &game_type, number, PLAYERS_A_PAGE).await?;
    if game_type_of(&game_type).is_none() || (part.rungs.is_empty() && number > 1) {
        return Err(Problem::not_found("there is no such ladder, or it has no such page"));
    }
    let page = LadderPage {
        root: "../",
        chosen: Some(&game_type),
        ladders: if part.rungs.is_empty() { Vec::new() } else { vec![part] },
        is_replaying: pages.control.store().is_replaying().await?,
    };
    Ok(Html(page.to_string()))
}
