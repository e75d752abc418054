//! Maps as pictures. They are public, as the maps are to anybody who joins.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, Request};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use bv2_control::Control;
use bv2_map::MapFile;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use tokio::sync::Mutex;

use crate::nodes;
use crate::problem::{Problem, Result};

/// This is room for hundreds of ordinary maps, or a few of the largest.
const MOST_BYTES: usize = 16 << 20;

/// The pictures that were drawn last, oldest first. None keeps its map alive.
#[derive(Debug, Default)]
struct Pictures(Mutex<VecDeque<(Weak<MapFile>, Bytes)>>);

impl Pictures {
    async fn of(&self, file: &Arc<MapFile>) -> Bytes {
        let mut pictures = self.0.lock().await;
        pictures.retain(|(map, _)| map.strong_count() > 0);
        if let Some((_, svg)) = pictures.iter().find(|(map, _)| map.as_ptr() == Arc::as_ptr(file)) {
            return svg.clone();
        }
        let svg = Bytes::from(file.map().to_svg().into_bytes().into_boxed_slice());
        pictures.push_back((Arc::downgrade(file), svg.clone()));
        while pictures.iter().map(|(_, svg)| svg.len()).sum::<usize>() > MOST_BYTES {
            pictures.pop_front();
        }
        svg
    }
}

/// Returns the relative URL of the picture of the map that a session is playing. The library may
/// have another map of that name by now, or none.
pub fn picture_in_play(session: &str, file: &MapFile) -> String {
    let name = utf8_percent_encode(file.name().as_str(), NON_ALPHANUMERIC);
    format!("maps/{name}/picture.svg?game={session}&checksum={:x}", file.checksum())
}

#[derive(Deserialize)]
struct Wanted {
    /// The session whose copy of the map is meant.
    game: Option<String>,
}

async fn in_play(control: &Control, session: &str) -> Option<Arc<MapFile>> {
    let handle = control.session(session).ok()?.running?;
    handle.with(|arena| Arc::clone(arena.session().map_in_play())).await
}

pub(crate) fn router(control: Arc<Control>) -> Router {
    let pictures = Arc::new(Pictures::default());
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "max-age=10")];
    let picture = async move |name: Result<Path<String>, PathRejection>,
                              wanted: Result<Query<Wanted>, QueryRejection>,
                              request: Request|
                -> Result<_> {
        let (Path(name), Query(Wanted { game })) = (name?, wanted?);
        let mut file = None;
        if let Some(game) = game {
            file = in_play(&control, &game).await.filter(|file| file.name().as_str() == name);
            if let Some(answer) = nodes::ask_holder(&control, &game, request).await {
                return Ok(answer);
            }
        }
        let file = file.or_else(|| control.maps().get(&name).cloned());
        let file = file.ok_or_else(|| Problem::not_found("there is no such map"))?;
        Ok((headers, pictures.of(&file).await).into_response())
    };
    Router::new().route("/maps/{name}/picture.svg", get(picture))
}

#[cfg(test)]
mod tests {
    use bv2_map::MapLibrary;

    use super::*;

    #[tokio::test]
    async fn neither_deleted_maps_nor_many_maps_pile_up() {
        let copy = || Arc::new(MapFile::clone(MapLibrary::built_in().get("DM-Kiln").unwrap()));
        let (pictures, kept) = (Pictures::default(), copy());
        pictures.of(&copy()).await;
        pictures.of(&kept).await;
        assert_eq!(pictures.0.lock().await.len(), 1);

        pictures.0.lock().await[0].1 = vec![0; MOST_BYTES].into();
        let newer = copy();
        let svg = pictures.of(&newer).await;
        assert_eq!(pictures.0.lock().await.iter().map(|it| &it.1).collect::<Vec<_>>(), [&svg]);
    }
}
