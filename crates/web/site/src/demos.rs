//! Sending a match's demo, from whichever node has it.

use axum::body::Body;
use axum::extract::{OriginalUri, Request};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use bv2_control::Control;
use store::Match;
use tokio_util::io::ReaderStream;

use crate::problem::{Problem, Result};

/// Answers `request` with the demo. The caller has decided that its sender may have it.
pub async fn send(control: &Control, played: &Match, request: Request) -> Result<Response> {
    played.demo.as_ref().ok_or_else(missing)?;
    let Some(path) = control.demo_file(played).await else {
        return ask_other_nodes(control, request).await.ok_or_else(missing);
    };
    let file = tokio::fs::File::open(path).await.map_err(|_| missing())?;
    let disposition = format!("attachment; filename=\"match-{}.demo\"", played.id);
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".into()),
        (header::CONTENT_DISPOSITION, disposition),
    ];
    Ok((headers, Body::from_stream(ReaderStream::new(file))).into_response())
}

/// Passes on a request about a demo that is not here, until the node that has it answers.
pub async fn ask_other_nodes(control: &Control, mut request: Request) -> Option<Response> {
    // A nested router has cut the start of the path off.
    *request.uri_mut() = request.extensions().get::<OriginalUri>()?.0.clone();
    control.cluster().roster()?.ask_around(request).await
}

/// Refuses a request about a demo that is not there.
pub fn missing() -> Problem {
    Problem::not_found("this match was not recorded, or its demo has been deleted")
}
