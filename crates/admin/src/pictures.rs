//! Maps as pictures. They are public, as the maps are to anybody who joins.

use std::collections::HashMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use bv2_map::{MapFile, MapName};
use tokio::sync::Mutex;

use crate::error::{Problem, Result};

/// Each picture with the map that it shows, since an upload may replace that.
#[derive(Debug, Default)]
pub(crate) struct Pictures(Mutex<HashMap<MapName, (Arc<MapFile>, Bytes)>>);

pub(crate) async fn picture(
    State(app): crate::State,
    Path(name): Path<String>,
) -> Result<impl IntoResponse> {
    let file = app
        .control
        .maps()
        .get(&name)
        .cloned()
        .ok_or_else(|| Problem::not_found("there is no such map"))?;
    let mut pictures = app.pictures.0.lock().await;
    let svg = match pictures.get(file.name()) {
        Some((drawn, svg)) if Arc::ptr_eq(drawn, &file) => svg.clone(),
        _ => {
            let svg = Bytes::from(file.map().to_svg());
            pictures.insert(file.name().clone(), (file, svg.clone()));
            svg
        }
    };
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=10")], svg))
}
