//! HTTP/1.1 on one connection, until it ends or becomes a WebSocket.
//!
//! axum's own upgrade would keep the socket on tokio. Driving hyper ourselves gives it back bare,
//! so that it can move to a worker.

use std::net::SocketAddr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::extract::ConnectInfo;
use axum::response::{IntoResponse, Response};
use bv2_wire::framing::Framing;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper::upgrade::{OnUpgrade, Parts};
use hyper::{Request, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tungstenite::handshake::server::create_response_with_body;

use super::routes::{Route, Routes};
use super::{Destination, Peer, Rejection};
use crate::stream::Arrival;

/// Bounds a request's line and headers.
const MAX_HEAD_BYTES: usize = 32 * 1024;

/// Where a request that was answered with 101 leaves its claim on the socket.
type Promised = Mutex<Option<(OnUpgrade, Destination)>>;

/// Returns the connection if it has become a WebSocket. `head_time` is allowed for each request's
/// head, the idle time before it included.
pub(super) async fn serve(
    stream: TcpStream,
    peer: Peer,
    routes: &Routes,
    head_time: Duration,
) -> Result<Option<(Arrival<TcpStream>, Destination)>, Rejection> {
    let promised = Promised::default();
    let service = service_fn(|request| answer(request, peer.address, routes, &promised));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(head_time)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // Boxed, so that a connection which outlives its HTTP does not keep hyper's state.
    match Box::pin(connection).await {
        // Browsers leave idle connections for the server to close.
        Err(error) if error.is_timeout() => return Err(Rejection::Left),
        ended => ended?,
    }

    let promised = promised.into_inner().unwrap_or_else(PoisonError::into_inner);
    let Some((upgrade, destination)) = promised else { return Ok(None) };
    let Parts { io, read_buf, .. } =
        upgrade.await?.downcast::<TokioIo<TcpStream>>().expect("hyper returns what it was given");
    let (stream, early_bytes) = (io.into_inner(), read_buf.to_vec());
    Ok(Some((Arrival { stream, peer, framing: Framing::WebSocket, early_bytes }, destination)))
}

async fn answer(
    mut request: Request<Incoming>,
    from: SocketAddr,
    routes: &Routes,
    promised: &Promised,
) -> Result<Response, std::convert::Infallible> {
    Ok(match routes.find(request.uri().path()) {
        Route::WebSocket(destination) => match create_response_with_body(&request, Body::empty) {
            Ok(switching) => {
                let claim = (hyper::upgrade::on(&mut request), destination);
                *promised.lock().unwrap_or_else(PoisonError::into_inner) = Some(claim);
                switching
            }
            Err(_) => websocket_required(),
        },
        Route::NoSuchSession => (StatusCode::NOT_FOUND, "No such session.\n").into_response(),
        Route::Health => "ok\n".into_response(),
        Route::Program(router) => {
            request.extensions_mut().insert(ConnectInfo(from));
            TowerToHyperService::new(router.clone()).call(request).await?
        }
    })
}

fn websocket_required() -> Response {
    let headers = [
        (header::UPGRADE, "websocket"),
        (header::SEC_WEBSOCKET_VERSION, "13"),
        (header::CONNECTION, "close"),
    ];
    let text = "This address is for Babo Violent 2 clients, which open it as a WebSocket.\n";
    (StatusCode::UPGRADE_REQUIRED, headers, text).into_response()
}
