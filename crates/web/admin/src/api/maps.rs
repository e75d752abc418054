//! The library of maps.

use std::sync::Arc;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::StatusCode;
use bv2_control::{Deed, MapOrigin};
use bv2_map::{MAX_FILE_BYTES, MapFile, MapName, Severity};
use bv2_wire::Text;
use serde::Serialize;
use utoipa::ToSchema;
use web_site::{Problem, Result};

use crate::app::{App, AppState};
use crate::caller::{Owner, Viewer};
use crate::extract::Path;

#[derive(Serialize, ToSchema)]
pub(super) struct Map {
    /// Its picture is at `/maps/{name}/picture.svg`.
    name: String,
    /// It differs between two files of one name.
    checksum: String,
    author: String,
    /// `built_in`, `content` or `uploaded`.
    origin: &'static str,
    width: i32,
    height: i32,
    /// How many cells are open.
    area: u32,
    spawns: usize,
    has_flags: bool,
}

impl Map {
    fn new(app: &App, file: &Arc<MapFile>) -> Self {
        let map = file.map();
        Self {
            name: file.name().to_string(),
            checksum: format!("{:x}", file.checksum()),
            author: Text::from_bytes(map.author()).to_string(),
            origin: match app.control.map_origin(file) {
                MapOrigin::BuiltIn => "built_in",
                MapOrigin::Content => "content",
                MapOrigin::Uploaded => "uploaded",
            },
            width: map.width(),
            height: map.height(),
            area: map.area(),
            spawns: map.spawns().len(),
            has_flags: map.has_pods(),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(super) struct Maps {
    maps: Vec<Map>,
}

/// List maps
#[utoipa::path(get, path = "/maps", tag = "viewer", responses((status = 200, description = "All maps", body = Maps)))]
pub(super) async fn list(_: Viewer, State(app): AppState) -> Json<Maps> {
    Json(Maps { maps: app.control.maps().iter().map(|file| Map::new(&app, file)).collect() })
}

#[derive(Serialize, ToSchema)]
pub(super) struct Upload {
    #[serde(flatten)]
    map: Map,
    warnings: Vec<String>,
}

fn read(file_name: &str, bytes: &[u8]) -> std::result::Result<MapFile, Box<dyn std::error::Error>> {
    let named = |wanted| {
        file_name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
    };
    Ok(match named("map") {
        Some((stem, _)) => MapFile::from_text(
            stem.parse()?,
            str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?,
        )?,
        None => MapFile::from_bvm(
            named("bvm").map_or(file_name, |(stem, _)| stem).parse()?,
            bytes.into(),
        )?,
    })
}

/// Upload a map of up to 1 MiB, in place of any with its name
#[utoipa::path(
    put, path = "/maps/{name}", tag = "owner",
    params(("name" = String, Path, description = "Ends in `.map` for the text format; anything else is a `.bvm`")),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 201, description = "The map", body = Upload)),
)]
pub(super) async fn upload(
    caller: Owner,
    State(app): AppState,
    Path(name): Path<String>,
    body: Body,
) -> Result<(StatusCode, Json<Upload>)> {
    let too_large = |_| {
        Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "a map may have 1 MiB at most, and must arrive whole",
        )
    };
    let bytes = to_bytes(body, MAX_FILE_BYTES).await.map_err(too_large)?;
    let file = read(&name, &bytes)
        .map_err(|why| Problem::invalid(format_args!("{name} was not stored: {why}")))?;
    let file = Arc::new(file);
    let findings =
        file.map().check().into_iter().filter(|finding| finding.severity() == Severity::Warning);
    let upload = Upload {
        warnings: findings.map(|finding| finding.to_string()).collect(),
        map: Map::new(&app, &file),
    };
    app.control.upload_map(file).await?;
    caller.audit(Deed::new("uploaded a map", &upload.map.name)).await?;
    Ok((StatusCode::CREATED, Json(upload)))
}

/// Delete an uploaded map
#[utoipa::path(delete, path = "/maps/{name}", tag = "owner", params(("name" = String, Path)), responses((status = 204, description = "Deleted")))]
pub(super) async fn delete(
    caller: Owner,
    State(app): AppState,
    Path(name): Path<String>,
) -> Result<StatusCode> {
    app.control.delete_map(&name.parse::<MapName>().map_err(Problem::invalid)?).await?;
    caller.audit(Deed::new("deleted a map", name)).await?;
    Ok(StatusCode::NO_CONTENT)
}
